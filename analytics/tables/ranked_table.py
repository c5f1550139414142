"""Tables that are ranked within each group."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import pyarrow as pa

from wordbasket.analytics import arrays
from wordbasket.analytics.arrays import Floats, Ints, Mask
from wordbasket.analytics.parallel import cancellable, in_parallel, row_slices
from wordbasket.analytics.tables.lazy_table import LazyTable, TermColumn, Vocabulary

T = TypeVar("T")

BLOCK = 1 << 16  # entries sorted at a time: they fit the processor's cache


@dataclass(frozen=True, eq=False)
class RankedTable:
    """A table by group, then by rank. Group g is `table[offsets[g] : offsets[g + 1]]`."""

    table: LazyTable
    offsets: Ints

    def __len__(self) -> int:
        """The number of groups."""
        return len(self.offsets) - 1

    @property
    def depth(self) -> int:
        """The rows of the longest group."""
        return int(np.diff(self.offsets).max(initial=0))

    def page(self, groups: slice, ranks: slice) -> LazyTable:
        """The rows with these ranks in each of these groups. Both count from zero."""
        starts, ends = self.offsets[:-1][groups], self.offsets[1:][groups]
        if ranks.stop is not None:
            ends = np.minimum(ends, starts + ranks.stop)
        starts = np.minimum(starts + (ranks.start or 0), ends)
        return self.table[arrays.concatenated_ranges(starts, ends - starts)]

    def head(self, top: int | None) -> "RankedTable":
        """The `top` rows of each group, or all rows for None."""
        if top is None:
            return self
        lengths = np.minimum(np.diff(self.offsets), top)
        return RankedTable(self.page(slice(None), slice(top)), arrays.offsets_of(lengths))

    def first(self, top: int | None) -> LazyTable:
        return self.head(top).table

    def among(self, shown: LazyTable) -> "RankedTable":
        """Only the rows that `shown`, a sorted or filtered form of the table, still has."""
        if len(shown) == len(self.table):
            return self
        return self.keeping(np.isin(self.table.rows, shown.rows, kind="table"))

    def keeping(self, rows: Mask) -> "RankedTable":
        return RankedTable(self.table[rows], arrays.filtered_offsets(self.offsets, rows))


def map_group_blocks(stage: str, work: Callable[[int, Ints], T], offsets: Ints) -> list[T]:
    """Call `work(first_group, offsets)` on blocks of whole groups in parallel; list its results."""
    parts = row_slices(offsets, BLOCK)
    if len(parts) == 1:
        return [cancellable(stage, lambda: work(0, offsets), offsets[-1])]
    blocks = [(part.start, offsets[part.start : part.stop + 1]) for part in parts]
    return in_parallel(stage, lambda block: work(*block), blocks)


def order_within_groups(scores: Floats | Ints, offsets: Ints) -> Ints:
    """The stable order that sorts each group's scores, highest first, and keeps groups in place."""
    order = np.empty(len(scores), np.int64)

    def rank(_first: int, block: Ints) -> None:
        here = slice(block[0], block[-1])
        order[here] = block[0] + arrays.order_by(arrays.row_numbers(block), -scores[here])

    map_group_blocks("Ranking", rank, offsets)
    return order


def name_column(names: tuple[str, ...] | pa.Array, entries: Ints | None = None) -> TermColumn:
    """A column whose row r is `names[entries[r]]`, and which sorts in the order of `names`."""
    spelled = pa.array(names, pa.string()) if isinstance(names, tuple) else names
    return TermColumn(Vocabulary(spelled, np.arange(len(names))), entries)
