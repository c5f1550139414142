"""Guess the separator and the quote mark from a file's first rows."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading import limits
from wordbasket.analytics.reading.guessing import baskets
from wordbasket.analytics.reading.guessing.layout import (
    SAMPLE_ROWS,
    guess_header,
    has_named_columns,
)
from wordbasket.analytics.reading.guessing.names import is_common_name
from wordbasket.analytics.reading.guessing.profiles import Profile, share
from wordbasket.analytics.reading.parsing.delimited import Dialect, Record, record_reader
from wordbasket.analytics.reading.separators import setting_to_mark
from wordbasket.analytics.settings.reading import Reading

_SAMPLE_BYTES = 1 << 19
_MIN_ROWS = 10
_MIN_SCORE = 0.75
_CERTAIN_SCORE = 1.95
_R_CELL = r'(?:"(?:[^"\\]|\\.)*"|[-\d.:]+|NA|TRUE|FALSE)'
# A row as R's write.table saves it: spaces divide the cells, and words are quoted.
_FROM_R = re.compile(f"(?:{_R_CELL}(?: {_R_CELL})*)? ?")


@dataclass(frozen=True)
class DialectSample:
    """The first rows, as one dialect reads them."""

    dialect: Dialect
    records: Sequence[Record]
    text: str

    @cached_property
    def rows(self) -> list[list[str]]:
        return [[cell.strip() for cell in record.cells] or [""] for record in self.records]

    @property
    def stray_quotes(self) -> int:
        return sum(not record.has_paired_quotes for record in self.records)

    def quoted_cells(self, quote: str) -> int:
        """How many cells open with a quote mark."""
        mark = self.dialect.separator or "\n"
        return sum(f"\n{self.text}".count(before + quote) for before in {"\n", mark, f"{mark} "})


def guess_dialect(data: bytes, start: int, reading: Reading, is_sheet: bool) -> DialectSample:
    """The first rows in the dialect that best makes a table or baskets, or else as whole lines."""
    sample_with = partial(_sample_with, data, start, reading, is_sheet)
    if reading.separator is not None:
        return sample_with(setting_to_mark(reading.separator, "separator"))
    lines = sample_with("")
    if has_named_columns(lines.rows[0], reading):
        return lines
    if '" ' in lines.text and all(map(_FROM_R.fullmatch, lines.text.strip().split("\n"))):
        return sample_with(" ")
    best, highest = lines, (_MIN_SCORE, 0)
    for mark in (mark for mark in baskets.SEPARATORS if mark in lines.text):
        sample = sample_with(mark)
        if (score := _dialect_score(sample, reading)) > highest:
            best, highest = sample, score
        if score[0] >= _CERTAIN_SCORE and score[1] > 2:
            break
    return best


def _sample_with(
    data: bytes, start: int, reading: Reading, is_sheet: bool, separator: str
) -> DialectSample:
    """The first rows under this separator, with the quote mark that fits them best."""

    def read(quote: str) -> DialectSample:
        return _first_rows(data, start, Dialect(separator, quote), reading.skip_rows or 0)

    if reading.quote is not None:
        quote = setting_to_mark(reading.quote, "quote mark")
        if quote and quote in (separator, " "):
            raise InputError("The quote mark must differ from the separator and from a space.")
        return read(quote)
    double = read("" if separator == '"' else '"')
    quoted = double.quoted_cells('"')
    if not separator:
        is_quoted = quoted or (is_sheet and "," not in double.text)
        return double if is_quoted and not double.stray_quotes else read("")
    has_more_single = double.quoted_cells("'") > max(quoted - double.stray_quotes, 1)
    if has_more_single and not (single := read("'")).stray_quotes:
        return single
    return read("") if double.stray_quotes > max(quoted / 2, 2) else double


def _first_rows(data: bytes, start: int, dialect: Dialect, skip_rows: int) -> DialectSample:
    read, end = record_reader(data, dialect), start
    records: list[Record] = []
    while end < len(data) and len(records) < skip_rows + SAMPLE_ROWS:
        records.append(read(end))
        end = records[-1].end
        if end > _SAMPLE_BYTES and len(records) > skip_rows + _MIN_ROWS:
            break
    return DialectSample(dialect, records, data[start:end].decode())


def _dialect_score(sample: DialectSample, reading: Reading) -> tuple[float, int]:
    """How well a dialect explains the rows, from 0 to 2, and a tie-break for finding more cells."""
    layout = guess_header(sample.rows, reading)
    rows = [row for row in sample.rows[layout.skip_rows :] if any(row)]
    named = len(layout.header or [])
    widths = Counter(len(row) if any(row[named:]) else min(len(row), named) for row in rows)
    if max(widths, default=0) < 2 or (layout.header and len(layout.header) == 1):
        return 0, 0
    cells = baskets.pooled_profile(rows)
    is_lone_row = len(rows) == 1 and not baskets.are_items(cells)
    is_too_wide = max(widths) > limits.MAX_COLUMNS
    if (is_lone_row or is_too_wide) and (_is_punctuation(sample) or cells.is_prose):
        return 0, 0
    if layout.header and (has_named_columns(layout.header, reading) or _has_clear_header(rows)):
        return 1 + widths[len(layout.header)] / len(rows), len(layout.header)
    width, count = widths.most_common(1)[0]
    if width > 1 and count >= _MIN_SCORE * len(rows) and not _are_sentences(sample, rows):
        return count / len(rows) + 0.1 * (named == width), width
    if reading.shape == "baskets" or (reading.shape is None and _are_lists(sample, rows)):
        return _MIN_SCORE, sum(map(len, rows))
    return 0, 0


def _are_lists(sample: DialectSample, rows: Sequence[list[str]]) -> bool:
    """Whether rows of any length are baskets. Separators that could be prose need more proof."""
    items = baskets.pooled_profile(rows)
    if not _is_punctuation(sample):
        return baskets.are_baskets(rows) or baskets.are_short_lists(rows)
    is_one_case = len({item[0].isupper() for item in items.cells}) == 1
    is_bare = is_one_case and items.mean_words <= 1.25 and len(items.cells) >= 2 * len(rows)
    is_proven = items.recurs and baskets.are_baskets(rows)
    return is_proven or (is_bare and baskets.are_short_lists(rows))


def _has_clear_header(rows: Sequence[list[str]]) -> bool:
    """Whether the first row is plainly a header, however uneven the other rows are."""
    first = Profile("", [row[0] for row in rows[1:]])
    is_plain = first.is_number or first.is_date or share(rows[0], is_common_name) >= 0.5
    return is_plain and share(rows, lambda row: len(row) > 1) >= _MIN_SCORE


def _is_punctuation(sample: DialectSample) -> bool:
    """Whether the separators are written as in prose: before a space, or among Chinese letters."""
    mark = sample.dialect.separator
    prose = re.findall(f"{re.escape(mark)}[ \u3040-\u9fff]", sample.text)
    return mark in ",;" and len(prose) >= 0.9 * sample.text.count(mark)


def _are_sentences(sample: DialectSample, rows: Sequence[list[str]]) -> bool:
    """Whether the rows are sentences that happen to have equally many commas."""
    columns = (Profile("", cells) for cells in zip(*rows[1:], strict=False))
    is_data = (not column.has_words or column.distinct_share <= 0.5 for column in columns)
    return _is_punctuation(sample) and not any(is_data) and not any(map(is_common_name, rows[0]))
