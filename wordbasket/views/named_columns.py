"""The settings that name a column or the like, for when the file's names change."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from wordbasket.analytics.conditions import parse_condition
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.options import value_at
from wordbasket.analytics.settings.rules import Mark
from wordbasket.analytics.strings import name_key
from wordbasket.study import Study
from wordbasket.views.data import table

_COLUMNS = (
    *("reading.text", "reading.transaction", "reading.item"),
    *("grouping.group", "outcome.outcome", "average.mean"),
    *("theme_table.learn", "drivers.adjust", "trends.date", "trends.adjust"),
)
_FILTERS = ("rows.where", "scores.poor")
ABOUT_COLUMNS = (*_COLUMNS, *_FILTERS)
ABOUT_GROUPS = ("keyness.target", "keyness.reference", "generation.like")

# By the kind of name: the settings that hold one, and those whose entries start with one.
_NAMED_IN = {
    "column": _COLUMNS,
    "group": ABOUT_GROUPS,
    "theme": ("rows.in_theme",),
    "sheet": ("reading.sheet",),
    "language": ("words.language",),
}
_STARTS_ENTRIES_OF = {
    "column": (*_FILTERS, "rules.right", "rules.not_right"),
    "field": ("arrangement.having",),
}


def renamed(settings: Settings, kind: str, old: str, new: str) -> dict[str, Any]:
    """The changes that put `new` wherever the settings name the column, group or the like `old`."""

    def name(text: str | None) -> str | None:
        return new if text and name_key(text) == name_key(old) else text

    def condition(text: str) -> str:
        return new + text.lstrip()[len(old) :] if _is_about(text, old) else text

    def mark(each: Mark) -> Mark:
        consequent = tuple(map(condition, each.consequent))
        return replace(each, outcome=name(each.outcome), consequent=consequent)

    renamers: dict[str, Any] = dict.fromkeys(_NAMED_IN.get(kind, ()), name)
    renamers |= dict.fromkeys(_STARTS_ENTRIES_OF.get(kind, ()), condition)
    renamers |= {"rules.marks": mark} if kind == "column" else {}
    changes = {}
    for path, rename in renamers.items():
        value = value_at(settings, path)
        after = tuple(map(rename, value)) if isinstance(value, tuple) else rename(value)
        if after != value:
            changes[path] = after
    return changes


def columns_kept(old: Study, new: Study) -> dict[str, Any]:
    """Those of `old`'s choices of columns that `new`'s table has. `new` has chosen none."""
    try:
        after = table(new)
    except InputError:
        return {}
    names = set(map(name_key, after.accepted_names))
    kept: dict[str, Any] = {}
    for path in _COLUMNS:
        value = value_at(old.settings, path)
        if isinstance(value, tuple):
            kept[path] = tuple(name for name in value if name_key(name) in names)
        elif value and (name_key(value) in names or value == "none"):
            kept[path] = value
    for path in _FILTERS:
        texts = value_at(old.settings, path)
        kept[path] = [text for text in texts if _is_about(text, *after.accepted_names)]
    with suppress(InputError):  # a guessed text column stays too, since it is the one on screen
        before = table(old).reading
        is_text = before.shape == after.reading.shape == "text" and before.header
        if is_text and before.text != after.reading.text:
            kept["reading.text"] = tuple(name for name in before.text if name_key(name) in names)
    return kept


def _is_about(condition: str, *columns: str) -> bool:
    with suppress(InputError):
        return bool(parse_condition(condition, columns))
    return False
