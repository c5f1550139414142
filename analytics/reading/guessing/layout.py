"""Guess where a table starts: its title rows and its header."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wordbasket.analytics.reading import values
from wordbasket.analytics.reading.guessing.baskets import (
    are_baskets,
    are_short_lists,
    are_terse,
    pooled_profile,
)
from wordbasket.analytics.reading.guessing.names import is_common_name, is_question
from wordbasket.analytics.reading.guessing.profiles import (
    Profile,
    cell_words,
    count_filled,
    is_value,
    profile_rows,
    share,
)
from wordbasket.analytics.reading.guessing.subheaders import find_subheaders
from wordbasket.analytics.reading.table import DEFAULT_NAME
from wordbasket.analytics.settings.reading import Reading
from wordbasket.analytics.strings import name_key

SAMPLE_ROWS = 200

_TITLE_ROWS = 20
_FEW_ROWS = 20
_SCORED_ROWS = 60
_SCORED_COLUMNS = 50
_LONE_COLUMN_NAMES = {"text", "items"}  # of the one column of a file with no header


class TableStart(NamedTuple):
    skip_rows: int
    header: list[str] | None

    @property
    def start(self) -> int:
        """The first row below the header."""
        return self.skip_rows + (self.header is not None)


def guess_header(
    sample: Sequence[list[str]], reading: Reading, *, is_sheet: bool = True
) -> TableStart:
    """Where the header and data are. With `is_sheet`, as in a spreadsheet, a header is expected."""
    rows = [[cell.strip() for cell in row] for row in sample]
    starts = _candidate_rows(rows) if reading.skip_rows is None else [reading.skip_rows]
    starts = [start for start in starts if start < len(rows)]
    may_have_header = bool(starts) and reading.header is not False
    at = _header_row(rows, starts, reading, is_sheet) if may_have_header else None
    if at is None:
        skipped = _title_rows(rows) if reading.skip_rows is None else reading.skip_rows
        return TableStart(skipped, None)
    if at - 1 in starts and len(rows[at - 1]) == len(rows[at]) and count_filled(rows[at - 1]) > 1:
        at -= find_subheaders(rows[at - 1], rows[at:])[0] > 0
    return TableStart(at, rows[at])


def has_named_columns(row: list[str], reading: Reading) -> bool:
    """Whether the settings name any columns, and the row holds them all."""
    wanted = _named_columns(reading)
    return bool(wanted) and wanted <= set(map(name_key, row))


def _named_columns(reading: Reading) -> set[str]:
    wanted = map(name_key, filter(None, (*reading.text, reading.transaction, reading.item)))
    return {name for name in wanted if not DEFAULT_NAME.fullmatch(name)}


def _candidate_rows(rows: Sequence[list[str]]) -> list[int]:
    """Rows that could open a table: wider than all above them, or as wide and after a gap."""
    starts, widest, previous = [], 0, 0
    for index, row in enumerate(rows[:_TITLE_ROWS]):
        width = count_filled(row)
        if width > widest or (width == widest > 0 and not previous):
            starts.append(index)
        widest, previous = max(widest, width), width
    return starts


def _title_rows(rows: Sequence[list[str]]) -> int:
    """How many rows of title precede data with no header: comments, or lone cells above a gap."""
    widths = list(map(count_filled, rows))
    start = next((at for at, width in enumerate(widths) if width > 1), 0)
    above = {cell for row in rows[:start] for cell in row if cell}
    if above and all(cell.startswith("#") for cell in above):
        return start
    recurs = any(above.intersection(row) for row in rows[start:])
    gaps = [at for at in range(1, len(rows)) if widths[at] and not widths[at - 1]]
    is_set_apart = start <= 3 and gaps[-1:] == [start]
    return start if above and is_set_apart and not recurs else 0


def _header_row(
    rows: Sequence[list[str]], starts: Sequence[int], reading: Reading, is_sheet: bool
) -> int | None:
    searched = starts if reading.skip_rows is not None else range(min(len(rows), _TITLE_ROWS))
    matching_rows = [at for at in searched if has_named_columns(rows[at], reading)]
    if matching_rows:
        return next((at for at in matching_rows if at in starts), matching_rows[0])
    is_list = max(map(len, rows)) == 1
    may_be_baskets = reading.shape == "baskets" or are_baskets(rows) or are_short_lists(rows)
    is_strict = may_be_baskets or (is_list and not is_sheet)
    scores = {at: _header_score(rows, at, is_strict) for at in starts}
    widths = {at: count_filled(rows[at]) for at in starts}
    best = max(starts, key=lambda at: (scores[at], widths[at] * (scores[at] > 1), -at))
    if scores[best] > 0:
        return best
    is_bare = are_terse(rows) and len(rows) < _FEW_ROWS  # likelier a few baskets than a table
    is_likely = not (is_strict or is_list or is_bare) and any(
        scores[at] == 0 and widths[at] > 1 for at in starts[:2]
    )
    if reading.header or is_likely or _named_columns(reading) - _LONE_COLUMN_NAMES:
        return next((at for at in starts if widths[at] > 1), starts[0])
    return None


def _header_score(rows: Sequence[list[str]], at: int, is_strict: bool) -> int:
    """Above zero if the row is a header. If `is_strict`, differing from the rest is no evidence."""
    row, below = rows[at], rows[at + 1 :]
    seen = set().union(*below, *(rows[:at] if is_strict else [])) - {""}
    body = [other[:_SCORED_COLUMNS] for other in below[:_SCORED_ROWS] if any(other)]
    if _is_index_header(row, body) or _is_checkbox_header(row, body):
        return len(row) + 1
    if _is_numbered(row, below) or (seen.isdisjoint(row) and _is_category_header(row, body)):
        return len(row)
    if count_filled(row) == 1 and share(body, lambda other: any(other[1:])) > 0.5:
        return 2 * (is_common_name(row[0]) or is_question(row[0]))  # or else it is a title
    columns = profile_rows(body, row[:_SCORED_COLUMNS])
    return sum(_name_score(each, each.name in seen, is_strict) for each in columns if each.name)


def _name_score(column: Profile, recurs: bool, is_strict: bool) -> int:
    """From -1, if a column's name looks like the values below it, to 2, if it is a common name."""
    cell = column.name
    if column.counts and column.is_flag and not Profile("", [cell]).is_flag:
        return int(not is_value(cell) or set(column.counts) <= {"0", "1"})
    if column.is_number or column.is_date:
        return -1 if is_value(cell) else int(not values.is_absent(cell))
    if is_common_name(cell) and not (recurs and is_strict):
        return 2
    if recurs or is_value(cell):
        return -1
    if is_strict or not column.counts:
        return 0
    is_asked = is_question(cell) and (cell[-1] == "?" or share(column.examples, is_question) < 0.3)
    if is_asked or cell.endswith(":") or column.distinct_share <= 0.5:
        return 1
    words = cell_words(cell)
    if words > 3 or cell[-1] in ".!。！":
        return -(column.mean_words >= 3)
    return int(column.is_prose and words < min(map(cell_words, column.examples)))


