"""How much is read at a time, and in all. Input past a limit is refused before it fills memory."""

from wordbasket.analytics.errors import InputError

BATCH_BYTES = 4 << 20  # of text; a batch runs on to the end of its last row
BATCH_ROWS = 50_000  # in the other formats

MAX_FILE_BYTES = 2_000_000_000
MAX_UNPACKED_BYTES = 2_000_000_000  # below 2**31, so a column's text fits 32-bit offsets
MAX_FILES = 200_000
MAX_COLUMNS = 20_000
MAX_CELLS = 500_000_000
MAX_SHEET_CELLS = 50_000_000
MAX_CELL_LETTERS = 100_000_000


def check_file(size: int) -> None:
    check(size, MAX_FILE_BYTES, "The file has more than {} bytes")


def check_unpacked(size: int) -> None:
    check(size, MAX_UNPACKED_BYTES, "The data comes to more than {} bytes when unpacked")


def check_table(rows: int, columns: int) -> None:
    check(columns, MAX_COLUMNS, "The table has more than {} columns")
    check(rows * columns, MAX_CELLS, "The table has more than {} cells")


def check(amount: int, limit: int, cause: str) -> None:
    """Refuse an amount over its limit. `cause` has {} where the limit goes."""
    if amount > limit:
        raise InputError(f"{cause.format(f'{limit:,}')}, which is the limit. Use a part of it.")
