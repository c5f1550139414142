"""Read a file, folder or DataFrame into one table, with every guess filled in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.progress import report
from wordbasket.analytics.reading import archives, limits, texts
from wordbasket.analytics.reading.archives import Member
from wordbasket.analytics.reading.decoding import NotTextError
from wordbasket.analytics.reading.guessing import formats
from wordbasket.analytics.reading.guessing.layout import without_padding
from wordbasket.analytics.reading.guessing.roles import guess_roles
from wordbasket.analytics.reading.parsing.office import office_kind
from wordbasket.analytics.reading.parsing.typed import parse_frame
from wordbasket.analytics.reading.parsing.worker import shared_worker
from wordbasket.analytics.reading.table import (
    FileTable,
    Problem,
    ReadPlan,
    Source,
    unused_name,
    with_options,
)
from wordbasket.analytics.settings.reading import Reading
from wordbasket.analytics.strings import name_key

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_TABLES = (".csv", ".tsv", ".dat", ".json", ".jsonl", ".ndjson", ".parquet", ".gz", *_WORKBOOKS)


def read_table(source: Source, reading: Reading) -> FileTable:
    """Plan, parse, drop the padding, then guess the columns' roles from a sample of the rows."""
    report("Reading the file")
    if not isinstance(source.content, Path):
        reading = formats.with_header(reading)
        table = collect(ReadPlan(parse_frame, source.content, "DataFrame", reading))
    else:
        table = _read_path(source.content, source.name, reading)
    table = without_padding(table)
    if not table.cells.num_rows:
        fixes = [Fix("Read the first row as data", {"reading.header": False})]
        raise InputError(
            "The table is empty: it has no rows of data.",
            *(fixes if table.reading.header and table.reading.separator else []),
        )
    return guess_roles(table)


def collect(plan: ReadPlan) -> FileTable:
    """The table whose chunks are the plan's batches. No cell is copied."""
    parts, rows = [], 0
    problems: list[Problem] = []
    for batch in plan.parser(plan.content):
        limits.check_table(rows := rows + batch.cells.num_rows, batch.cells.num_columns)
        parts.append(batch.cells)
        problems.extend(batch.problems)
    if problems and (other := plan.fallback(problems)):
        return collect(replace(other, problems=plan.problems))
    cells = pa.concat_tables(parts) if parts else pa.table({})
    return FileTable(cells, plan.format, plan.reading, plan.sheets, (*plan.problems, *problems))


def _read_path(path: Path, name: str, reading: Reading) -> FileTable:
    with shared_worker():
        if path.is_dir():
            members = archives.folder_members(path)
            with limits.stored_in(sum(member.size for member in members)):
                return _read_members(members, reading)
        with limits.stored_in(len(data := archives.read_file(path))):
            return _read_file(data, name, reading, nested=False)


def _read_member(member: Member, reading: Reading) -> FileTable:
    with limits.stored_in(member.packed_size):
        return _read_file(member.read(), member.name, reading)


def _read_file(data: bytes, name: str, reading: Reading, *, nested: bool = True) -> FileTable:
    if data.startswith(archives.GZIP_SIGNATURE):
        data, name = archives.gunzip(data), name.removesuffix(".gz")
    if not data.startswith(archives.ZIP_SIGNATURE):
        return collect(formats.plan_file(data, name, reading))
    members = archives.zip_members(data)
    if (kind := office_kind(members)) == "Word":
        return collect(formats.plan_file(data, name, reading))
    if kind:
        return collect(formats.plan_workbook(data, kind, reading))
    if nested:
        raise NotTextError("This is a zip inside a zip or folder. Use it on its own.")
    return _read_members(members, reading)


def _read_members(members: Sequence[Member], reading: Reading) -> FileTable:
    """The files of a folder or zip: the one that `sheet` names, or its texts, or its tables."""
    if not members:
        raise InputError("The folder or zip is empty.")
    if len(members) == 1:
        return _read_member(members[0], reading)
    are_tables = reading.shape not in (None, "text") or reading.separator not in (None, "none")
    members, attached = (members, []) if are_tables else texts.without_attachments(members)
    tables = [each for each in members if are_tables or each.name.lower().endswith(_TABLES)]
    prose = [each for each in members if not are_tables and not each.name.lower().endswith(_TABLES)]
    choices = tuple(member.name for member in tables)
    if chosen := [each for each in tables if name_key(each.name) == name_key(reading.sheet or "")]:
        table = _read_member(chosen[0], with_options(reading, sheet=None))
        reading = with_options(table.reading, sheet=chosen[0].name)
        return replace(table, reading=reading, sheets=choices)
    is_larger = sum(each.size for each in prose) > sum(each.size for each in tables)
    is_text = len(prose) > len(tables) and (len(prose) > 3 or is_larger or not tables)
    if is_text:
        table = collect(texts.plan_text_files(_with_progress(prose), reading))
    else:
        table = _stacked(tables, reading)
    reason = f"is not {'a text file' if is_text else 'a table'} like the others, and was left out"
    others = [Problem(0, reason, "", member.name) for member in (tables if is_text else prose)]
    return replace(table, problems=(*table.problems, *others, *attached), sheets=choices)


def _with_progress(members: Sequence[Member]) -> Iterator[Member]:
    for index, member in enumerate(members):
        report("Reading the files", index / len(members))
        yield member


def _stacked(members: Sequence[Member], reading: Reading) -> FileTable:
    """The tables that have the same columns as the longest, one below another."""
    tables, problems, size, rows, swollen = {}, [], 0, 0, 0
    for member in _with_progress(members):
        try:
            tables[member.name] = without_padding(_read_member(member, reading))
        except InputError as error:
            swollen = limits.count_swollen(swollen, error, member.name)
            reason = "could not be read, and was left out"
            problems.append(Problem(0, reason, str(error), member.name))
        else:
            limits.check_unpacked(size := size + tables[member.name].cells.nbytes)
            limits.check_table(rows := rows + tables[member.name].cells.num_rows, 1)
    if not tables:
        raise InputError(f"{problems[0].file}: {problems[0].content}")
    longest = max(tables.values(), key=lambda table: table.cells.num_rows)
    names, parts = longest.cells.column_names, []
    for name, table in tables.items():
        renamed = {new: longest.aliases.get(code, new) for code, new in table.aliases.items()}
        own = [renamed.get(column, column) for column in table.cells.column_names]
        table = replace(table, cells=table.cells.rename_columns(own))
        if sorted(map(name_key, table.cells.column_names)) != sorted(map(name_key, names)):
            problems.append(Problem(0, "has other columns, and was left out", "", name))
            continue
        columns = [table.cells[table.resolve(column)] for column in names]
        origin = pa.repeat(name, table.cells.num_rows)
        parts.append(pa.table([*columns, origin], names=[*names, unused_name("file", names)]))
        problems += [problem._replace(file=name) for problem in table.problems]
    reading = guess_roles(longest).reading if longest.cells.num_rows else longest.reading
    cells = pa.concat_tables(parts)
    return replace(longest, cells=cells, reading=reading, sheets=(), problems=tuple(problems))
