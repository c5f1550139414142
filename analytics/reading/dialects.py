"""Guess the separator and the quote mark from a file's first rows."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading.layout import SAMPLE_ROWS, find_layout, named_columns
from wordbasket.analytics.reading.lists import (
    SEPARATORS,
    are_baskets,
    are_short_lists,
    character,
    pooled,
)
from wordbasket.analytics.reading.names import is_usual
from wordbasket.analytics.reading.profiles import Profile, share
from wordbasket.analytics.reading.records import Dialect, Record, records
from wordbasket.analytics.reading.table import TextRow
from wordbasket.analytics.settings.reading import Reading
from wordbasket.analytics.strings import name_key

_SAMPLE_BYTES = 1 << 19
_LEAST_ROWS = 10
_ENOUGH = 0.75
_CERTAIN = 1.95
_R_CELL = r'(?:"(?:[^"\\]|\\.)*"|[-\d.:]+|NA|TRUE|FALSE)'
_FROM_R = re.compile(f"(?:{_R_CELL}(?: {_R_CELL})*)? ?")  # spaces part cells, and words are quoted


@dataclass(frozen=True)
class Sample:
    """The first rows, as one dialect reads them."""

    dialect: Dialect
    records: Sequence[Record]
    text: str

    @cached_property
    def rows(self) -> list[TextRow]:
        return [[cell.strip() for cell in record.cells] or [""] for record in self.records]

    @property
    def faults(self) -> int:
        return sum(not record.is_sound for record in self.records)

    def openings(self, quote: str) -> int:
        """How many cells open with a quote mark."""
        befores = {"\n", self.dialect.separator or "\n", f"{self.dialect.separator or chr(10)} "}
        return sum(f"\n{self.text}".count(before + quote) for before in befores)


def sniff(data: bytes, start: int, reading: Reading, is_sheet: bool) -> Sample:
    """The dialect that makes the best table or baskets of the text, or else one of whole lines."""
    if reading.separator is not None:
        return _sample(data, start, character(reading.separator, "separator"), reading, is_sheet)
    lines = _sample(data, start, "", reading, is_sheet)
    if _names_a_column(lines.rows[:1], reading):
        return lines
    if '" ' in lines.text and all(map(_FROM_R.fullmatch, lines.text.strip().split("\n"))):
        return _sample(data, start, " ", reading, is_sheet)
    best, highest = lines, (_ENOUGH, 0)
    for mark in (mark for mark in SEPARATORS if mark in lines.text):
        sample = _sample(data, start, mark, reading, is_sheet)
        if (merit := _merit(sample, reading)) > highest:
            best, highest = sample, merit
        if merit[0] >= _CERTAIN and merit[1] > 2:
            break
    return best


def _sample(data: bytes, start: int, separator: str, reading: Reading, is_sheet: bool) -> Sample:
    """The first rows by this separator, with the quote mark that the file keeps to."""

    def read(quote: str) -> Sample:
        return _first_rows(data, start, Dialect(separator, quote), reading.skip_rows or 0)

    if reading.quote is not None:
        quote = character(reading.quote, "quote mark")
        if quote and quote in (separator, " "):
            raise InputError("The quote mark must differ from the separator and from a space.")
        return read(quote)
    usual = read("" if separator == '"' else '"')
    quoted = usual.openings('"')
    if not separator:
        is_quoted = quoted or (is_sheet and "," not in usual.text)
        return usual if is_quoted and not usual.faults else read("")
    if usual.openings("'") > max(quoted - usual.faults, 1) and not (single := read("'")).faults:
        return single
    return read("") if usual.faults > max(quoted / 2, 2) else usual


def _first_rows(data: bytes, start: int, dialect: Dialect, skipped: int) -> Sample:
    found = []
    for record in islice(records(data, dialect, start), skipped + SAMPLE_ROWS):
        found.append(record)
        if record.end > _SAMPLE_BYTES and len(found) > skipped + _LEAST_ROWS:
            break
    return Sample(dialect, found, data[start : found[-1].end].decode())


def _names_a_column(rows: Sequence[TextRow], reading: Reading) -> bool:
    wanted = named_columns(reading)
    return bool(wanted) and any(wanted <= set(map(name_key, row)) for row in rows)


def _merit(sample: Sample, reading: Reading) -> tuple[float, int]:
    """How well a dialect explains the rows, from 0 to 2, and a tie-break for finding more cells."""
    layout = find_layout(sample.rows, reading)
    rows = [row for row in sample.rows[layout.skip_rows :] if any(row)]
    widths = Counter(map(len, rows))
    if max(widths, default=0) < 2 or (layout.header and len(layout.header) == 1):
        return 0, 0
    if layout.header and (_names_a_column([layout.header], reading) or _is_headed(rows)):
        return 1 + widths[len(layout.header)] / len(rows), len(layout.header)
    width, count = widths.most_common(1)[0]
    if width > 1 and count >= _ENOUGH * len(rows) and not _are_sentences(sample, rows):
        return count / len(rows), width
    if reading.shape == "baskets" or (reading.shape is None and _are_lists(sample, rows)):
        return _ENOUGH, sum(map(len, rows))
    return 0, 0


def _are_lists(sample: Sample, rows: Sequence[TextRow]) -> bool:
    """Whether rows of any length are baskets. Separators that could be prose need more proof."""
    items = pooled(rows)
    if not _is_punctuation(sample):
        return are_baskets(rows) or are_short_lists(rows)
    is_one_case = len({item[0].isupper() for item in items.cells}) == 1
    is_bare = is_one_case and items.words <= 1.25 and len(items.cells) >= 2 * len(rows)
    return (are_baskets(rows) and items.variety <= 0.7) or (is_bare and are_short_lists(rows))


def _is_headed(rows: Sequence[TextRow]) -> bool:
    """Whether the first row is plainly a header, however uneven the other rows are."""
    first = Profile("", [row[0] for row in rows[1:]])
    is_plain = first.is_number or first.is_date or share(rows[0], is_usual) >= 0.5
    return is_plain and share(rows, lambda row: len(row) > 1) >= _ENOUGH


def _is_punctuation(sample: Sample) -> bool:
    """Whether the separators are written as in prose: before a space, or among Chinese letters."""
    mark = sample.dialect.separator
    prose = re.findall(f"{re.escape(mark)}[ \u3040-\u9fff]", sample.text)
    return mark in ",;" and len(prose) >= 0.9 * sample.text.count(mark)


def _are_sentences(sample: Sample, rows: Sequence[TextRow]) -> bool:
    """Whether the rows are sentences that happen to have equally many commas."""
    columns = (Profile("", cells) for cells in zip(*rows[1:], strict=False))
    is_data = (not column.has_words or column.variety <= 0.5 for column in columns)
    return _is_punctuation(sample) and not any(is_data) and not any(map(is_usual, rows[0]))
