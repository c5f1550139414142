"""Parse delimited text. Arrow reads the well-formed rows, and the csv module repairs the others."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from wordbasket.analytics.progress import report
from wordbasket.analytics.reading import limits
from wordbasket.analytics.reading.table import Batch, Problem

_NO_SEPARATOR = "\x1f"
_SHOWN_BYTES = 200

csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_CELL_LETTERS))


class Dialect(NamedTuple):
    """A separator and a quote mark. Either is empty when the file has none."""

    separator: str
    quote: str


class DelimitedOptions(NamedTuple):
    """All that is needed to parse any run of whole rows of one file."""

    dialect: Dialect
    names: Sequence[str]
    overflow_column: int = 0  # takes the extra cells of a row with too many
    has_short_rows: bool = False  # so many that they are padded without being reported


class Record(NamedTuple):
    """A row as the csv module reads it, with its span in bytes."""

    cells: list[str]
    start: int
    end: int
    has_paired_quotes: bool
    is_open: bool = False  # the text ends inside its quotes, so more text might close them


def parse_delimited(
    data: bytes, options: DelimitedOptions, start: int = 0, stop: int | None = None
) -> Iterator[Batch]:
    """The rows of UTF-8 text that start from byte `start` on, and before the line at `stop`.

    Lines are numbered from the top of `data`.
    """
    stop = len(data) if stop is None else stop
    if start >= stop:
        yield Batch(_table_of([], options.names), end=start)
    line, counted = 1, 0
    while start < stop:
        report("Reading the file", start / len(data))
        end, is_well_quoted = _next_block(data, start, stop, options.dialect)
        cells = _arrow_rows(memoryview(data)[start:end], options) if is_well_quoted else None
        problems, is_open = [], False
        if cells is None:
            cells, end, repaired, is_open = _mixed_rows(data, start, end, options)
            for first, last, reason in repaired:
                line, counted = line + data.count(b"\n", counted, first), first
                shown = data[first : min(last, first + _SHOWN_BYTES)]
                problems.append(Problem(line, reason, shown.decode(errors="ignore").rstrip()))
        yield Batch(cells, tuple(problems), end, is_open)
        start = end


def parse_ragged(
    data: bytes, options: DelimitedOptions, start: int = 0, stop: int | None = None
) -> Iterator[Batch]:
    """Lines of any length: a cell for each leading column, and the rest of the line in the last."""
    mark, quote = (rf"\x{ord(each or chr(0)):02x}" for each in options.dialect)
    key = rf"^ *(?:{quote}(?P<quoted>[^{quote}]*){quote}|(?P<bare>[^{mark}]*)){mark}?(?P<rest>.*)"
    for batch in parse_delimited(data, DelimitedOptions(Dialect("", ""), ["line"]), start, stop):
        keys, rest = [], batch.cells["line"]
        for _ in options.names[:-1]:
            quoted, bare, rest = pc.extract_regex(rest, key).flatten()
            keys.append(pc.binary_join_element_wise(quoted, bare, ""))
        yield Batch(pa.table([*keys, rest], names=options.names), end=batch.end)


def record_reader(data: bytes, dialect: Dialect) -> Callable[[int], Record]:
    """A function from a byte to the row that starts there. An unclosed quote spoils one line."""
    stream = io.BytesIO(data)
    reader = csv.reader(map(bytes.decode, stream), strict=True, **_csv_options(dialect))

    def read(start: int) -> Record:
        stream.seek(start)
        try:
            return Record(next(reader), start, stream.tell(), True)
        except csv.Error:
            is_open = stream.tell() == len(data)
            stream.seek(start)
            cells = _split_line(stream.readline().decode().rstrip("\n"), dialect)
            return Record(cells, start, stream.tell(), False, is_open)

    return read


def _csv_options(dialect: Dialect) -> dict[str, Any]:
    return {
        "delimiter": dialect.separator or _NO_SEPARATOR,
        "quotechar": dialect.quote or None,
        "quoting": csv.QUOTE_MINIMAL if dialect.quote else csv.QUOTE_NONE,
        "skipinitialspace": bool(dialect.separator),
    }


def _split_line(line: str, dialect: Dialect) -> list[str]:
    """The cells of a line whose quote marks do not pair up, or are escaped with backslashes."""
    if not dialect.separator:
        return [line]
    if line.count(dialect.quote) % 2 or len(line) > limits.MAX_CELL_LETTERS:
        return line.split(dialect.separator)
    escape = "\\" if f"\\{dialect.quote}" in line else None
    return next(csv.reader([line], escapechar=escape, **_csv_options(dialect)))


def _next_block(data: bytes, start: int, stop: int, dialect: Dialect) -> tuple[int, bool]:
    """Where the next block ends, and whether each quote mark in it opens or closes a cell."""
    end = data.find(b"\n", min(start + limits.BATCH_BYTES, stop - 1)) + 1 or len(data)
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


def _arrow_rows(block: bytes | memoryview, options: DelimitedOptions) -> pa.Table | None:
    """The rows of a block, or None if any has the wrong number of cells."""
    if block[:3] == codecs.BOM_UTF8:  # Arrow drops one, but here it is part of a cell
        block = codecs.BOM_UTF8 + block
    dialect, names = options.dialect, options.names
    try:
        cells = arrow_csv.read_csv(
            pa.BufferReader(block),
            arrow_csv.ReadOptions(column_names=names, block_size=len(block) + 1, use_threads=False),
            arrow_csv.ParseOptions(
                delimiter=dialect.separator or _NO_SEPARATOR,
                quote_char=dialect.quote or False,
                newlines_in_values=True,
                ignore_empty_lines=False,
                pad_short_rows=options.has_short_rows,
            ),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowInvalid:
        return None
    padded = [column.fill_null("") if column.null_count else column for column in cells.columns]
    return pa.table(padded, names=names)


def _mixed_rows(
    data: bytes, start: int, end: int, options: DelimitedOptions
) -> tuple[pa.Table, int, list[tuple[int, int, str]], bool]:
    """Parse a block that has malformed rows.

    Gives its table, its end, each repair's span and reason, and whether any `Record.is_open`.
    Arrow still reads the well-formed rows, so that a row's cells do not depend on its neighbours.
    """
    well_formed, read = _well_formed_row(options).match, record_reader(data, options.dialect)
    width, lines, rows, is_malformed, repaired = len(options.names), [], [], [], []
    is_any_open = False
    while start < end:
        match = well_formed(data, start)
        is_malformed.append(not match)
        if match:
            lines.append(match[0])
            start = match.end()
            continue
        cells, _, after, has_paired_quotes, is_open = read(start)
        is_any_open |= is_open
        cells, reason = (cells, "") if len(cells) == width else _fit_to_columns(cells, options)
        if not has_paired_quotes:
            reason = "has a stray quote mark, and was read as one row"
        if reason:
            repaired.append((start, after, reason))
        rows.append(cells)
        start = after
    table = _table_of(rows, options.names)
    if lines:
        table = pa.concat_tables([_arrow_rows(b"".join(lines), options), table])
        table = table.take(np.argsort(np.argsort(is_malformed, kind="stable")))
    return table, start, repaired, is_any_open


def _well_formed_row(options: DelimitedOptions) -> re.Pattern[bytes]:
    """Matches a row that has the right number of cells, and quote marks only around whole cells."""
    mark = re.escape(options.dialect.separator or _NO_SEPARATOR)
    quote = re.escape(options.dialect.quote)
    cell = rf"[^{mark}{quote}\n]*+"
    if quote:
        # An atomic group, as Python before 3.11.5 mismatches a group with a possessive repeat.
        cell = f"(?:(?>(?:{quote}[^{quote}]*+{quote})+)|{cell})"
    marks = len(options.names) - 1
    repeats = f"0,{marks}" if options.has_short_rows else marks
    return re.compile(rf"(?!\n){cell}(?:{mark}{cell}){{{repeats}}}(?:\n|\Z)".encode())


def _fit_to_columns(cells: list[str], options: DelimitedOptions) -> tuple[list[str], str]:
    """The row with a cell for each column, and the problem to report, if any."""
    width, at = len(options.names), options.overflow_column
    if not "".join(cells[width:]).strip():
        is_cut = len(cells) < width and not options.has_short_rows and "".join(cells).strip()
        reason = "has too few cells, so the last columns were left blank" if is_cut else ""
        return (cells + [""] * width)[:width], reason
    stop = at + len(cells) - width + 1
    joined = f"{options.dialect.separator} ".join(cells[at:stop])
    reason = f'has too many cells, so the extra ones were joined to "{options.names[at]}"'
    return [*cells[:at], joined, *cells[stop:]], reason


def _table_of(rows: Sequence[list[str]], names: Sequence[str]) -> pa.Table:
    """Rows that all have a cell for each name, as a table."""
    lists = pa.array(rows, pa.list_(pa.string()))
    return pa.table([pc.list_element(lists, index) for index in range(len(names))], names=names)
