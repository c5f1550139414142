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
    """A stable argsort, with NaN last. Sorting each key with its position is far quicker."""
    bits = len(keys).bit_length()
    span = None if keys.dtype.kind == "f" else int(keys.max(initial=0)) - int(keys.min(initial=0))
    if span is not None and span < 2 ** (62 - bits):
        return _positions_by(np.left_shift(keys, bits, dtype=np.int64), bits)
    order = _positions_by(_rounded_down(keys, bits), bits)
    nearly = keys.take(order)
    if (nearly[1:] < nearly[:-1]).any():  # keys that differ only in the bits that were given up
        return order.take(np.argsort(nearly, kind="stable"))
    return order


def _rounded_down(keys: Ints | Floats, bits: int) -> Ints:
    """Integers that rise with the keys, and whose lowest `bits` are free."""
    floats = np.add(keys, 0.0, dtype=float)  # turns -0 into 0
    floats[np.isnan(floats)] = np.nan  # whatever its sign was
    whole = floats.view(np.int64)
    np.bitwise_xor(whole, np.iinfo(np.int64).max, out=whole, where=whole < 0)
    whole &= -1 << bits
    return whole


def _positions_by(packed: Ints, bits: int) -> Ints:
    packed |= np.arange(len(packed), dtype=np.min_scalar_type(-len(packed)))
    packed.sort()
    packed &= (1 << bits) - 1
    return packed


def order_by(*keys: Ints | Floats) -> Ints:
    """The order by the first key, with ties going to the next, and the last ties left alone."""
    order = stable_order(keys[-1])
    for key in keys[-2::-1]:
        order = order.take(stable_order(key.take(order)))
    return order
