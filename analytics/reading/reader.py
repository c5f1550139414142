"""Read a file, a folder, a pattern, a URL or a DataFrame into one table, with every guess made."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import pandas as pd
import pyarrow as pa

from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.parallel import in_parallel
from wordbasket.analytics.progress import report
from wordbasket.analytics.reading import archives, compression, limits
from wordbasket.analytics.reading.archives import Member
from wordbasket.analytics.reading.batches_of_files import FileBatch, file_batches
from wordbasket.analytics.reading.decoding import NotTextError
from wordbasket.analytics.reading.guessing import formats
from wordbasket.analytics.reading.guessing.padding import without_padding
from wordbasket.analytics.reading.guessing.roles import guess_roles
from wordbasket.analytics.reading.locations import Listing, list_files, text_size
from wordbasket.analytics.reading.parsing.typed import parse_frame
from wordbasket.analytics.reading.parsing.worker import shared_worker
from wordbasket.analytics.reading.stacking import stack_tables
from wordbasket.analytics.reading.table import (
    FileTable,
    Problem,
    ReadPlan,
    Source,
    with_header,
    with_options,
)
from wordbasket.analytics.reading.text_files import read_text_files, without_attachments
from wordbasket.analytics.settings.reading import Reading
from wordbasket.analytics.sharding.executor import IN_MEMORY, Executor, Part
from wordbasket.analytics.sharding.shards import Shards
from wordbasket.analytics.sharding.table import ShardedTable
from wordbasket.analytics.strings import name_key

_STAGE = "Reading the files"
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_TABLES = (
    *(".csv", ".tsv", ".dat", ".json", ".jsonl", ".ndjson", ".parquet"),
    *compression.ENDINGS,
    *_WORKBOOKS,
)


def read_table(source: Source, reading: Reading) -> FileTable:
    """Plan, parse, drop the padding, then guess the columns' roles from a sample of the rows."""
    report("Reading the file")
    if isinstance(source.content, pd.DataFrame):
        reading = with_header(reading)
        table = collect(ReadPlan(parse_frame, source.content, "DataFrame", reading))
    else:
        table = _read_files(list_files(source.content, source.name), reading, source.executor)
    table = without_padding(replace(table, cells=table.cells.held_by(source.executor)))
    if not table.cells.num_rows:
        fixes = [Fix("Read the first row as data", {"reading.header": False})]
        raise InputError(
            "The table is empty: it has no rows of data.",
            *(fixes if table.reading.header and table.reading.separator else []),
        )
    return guess_roles(table)


def collect(plan: ReadPlan) -> FileTable:
    """The table in memory whose chunks are the plan's batches. No cell is copied."""
    parts, rows = [], 0
    problems: list[Problem] = []
    for batch in plan.parser(plan.content):
        limits.check_table(rows := rows + batch.cells.num_rows, batch.cells.num_columns)
        parts.append(batch.cells)
        problems.extend(batch.problems)
    if problems and (other := plan.fallback(problems)):
        return collect(replace(other, problems=plan.problems))
    cells = ShardedTable.of(pa.concat_tables(parts) if parts else pa.table({}))
    return FileTable(cells, plan.format, plan.reading, plan.sheets, (*plan.problems, *problems))


def _read_files(files: Listing, reading: Reading, executor: Executor) -> FileTable:
    with shared_worker():
        if files.is_one_file:
            return _read_member(files.members[0], reading, executor, nested=False)
        if executor.shard_bytes is None:
            limits.check_total_size(files.size)
        with limits.memory_limit_for(files.size):
            return _read_members(files.members, reading, executor)


def _read_member(
    member: Member, reading: Reading, executor: Executor = IN_MEMORY, *, nested: bool = True
) -> FileTable:
    """In blocks on the workers, if there are any and the format allows it; or else whole, here."""
    if executor.shard_bytes and member.open:
        from wordbasket.analytics.reading.blocks import read_in_blocks

        if table := read_in_blocks(member, reading, executor):
            return table
    data = member.read()
    with limits.memory_limit_for(member.packed_size or len(data)):
        return _read_bytes(data, member.name, reading, nested=nested)


def _read_bytes(data: bytes, name: str, reading: Reading, *, nested: bool) -> FileTable:
    if compression.decompressor(data):
        data, name = compression.unpack(data), compression.unpacked_name(name)
    if data.startswith(archives.ZIP_SIGNATURE):
        members = archives.zip_members(data)
        kind = archives.office_kind(members)
        if kind is None:
            if nested:
                raise NotTextError(archives.NESTED_ZIP)
            return _read_members(members, reading, IN_MEMORY)
        if kind != "Word":
            return collect(formats.plan_workbook(data, kind, reading))
    return collect(formats.plan_file(data, name, reading))


