"""Guess the separator and the quote mark from a file's first rows."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading.cells import Row
from wordbasket.analytics.reading.layout import SAMPLE_ROWS, find_layout, named_columns
from wordbasket.analytics.reading.lists import SEPARATORS, are_baskets, character
from wordbasket.analytics.reading.names import is_usual
from wordbasket.analytics.reading.profiles import Profile, share
from wordbasket.analytics.reading.records import Dialect, Record, records
from wordbasket.analytics.reading.table import folded
from wordbasket.analytics.settings.reading import Reading

_SAMPLE_BYTES = 1 << 20
_ENOUGH = 0.75


@dataclass(frozen=True)
class Sample:
    """The first rows, as one dialect reads them."""

    dialect: Dialect
    records: Sequence[Record]
    text: str

    @cached_property
    def rows(self) -> list[Row]:
        return [[cell.strip() for cell in record.cells] or [""] for record in self.records]


def sniff(data: bytes, start: int, reading: Reading, is_sheet: bool) -> Sample:
    """The dialect that makes the best table or baskets of the text, or else one of whole lines."""
    if reading.separator is not None:
        return _sample(data, start, character(reading.separator, "separator"), reading, is_sheet)
    lines = _sample(data, start, "", reading, is_sheet)
    marks = [mark for mark in SEPARATORS if mark in lines.text]
    samples = [_sample(data, start, mark, reading, is_sheet) for mark in marks]
    merits = [_merit(sample, reading) for sample in samples]
    if _names_a_column(lines.rows[:1], reading) or not merits or max(merits)[0] < _ENOUGH:
        return lines
    return samples[merits.index(max(merits))]


def _sample(data: bytes, start: int, separator: str, reading: Reading, is_sheet: bool) -> Sample:
    def read(quote: str) -> Sample:
        dialect = Dialect(separator, quote)
        found = []
        for record in islice(records(data, dialect, start), SAMPLE_ROWS + (reading.skip_rows or 0)):
            found.append(record)
            if record.end > _SAMPLE_BYTES and len(found) > 5 + (reading.skip_rows or 0):
                break
        return Sample(dialect, found, data[start : found[-1].end].decode(errors="replace"))

    if reading.quote is not None:
        quote = character(reading.quote, "quote mark")
        if quote and quote in (separator, " "):
            raise InputError("The quote mark must differ from the separator and from a space.")
        return read(quote)
    usual = read("" if separator == '"' else '"')
    if not separator:
        is_quoted = is_sheet or any(data.startswith(b'"', each.start) for each in usual.records)
        return usual if is_quoted and _faults(usual) * 4 <= _quoted(data, usual) else read("")
    if _opening(usual, "'") > 0.1 and not _faults(single := read("'")):
        return single
    return read("") if _faults(usual) > _quoted(data, usual) / 2 else usual


def _faults(sample: Sample) -> int:
    return sum(not record.is_sound for record in sample.records)


def _quoted(data: bytes, sample: Sample) -> int:
    """How many rows have a cell that opens with the quote mark."""
    opener = re.compile(f'(?:^|{re.escape(sample.dialect.separator or chr(10))} ?)"'.encode())
    return sum(bool(opener.search(data[each.start : each.end])) for each in sample.records)


def _opening(sample: Sample, mark: str) -> float:
    return share(sample.rows, lambda row: any(cell.startswith(mark) for cell in row))


def _names_a_column(rows: Sequence[Row], reading: Reading) -> bool:
    wanted = named_columns(reading)
    return bool(wanted) and any(wanted <= set(map(folded, row)) for row in rows)


def _merit(sample: Sample, reading: Reading) -> tuple[float, int]:
    """How well a dialect explains the rows, from 0 to about 1, and how many columns it finds."""
    layout = find_layout(sample.rows, reading)
    rows = [row for row in sample.rows[layout.skip_rows :] if any(row)]
    widths = Counter(map(len, rows))
    if max(widths, default=0) < 2:
        return 0, 0
    width, count = widths.most_common(1)[0]
    if layout.header and len(layout.header) > 1:
        width = len(layout.header)
        if _names_a_column([layout.header], reading) or _is_headed(rows):
            return 1 + widths[width] / len(rows), width
    if width > 1 and count >= _ENOUGH * len(rows) and not _is_punctuation(sample, rows):
        return count / len(rows), width
    if reading.shape == "baskets" or (reading.shape is None and are_baskets(rows)):
        return _ENOUGH, sum(map(len, rows))
    return 0, 0


def _is_headed(rows: Sequence[Row]) -> bool:
    """Whether a name stands above a column of numbers or dates, however uneven the rows are."""
    first = Profile("", [row[0] for row in rows[1:]])
    return share(rows, lambda row: len(row) > 1) >= _ENOUGH and (first.is_number or first.is_date)


def _is_punctuation(sample: Sample, rows: Sequence[Row]) -> bool:
    """Whether the separators are the commas of sentences that happen to have equally many."""
    mark = sample.dialect.separator
    if mark not in ",;" or sample.text.count(f"{mark} ") < sample.text.count(mark):
        return False
    columns = [Profile("", cells) for cells in zip(*rows[1:], strict=False)]
    is_data = any(not column.has_words or column.variety <= 0.5 for column in columns)
    return not is_data and not any(map(is_usual, rows[0]))
