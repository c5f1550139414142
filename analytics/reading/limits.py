"""How much is read at a time, and in all. Input past a limit is refused before it fills memory."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from wordbasket.analytics.errors import InputError

BATCH_BYTES = 4 << 20  # of text; a batch runs on to the end of its last row
BATCH_ROWS = 50_000  # in the other formats

HEAD_BYTES = 8 << 20  # of a file that is read in blocks, from which its plan is made
MAX_ROW_BYTES = 256_000_000  # in a file that is read in blocks

# The first two bound what is read whole, and so in one process.
MAX_FILE_BYTES = 2_000_000_000
MAX_UNPACKED_BYTES = 2_000_000_000  # below 2**31, so a column's text fits 32-bit offsets
MAX_FILES = 200_000
MAX_COLUMNS = 20_000
MAX_CELLS = 500_000_000
MAX_SHEET_CELLS = 50_000_000
MAX_CELL_LETTERS = 100_000_000

# A packed file may take this much memory, or else this many times its size if that is more.
MIN_ALLOWED_BYTES = 800_000_000
MAX_EXPANSION = 500
MAX_OVERSIZED = 3  # files of a folder, or sheets of a workbook, that may be skipped as too large
# About how much memory each of these takes by the time it is a document.
LETTER_BYTES = 5
ITEM_BYTES = 100  # a row, a sheet's cell or an item of a list
NODE_BYTES = 300  # an XML tag or attribute, or a JSON value

_LARGER = (
    "Use a part of it. With --cluster local, "
    "CSV, JSON Lines, Parquet and plain text can have any size."
)
_allowed: ContextVar[float] = ContextVar("allowed", default=float("inf"))


class MemoryLimitError(InputError):
    """A file needs far more memory than its size suggests."""

    def __init__(
        self, advice: str = "Unpack it or save it as CSV or plain text, or use a part of it."
    ):
        super().__init__(f"The file swells to more memory than is safe for its size. {advice}")


@contextmanager
def memory_limit_for(size: int) -> Iterator[None]:
    """Hold what is read in this block to the memory that a file of `size` bytes may take."""
    token = _allowed.set(min(_allowed.get(), max(MIN_ALLOWED_BYTES, size * MAX_EXPANSION)))
    try:
        yield
    finally:
        _allowed.reset(token)


def count_oversized(earlier: int, error: InputError, name: str) -> int:
    """Count the files that passed the memory limit. Each is slow, so too many are an error."""
    count = earlier + isinstance(error, MemoryLimitError)
    if count > MAX_OVERSIZED:
        raise InputError(f"{name}: {error}") from None
    return count


def check_memory(memory: int) -> None:
    if memory > _allowed.get():
        raise MemoryLimitError


def check_text_memory(size: int) -> None:
    check_memory(size * LETTER_BYTES)


def check_parsing_memory(data: bytes) -> None:
    """Refuse unpacked bytes with more lines, tags or objects than their file may hold."""
    if len(data) * NODE_BYTES > _allowed.get():
        is_json = re.match(rb"(\xef\xbb\xbf)?\s*[\[{]", data)
        nodes = sum(map(data.count, (b",", b"{", b"[") if is_json else (b"<", b'="')))
        check_memory(nodes * NODE_BYTES + data.count(b"\n") * ITEM_BYTES)


def check_file(size: int) -> None:
    check(size, MAX_FILE_BYTES, "The file has more than {} bytes", _LARGER)


def check_unpacked(size: int) -> None:
    check_total_size(size)
    check_text_memory(size)


def check_total_size(size: int) -> None:
    """Refuse the total size of a folder's or zip's files, not all of which may be read."""
    check(size, MAX_UNPACKED_BYTES, "The data comes to more than {} bytes when unpacked", _LARGER)


def check_table(rows: int, columns: int) -> None:
    check(columns, MAX_COLUMNS, "The table has more than {} columns")
    check(rows * columns, MAX_CELLS, "The table has more than {} cells")
    check_memory(rows * (ITEM_BYTES + columns * LETTER_BYTES))


def check(amount: int, limit: int, cause: str, advice: str = "Use a part of it.") -> None:
    """Refuse an amount over its limit. `cause` has {} where the limit goes."""
    if amount > limit:
        raise InputError(f"{cause.format(f'{limit:,}')}, which is the limit. {advice}")
