"""Write an Excel workbook in which text stays text and numbers are numbers."""

import math
import shutil
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import IO, Any

import pyarrow as pa
import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.progress import report

# Excel's own limits. A longer table goes on in a further sheet.
SHEET_ROWS = 1_048_576
SHEET_COLUMNS = 16_384
CELL_CHARACTERS = 32_767


def write_workbook(
    batches: Iterable[pa.Table], settings: Mapping[str, object], file: IO[bytes]
) -> None:
    """Write an .xlsx file with the rows on its first sheets and the settings on its last.

    The rows wait in a folder that only this user can open, and which is removed afterwards.
    """
    with tempfile.TemporaryDirectory(prefix="wordbasket-", ignore_cleanup_errors=True) as folder:
        path = Path(folder) / "book.xlsx"
        options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        book = xlsxwriter.Workbook(path, options)
        try:
            _write_table(book, batches)
            _write_settings(book, settings)
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError that it wraps
        finally:
            for sheet in book.worksheets():
                sheet.row_data_fh.close()
        with path.open("rb") as packed:
            shutil.copyfileobj(packed, file)


def _write_settings(book: Any, settings: Mapping[str, object]) -> None:
    sheet = _add_sheet(book, "Settings", ["setting", "value"])
    sheet.set_column(0, 1, 32)
    lines = (
        (name, value)
        for name, values in settings.items()
        for value in (values if isinstance(values, list | tuple) else [values])
    )
    for number, line in enumerate(lines, 1):
        _write_row(sheet, number, line)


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
        if type(cell) is int or (isinstance(cell, float) and math.isfinite(cell)):
            sheet.write_number(row, column, cell)
        elif type(cell) is bool:
            sheet.write_boolean(row, column, cell)
        elif cell is not None and cell != "":
            sheet.write_string(row, column, _checked_length(str(cell), row))


def _checked_length(text: str, row: int) -> str:
    if len(text) > CELL_CHARACTERS:
        raise InputError(
            f"Row {row:,} has a text of {len(text):,} characters, and an Excel cell holds "
            f"{CELL_CHARACTERS:,}. Export as CSV instead, or split the rows into paragraphs."
        )
    return text
