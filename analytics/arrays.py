"""The kinds of array that the package passes around, and runs of entries within them.

Run r of an array is its entries from `offsets[r]` to `offsets[r + 1]`.
"""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]


def as_mask(flags: pa.Array | pa.ChunkedArray) -> Mask:
    return np.asarray(flags.to_numpy(zero_copy_only=False), dtype=bool)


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
    return int(np.count_nonzero(run_starts(row_of(offsets, positions))))


def evenly_spaced(total: int, most: int) -> Ints:
    """At most `most` evenly spaced numbers below `total`."""
    return np.linspace(0, total, min(total, most), endpoint=False).astype(np.int64)


def filtered_offsets(offsets: Ints, kept: Mask) -> Ints:
    """The offsets of the same runs when only some entries are kept."""
    return offsets_of(kept.view(np.int8))[offsets]


def row_numbers(offsets: Ints) -> Ints:
    """The run that each entry belongs to."""
    return np.repeat(np.arange(len(offsets) - 1, dtype=np.int32), np.diff(offsets))


def run_starts(values: Ints | Floats) -> Mask:
    """Where each run of equal values starts."""
    changed = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=changed[1:])
    return changed


def stable_order(keys: Ints | Floats) -> Ints:
    """The result of `np.argsort(keys, kind="stable")`, by way of numpy's quicker unstable sort.

    Each key, or else its rank, is sorted with its position in the low bits to settle ties.
    """
    bits = len(keys).bit_length()
    limit = 2 ** (62 - bits)
    if keys.dtype.kind == "f" or int(keys.max(initial=0)) - int(keys.min(initial=0)) >= limit:
        keys = np.unique(keys, return_inverse=True)[1]
    order: Ints = np.left_shift(keys, bits, dtype=np.int64)
    order |= np.arange(len(order), dtype=np.min_scalar_type(-len(order)))
    order.sort()
    order &= (1 << bits) - 1
    return order


def order_by(*keys: Ints | Floats) -> Ints:
    """The stable order by the first key, with ties going to the next."""
    order = stable_order(keys[-1])
    for key in keys[-2::-1]:
        order = order.take(stable_order(key.take(order)))
    return order
