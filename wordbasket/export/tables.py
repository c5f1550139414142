"""A table as CSV, TSV, JSON, Excel or Parquet, written a batch at a time."""

import codecs
from collections.abc import Iterator, Mapping
from typing import IO

import msgspec
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from wordbasket.analytics.progress import report
from wordbasket.analytics.tables.lazy_table import LazyTable, is_list, join_sides

_BATCH = 5000  # rows, few enough that encoding them stalls no other thread
_ROW_GROUP_BYTES = 32 << 20  # of Parquet, which packs and reads large groups best
_SEPARATORS = {"csv": ",", "tsv": "\t"}
_FORMULA = r"^\s*[=+\-@＝＋－＠]"
_NUMBER = r"^\s*[+\-]?\d*[.,]?\d+\s*$"


def write_table(
    table: LazyTable,
    kind: str,
    settings: Mapping[str, object],
    file: IO[bytes],
    *,
    byte_order_mark: bool = True,
) -> None:
    """Write the table in this format. Excel also gets a sheet of the `settings`.

    CSV and TSV start with a `byte_order_mark`, without which Excel garbles accents.
    """
    if kind == "xlsx":
        from wordbasket.export.workbook import write_workbook

        write_workbook(map(_flattened, _batches(table)), settings, file)
    elif kind in _SEPARATORS:
        file.write(codecs.BOM_UTF8 if byte_order_mark else b"")
        _write_delimited(table, _SEPARATORS[kind], file)
    else:
        {"json": _write_json, "parquet": _write_parquet}[kind](table, file)


def _write_delimited(table: LazyTable, separator: str, file: IO[bytes]) -> None:
    names = _escaped(pa.array(list(table.columns))).to_pylist()
    for number, batch in enumerate(_batches(table)):
        safe = pa.table([_escaped(column) for column in _flattened(batch).columns], names=names)
        options = pyarrow.csv.WriteOptions(include_header=number == 0, delimiter=separator)
        pyarrow.csv.write_csv(safe, file, options)


def _write_json(table: LazyTable, file: IO[bytes]) -> None:
    for number, batch in enumerate(_batches(table)):
        file.write(b"," if number else b"[")
        file.write(msgspec.json.encode(batch.to_pylist())[1:-1])
    file.write(b"]\n")


def _write_parquet(table: LazyTable, file: IO[bytes]) -> None:
    from pyarrow import parquet

    schema, group, size = _schema(table), [], 0
    with parquet.ParquetWriter(file, schema) as writer:
        for batch in _batches(table):
            group.append(batch if batch.schema == schema else batch.cast(schema))
            if (size := size + batch.nbytes) >= _ROW_GROUP_BYTES:
                writer.write_table(pa.concat_tables(group))
                group, size = [], 0
        if group:
            writer.write_table(pa.concat_tables(group))


def _schema(table: LazyTable) -> pa.Schema:
    """The columns' types. One that starts with nothing but blanks gets its type further down."""
    schema = table[:_BATCH].arrow().schema
    if blank := [field.name for field in schema if pa.types.is_null(field.type)]:
        later = {batch.schema for batch in _batches(table.select(*blank))}
        return pa.unify_schemas([schema, *later], promote_options="permissive")
    return schema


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
