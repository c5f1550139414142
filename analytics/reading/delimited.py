"""Text files: a delimited table, ragged baskets, or plain lines and paragraphs."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, zip_longest

import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.reading import limits
from wordbasket.analytics.reading.cells import Row, is_blank
from wordbasket.analytics.reading.dialects import Sample, sniff
from wordbasket.analytics.reading.layout import Layout, column_names, find_layout
from wordbasket.analytics.reading.lists import are_baskets, spelled
from wordbasket.analytics.reading.profiles import Profile, share
from wordbasket.analytics.reading.records import Columns, Dialect, parse
from wordbasket.analytics.reading.table import Table, filled
from wordbasket.analytics.settings.reading import Reading

PARAGRAPH_BREAK = r"\n\s*\n"

_SEPARATOR_LINE = re.compile(rb'"?sep=([,;\t|])"?\n')
_FENCE = re.compile(rb"```\w*\n")


def read_text(data: bytes, name: str, reading: Reading) -> Table:
    start = 0
    if (fence := _FENCE.match(data)) and data[-10:].rstrip().endswith(b"\n```"):
        data, start = data.rstrip().removesuffix(b"```"), fence.end()
    if (hint := _SEPARATOR_LINE.match(data)) and hint.end() < len(data):
        reading, start = (
            filled(reading, separator=reading.separator or hint[1].decode()),
            hint.end(),
        )
    if reading.unit in ("paragraph", "file"):
        return _passages(data[start:], reading)
    is_sheet = name.lower().endswith((".csv", ".tsv"))
    if reading.unit == "line" and reading.separator is None:
        reading = filled(reading, separator="none")
    sample = sniff(data, start, reading, is_sheet)
    separator, quote = sample.dialect
    layout = find_layout(sample.rows, reading, is_sheet=is_sheet)
    is_plain = not separator and not layout.header and not layout.start and not is_sheet
    if is_plain and not reading.unit and reading.shape != "baskets" and _has_paragraphs(sample):
        return _passages(data[start:], filled(reading, unit="paragraph"))
    reading = filled(
        reading,
        separator=spelled(separator),
        quote=spelled(quote),
        header=layout.header is not None,
        skip_rows=layout.skip_rows,
        unit=None if separator else "line",
    )
    start = sample.records[layout.start].start if layout.start < len(sample.records) else len(data)
    if separator and not layout.header and _is_basket_a_line(sample.rows[layout.start :], reading):
        cells, problems = parse(data, start, Dialect("", ""), Columns(["items"]))
        reading = filled(reading, shape="baskets", item_separator=reading.separator)
        return Table(cells, "CSV", reading, problems=problems)
    cells, problems = parse(data, start, sample.dialect, _columns(sample, layout))
    cells = pa.table([column.fill_null("") for column in cells.columns], cells.column_names)
    kind = "CSV" if separator or is_sheet else "plain text"
    return Table(cells, "TSV" if separator == "\t" else kind, reading, problems=problems)


def split_passages(texts: pa.Array, unit: str) -> pa.Array:
    """Each text as a list of its lines or paragraphs, or of itself."""
    texts = pc.utf8_trim_whitespace(texts)
    if unit == "file":
        return pa.ListArray.from_arrays(range(len(texts) + 1), texts)
    return pc.split_pattern_regex(texts, PARAGRAPH_BREAK if unit == "paragraph" else "\n")


def _passages(data: bytes, reading: Reading) -> Table:
    texts = split_passages(pa.array([data.decode(errors="replace")]), reading.unit or "").flatten()
    reading = filled(reading, separator="none", quote="none", header=False)
    cells = pa.table({"text": texts.filter(~is_blank(texts))[reading.skip_rows or 0 :]})
    return Table(cells, "plain text", filled(reading, skip_rows=reading.skip_rows or 0))


def _has_paragraphs(sample: Sample) -> bool:
    """Whether blank lines part the text, and its other line breaks fall within sentences."""
    lines = sample.text.strip().split("\n")
    gaps = sum(bool(line.strip()) and not after.strip() for line, after in pairwise(lines))
    inner = [line.rstrip() for line, after in pairwise(lines) if line.strip() and after.strip()]
    wrapped = share(inner, lambda line: 50 <= len(line) <= 100 and line[-1] not in ".!?")
    return gaps > 0 and (gaps >= 4 * len(inner) or (wrapped >= 0.4 and gaps * 40 >= len(inner)))


def _is_basket_a_line(rows: Sequence[Row], reading: Reading) -> bool:
    """Whether to keep lines whole, since a column for each item of the longest would be waste."""
    if any("\n" in cell for row in rows for cell in row):
        return False
    first = Profile("", [row[0] for row in rows])
    rest = Profile("", [cell for row in rows for cell in row[1:]])
    if first.variety == 1 and (first.is_number or first.kind == "id") and rest.kind == "category":
        return False
    if reading.text not in ((), ("items",)) or reading.transaction or reading.item:
        return False
    is_even = len({sum(map(bool, row)) for row in rows if any(row)}) == 1 and len(rows[0]) <= 3
    return reading.shape == "baskets" or (not reading.shape and not is_even and are_baskets(rows))


def _columns(sample: Sample, layout: Layout) -> Columns:
    rows = [row for row in sample.rows[layout.start :] if any(row)]
    widths = Counter(map(len, rows))
    width, count = widths.most_common(1)[0] if rows else (1, 0)
    if not layout.header:
        width = width if count >= 0.75 * len(rows) else max(widths)
    elif width == len(layout.header) + 1 and count == len(rows) and _has_row_names(rows):
        layout = layout._replace(header=["", *layout.header])
    else:
        width = len(layout.header)
    limits.check_table(0, width)
    letters = [sum(map(len, cells)) for cells in zip_longest(*rows, fillvalue="")][:width] or [0]
    names = column_names(layout.header or (["text"] if width == 1 else []), width)
    return Columns(
        names, letters.index(max(letters)), share(rows, lambda row: len(row) < width) > 0.25
    )


def _has_row_names(rows: Sequence[Row]) -> bool:
    """Whether rows open with the numbers that R writes under no name."""
    return len(rows) > 2 and all(
        row[0] == str(number) and row[-1] for number, row in enumerate(rows, 1)
    )