def _is_numbered(row: list[str], body: Sequence[list[str]]) -> bool:
    """Whether a row ends in names such as `Item 1, Item 2`, or is `0, 1, 2` above words."""
    below = set().union(*(other[1:] for other in body)) - {""}
    last = [re.fullmatch(r"(\D*)(\d{1,9})", cell) for cell in row if cell][-3:]
    parts = {(match[1], int(match[2]) - at) for at, match in enumerate(last) if match}
    if len(last) < 2 or not all(last) or len(parts) > 1 or below.intersection(row[-2:]):
        return False
    stem = parts.pop()[0]
    return share(list(below), lambda cell: cell.removeprefix(stem).isdigit() and stem in cell) < 0.5


def _is_index_header(row: list[str], body: Sequence[list[str]]) -> bool:
    """Whether the row leaves R's or pandas' row numbers unnamed, or is pandas' lone `0`."""
    firsts = Profile("", [other[0] for other in body])
    if row == ["0"]:
        return firsts.is_prose
    return not row[0] and all(row[1:]) and firsts.cells[:2] in (["0", "1"], ["1", "2"])


def _is_category_header(row: list[str], body: Sequence[list[str]]) -> bool:
    """Whether the row has words over full rows of so few values that data would repeat one.

    Unlike baskets, such rows hold a value twice, or have a column with values of its own.
    """
    if len(row) < 2 or not all(len(other) == len(row) and all(other) for other in (row, *body)):
        return False
    cells, names = pooled_profile(body), Profile("", row)
    is_few = cells.has_words and cells.distinct_share <= 0.35
    has_own = any(each.counts.items() <= cells.counts.items() for each in profile_rows(body))
    has_categories = has_own or any(len(set(other)) < len(other) for other in body)
    return is_few and has_categories and names.has_words and names.mean_words <= 3


def _is_checkbox_header(row: list[str], body: Sequence[list[str]]) -> bool:
    """Whether every cell below the row is blank or repeats its column's name."""
    pairs = (pair for other in body for pair in zip(row, other, strict=False))
    is_repeated = all(row) and all(cell in ("", name) for name, cell in pairs)
    return is_repeated and any(not other[0] for other in body)
