"""Tables that come with names and types: DataFrames and Parquet."""

from collections.abc import Iterable, Sequence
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
from wordbasket.analytics.reading.layout import column_names
from wordbasket.analytics.reading.lists import join_items

BATCH_ROWS = 50_000
_COLLECTIONS = (list, tuple, set, frozenset, np.ndarray)


def frame_cells(frame: pd.DataFrame) -> pa.Table:
    limits.check_table(*frame.shape)
    if any(name is not None for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    columns = [_series(frame.iloc[:, index]) for index in range(frame.shape[1])]
    return named_table(columns, map(str, frame.columns))


def parquet_cells(data: bytes) -> pa.Table:
    from pyarrow import parquet

    try:
        file = parquet.ParquetFile(pa.BufferReader(data))
        limits.check_table(file.metadata.num_rows, file.metadata.num_columns)
        parts: list[pa.Table] = []
        size = 0
        for batch in file.iter_batches(BATCH_ROWS):
            report("Reading the file", len(parts) * BATCH_ROWS / file.metadata.num_rows)
            part = pa.table(batch).flatten()
            parts.append(named_table(list(map(_as_text, part.columns)), part.column_names))
            limits.check_unpacked(size := size + parts[-1].nbytes)
    except (pa.ArrowException, OSError):
        raise InputError("The Parquet file is damaged. Save it again.") from None
    return pa.concat_tables(parts) if parts else pa.table({})


def python_cells(values: Sequence[Any]) -> pa.Array | pa.ChunkedArray:
    """Any Python values as text. A missing one is blank, and a list is written in brackets."""
    kinds = set(map(type, values)) - {type(None)}
    if kinds <= {str} or kinds in ({int}, {float}, {bool}):
        try:
            return _as_text(pa.array(values, from_pandas=True))
        except (OverflowError, UnicodeError):
            pass
    if any(issubclass(kind, _COLLECTIONS) for kind in kinds):
        lists = [list(each) if isinstance(each, _COLLECTIONS) else [each] for each in values]
        items = pa.array([cell_text(item) for each in lists for item in each], pa.string())
        return join_items(lists_of(items, np.fromiter(map(len, lists), int)))
    return pa.array(list(map(cell_text, values)), pa.string())


def cell_text(value: Any) -> str:
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="replace").decode()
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


def named_table(columns: Sequence[pa.Array | pa.ChunkedArray], names: Iterable[str]) -> pa.Table:
    return pa.table(columns, names=column_names(names, len(columns)))


def _series(series: "pd.Series[Any]") -> pa.Array | pa.ChunkedArray:
    if isinstance(series.dtype, pd.SparseDtype):
        series = pd.Series(series.to_numpy())
    if series.dtype == object or not _is_plain(series.dtype):
        return python_cells(series.tolist())
    return _as_text(pa.array(series))


def _is_plain(dtype: Any) -> bool:
    return dtype.kind in "biufM" or isinstance(dtype, pd.StringDtype | pd.ArrowDtype)


def _as_text(cells: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    limits.check_unpacked(cells.nbytes)
    if pa.types.is_float16(cells.type):
        cells = cells.cast(pa.float32())
    if pa.types.is_floating(cells.type):
        cells = pc.if_else(pc.is_nan(cells), None, cells)
        if pc.all(pc.and_(pc.equal(cells, pc.floor(cells)), pc.less(pc.abs(cells), 1e18))).as_py():
            cells = cells.cast(pa.int64())
    try:
        text = cells.cast(pa.string()).fill_null("")
    except pa.ArrowException:
        return python_cells(cells.to_pylist())
    if pa.types.is_timestamp(cells.type):
        return pc.replace_substring_regex(text, r" 00:00:00(\.0+)?$|\.0+$", "")
    return text
