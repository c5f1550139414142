"""Delimited text to cells. Arrow reads each regular block, and the csv module mends the others."""

import csv
import io
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from wordbasket.analytics.progress import report
from wordbasket.analytics.reading import limits
from wordbasket.analytics.reading.table import Problem, TextRow

BLOCK_BYTES = 4 << 20

_NO_SEPARATOR = "\x1f"
_SHOWN_LETTERS = 200

csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_CELL_LETTERS))


class Dialect(NamedTuple):
    """Either mark is empty when the file has none."""

    separator: str
    quote: str


class Record(NamedTuple):
    cells: TextRow
    start: int
    end: int
    is_sound: bool  # its quote marks pair up


class Columns(NamedTuple):
    names: Sequence[str]
    roomiest: int = 0  # takes the surplus cells of a row with too many
    ragged: bool = False  # short rows are the custom in this file


def records(data: bytes, dialect: Dialect, start: int = 0) -> Iterator[Record]:
    """The rows from `start` on. A quote mark that is never closed spoils only its own line."""
    stream = io.BytesIO(data)
    stream.seek(start)
    lines = (line.decode() for line in stream)
    reader = csv.reader(lines, strict=True, **_options(dialect))
    while start < len(data):
        try:
            record = Record(next(reader), start, stream.tell(), True)
        except csv.Error:
            stream.seek(start)
            cells = _loosely(stream.readline().decode().rstrip("\n"), dialect)
            record = Record(cells, start, stream.tell(), False)
            lines = (line.decode() for line in stream)
            reader = csv.reader(lines, strict=True, **_options(dialect))
        yield record
        start = record.end


def parse(
    data: bytes, start: int, dialect: Dialect, columns: Columns
) -> tuple[pa.Table, tuple[Problem, ...]]:
    parts = [table_of([], columns.names)]
    faults: list[tuple[Record, str]] = []
    rows = 0
    while start < len(data):
        report("Reading the file", start / len(data))
        end, is_regular = _block(data, start, dialect)
        part = _quickly(pa.py_buffer(data)[start:end], dialect, columns) if is_regular else None
        if part is None:
            part, end = _carefully(data, start, end, dialect, columns, faults)
        parts.append(part)
        start, rows = end, rows + len(part)
        limits.check_table(rows, len(columns.names))
    return pa.concat_tables(parts[1:] or parts), tuple(_problems(data, faults))


def _options(dialect: Dialect) -> dict[str, Any]:
    return {
        "delimiter": dialect.separator or _NO_SEPARATOR,
        "quotechar": dialect.quote or None,
        "quoting": csv.QUOTE_MINIMAL if dialect.quote else csv.QUOTE_NONE,
        "skipinitialspace": bool(dialect.separator),
    }


def _loosely(line: str, dialect: Dialect) -> TextRow:
    if not dialect.separator:
        return [line]
    if line.count(dialect.quote) % 2 or len(line) > limits.MAX_CELL_LETTERS:
        return line.split(dialect.separator)
    escape = "\\" if f"\\{dialect.quote}" in line else None
    return next(csv.reader([line], escapechar=escape, **_options(dialect)))


def _block(data: bytes, start: int, dialect: Dialect) -> tuple[int, bool]:
    """Where the next block ends, and whether each quote mark in it opens or closes a cell."""
    end = data.find(b"\n", start + BLOCK_BYTES) + 1 or len(data)
    if not dialect.quote or data.find(dialect.quote.encode(), start, end) < 0:
        return end, True
    block = np.frombuffer(data, np.uint8, end - start, start)
    marks = np.flatnonzero(block == ord(dialect.quote))
    while len(marks) % 2:  # the last cell is still open, so stop before its row
        cut = data.rfind(b"\n", start, start + marks[-1]) + 1
        if not cut:
            return end, False
        end, marks = cut, marks[: np.searchsorted(marks, cut - start)]
    beside = np.concatenate([marks[::2] - 1, marks[1::2] + 1]).clip(0, len(block) - 1)
    edges = list(f"\n{dialect.separator}{dialect.quote}".encode())
    return end, bool(np.isin(block[beside], edges).all())


def _quickly(block: pa.Buffer, dialect: Dialect, columns: Columns) -> pa.Table | None:
    try:
        cells = arrow_csv.read_csv(
            pa.BufferReader(block),
            arrow_csv.ReadOptions(
                column_names=columns.names, block_size=block.size + 1, use_threads=False
            ),
            arrow_csv.ParseOptions(
                delimiter=dialect.separator or _NO_SEPARATOR,
                quote_char=dialect.quote or False,
                newlines_in_values=True,
                ignore_empty_lines=False,
                pad_short_rows=columns.ragged,
            ),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(columns.names, pa.string())),
        )
    except pa.ArrowInvalid:
        return None
    padded = [column.fill_null("") if column.null_count else column for column in cells.columns]
    return pa.table(padded, names=columns.names)


def _carefully(
    data: bytes,
    start: int,
    end: int,
    dialect: Dialect,
    columns: Columns,
    faults: list[tuple[Record, str]],
) -> tuple[pa.Table, int]:
    rows, width = [], len(columns.names)
    for record in records(data, dialect, start):
        cells, reason = record.cells, ""
        if len(cells) != width:
            cells, reason = _fitted(cells, dialect, columns)
        if not record.is_sound:
            reason = "has a stray quote mark, and was read as one row"
        if reason:
            faults.append((record._replace(cells=[]), reason))
        rows.append(cells)
        if record.end >= end:
            break
    return table_of(rows, columns.names), record.end


def _fitted(cells: TextRow, dialect: Dialect, columns: Columns) -> tuple[TextRow, str]:
    """A row with a cell for each column, and what had to be done to it."""
    width, at = len(columns.names), columns.roomiest
    if not "".join(cells[width:]).strip():
        is_cut = len(cells) < width and not columns.ragged and "".join(cells).strip()
        reason = "has too few cells, so the last columns were left blank" if is_cut else ""
        return (cells + [""] * width)[:width], reason
    stop = at + len(cells) - width + 1
    joined = f"{dialect.separator} ".join(cells[at:stop])
    reason = f'has too many cells, so the extra ones were joined to "{columns.names[at]}"'
    return [*cells[:at], joined, *cells[stop:]], reason


def _problems(data: bytes, faults: Sequence[tuple[Record, str]]) -> Iterator[Problem]:
    line, counted = 1, 0
    for record, reason in faults:
        line, counted = line + data.count(b"\n", counted, record.start), record.start
        shown = data[record.start : min(record.end, record.start + _SHOWN_LETTERS)]
        yield Problem(line, reason, shown.decode(errors="ignore").rstrip())


def table_of(rows: Sequence[TextRow], names: Sequence[str]) -> pa.Table:
    """Rows that all have a cell for each name, as a table."""
    flat = pa.array(rows, pa.list_(pa.string())).flatten()
    starts = np.arange(len(rows)) * len(names)
    return pa.table([flat.take(starts + index) for index in range(len(names))], names=names)