def _read_members(members: Sequence[Member], reading: Reading, executor: Executor) -> FileTable:
    """The files of a folder or zip: the one that `sheet` names, or its texts, or its tables."""
    if not members:
        raise InputError("The folder or zip is empty.")
    if len(members) == 1:
        return _read_member(members[0], reading, executor)
    are_tables = reading.shape not in (None, "text") or reading.separator not in (None, "none")
    members, attached = (members, []) if are_tables else without_attachments(members)
    tables = [each for each in members if are_tables or each.name.lower().endswith(_TABLES)]
    prose = [each for each in members if not are_tables and not each.name.lower().endswith(_TABLES)]
    choices = tuple(member.name for member in tables)
    if chosen := [each for each in tables if name_key(each.name) == name_key(reading.sheet or "")]:
        table = _read_member(chosen[0], with_options(reading, sheet=None), executor)
        reading = with_options(table.reading, sheet=chosen[0].name)
        return replace(table, reading=reading, sheets=choices)
    is_larger = sum(each.size for each in prose) > sum(each.size for each in tables)
    is_text = len(prose) > len(tables) and (len(prose) > 3 or is_larger or not tables)
    if is_text:
        table = read_text_files(prose, reading, executor)
    else:
        read = dict(_read_tables(tables, reading, executor))
        table = stack_tables([(member.name, read[member]) for member in tables], executor)
    reason = f"is not {'a text file' if is_text else 'a table'} like the others, and was left out"
    others = [Problem(0, reason, "", member.name) for member in (tables if is_text else prose)]
    return replace(table, problems=(*table.problems, *others, *attached), sheets=choices)


def _read_tables(
    members: Sequence[Member], reading: Reading, executor: Executor
) -> Iterator[tuple[Member, FileTable | InputError]]:
    """Each file's table, or why it has none. Small files are read whole, many in one task."""
    largest_small = executor.shard_bytes or math.inf
    large = [member for member in members if text_size(member) > largest_small]
    small = [member for member in members if text_size(member) <= largest_small]
    if large:
        read = partial(_table_or_error, reading=reading, executor=executor)
        yield from zip(large, in_parallel(_STAGE, read, large), strict=True)
    if not small:
        return
    batches = file_batches(small, executor).map(partial(_read_batch, reading)).kept(_STAGE)
    outlines = batches.results(_STAGE, _outlines)
    tables = (
        _held_table(batches.executor, part, place, outline)
        for part, batch in zip(batches.parts, outlines, strict=True)
        for place, outline in enumerate(batch)
    )
    yield from zip(small, tables, strict=True)


def _table_or_error(member: Member, reading: Reading, executor: Executor) -> FileTable | InputError:
    try:
        table = _read_member(member, reading, executor)
        return without_padding(replace(table, cells=table.cells.held_by(executor)))
    except InputError as error:
        return error


def _read_batch(reading: Reading, members: FileBatch) -> list[FileTable | InputError]:
    tables, size, rows, oversized = [], 0, 0, 0
    with shared_worker():
        for member in members:
            tables.append(table := _table_or_error(member, reading, IN_MEMORY))
            if isinstance(table, InputError):
                oversized = limits.count_oversized(oversized, table, member.name)
            else:
                limits.check_unpacked(size := size + table.cells.shards.whole.nbytes)
                limits.check_table(rows := rows + table.cells.num_rows, 1)
    return tables


def _outlines(tables: list[FileTable | InputError]) -> list[FileTable | InputError]:
    """The tables with their sizes, but without their cells."""

    def outline(table: FileTable) -> FileTable:
        shards = replace(table.cells.shards, parts=[None])
        return replace(table, cells=ShardedTable(table.cells.column_names, shards))

    return [each if isinstance(each, InputError) else outline(each) for each in tables]


def _held_table(
    executor: Executor, batch: Part, place: int, outline: FileTable | InputError
) -> FileTable | InputError:
    """One of the tables that an executor holds in a batch."""
    if isinstance(outline, InputError):
        return outline
    shards = Shards[pa.Table](
        executor, [executor.call(_cells_at, batch, place)], [outline.cells.num_rows]
    )
    return replace(outline, cells=ShardedTable(outline.cells.column_names, shards))


def _cells_at(tables: list[FileTable], place: int) -> pa.Table:
    return tables[place].cells.shards.whole
