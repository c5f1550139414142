"""Text files: a delimited table, ragged baskets, or plain lines and paragraphs."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest

import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.progress import report
from wordbasket.analytics.reading import limits
from wordbasket.analytics.reading.cells import Row, is_blank
from wordbasket.analytics.reading.dialects import Sample, sniff
from wordbasket.analytics.reading.layout import Layout, column_names, find_layout
from wordbasket.analytics.reading.lists import are_baskets, spelled
from wordbasket.analytics.reading.profiles import Profile, share
from wordbasket.analytics.reading.records import BLOCK_BYTES, Columns, Dialect, parse
from wordbasket.analytics.reading.table import Table, filled
from wordbasket.analytics.settings.reading import Reading

PARAGRAPH_BREAK = r"\n\s*\n"

_SEPARATOR_LINE = re.compile(rb'"?sep=([,;\t|])"?\n')
_FENCE = re.compile(rb"```\w*\n")


def read_text(data: bytes, name: str, reading: Reading) -> Table:
    data, start, separator = _unwrapped(data)
    if reading.unit in ("paragraph", "file"):
        return _passages(data, start, reading)
    reading = filled(
        reading, separator=reading.separator or ("none" if reading.unit else separator)
    )
    is_sheet = name.lower().endswith((".csv", ".tsv"))
    sample = sniff(data, start, reading, is_sheet)
    layout = find_layout(sample.rows, reading, is_sheet=is_sheet)
    is_plain = not (sample.dialect.separator or layout.header or is_sheet)
    if is_plain and not reading.unit and reading.shape != "baskets" and _has_paragraphs(sample):
        return _passages(data, start, filled(reading, unit="paragraph"))
    table = _rows(data, sample, layout, reading)
    return replace(table, format="plain text") if is_plain else table


def _unwrapped(data: bytes) -> tuple[bytes, int, str | None]:
    """The text, where it starts after a code fence or Excel's `sep=;`, and that separator."""
    if (fence := _FENCE.match(data)) and data[-10:].rstrip().endswith(b"\n```"):
        inside = data.rstrip().removesuffix(b"```")
        return (inside, fence.end(), None) if fence.end() < len(inside) else (data, 0, None)
    if (hint := _SEPARATOR_LINE.match(data)) and hint.end() < len(data):
        return data, hint.end(), hint[1].decode()
    return data, 0, None


def _rows(data: bytes, sample: Sample, layout: Layout, reading: Reading) -> Table:
    separator, quote = sample.dialect
    reading = filled(
        reading,
        separator=spelled(separator),
        quote=spelled(quote),
        header=layout.header is not None,
        skip_rows=layout.skip_rows,
        unit=None if separator else "line",
    )
    start = next((record.start for record in sample.records[layout.start :]), len(data))
    if separator and not layout.header and _is_basket_a_line(sample.rows[layout.start :], reading):
        cells, problems = parse(data, start, Dialect("", ""), Columns(["items"]))
        between = reading.item_separator or reading.separator
        reading = filled(reading, shape="baskets", item_separator=between)
    else:
        cells, problems = parse(data, start, sample.dialect, _columns(sample, layout))
    return Table(cells, "TSV" if separator == "\t" else "CSV", reading, problems=problems)


def split_passages(texts: pa.Array, unit: str | None) -> pa.Array:
    """Each text as a list of its lines or paragraphs, or of itself."""
    texts = pc.utf8_trim_whitespace(texts)
    if unit == "file":
        return pa.ListArray.from_arrays(range(len(texts) + 1), texts)
    return pc.split_pattern_regex(texts, PARAGRAPH_BREAK if unit == "paragraph" else "\n")


def _passages(data: bytes, start: int, reading: Reading) -> Table:
    chunks = []
    while start < len(data):
        report("Reading the file", start / len(data))
        gap = data.find(b"\n\n", start + BLOCK_BYTES) if reading.unit == "paragraph" else -1
        end = gap + 1 or len(data)
        texts = split_passages(pa.array([data[start:end]], pa.string()), reading.unit).flatten()
        chunks.append(texts.filter(~is_blank(texts)))
        start = end
    skipped = reading.skip_rows or 0
    cells = pa.table({"text": pa.chunked_array(chunks, pa.string())[skipped:]})
    reading = filled(reading, separator="none", quote="none", header=False, skip_rows=skipped)
    return Table(cells, "plain text", reading)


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
    header = layout.header or []
    if not header:
        width = width if count >= 0.75 * len(rows) else max(widths)
    elif width == len(header) + 1 and count == len(rows) and _has_row_names(rows):
        header = ["", *header]
    else:
        width = len(header)
    limits.check_table(0, width)
    letters = [sum(map(len, cells)) for cells in zip_longest(*rows, fillvalue="")][:width] or [0]
    names = column_names(header or (["text"] if width == 1 else []), width)
    return Columns(
        names, letters.index(max(letters)), share(rows, lambda row: len(row) < width) > 0.25
    )


def _has_row_names(rows: Sequence[Row]) -> bool:
    """Whether rows open with the numbers that R writes under no name."""
    return len(rows) > 2 and all(
        row[0] == str(number) and row[-1] for number, row in enumerate(rows, 1)
    )
