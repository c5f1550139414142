"""Text files: a delimited table, ragged baskets, or plain lines and paragraphs."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from wordbasket.analytics.reading import limits
from wordbasket.analytics.reading.dialects import Sample, sniff
from wordbasket.analytics.reading.layout import SAMPLE_ROWS, Layout, column_names, find_layout
from wordbasket.analytics.reading.lists import spelled
from wordbasket.analytics.reading.profiles import share
from wordbasket.analytics.reading.prose import has_paragraphs, read_passages
from wordbasket.analytics.reading.ragged import ragged_columns, with_keys
from wordbasket.analytics.reading.records import Columns, Dialect, parse
from wordbasket.analytics.reading.table import FileTable, TextRow, filled
from wordbasket.analytics.settings.reading import Reading

_SEPARATOR_LINE = re.compile(rb'"?sep=([,;\t|])"?\n')
_FENCE = re.compile(rb"```\w*\n")


def read_text(data: bytes, name: str, reading: Reading) -> FileTable:
    data, start, separator = _unwrapped(data)
    if reading.unit in ("paragraph", "file"):
        return read_passages(data, start, reading)
    reading = filled(
        reading, separator=reading.separator or ("none" if reading.unit else separator)
    )
    is_sheet = name.lower().endswith((".csv", ".tsv"))
    sample = sniff(data, start, reading, is_sheet)
    layout = find_layout(sample.rows, reading, is_sheet=is_sheet)
    is_plain = not (sample.dialect.separator or layout.header or is_sheet)
    if is_plain and not reading.unit and reading.shape != "baskets" and has_paragraphs(data):
        return read_passages(data, start, filled(reading, unit="paragraph"))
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


def _rows(data: bytes, sample: Sample, layout: Layout, reading: Reading) -> FileTable:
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
    kind, rows = "TSV" if separator == "\t" else "CSV", sample.rows[layout.start :]
    names = ragged_columns(layout.header, rows, reading) if separator else None
    if not names:
        cells, problems = parse(data, start, sample.dialect, _columns(sample, layout))
        if problems and separator:  # the first longer basket may come after the sample
            later = [problem.content.split(separator) for problem in problems[:SAMPLE_ROWS]]
            names = ragged_columns(layout.header, rows + later, reading)
        if not names:
            return FileTable(cells, kind, reading, problems=problems)
    lines = parse(data, start, Dialect("", ""), Columns(["line"]))[0]["line"]
    between = reading.item_separator or reading.separator
    reading = filled(reading, shape="baskets", text=(names[-1],), item_separator=between)
    return FileTable(with_keys(lines, names, sample.dialect), kind, reading)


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


def _has_row_names(rows: Sequence[TextRow]) -> bool:
    """Whether rows open with the numbers that R writes under no name."""
    return len(rows) > 2 and all(
        row[0] == str(number) and row[-1] for number, row in enumerate(rows, 1)
    )
