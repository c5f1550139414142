"""Read one sheet of an Excel or OpenDocument workbook."""

from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading import limits
from wordbasket.analytics.reading.archives import ZIP_SIGNATURE
from wordbasket.analytics.reading.parsing.sheet_gaps import GAP_ROWS, without_gaps
from wordbasket.analytics.reading.parsing.worker import TaskError, Worker, shared_worker
from wordbasket.analytics.reading.table import Problem
from wordbasket.analytics.strings import resolve_name

# An .xls sheet with a cell in its last corner takes 540 MB, and its reader holds it twice.
_XLS_SPARE_BYTES = 350_000_000


class Sheet(NamedTuple):
    name: str
    rows: list[list[Any]]  # all of one length, with None for an empty cell
    names: tuple[str, ...]  # of all the workbook's sheets
    problems: tuple[Problem, ...]


def read_sheet(data: bytes, wanted: str | None) -> Sheet:
    """The sheet that was asked for, or else the visible one with the most in it."""
    try:
        with shared_worker() as worker:
            try:
                return _read(worker, data, wanted, may_skip=0)
            except (limits.MemoryLimitError, TaskError):  # a vast .ods seems damaged
                worker.close()
            return _read(worker, without_gaps(data) or data, wanted, may_skip=limits.MAX_OVERSIZED)
    except limits.MemoryLimitError:
        raise limits.MemoryLimitError(
            "Delete any stray cell far from the table, or save the table as CSV."
        ) from None
    except TaskError:
        if "WordDocument".encode("utf-16-le") in data:
            raise InputError("This is an old Word file. Save it as .docx.") from None
        raise InputError(
            "The workbook cannot be opened: it is damaged, has a password, repeats too many cells, "
            "or is another kind of Office file. Save its table as CSV."
        ) from None


def _read(worker: Worker, data: bytes, wanted: str | None, may_skip: int) -> Sheet:
    """Up to `may_skip` sheets that are too large are passed over, if another has any rows."""
    skipped: list[str] = []
    run = partial(worker.run, spare_bytes=0 if data.startswith(ZIP_SIGNATURE) else _XLS_SPARE_BYTES)
    while True:
        sheets = dict(run("open_workbook", data))
        shown = [name for name, is_visible in sheets.items() if is_visible] or list(sheets)
        choices = [resolve_name(wanted, list(sheets), "sheet")] if wanted else shown
        fullest, height, width = "", 0, 0
        try:
            for name in (each for each in choices if each not in skipped):
                [(fullest, height, width)] = run("load_sheet", name)
            break
        except limits.MemoryLimitError:
            skipped.append(name)
            if len(skipped) > may_skip:
                raise
    if skipped and not height:
        raise limits.MemoryLimitError
    rows, has_gap = _rows(run("sheet_rows", GAP_ROWS), height, width) if height else ([], False)
    reasons = [f'has a sheet "{name}" too large to read, which was left out' for name in skipped]
    if has_gap:
        reasons.append("has cells far below the others, and the empty rows between were left out")
    return Sheet(fullest, rows, tuple(sheets), tuple(Problem(0, each, "") for each in reasons))


def _rows(parts: Iterable[list[Any]], height: int, width: int) -> tuple[list[list[Any]], bool]:
    """The loaded sheet's rows, and whether a long gap among them became one empty row."""
    cause = "The sheet spans more than {} cells, blanks included"
    limits.check(height * width, limits.MAX_SHEET_CELLS, cause)
    rows: list[list[Any]] = []
    has_gap, filled, letters = False, 0, 0
    for part in parts:
        has_gap |= None in part
        filled += sum(width - row.count(None) for row in part if row)
        letters += sum(len(cell) for row in part for cell in row or () if type(cell) is str)
        rows += (row or [None] * width for row in part)
        limits.check_table(len(rows), width)
        limits.check_memory(filled * limits.ITEM_BYTES + letters * limits.LETTER_BYTES)
    return rows, has_gap
