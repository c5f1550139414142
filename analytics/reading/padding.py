"""What spreadsheets leave around a table: empty columns, empty last rows, and a row of totals."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.reading.cells import is_blank
from wordbasket.analytics.reading.layout import MADE_UP_NAME
from wordbasket.analytics.reading.table import Problem, Table
from wordbasket.analytics.reading.values import looks_like_number

_TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|totale|totaal):?", re.I)


def without_padding(table: Table) -> Table:
    """A table of one column, or of a format that pads nothing, keeps its blank rows."""
    if table.format not in ("CSV", "TSV", "Excel", "ODS") or table.cells.num_columns < 2:
        return table
    cells = table.cells.slice(0, _height(table.cells))
    unused = [
        name
        for name in cells.column_names
        if MADE_UP_NAME.fullmatch(name) and not pc.max(pc.binary_length(cells[name])).as_py()
    ]
    cells = cells.drop_columns(unused)
    if not table.reading.header or cells.num_rows < 3:
        return replace(table, cells=cells)
    last = [cell for column in cells.columns if (cell := column[-1].as_py().strip())]
    if len(last) > 1 and _TOTAL.fullmatch(last[0]) and all(map(looks_like_number, last[1:])):
        totals = Problem(0, "ends in a row of totals, which was left out", ", ".join(last))
        return replace(
            table, cells=cells.slice(0, len(cells) - 1), problems=(*table.problems, totals)
        )
    return replace(table, cells=cells)


def _height(cells: pa.Table) -> int:
    """The number of rows down to the last that holds anything."""
    end, step = cells.num_rows, 16
    while end:
        start = max(end - step, 0)
        used = ~np.logical_and.reduce([is_blank(column[start:end]) for column in cells.columns])
        if used.any():
            return start + int(np.flatnonzero(used)[-1]) + 1
        end, step = start, step * 8
    return 0
