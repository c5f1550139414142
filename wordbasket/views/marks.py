"""The user's marks under today's names. A stored mark keeps the names that it was made with."""

import re
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings.rules import Mark, Outcome
from wordbasket.analytics.settings.section import Names
from wordbasket.analytics.strings import index_of
from wordbasket.study import TERMS, Study, view
from wordbasket.views.data import table
from wordbasket.views.long_rows import with_passages
from wordbasket.views.matrix import counts_themes, outcome_items
from wordbasket.views.words import term_tokens

_CUT = re.compile(r"-?\d[\d.-]*")


@view(*TERMS, "rules.marks")
def current_marks(study: Study) -> tuple[Mark, ...]:
    """The marks with their terms as counted now. Of two on one rule, the later counts."""
    marks = (as_counted(study, mark) for mark in study.settings.rules.marks)
    return tuple(
        {(mark.antecedent, mark.consequent, mark.of_themes): mark for mark in marks}.values()
    )


def marks_on_items(study: Study) -> tuple[Mark, ...]:
    """The `current_marks` of rules between themes if those are the items, or else the others."""
    return tuple(mark for mark in current_marks(study) if mark.of_themes == counts_themes(study))


def as_counted(study: Study, mark: Mark) -> Mark:
    """The mark, with each term under the name that merges and word forms now give it."""
    if mark.of_themes:
        return mark

    def side(names: Names) -> Names:
        return tuple(sorted({_name_now(with_passages(study), name) for name in names}))

    consequent = mark.consequent if mark.outcome else side(mark.consequent)
    return replace(mark, antecedent=side(mark.antecedent), consequent=consequent)


def lasting_names(study: Study, names: Names) -> Names:
    """Names to store in a mark. One that only a merge gave is stored as the term behind it."""
    if not study.settings.words.merge or counts_themes(study):
        return tuple(sorted(names))
    terms = term_tokens(with_passages(study))
    own = terms.namer.known([terms.namer.fold(name) for name in names]).values()
    renamed = {new: old for old, new in reversed(list(terms.merges.items())) if new not in own}
    return tuple(sorted(renamed.get(name, name) for name in names))


def outcome_of(study: Study, consequent: Names) -> Outcome:
    """The outcome of which a rule's right side is a value. For terms, it is no outcome."""
    if len(consequent) != 1 or "=" not in consequent[0]:
        return Outcome()
    marked = [
        Outcome(outcome=mark.outcome, outcome_cuts=mark.outcome_cuts)
        for mark in study.settings.rules.marks
        if mark.outcome and mark.consequent == consequent
    ]
    for outcome in (study.settings.outcome, *marked):
        if has_outcome_value(with_outcome(study, outcome), consequent[0]):
            return outcome
    named = [*marked, *_outcomes_named_by(study, consequent[0])]
    fitting = (each for each in named if has_outcome_value(with_outcome(study, each), *consequent))
    return next(fitting, named[0] if named else Outcome())


def with_own_outcome(study: Study, mark: Mark) -> Mark:
    """The mark, with the column and cuts of its outcome filled in if it lacks them."""
    with suppress(InputError):  # the file cannot be read
        if not mark.outcome:
            own = outcome_of(with_passages(study), mark.consequent)
            return replace(mark, outcome=own.outcome, outcome_cuts=own.outcome_cuts)
    return mark


def with_outcome(study: Study, outcome: Outcome) -> Study:
    """The study with this outcome in place of its own."""
    return study.changed(
        {"outcome.outcome": outcome.outcome, "outcome.outcome_cuts": outcome.outcome_cuts}
    )


def has_outcome_value(study: Study, name: str) -> bool:
    """Whether some document has this value, such as `rating=1`, of the study's outcome."""
    with suppress(InputError):  # the file lacks the column
        return bool(study.settings.outcome.outcome) and name in outcome_items(study)[0]
    return False


def _outcomes_named_by(study: Study, name: str) -> Iterator[Outcome]:
    """For a mark that was stored without its outcome: the column and cuts that its name shows."""
    if index_of(term_tokens(study).names, name) is not None:  # an item such as Smoker=high
        return
    for column in table(study).cells.column_names:
        if name.startswith(f"{column}="):
            ends = _CUT.findall(name, len(column))
            after = [str(int(end) + 1) for end in ends[-1:] if end.isdigit()]  # "1 to 2" ends at 3
            for cuts in ((), ends, ends[:1] + after):
                yield Outcome(outcome=column, outcome_cuts=tuple(cuts))


@view(*TERMS)
def _name_now(study: Study, name: str) -> str:
    terms = term_tokens(study)
    is_outcome = terms.namer.is_text and "=" in name
    term = None if is_outcome else terms.find(name)
    return name if term is None else str(terms.names[term].as_py())
