"""Tables that are ranked within each group."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import pyarrow as pa

from wordbasket.analytics.arrays import (
    Floats,
    Ints,
    Mask,
    narrowed,
    order_by,
    owners,
    ranges,
)
from wordbasket.analytics.listing import Listing, Phrasebook, Spelled
from wordbasket.analytics.shards import in_parallel, shards, watched

T = TypeVar("T")

BLOCK = 1 << 16  # entries sorted at a time: they fit the processor's cache


@dataclass(frozen=True, eq=False)
class Ranking:
    """A table by group, then by rank. Group g is `table[offsets[g] : offsets[g + 1]]`."""

    table: Listing
    offsets: Ints

    def __len__(self) -> int:
        """The number of groups."""
        return len(self.offsets) - 1

    @property
    def depth(self) -> int:
        """The rows of the longest group."""
        return int(np.diff(self.offsets).max(initial=0))

    def page(self, groups: slice, places: slice) -> Listing:
        """The rows at these places of these groups. Both count from zero."""
        starts, ends = self.offsets[:-1][groups], self.offsets[1:][groups]
        if places.stop is not None:
            ends = np.minimum(ends, starts + places.stop)
        starts = np.minimum(starts + (places.start or 0), ends)
        return self.table[ranges(starts, ends - starts)]

    def first(self, top: int | None) -> Listing:
        return self.table if top is None else self.page(slice(None), slice(top))

    def keeping(self, rows: Mask) -> "Ranking":
        return Ranking(self.table[rows], narrowed(self.offsets, rows))


def by_blocks(stage: str, work: Callable[[int, Ints], T], offsets: Ints) -> list[T]:
    """`work` done on a few whole runs at a time, given the first one's number and their offsets."""
    parts = shards(offsets, BLOCK)
    if len(parts) == 1:
        return [watched(stage, lambda: work(0, offsets), offsets[-1])]
    return in_parallel(
        stage, lambda runs: work(runs.start, offsets[runs.start : runs.stop + 1]), parts
    )


def ranked(scores: Floats | Ints, offsets: Ints) -> Ints:
    """The order that puts each run's highest scores first and leaves ties as they are."""
    order = np.empty(len(scores), np.int64)

    def rank(_first: int, block: Ints) -> None:
        here = slice(block[0], block[-1])
        order[here] = block[0] + order_by(owners(block), -scores[here])

    by_blocks("Ranking", rank, offsets)
    return order


def named(names: tuple[str, ...] | pa.Array, entries: Ints | None = None) -> Spelled:
    """A column of these names, which sorts in their order."""
    spelled = pa.array(names, pa.string()) if isinstance(names, tuple) else names
    return Spelled(Phrasebook(spelled, np.arange(len(names))), entries)
