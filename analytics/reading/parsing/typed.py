"""Parse formats whose cells have types, as text: DataFrames, Parquet and workbooks.

Parquet is read a batch at a time. The others are whole in memory and are converted by column,
since how a value is written depends on the types of the others in its column.
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time, timedelta
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import lists_of
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.progress import report
from wordbasket.analytics.reading import limits
from wordbasket.analytics.reading.parsing.worker import TaskError, shared_worker
from wordbasket.analytics.reading.separators import join_items
from wordbasket.analytics.reading.table import Batch, distinct_names

DAMAGED_PARQUET = "The Parquet file is damaged. Save it again."

_COLLECTIONS = (list, tuple, set, frozenset, np.ndarray)


def parse_frame(frame: pd.DataFrame) -> Iterator[Batch]:
    """A DataFrame's rows. An index with a name becomes a column."""
    limits.check_table(*frame.shape)
    if any(name is not None for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    columns = [_series_as_text(frame.iloc[:, index]) for index in range(frame.shape[1])]
    yield from column_batches(columns, map(str, frame.columns))


def parse_parquet(data: bytes) -> Iterator[Batch]:
    from pyarrow import parquet

    try:
        metadata = parquet.ParquetFile(pa.BufferReader(data)).metadata
        limits.check_table(metadata.num_rows, metadata.num_columns)
        rows, size = 0, 0
        with shared_worker() as worker:
            for batch in worker.run("parquet_batches", data, limits.BATCH_ROWS):
                report("Reading the file", (rows := rows + len(batch)) / metadata.num_rows)
                cells = arrow_table_as_text(batch)
                size += sum(pc.sum(pc.binary_length(each)).as_py() or 0 for each in cells.columns)
                limits.check_unpacked(size)
                yield Batch(cells)
    except (pa.ArrowException, OSError, TaskError):
        raise InputError(DAMAGED_PARQUET) from None


def is_parquet(head: bytes, tail: bytes) -> bool:
    return head.startswith(b"PAR1") and b"\0" in tail[-8:]


def arrow_table_as_text(table: pa.Table) -> pa.Table:
    flat = table.flatten()
    limits.check_memory(sum(map(_nested_items, flat.columns)) * limits.NODE_BYTES)
    columns = list(map(_arrow_as_text, flat.columns))
    return pa.table(columns, names=distinct_names(flat.column_names, len(columns)))


def _nested_items(cells: pa.Array | pa.ChunkedArray) -> int:
    """How many values the lists and structs of a column hold, each of which becomes an object."""
    if isinstance(cells, pa.ChunkedArray):
        return sum(map(_nested_items, cells.chunks))
    if not pa.types.is_nested(cells.type):
        return 0
    parts = cells.flatten() if pa.types.is_struct(cells.type) else [cells.values]
    return sum(len(part) + _nested_items(part) for part in parts)


def parse_table(table: pa.Table) -> Iterator[Batch]:
    """The rows of a table whose cells are already text."""
    yield from column_batches(table.columns, table.column_names)


def parse_sheet(sheet: list[list[Any]], header: list[str], start: int) -> Iterator[Batch]:
    """A worksheet's rows from row `start` on."""
    rows, columns = sheet[start:], []
    for index in range(len(sheet[0])):
        report("Reading the sheet", index / len(sheet[0]))
        columns.append(values_as_text(_rounded_as_shown([row[index] for row in rows])))
    yield from column_batches(columns, header)


def cell_text(value: Any) -> str:
    """Any Python value as the text of a cell. A missing one is blank."""
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="ignore").decode()
    if value is None or value is pd.NA or value is pd.NaT:
        return ""
    if isinstance(value, float):
        return "" if np.isnan(value) else str(value).removesuffix(".0")
    if isinstance(value, date | time):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        return f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return str(value).lower() if isinstance(value, bool) else str(value)


def column_batches(
    columns: Sequence[pa.Array | pa.ChunkedArray], header: Iterable[str]
) -> Iterator[Batch]:
    """Columns of text as batches of rows, under distinct names."""
    table = pa.table(columns, names=distinct_names(header, len(columns)))
    for start in range(0, max(len(table), 1), limits.BATCH_ROWS):
        yield Batch(table.slice(start, limits.BATCH_ROWS))


def _rounded_as_shown(cells: list[Any]) -> list[Any]:
    """The cells as a spreadsheet shows them: to 15 digits, so that 1.1 * 3 is 3.3."""
    return [float(f"{cell:.15g}") if type(cell) is float and cell % 1 else cell for cell in cells]


def _series_as_text(series: "pd.Series[Any]") -> pa.Array | pa.ChunkedArray:
    if isinstance(series.dtype, pd.SparseDtype):
        series = pd.Series(series.to_numpy())
    if series.dtype.kind in "biufM" or isinstance(series.dtype, pd.StringDtype | pd.ArrowDtype):
        return _arrow_as_text(pa.array(series))
    return values_as_text(series.tolist())


def values_as_text(
    values: Sequence[Any], kinds: set[type] | None = None
) -> pa.Array | pa.ChunkedArray:
    """Python values as cells. `kinds` are the whole column's types, if these are only a part."""
    kinds = kinds or set(map(type, values)) - {type(None)}
    if kinds <= {str} or kinds in ({int}, {float}, {bool}):
        try:
            return _arrow_as_text(pa.array(values, from_pandas=True))
        except (OverflowError, UnicodeError):
            pass
    if any(issubclass(kind, _COLLECTIONS) for kind in kinds):
        return _lists_as_text(values)
    return pa.array(list(map(cell_text, values)), pa.string())


def _lists_as_text(values: Sequence[Any]) -> pa.Array:
    lists = [list(each) if isinstance(each, _COLLECTIONS) else [each] for each in values]
    items = pa.array([cell_text(item) for each in lists for item in each], pa.string())
    return join_items(lists_of(items, np.fromiter(map(len, lists), int)))


def _arrow_as_text(cells: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    limits.check_unpacked(cells.nbytes)
    if pa.types.is_floating(cells.type):
        return _floats_as_text(cells.cast(pa.float32()) if cells.type == pa.float16() else cells)
    if pa.types.is_nested(cells.type) and not pa.types.is_struct(cells.type):
        return _lists_as_text(cells.to_pylist())
    try:
        text = cells.cast(pa.string()).fill_null("")
    except pa.ArrowException:
        return values_as_text(cells.to_pylist())
    if pa.types.is_timestamp(cells.type):
        return pc.replace_substring_regex(text, r" 00:00:00(\.0+)?$|\.0+$", "")
    return text


def _floats_as_text(cells: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    """Whole numbers are written in full, as ids must be, and NaN is blank."""
    is_whole = pc.and_(pc.equal(cells, pc.floor(cells)), pc.less(pc.abs(cells), 1e18))
    whole = pc.if_else(is_whole, cells, None).cast(pa.int64())
    others = pc.if_else(pc.or_(is_whole, pc.is_nan(cells)), None, cells)
    return pc.coalesce(whole.cast(pa.string()), others.cast(pa.string()), "")
