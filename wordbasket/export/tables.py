"""A table as CSV, JSON, Excel or Parquet."""

import io
from collections.abc import Iterator, Mapping

import msgspec
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from wordbasket.analytics.progress import report
from wordbasket.analytics.tables.lazy_table import LazyTable, is_list, join_sides

_BATCH = 5000  # rows, few enough that encoding them stalls no other thread
_FORMULA = r"^\s*[=+\-@＝＋－＠]"
_NUMBER = r"^\s*[+\-]?\d*[.,]?\d+\s*$"


def encode_table(table: LazyTable, kind: str, settings: Mapping[str, object]) -> bytes:
    """The table as a file of this kind. Excel also gets a sheet of the `settings`."""
    if kind == "xlsx":
        from wordbasket.export.workbook import workbook

        return workbook(map(_flattened, _batches(table)), settings)
    return {"csv": _csv, "json": _json, "parquet": _parquet}[kind](table)


def _csv(table: LazyTable) -> bytes:
    """Starts with a byte-order mark, without which Excel garbles accents."""
    file = io.BytesIO()
    file.write("\ufeff".encode())
    names = _escaped(pa.array(list(table.columns))).to_pylist()
    for number, batch in enumerate(_batches(table)):
        safe = pa.table([_escaped(column) for column in _flattened(batch).columns], names=names)
        pyarrow.csv.write_csv(safe, file, pyarrow.csv.WriteOptions(include_header=number == 0))
    return file.getvalue()


def _json(table: LazyTable) -> bytes:
    records = (msgspec.json.encode(batch.to_pylist())[1:-1] for batch in _batches(table))
    return b"[" + b",".join(records) + b"]\n"


def _parquet(table: LazyTable) -> bytes:
    from pyarrow import parquet

    file = io.BytesIO()
    whole = pa.concat_tables(_batches(table), promote_options="permissive")
    parquet.write_table(whole, file)
    return file.getvalue()


def _batches(table: LazyTable) -> Iterator[pa.Table]:
    """At least one batch, so that an empty table keeps its header."""
    for start in range(0, max(len(table), 1), _BATCH):
        report("Exporting", start / max(len(table), 1))
        yield table[start : start + _BATCH].arrow()


def _flattened(batch: pa.Table) -> pa.Table:
    columns = [join_sides(column) if is_list(column.type) else column for column in batch.columns]
    return pa.table(columns, names=batch.column_names)


def _escaped(cells: pa.Array) -> pa.Array:
    """Text that a spreadsheet would run as a formula gains a leading apostrophe."""
    if not (pa.types.is_string(cells.type) or pa.types.is_large_string(cells.type)):
        return cells
    risky = pc.and_not(
        pc.match_substring_regex(cells, _FORMULA), pc.match_substring_regex(cells, _NUMBER)
    )
    return pc.if_else(risky, pc.utf8_replace_slice(cells, 0, 0, "'"), cells)
