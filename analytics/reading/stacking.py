"""Put the tables of several files one below another."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import pyarrow as pa

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading.guessing.roles import guess_roles
from wordbasket.analytics.reading.table import FileTable, Problem, unused_name
from wordbasket.analytics.sharding.executor import Executor
from wordbasket.analytics.sharding.table import ShardedTable
from wordbasket.analytics.strings import name_key, resolve_name


def stack_tables(
    files: Sequence[tuple[str, FileTable | InputError]], executor: Executor
) -> FileTable:
    """The tables that have the same columns as the longest, with a column for the file's name."""
    tables = [(name, table) for name, table in files if isinstance(table, FileTable)]
    problems = [
        Problem(0, "could not be read, and was left out", str(error), name)
        for name, error in files
        if isinstance(error, InputError)
    ]
    if not tables:
        raise InputError(f"{problems[0].file}: {problems[0].content}")
    longest = max((table for _, table in tables), key=lambda table: table.cells.num_rows)
    names, parts = longest.cells.column_names, []
    stacked_names = [*names, unused_name("file", names)]
    for name, table in tables:
        renamed = {new: longest.aliases.get(code, new) for code, new in table.aliases.items()}
        own = [renamed.get(column, column) for column in table.cells.column_names]
        if sorted(map(name_key, own)) != sorted(map(name_key, names)):
            problems.append(Problem(0, "has other columns, and was left out", "", name))
            continue
        places = [own.index(resolve_name(column, own)) for column in names]
        arranged = table.cells.shards.map(partial(_arranged, places, stacked_names, name))
        parts.append(ShardedTable(stacked_names, arranged).held_by(executor))
        problems += [problem._replace(file=name) for problem in table.problems]
    reading = guess_roles(longest).reading if longest.cells.num_rows else longest.reading
    cells = ShardedTable.stack(parts)
    return replace(longest, cells=cells, reading=reading, sheets=(), problems=tuple(problems))


def _arranged(places: list[int], names: list[str], file: str, cells: pa.Table) -> pa.Table:
    return pa.table([*cells.select(places).columns, pa.repeat(file, len(cells))], names=names)
