"""Array types, and helpers for numpy and Arrow arrays.

`offsets` divide a flat array into rows as in a CSR matrix: row r is `offsets[r] : offsets[r + 1]`.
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
    """The offsets of rows with these lengths."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def concatenated_ranges(starts: Ints, lengths: Ints) -> Ints:
    """`range(start, start + length)` for each start and length, concatenated."""
    offsets = offsets_of(lengths)
    return np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])


def rows_at(offsets: Ints, positions: Ints) -> Ints:
    """The row that holds each position."""
    return np.searchsorted(offsets, positions, side="right") - 1


def count_rows_at(offsets: Ints, positions: Ints) -> int:
    """How many rows hold any of the sorted positions."""
    return int(np.count_nonzero(run_starts(rows_at(offsets, positions))))


def evenly_spaced(total: int, count: int) -> Ints:
    """Up to `count` evenly spaced numbers below `total`."""
    return np.linspace(0, total, min(total, count), endpoint=False).astype(np.int64)


def filtered_offsets(offsets: Ints, kept: Mask) -> Ints:
    """The offsets of the same rows when only the `kept` entries remain."""
    return offsets_of(kept.view(np.int8))[offsets]


def row_numbers(offsets: Ints) -> Ints:
    """The row of each entry."""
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


def dictionary_encode(cells: pa.Array | pa.ChunkedArray) -> tuple[pa.Array, Ints]:
    """The distinct cells in order of first appearance, and each cell's index among them."""
    if not len(cells):
        return pa.array([], cells.type), np.empty(0, np.int32)
    chunks = pa.chunked_array(cells).dictionary_encode().chunks
    return chunks[-1].dictionary, np.concatenate([chunk.indices.to_numpy() for chunk in chunks])


def lists_of(items: pa.Array, lengths: Ints) -> pa.Array:
    """The items as an Arrow array of lists with these lengths."""
    return pa.ListArray.from_arrays(offsets_of(lengths), items)


def take_rows(cells: pa.ChunkedArray, rows: Ints) -> pa.Array:
    """The cells at `rows`. Arrow's own `take` would first copy the whole column into one piece."""
    order = np.argsort(rows, kind="stable")
    taken = take_sorted_rows(cells, rows[order]).combine_chunks()
    return taken if np.all(rows[1:] >= rows[:-1]) else taken.take(np.argsort(order))


def take_sorted_rows(cells: pa.ChunkedArray, rows: Ints) -> pa.ChunkedArray:
    """The cells at sorted `rows`, sharing each chunk that is wanted whole."""
    starts = np.cumsum([0, *map(len, cells.chunks)])
    cuts = np.searchsorted(rows, starts)
    parts = []
    for index in np.flatnonzero(np.diff(cuts)):
        chunk, local = cells.chunk(index), rows[cuts[index] : cuts[index + 1]] - starts[index]
        whole = len(local) == len(chunk) and np.all(np.diff(local) == 1)
        parts.append(chunk if whole else chunk.take(local))
    return pa.chunked_array(parts, cells.type)


def sample_rows(cells: pa.ChunkedArray, count: int) -> pa.ChunkedArray:
    """About `count` cells, as ten runs of consecutive rows spread evenly over the column."""
    if len(cells) <= count:
        return cells
    runs = [cells.slice(len(cells) * tenth // 10, count // 10) for tenth in range(10)]
    return pa.chunked_array([chunk for run in runs for chunk in run.chunks], cells.type)
