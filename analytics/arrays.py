"""The kinds of array that the package passes around, and runs of entries within them.

Run r of an array is its entries from `offsets[r]` to `offsets[r + 1]`.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]


def offsets_of(lengths: Ints) -> Ints:
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """The numbers from each start, `length` of them, one run after another."""
    offsets = offsets_of(lengths)
    return np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])


def row_of(offsets: Ints, positions: Ints) -> Ints:
    """The row that holds each position."""
    return np.searchsorted(offsets, positions, side="right") - 1


def rows_holding(offsets: Ints, positions: Ints) -> int:
    """How many rows hold any of the sorted positions."""
    return int(np.count_nonzero(np.diff(row_of(offsets, positions), prepend=-1)))


def spread(total: int, most: int) -> Ints:
    """At most `most` evenly spaced numbers below `total`."""
    return np.linspace(0, total, min(total, most), endpoint=False).astype(np.int64)


def narrowed(offsets: Ints, kept: Mask) -> Ints:
    """The offsets of the same runs when only some entries are kept."""
    return offsets_of(kept.view(np.int8))[offsets]


def owners(offsets: Ints) -> Ints:
    """The run that each entry belongs to."""
    return np.repeat(np.arange(len(offsets) - 1, dtype=np.int32), np.diff(offsets))


def changes(values: Ints) -> Mask:
    """Where each run of equal values starts."""
    changed = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=changed[1:])
    return changed


def stable_order(keys: Ints) -> Ints:
    """A stable argsort of natural numbers. Sorting each with its position is far quicker."""
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        return np.argsort(keys, kind="stable")
    packed = keys.astype(np.int64)
    packed <<= bits
    packed |= np.arange(len(keys))
    packed.sort()
    packed &= (1 << bits) - 1
    return packed
