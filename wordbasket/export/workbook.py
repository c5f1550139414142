"""Write an Excel workbook in which text stays text and numbers are numbers."""

import io
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pyarrow as pa
import xlsxwriter

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.progress import report

# Excel's own limits. A longer table goes on in a further sheet.
SHEET_ROWS = 1_048_576
SHEET_COLUMNS = 16_384
CELL_CHARACTERS = 32_767


def workbook(batches: Iterable[pa.Table], settings: Mapping[str, object]) -> bytes:
    """An .xlsx file with the rows on its first sheets and the settings on its last."""
    file = io.BytesIO()
    # In memory, because the other modes leave the user's text in temporary files.
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        _write_table(book, batches)
        sheet = _add_sheet(book, "Settings", ["setting", "value"])
        sheet.set_column(0, 1, 32)
        lines = (
            (name, value)
            for name, values in settings.items()
            for value in (values if isinstance(values, list | tuple) else [values])
        )
        for number, line in enumerate(lines, 1):
            _write_row(sheet, number, line)
    return file.getvalue()


def _write_table(book: Any, batches: Iterable[pa.Table]) -> None:
    sheet, number = None, 0
    for batch in batches:
        sheet = sheet or _add_sheet(book, "Results", batch.column_names)
        for row in zip(*(column.to_pylist() for column in batch.columns), strict=True):
            number += 1
            if number == SHEET_ROWS:
                name = f"Results {len(book.worksheets()) + 1}"
                sheet, number = _add_sheet(book, name, batch.column_names), 1
            if number % 2000 == 0:
                report("Exporting")
            _write_row(sheet, number, row)


def _add_sheet(book: Any, name: str, header: Sequence[str]) -> Any:
    if len(header) > SHEET_COLUMNS:
        raise InputError(f"Excel holds {SHEET_COLUMNS:,} columns at most. Export as CSV instead.")
    sheet = book.add_worksheet(name)
    bold = book.add_format({"bold": True})
    for column, title in enumerate(header):
        sheet.write_string(0, column, title, bold)
    sheet.set_column(0, len(header) - 1, 14)
    sheet.set_column(0, 1, 26)
    sheet.freeze_panes(1, 0)
    return sheet


def _write_row(sheet: Any, row: int, cells: Sequence[object]) -> None:
    for column, cell in enumerate(cells):
        if isinstance(cell, bool):
            sheet.write_boolean(row, column, cell)
        elif isinstance(cell, int | float) and math.isfinite(cell):
            sheet.write_number(row, column, cell)
        elif cell is not None and cell != "":
            sheet.write_string(row, column, _checked_length(str(cell), row))


def _checked_length(text: str, row: int) -> str:
    if len(text) > CELL_CHARACTERS:
        raise InputError(
            f"Row {row:,} has a text of {len(text):,} characters, and an Excel cell holds "
            f"{CELL_CHARACTERS:,}. Export as CSV instead, or split the rows into paragraphs."
        )
    return text
