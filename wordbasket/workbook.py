"""Write an Excel workbook in which text stays text and numbers are numbers.

XlsxWriter makes the workbook and its headers. It would take a Python call for each cell, so the
rows are written as XML a column at a time, and put into its sheets.
"""

import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any
from zipfile import ZIP64_LIMIT, ZIP_DEFLATED, ZipFile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import xlsxwriter
from xlsxwriter.utility import xl_col_to_name

from wordbasket.analytics.errors import InputError

# Excel's own limits. A longer table goes on in a further sheet.
SHEET_ROWS = 1_048_576
SHEET_COLUMNS = 16_384
CELL_CHARACTERS = 32_767

_TEXT = pa.large_string()
_UNWRITABLE = "[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)"  # Excel reads _x001B_
_SUSPECT = "[\\x00-\\x08\\x0b-\\x1f\ufffe\uffff]|_x"


def workbook(
    header: Sequence[str],
    length: int,
    batches: Callable[[slice], Iterable[pa.Table]],
    settings: Mapping[str, object],
) -> bytes:
    """`batches` gives any run of the table's `length` rows."""
    if len(header) > SHEET_COLUMNS:
        raise InputError(f"Excel holds {SHEET_COLUMNS:,} columns at most. Export as CSV instead.")
    sheets = {
        f"xl/worksheets/sheet{number}.xml": slice(start, min(start + SHEET_ROWS - 1, length))
        for number, start in enumerate(range(0, max(length, 1), SHEET_ROWS - 1), 1)
    }
    file = io.BytesIO()
    with (
        ZipFile(_frame(header, len(sheets), settings)) as frame,
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as book,
    ):
        for name in frame.namelist():
            pieces: Iterable[bytes] = [frame.read(name)]
            if rows := sheets.get(name):
                pieces = _filled(frame.read(name), rows.stop - rows.start, batches(rows))
            _store(book, name, pieces)
    return file.getvalue()


def _frame(header: Sequence[str], sheets: int, settings: Mapping[str, object]) -> io.BytesIO:
    """The workbook with its settings, and only headers in the sheets of results."""
    file = io.BytesIO()
    # In memory, because the other modes leave the user's text in temporary files.
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for number in range(1, sheets + 1):
            _add_sheet(book, "Results" if number == 1 else f"Results {number}", header)
        sheet = _add_sheet(book, "Settings", ["setting", "value"])
        sheet.set_column(0, 1, 32)
        lines = (
            (name, value)
            for name, values in settings.items()
            for value in (values if isinstance(values, list | tuple) else [values])
        )
        for row, (name, value) in enumerate(lines, 1):
            sheet.write_string(row, 0, name)
            (sheet.write_string if isinstance(value, str) else sheet.write)(row, 1, value)
    return file


def _add_sheet(book: Any, name: str, header: Sequence[str]) -> Any:
    sheet = book.add_worksheet(name)
    bold = book.add_format({"bold": True})
    for column, title in enumerate(header):
        sheet.write_string(0, column, title, bold)
    sheet.set_column(0, len(header) - 1, 14)
    sheet.set_column(0, 1, 26)
    sheet.freeze_panes(1, 0)
    return sheet


def _store(book: ZipFile, name: str, pieces: Iterable[bytes]) -> None:
    written = 0
    with book.open(name, "w") as part:
        for piece in pieces:
            if (written := written + len(piece)) > ZIP64_LIMIT:
                raise InputError("This is too much text for one Excel sheet. Export as CSV.")
            part.write(piece)


def _filled(sheet: bytes, length: int, batches: Iterable[pa.Table]) -> Iterator[bytes]:
    head, end, tail = sheet.partition(b"</sheetData>")
    yield re.sub(rb'(<dimension ref=")(?:A1:)?([A-Z]+)1', rb"\1A1:\g<2>%d" % (length + 1), head)
    first = 2
    for batch in batches:
        numbers = pa.array(np.arange(first, first + len(batch))).cast(_TEXT)
        cells = (
            _joined(f'<c r="{xl_col_to_name(place)}', numbers, _contents(column, first))
            for place, column in enumerate(batch.columns)
        )
        rows = _joined('<row r="', numbers, '">', *(c.fill_null("") for c in cells), "</row>")
        yield "".join(rows.to_pylist()).encode()
        first += len(batch)
    yield end + tail


def _contents(column: pa.ChunkedArray, first: int) -> pa.Array:
    """What follows each cell's address. It is null for an empty cell."""
    cells = column.combine_chunks()
    if pa.types.is_boolean(cells.type):
        return _joined('" t="b"><v>', cells.cast(pa.int8()).cast(_TEXT), "</v></c>")
    texts = cells.cast(_TEXT)
    if not (pa.types.is_integer(cells.type) or pa.types.is_floating(cells.type)):
        return _inline(_escaped(_fitting(texts, first)))
    numbers, finite = _joined('"><v>', texts, "</v></c>"), pc.is_finite(cells)
    return numbers if pc.all(finite).as_py() else pc.if_else(finite, numbers, _inline(texts))


def _inline(texts: pa.Array) -> pa.Array:
    texts = pc.if_else(pc.equal(texts, ""), None, texts)
    return _joined('" t="inlineStr"><is><t xml:space="preserve">', texts, "</t></is></c>")


def _escaped(texts: pa.Array) -> pa.Array:
    suspect = pc.match_substring_regex(texts, _SUSPECT).fill_null(False)
    spelt_out = [
        re.sub(_UNWRITABLE, lambda found: f"_x{ord(found[0]):04X}_", text)
        for text in texts.filter(suspect).to_pylist()
    ]
    texts = pc.replace_with_mask(texts, suspect, pa.array(spelt_out, _TEXT))
    for sign, entity in (("&", "&amp;"), ("<", "&lt;"), (">", "&gt;")):
        texts = pc.replace_substring(texts, sign, entity)
    return texts


def _fitting(texts: pa.Array, first: int) -> pa.Array:
    lengths = pc.utf8_length(texts).fill_null(0).to_numpy()
    if lengths.max(initial=0) > CELL_CHARACTERS:
        raise InputError(
            f"Row {first - 1 + lengths.argmax():,} has a text of {lengths.max():,} characters, and "
            f"an Excel cell holds {CELL_CHARACTERS:,}. Export as CSV instead, or split the rows "
            "into paragraphs."
        )
    return texts


def _joined(*parts: str | pa.Array) -> pa.Array:
    typed = (pa.scalar(part, _TEXT) if isinstance(part, str) else part for part in (*parts, ""))
    return pc.binary_join_element_wise(*typed)
