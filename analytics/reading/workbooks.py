"""Excel and OpenDocument spreadsheets."""

import io

import pyarrow as pa
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.progress import report
from wordbasket.analytics.reading import limits
from wordbasket.analytics.reading.layout import SAMPLE_ROWS, column_names, find_layout
from wordbasket.analytics.reading.table import Table, filled, find
from wordbasket.analytics.reading.typed import cell_text, python_cells
from wordbasket.analytics.settings.reading import Reading


def read_workbook(data: bytes, kind: str, reading: Reading) -> Table:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheet = _sheet(book, reading.sheet)
    except CalamineError:
        raise InputError(
            "The workbook cannot be opened: it is damaged, has a password, has a stray cell far "
            "from the rest, or is another kind of Office file. Save its table as CSV."
        ) from None
    limits.check_sheet(sheet.height, sheet.width)
    limits.check_table(sheet.height, sheet.width)
    rows = sheet.to_python()
    head = rows[: SAMPLE_ROWS + (reading.skip_rows or 0)]
    layout = find_layout([list(map(cell_text, row)) for row in head], reading)
    body = rows[layout.start :]
    columns = []
    for index in range(sheet.width):
        report("Reading the sheet", index / sheet.width)
        columns.append(python_cells([None if row[index] == "" else row[index] for row in body]))
    reading = filled(
        reading, sheet=sheet.name, header=layout.header is not None, skip_rows=layout.skip_rows
    )
    cells = pa.table(columns, names=column_names(layout.header or [], sheet.width))
    return Table(cells, kind, reading, tuple(book.sheet_names))


def _sheet(book: CalamineWorkbook, wanted: str | None) -> CalamineSheet:
    """The sheet that was asked for, or else the visible one with the most rows."""
    shown = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    names = [find(wanted, book.sheet_names, "sheet")] if wanted else shown or book.sheet_names
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
    return max(sheets, key=lambda sheet: sheet.height)
