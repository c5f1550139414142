"""Say in plain words how two studies' settings differ."""

from collections.abc import Iterator, Sequence
from typing import Any

from wordbasket.analytics import formats
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.held import HELD
from wordbasket.analytics.settings.options import ListChange, differences, options, value_at
from wordbasket.analytics.settings.output import ColumnFilter, ColumnSort
from wordbasket.analytics.settings.rules import Mark
from wordbasket.analytics.tables.column_filters import filter_text
from wordbasket.analytics.text.language import language_names
from wordbasket.analytics.themes.codebook import Codebook
from wordbasket.analytics.wording import counted, listed, number_text
from wordbasket.study import Study
from wordbasket.views.data import nouns
from wordbasket.views.effective_settings import known_value
from wordbasket.views.held_thresholds import with_held_pair_thresholds
from wordbasket.views.long_rows import with_passages

_NAMED_ENTRIES = 5
# Where a label alone would not say which setting it is.
_PLACES = {
    "drivers": "drivers",
    "trends": "trends",
    "pairs": "network",
    "network": "network",
    "keyness": "keyness",
    "scoring": "groups",
    "classifier": "classifier",
    "ngrams": "n-grams",
    "follows": "following words",
    "generation": "generated text",
}


def describe_changes(old: Study, new: Study) -> Iterator[str]:
    """A line for each setting whose value in force differs, such as "Support: 0.02, was 0.01"."""
    old, stored = with_held_pair_thresholds(old), differences(old.settings, new.settings)
    old, new = with_passages(old), with_passages(new)
    for path in stored:
        before, after = known_value(old, path), value_at(new.settings, path)
        option = options(Settings)[path]
        if after == option.default:
            after = known_value(new, path)
        if before == after or path in HELD.values():
            continue
        place = _PLACES.get(path.partition(".")[0])
        label = option.label(nouns(old)) + (f" ({place})" if place else "")
        if path == "themes.theme":
            yield f"Themes: {_themes(after)}, in place of {_themes(before)}"
        elif option.is_list and path != "reading.text" and set(before) != set(after):
            change = ListChange.between(before, after)
            parts = {"added": change.add, "removed": change.remove}
            said = (f"{verb} {_entries(entries)}" for verb, entries in parts.items() if entries)
            yield f"{label}: {'; '.join(said)}"
        else:
            yield f"{label}: {_value(path, after)}, was {_value(path, before)}"


def _themes(lines: Sequence[str]) -> str:
    names = list(Codebook.from_setting(lines).themes)
    return _entries(names) if names else "none"


def _value(path: str, value: Any) -> str:
    match value:
        case None | ():
            return "not set"
        case bool():
            return "on" if value else "off"
        case int() | float():
            return number_text(value)
        case tuple():
            is_stop_list = path == "words.stopwords"
            return f"a list of {counted(len(value), 'words')}" if is_stop_list else _entries(value)
    return language_names().get(value, value) if path == "words.language" else str(value)


def _entries(entries: Sequence[object]) -> str:
    more = len(entries) - _NAMED_ENTRIES
    return listed([*map(_entry, entries[:_NAMED_ENTRIES]), *[f"{more:,} more"] * (more > 0)])


def _entry(entry: object) -> str:
    match entry:
        case Mark():
            rule = f"{formats.side(entry.antecedent)} ⇒ {formats.side(entry.consequent)}"
            return f"“{rule}” as {entry.verdict}"
        case ColumnFilter():
            return f"“{filter_text(entry)}” in {entry.table}"
        case ColumnSort():
            return f"{entry.table} by {'falling' if entry.descending else 'rising'} {entry.field}"
    return f"“{entry}”"
