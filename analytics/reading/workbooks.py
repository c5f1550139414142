"""Excel and OpenDocument spreadsheets."""

import io
from typing import Any

import pyarrow as pa
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.progress import report
from wordbasket.analytics.reading import limits
from wordbasket.analytics.reading.layout import SAMPLE_ROWS, column_names, find_layout
from wordbasket.analytics.reading.table import FileTable, filled
from wordbasket.analytics.reading.typed import cell_text, python_cells
from wordbasket.analytics.settings.reading import Reading
from wordbasket.analytics.strings import resolve_name

_COUNTED_LETTERS = 30


def read_workbook(data: bytes, kind: str, reading: Reading) -> FileTable:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheet = _sheet(book, reading.sheet)
    except CalamineError:
        raise InputError(
            "The workbook cannot be opened: it is damaged, has a password, has a stray cell far "
            "from the rest, or is another kind of Office file. Save its table as CSV."
        ) from None
    if not sheet.height:
        fixes = [Fix("Guess the sheet", {"reading.sheet": None})] if reading.sheet else []
        raise InputError(f'The sheet "{sheet.name}" is empty. Choose another.', *fixes)
    rows = sheet.to_python(empty_as_none=True)
    head = rows[: SAMPLE_ROWS + (reading.skip_rows or 0)]
    layout = find_layout([list(map(cell_text, row)) for row in head], reading)
    body = rows[layout.start :]
    columns = []
    for index in range(sheet.width):
        report("Reading the sheet", index / sheet.width)
        columns.append(python_cells(_as_shown([row[index] for row in body])))
    reading = filled(
        reading, sheet=sheet.name, header=layout.header is not None, skip_rows=layout.skip_rows
    )
    cells = pa.table(columns, names=column_names(layout.header or [], sheet.width))
    return FileTable(cells, kind, reading, tuple(book.sheet_names))


def _sheet(book: CalamineWorkbook, wanted: str | None) -> CalamineSheet:
    """The sheet that was asked for, or else the visible one with the most in it."""
    shown = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    names = (
        [resolve_name(wanted, book.sheet_names, "sheet")] if wanted else shown or book.sheet_names
    )
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
    return max(sheets, key=_amount)


def _amount(sheet: CalamineSheet) -> float:
    """About how many letters a sheet holds, where a page of long notes counts for little."""
    limits.check_sheet(sheet.height, sheet.width)
    limits.check_table(sheet.height, sheet.width)
    head = sheet.to_python(nrows=SAMPLE_ROWS)
    letters = sum(min(len(str(cell)), _COUNTED_LETTERS) for row in head for cell in row)
    return letters * sheet.height / max(len(head), 1)


def _as_shown(cells: list[Any]) -> list[Any]:
    """A spreadsheet shows 15 digits, so that 1.1 * 3 is 3.3."""
    return [float(f"{cell:.15g}") if type(cell) is float and cell % 1 else cell for cell in cells]
