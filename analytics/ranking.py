"""Quick stable sorts, and tables that are ranked within each group."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow as pa

from wordbasket.analytics.arrays import Floats, Ints, Mask, narrowed, owners, ranges, stable_order
from wordbasket.analytics.listing import Listing, Phrasebook, Spelled
from wordbasket.analytics.progress import report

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


def blocks(offsets: Ints, stage: str) -> Iterator[Ints]:
    """The offsets of a few whole runs at a time, with progress reported between."""
    cuts = np.searchsorted(offsets, np.arange(0, offsets[-1], BLOCK))
    for first, last in pairwise(np.union1d(cuts, [0, len(offsets) - 1])):
        report(stage, float(offsets[first] / max(offsets[-1], 1)))
        yield offsets[first : last + 1]


def places(scores: Floats | Ints) -> Ints:
    """Natural numbers that rise as the scores fall, and are equal where those are."""
    if scores.dtype.kind == "i":
        return np.asarray(scores.max(initial=0) - scores, np.int64)
    if len(scores) > 4 * BLOCK:  # searching so many would miss the processor's cache
        return np.unique(-scores, return_inverse=True)[1]
    return np.searchsorted(np.unique(-scores), -scores)


def ranked(scores: Floats | Ints, offsets: Ints) -> Ints:
    """The order that puts each run's highest scores first and leaves ties as they are."""
    order = np.empty(len(scores), np.int64)
    for block in blocks(offsets, "Ranking"):
        within = places(scores[block[0] : block[-1]])
        keys = owners(block) * (within.max(initial=0) + np.int64(1)) + within
        order[block[0] : block[-1]] = block[0] + stable_order(keys)
    return order


def named(names: tuple[str, ...] | pa.Array, entries: Ints | None = None) -> Spelled:
    """A column of these names, which sorts in their order."""
    spelled = pa.array(names, pa.string()) if isinstance(names, tuple) else names
    return Spelled(Phrasebook(spelled, np.arange(len(names))), entries)
