"""Check a word edit as it is made, against the edits made before it."""

from collections.abc import Collection, Iterator

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings.options import ListChange, value_at
from wordbasket.analytics.text.edits import TermNamer, merges_that_hide, phrase_forms
from wordbasket.analytics.text.unusable_edits import UnusableEdit, hiding_merge, malformed_edits
from wordbasket.study import Study
from wordbasket.views.words import text_model, unusable_edits

_OPPOSITES = {"words.add_phrase": "words.split_phrase", "words.split_phrase": "words.add_phrase"}


def refuse_unusable_edits(old: Study, new: Study) -> None:
    """Raise if `new` has gained a merge or a phrase that cannot be used."""
    added = {path: _added(old, new, path) for path in ("words.merge", "words.add_phrase")}
    if not any(added.values()):
        return
    try:
        unusable = [*unusable_edits(new), *_merges_into_dropped(old, new)]
    except InputError:  # the file cannot be read as things stand, which its views report
        unusable = [*malformed_edits(new.settings.words)]
    for path, entry, reason in unusable:
        if entry in added[path]:
            raise InputError(reason)


def without_overruled_phrases(old: Study, new: Study, given: Collection[str]) -> Study:
    """Adding a phrase takes back its split, and the reverse, unless both lists are `given`."""
    for path, opposite in _OPPOSITES.items():
        earlier = value_at(new.settings, opposite)
        if earlier and path in given and opposite not in given:
            forms = text_model(new).forms
            added = {phrase_forms(typed, forms) for typed in _added(old, new, path)}
            overruled = tuple(typed for typed in earlier if phrase_forms(typed, forms) in added)
            new = new.changed({opposite: ListChange(remove=overruled)})
    return new


def _added(old: Study, new: Study, path: str) -> tuple[str, ...]:
    return ListChange.between(value_at(old.settings, path), value_at(new.settings, path)).add


def _merges_into_dropped(old: Study, new: Study) -> Iterator[UnusableEdit]:
    """Only earlier drops count: to merge terms and drop the result at once drops them all."""
    later = ListChange(remove=_added(old, new, "words.drop"))
    model = text_model(new.changed({"words.drop": later}))
    namer = TermNamer(model.forms, model.phrases, model.is_text)
    hiding = merges_that_hide(model.settings.merge, namer, model.drops.__contains__)
    return (hiding_merge(entry, *names, "dropped") for entry, names in hiding.items())
