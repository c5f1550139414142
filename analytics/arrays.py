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
Bits = NDArray[np.uint64]  # 64 documents in each number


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


def row_entries(offsets: Ints, rows: Ints) -> tuple[Ints, Ints]:
    """The positions of the entries of some rows, and the offsets of those rows taken alone."""
    starts = offsets[rows]
    lengths = offsets[rows + 1] - starts
    return concatenated_ranges(starts, lengths), offsets_of(lengths)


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


def sample_positions(total: int, count: int) -> Ints:
    """About `count` numbers below `total`, as ten runs of consecutive ones, spread evenly."""
    if total <= count:
        return np.arange(total)
    return concatenated_ranges(total * np.arange(10) // 10, np.full(10, count // 10))


def random_sample(total: int, count: int) -> Ints:
    """Up to `count` numbers below `total` in order, drawn at random but the same each time."""
    return np.sort(np.random.default_rng(0).choice(total, min(total, count), replace=False))


def is_first_code(codes: Ints) -> Mask:
    """Where each code first appears, given that codes are numbered in that order."""
    return run_starts(np.maximum.accumulate(codes))


def key_indices(keys: Ints, wanted: Ints) -> Ints:
    """The index of each wanted key among the sorted, distinct `keys`, or -1."""
    if not len(keys):
        return np.full(wanted.shape, -1)
    if keys[0] == 0 and keys[-1] == len(keys) - 1:  # each is its own index
        return np.where((wanted >= 0) & (wanted < len(keys)), wanted, -1)
    indices = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    return np.where(keys[indices] == wanted, indices, -1)


def intersect_sorted(one: Ints, other: Ints) -> Ints:
    """The values that two sorted arrays share. It is quick when the first is short."""
    return one[other.take(np.searchsorted(other, one), mode="clip") == one] if len(other) else other


def pair_keys(first: Ints, second: Ints) -> Ints:
    """One integer for each pair of non-negative 32-bit ones, which sorts as the pairs do."""
    return first.astype(np.int64) << 32 | second


def count_codes(codes: Ints, size: int) -> Ints:
    """How often each of `size` codes occurs. -1 is no code."""
    return np.bincount(codes + 1, minlength=size + 1)[1:]
