"""The documents that are counted, and where each came from."""

from dataclasses import dataclass

import pyarrow as pa

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.reading.table import FileTable

MISSING = "(missing)"


@dataclass(frozen=True, eq=False)
class Ledger:
    """The table's row numbers by what became of them. Each is in exactly one field."""

    blank: Ints
    duplicates: Ints
    filtered: Ints
    used: Ints


@dataclass(frozen=True, eq=False)
class Documents:
    """N documents: strings for text, or lists of distinct, tidied items for baskets."""

    content: pa.ChunkedArray
    rows: Ints  # the table row of each document; a long-form basket's first row
    table: FileTable
    ledger: Ledger

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def is_text(self) -> bool:
        return self.table.reading.shape == "text"


@dataclass(frozen=True, eq=False)
class Labels:
    """A column as categories: an index into `names` for each document."""

    column: str
    names: tuple[str, ...]  # in natural order, with (missing) last
    codes: Ints
