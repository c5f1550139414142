"""Take away what a sheet has around its table: further header rows, empty edges and totals."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.reading import values
from wordbasket.analytics.reading.guessing.names import is_item_slot
from wordbasket.analytics.reading.guessing.profiles import Profile, share
from wordbasket.analytics.reading.guessing.subheaders import without_subheaders
from wordbasket.analytics.reading.table import DEFAULT_NAME, FileTable, Problem
from wordbasket.analytics.sharding.table import ShardedTable
from wordbasket.analytics.strings import is_blank

_TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|totale|totaal):?", re.I)
_STAGE = "Reading the rows"


def without_padding(table: FileTable) -> FileTable:
    if table.format not in ("CSV", "TSV", "Excel", "ODS"):
        return table
    table = without_subheaders(table) if table.reading.header else table
    if table.cells.num_columns < 2:
        return table
    cells = _without_unused_columns(_without_blank_end(table.cells))
    if not table.reading.header or cells.num_rows < 3:
        return replace(table, cells=cells)
    (row,) = cells.take(np.array([cells.num_rows - 1])).to_pylist()
    last = {name: text.strip() for name, text in row.items() if text.strip()}
    above = cells.slice(0, cells.num_rows - 1)
    if not _are_totals(last, above):
        return replace(table, cells=_without_trailing_na(cells))
    totals = Problem(0, "ends in a row of totals, which was left out", ", ".join(last.values()))
    return replace(table, cells=_without_blank_end(above), problems=(*table.problems, totals))


def _without_unused_columns(cells: ShardedTable) -> ShardedTable:
    """Without the columns that have neither a name nor a cell."""
    unnamed = list(filter(DEFAULT_NAME.fullmatch, cells.column_names))

    def used(rows: pa.Table) -> set[str]:
        return {name for name in unnamed if pc.max(pc.binary_length(rows[name])).as_py()}

    unused = set(unnamed).difference(*cells.shards.results(_STAGE, used)) if unnamed else set()
    kept = [name for name in cells.column_names if name not in unused]
    return cells.select(kept) if unused else cells


def _are_totals(row: dict[str, str], above: ShardedTable) -> bool:
    """Whether a row's filled cells are numbers that are called totals, or are unlabelled sums."""
    first, *others = row.values()
    if not others or not all(map(values.looks_like_number, others)):
        return False
    if not values.looks_like_number(first) or above.column_names[0] in row:
        return bool(_TOTAL.fullmatch(first))
    columns = (above[name].encode() for name in row)
    sums = (np.nansum(values.as_numbers(distinct)[codes]) for distinct, codes in columns)
    stated = values.as_numbers(pa.array(row.values()))
    return stated.max() > 1 and all(map(np.isclose, sums, stated))


def _without_trailing_na(cells: ShardedTable) -> ShardedTable:
    """The cells with blanks for the NA that R writes after a basket's last item."""
    slots = list(filter(is_item_slot, cells.column_names))
    if len(slots) < 2 or share(Profile.of("", cells[slots[-1]]).cells, "NA".__eq__) < 0.3:
        return cells

    def blanked(rows: pa.Table) -> pa.Table:
        for name in slots[1:]:
            column = pc.if_else(pc.equal(rows[name], "NA"), "", rows[name])
            rows = rows.set_column(rows.column_names.index(name), name, column)
        return rows

    return cells.map(blanked)


def _without_blank_end(cells: ShardedTable) -> ShardedTable:
    """The rows down to the last that holds anything."""
    end, step = cells.num_rows, 16
    while end:
        start = max(end - step, 0)
        columns = cells.take(np.arange(start, end)).columns
        used = ~np.logical_and.reduce(list(map(is_blank, columns)))
        if used.any():
            return cells.slice(0, start + int(np.flatnonzero(used)[-1]) + 1)
        end, step = start, min(step * 8, 1 << 20)
    return cells.slice(0, 0)
