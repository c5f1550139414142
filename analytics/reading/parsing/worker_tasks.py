"""The program of the process that `worker.py` starts: it unpacks workbooks and Parquet files.

It imports nothing of Wordbasket, so that it starts at once. It reads calls of `Tasks` from standard
input, and writes what each yields to standard output.
"""

import io
import os
import pickle
import signal
import sys
from collections.abc import Iterator
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

HEADER_BYTES = 8  # which give the length of the answer that follows

_SAMPLE_ROWS = 200
_COUNTED_LETTERS = 30  # of one cell, when sheets are compared
_BATCH_CELLS = 2_000_000


class Tasks:
    """Each method yields its results in parts of a modest size."""

    book: CalamineWorkbook
    fullest: tuple[float, CalamineSheet] | None

    def open_workbook(self, data: bytes) -> Iterator[tuple[str, bool]]:
        """Each sheet's name, and whether it is visible."""
        self.fullest = None
        self.book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in self.book.sheets_metadata:
            yield sheet.name, sheet.visible == SheetVisibleEnum.Visible

    def load_sheet(self, name: str) -> Iterator[tuple[str, int, int]]:
        """Keep this sheet if it is the fullest so far. Yields the fullest one's name and size."""
        sheet = self.book.get_sheet_by_name(name, load_merged_cells=False)
        letters = _estimated_letters(sheet)
        if self.fullest is None or letters > self.fullest[0]:
            self.fullest = letters, sheet
        yield self.fullest[1].name, self.fullest[1].height, self.fullest[1].width

    def sheet_rows(self, gap_rows: int) -> Iterator[list[list[Any] | None]]:
        """The fullest sheet's rows. None stands for `gap_rows` or more empty ones together."""
        assert self.fullest
        sheet, blanks = self.fullest[1], 0
        rows: list[list[Any] | None] = []
        for row in _rows(sheet):
            if row.count(None) == len(row):
                blanks += 1
                continue
            rows += [None] if blanks >= gap_rows else [[None] * len(row)] * blanks
            rows.append(row)
            blanks = 0
            if len(rows) * len(row) >= _BATCH_CELLS // 10:
                yield rows
                rows = []
        yield rows

    def parquet_batches(self, data: bytes, batch_rows: int) -> Iterator[Any]:
        import pyarrow as pa
        from pyarrow import parquet

        return plain_tables(parquet.ParquetFile(pa.BufferReader(data)), batch_rows)


def plain_tables(file: Any, batch_rows: int, row_groups: list[int] | None = None) -> Iterator[Any]:
    """A Parquet file as Arrow tables. A text that is stored once is written out at each use."""
    import pyarrow as pa

    def plain(kind: Any) -> Any:
        if pa.types.is_dictionary(kind):
            return kind.value_type
        if pa.types.is_struct(kind):
            return pa.struct([field.with_type(plain(field.type)) for field in kind])
        if pa.types.is_map(kind):
            return pa.map_(plain(kind.key_type), plain(kind.item_type))
        is_list = pa.types.is_nested(kind) and hasattr(kind, "value_type")
        is_packed = is_list and plain(kind.value_type) != kind.value_type
        return pa.large_list(plain(kind.value_type)) if is_packed else kind

    schema = pa.schema(plain(pa.struct(file.schema_arrow)))
    rows = min(batch_rows, _BATCH_CELLS // max(file.metadata.num_columns, 1))
    for batch in file.iter_batches(rows, row_groups):
        yield pa.table(batch).cast(schema)


def _rows(sheet: CalamineSheet) -> Iterator[list[Any]]:
    """The rows and columns from the first that holds anything to the last."""
    if sheet.start:
        for number, row in enumerate(sheet.iter_rows(empty_as_none=True)):
            if number >= sheet.start[0]:
                yield row[-sheet.width :]


def _estimated_letters(sheet: CalamineSheet) -> float:
    """About how many letters a sheet holds. Long notes and far stray cells count for little."""
    head = sheet.to_python(nrows=_SAMPLE_ROWS)
    letters = sum(min(len(str(cell)), _COUNTED_LETTERS) for row in head for cell in row)
    goes_on = any(cell != "" for row in head[_SAMPLE_ROWS // 2 :] for cell in row)
    if goes_on or len(head) == sheet.height:
        return letters * sheet.height / max(len(head), 1)
    filled = sum(len(row) - row.count(None) for row in _rows(sheet))
    return letters * filled / max(sum(cell != "" for row in head for cell in row), 1)


def _answer(kind: str, value: object) -> None:
    data = pickle.dumps((kind, value), pickle.HIGHEST_PROTOCOL)
    _answers.write(len(data).to_bytes(HEADER_BYTES))
    _answers.write(data)
    _answers.flush()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends this
    _answers, _tasks = sys.stdout.buffer, Tasks()
    _answer("started", os.getpid())
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        _name, _arguments = pickle.load(sys.stdin.buffer)
        try:
            for _part in getattr(_tasks, _name)(*_arguments):
                _answer("part", _part)
        except BaseException as error:  # a panic in Rust is no Exception
            is_large = isinstance(error, MemoryError) or "limit exceeded" in str(error)
            _answer("large" if is_large else "failed", repr(error))
        else:
            _answer("done", None)
