"""Find and drop what spreadsheets leave around a table: empty rows and columns, and totals."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.reading.guessing.profiles import is_item_slot, profile_column, share
from wordbasket.analytics.reading.table import DEFAULT_NAME, FileTable, Problem
from wordbasket.analytics.reading.values import as_numbers, looks_like_number
from wordbasket.analytics.strings import is_blank

_TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|totale|totaal):?", re.I)


def without_padding(table: FileTable) -> FileTable:
    """The table without its padding. One of a single column, or not from a sheet, is unchanged."""
    if table.format not in ("CSV", "TSV", "Excel", "ODS") or table.cells.num_columns < 2:
        return table
    cells = table.cells.slice(0, _used_rows(table.cells))
    unused = [
        name
        for name in cells.column_names
        if DEFAULT_NAME.fullmatch(name) and not pc.max(pc.binary_length(cells[name])).as_py()
    ]
    cells = cells.drop_columns(unused)
    if not table.reading.header or cells.num_rows < 3:
        return replace(table, cells=cells)
    last = {name: text for name in cells.column_names if (text := cells[name][-1].as_py().strip())}
    above = cells.slice(0, len(cells) - 1)
    if not _are_totals(last, above):
        return replace(table, cells=_without_fillers(cells))
    totals = Problem(0, "ends in a row of totals, which was left out", ", ".join(last.values()))
    return replace(
        table, cells=above.slice(0, _used_rows(above)), problems=(*table.problems, totals)
    )


def _are_totals(row: dict[str, str], above: pa.Table) -> bool:
    """Whether a row's filled cells are numbers that are called totals, or are unlabelled sums."""
    first, *others = row.values()
    if not others or not all(map(looks_like_number, others)):
        return False
    if not looks_like_number(first) or above.column_names[0] in row:
        return bool(_TOTAL.fullmatch(first))
    sums = (np.nansum(as_numbers(above[name].combine_chunks())) for name in row)
    stated = as_numbers(pa.array(row.values()))
    return stated.max() > 1 and all(map(np.isclose, sums, stated))


def _without_fillers(cells: pa.Table) -> pa.Table:
    """The cells with blanks for the NA that R writes after a basket's last item."""
    slots = list(filter(is_item_slot, cells.column_names))
    if len(slots) < 2 or share(profile_column("", cells[slots[-1]]).cells, "NA".__eq__) < 0.3:
        return cells
    for name in slots[1:]:
        blanked = pc.if_else(pc.equal(cells[name], "NA"), "", cells[name])
        cells = cells.set_column(cells.column_names.index(name), name, blanked)
    return cells


def _used_rows(cells: pa.Table) -> int:
    """The number of rows down to the last that holds anything."""
    end, step = cells.num_rows, 16
    while end:
        start = max(end - step, 0)
        used = ~np.logical_and.reduce([is_blank(column[start:end]) for column in cells.columns])
        if used.any():
            return start + int(np.flatnonzero(used)[-1]) + 1
        end, step = start, step * 8
    return 0
