"""Small tools for columns of text."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints, Mask, as_mask, offsets_of

Row = list[str]


def is_blank(cells: pa.Array | pa.ChunkedArray) -> Mask:
    return as_mask(pc.or_(pc.equal(pc.binary_length(cells), 0), pc.utf8_is_space(cells)))


def encoded(cells: pa.Array | pa.ChunkedArray) -> tuple[pa.Array, Ints]:
    """The distinct cells in order of first appearance, and each cell's index among them."""
    if not len(cells):
        return pa.array([], pa.string()), np.empty(0, np.int32)
    chunks = pc.dictionary_encode(
        pa.chunked_array([cells]) if isinstance(cells, pa.Array) else cells
    ).chunks
    return chunks[-1].dictionary, np.concatenate([chunk.indices.to_numpy() for chunk in chunks])


def take(cells: pa.ChunkedArray, rows: Ints) -> pa.Array:
    """The cells at `rows`. Arrow's own `take` would first copy the whole column into one piece."""
    order = np.argsort(rows, kind="stable")
    taken = take_ascending(cells, rows[order]).combine_chunks()
    return taken if np.all(rows[1:] >= rows[:-1]) else taken.take(np.argsort(order))


def take_ascending(cells: pa.ChunkedArray, rows: Ints) -> pa.ChunkedArray:
    """The cells at sorted `rows`, sharing each chunk that is wanted whole."""
    starts = np.cumsum([0, *map(len, cells.chunks)])
    cuts = np.searchsorted(rows, starts)
    parts = []
    for index in np.flatnonzero(np.diff(cuts)):
        chunk, local = cells.chunk(index), rows[cuts[index] : cuts[index + 1]] - starts[index]
        whole = len(local) == len(chunk) and np.all(np.diff(local) == 1)
        parts.append(chunk if whole else chunk.take(local))
    return pa.chunked_array(parts, cells.type)


def spread(cells: pa.ChunkedArray, count: int) -> pa.ChunkedArray:
    """About `count` cells, as ten runs of neighbours from all over the column."""
    if len(cells) <= count:
        return cells
    runs = [cells.slice(len(cells) * tenth // 10, count // 10) for tenth in range(10)]
    return pa.chunked_array([chunk for run in runs for chunk in run.chunks], cells.type)


def table_of(rows: Sequence[Row], names: Sequence[str]) -> pa.Table:
    """Rows that all have a cell for each name, as a table."""
    flat = pa.array(rows, pa.list_(pa.string())).flatten()
    starts = np.arange(len(rows)) * len(names)
    return pa.table([flat.take(starts + index) for index in range(len(names))], names=names)


def lists_of(items: pa.Array, lengths: Ints) -> pa.Array:
    return pa.ListArray.from_arrays(offsets_of(lengths), items)
