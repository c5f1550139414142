"""Which documents hold which items, and the integer counts that follow from it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array, hstack

from wordbasket.analytics.arrays import Ints, Mask, offsets_of
from wordbasket.analytics.shards import THREADS, in_parallel, shards, steadily, watched
from wordbasket.analytics.words.strings import position

BANDS = 20
_PAIRING = "Counting pairs"
_BLOCK_WORK = 20_000_000  # multiplications in one sparse product, which bound its time and size


@dataclass(frozen=True, eq=False)
class Presence:
    """Which of N documents hold each item. Both matrices are 0/1, with sorted indices."""

    names: pa.Array  # in code-point order
    by_document: csr_array[np.int32]  # documents by items
    by_item: csr_array[np.int32]  # items by documents
    frequency: Ints  # for each item, the documents that hold it
    is_outcome: Mask  # for each item: it is a value of the outcome column, not a term
    bands: Ints  # each document's length band
    band_sizes: Ints  # the documents in each band
    band_frequency: Ints  # items by bands: the documents of the band that hold the item

    @property
    def total(self) -> int:
        return len(self.bands)

    def find(self, name: str) -> int | None:
        """The item with exactly this name."""
        return position(self.names, name)

    def documents(self, item: int) -> Ints:
        return self.by_item.indices[self.by_item.indptr[item] : self.by_item.indptr[item + 1]]


class PairCounts(NamedTuple):
    """Unordered pairs of items, with `first < second`, and the documents that hold both."""

    first: Ints
    second: Ints
    both: Ints


def presence_of(names: pa.Array, counts: csr_array[np.int32]) -> Presence:
    """From a documents-by-terms matrix with sorted indices and no stored zeros."""
    bands = length_bands(np.diff(counts.indptr))
    return _assemble(names, counts, np.zeros(len(names), bool), bands)


def with_outcomes(terms: Presence, names: list[str], codes: Ints) -> Presence:
    """Add an item for each name. `codes` gives each document's name, or -1 for none."""
    known = codes >= 0
    used, columns = np.unique(codes[known], return_inverse=True)
    starts = np.append(0, np.cumsum(known)).astype(np.int32)
    outcomes = csr_array(
        (np.ones(len(columns), np.int32), columns.astype(np.int32), starts),
        shape=(terms.total, len(used)),
    )
    added = pa.array(names, terms.names.type).take(used)
    every = pa.concat_arrays([terms.names, added])
    order = pc.sort_indices(every).to_numpy().astype(np.int64)
    matrix = csr_array(hstack([terms.by_document, outcomes], format="csr"))[:, order]
    matrix.sort_indices()
    return _assemble(every.take(order), matrix, order >= len(terms.names), terms.bands)


def sample(presence: Presence, size: int) -> Presence:
    """`size` of the documents, drawn at random but the same each time."""
    rows = np.sort(np.random.default_rng(0).choice(presence.total, size, replace=False))
    matrix = presence.by_document[rows]
    return _assemble(presence.names, matrix, presence.is_outcome, presence.bands[rows])


def length_bands(lengths: Ints) -> Ints:
    """Up to 20 quantile bands, numbered from 0 without gaps. Equal lengths share a band."""
    tally = np.bincount(lengths)
    present = np.flatnonzero(tally)
    shorter = (np.cumsum(tally) - tally)[present]
    band_of = np.zeros(len(tally), np.int8)
    band_of[present] = np.unique(shorter * BANDS // max(len(lengths), 1), return_inverse=True)[1]
    return band_of[lengths]


def holding(presence: Presence, items: Iterable[int]) -> Ints:
    """The documents with all of the items, in order; for no items, every document."""
    lists = sorted((presence.documents(item) for item in items), key=len)
    if not lists:
        return np.arange(presence.total)
    found = lists[0]
    for other in lists[1:]:
        found = found[other.take(np.searchsorted(other, found), mode="clip") == found]
    return found


def partners(presence: Presence, item: int) -> Ints:
    """For every item, the documents that it shares with this one."""
    beside = presence.by_document[presence.documents(item)].indices
    return np.bincount(beside, minlength=len(presence.names))


def pair_counts(presence: Presence, least: int, among: Ints | None = None) -> PairCounts:
    """The pairs that `least` or more documents hold (at least one), in no stated order."""
    nothing = PairCounts(*np.empty((3, 0), np.int32))
    blocks = [nothing, *pair_blocks(presence, least, among)]
    return PairCounts(*map(np.concatenate, zip(*blocks, strict=True)))


def pair_blocks(presence: Presence, least: int, among: Ints | None = None) -> Iterator[PairCounts]:
    """`pair_counts` a bounded block at a time, for callers that filter or may stop early."""
    items = np.arange(len(presence.names)) if among is None else np.unique(among)
    items = items[presence.frequency[items] >= least].astype(np.int32)
    if len(items) < 2:
        return
    items = items[np.argsort(-presence.frequency[items], kind="stable")]
    columns = watched(_PAIRING, lambda: presence.by_document[:, items], presence.by_item.nnz)
    work = offsets_of(presence.frequency[items]) * _typical_length(columns)
    # A block for each thread, unless it would be too small to be worth one or too large.
    blocks = shards(work, min(max(work[-1] // THREADS + 1, _BLOCK_WORK // 32), _BLOCK_WORK))

    def count(rows: slice) -> PairCounts:
        product = (presence.by_item[items[rows]] @ columns).tocoo()
        kept = np.flatnonzero((product.data >= least) & (product.col < product.row + rows.start))
        one, other = items[product.row[kept] + rows.start], items[product.col[kept]]
        return PairCounts(np.minimum(one, other), np.maximum(one, other), product.data[kept])

    for done in range(0, len(blocks), THREADS):
        with steadily(_PAIRING, done / len(blocks)):
            counted = in_parallel(_PAIRING, count, blocks[done : done + THREADS])
        yield from counted


def _typical_length(matrix: csr_array[np.int32]) -> int:
    """The mean length of the row that a stored entry sits in."""
    lengths = np.diff(matrix.indptr).astype(float)
    return int(np.square(lengths).sum() / matrix.nnz)


def _assemble(
    names: pa.Array, matrix: csr_array[np.int32], is_outcome: Mask, bands: Ints
) -> Presence:
    return watched("Indexing", lambda: _indexed(names, matrix, is_outcome, bands), matrix.nnz)


def _indexed(
    names: pa.Array, matrix: csr_array[np.int32], is_outcome: Mask, bands: Ints
) -> Presence:
    ones = np.ones(matrix.nnz, np.int32)
    by_document = csr_array((ones, matrix.indices, matrix.indptr), shape=matrix.shape)
    # Transposing carries each entry's band along, which saves looking it up afterwards.
    entry_bands = np.repeat(bands, np.diff(matrix.indptr))
    turned = csr_array((entry_bands, matrix.indices, matrix.indptr), shape=matrix.shape).tocsc()
    by_item = csr_array((ones, turned.indices, turned.indptr), shape=matrix.shape[::-1])
    sizes = np.bincount(bands, minlength=1)
    by_band = csr_array(
        (ones, turned.data.astype(turned.indptr.dtype), turned.indptr),
        shape=(len(names), len(sizes)),
    ).toarray()  # repeated entries add up
    frequency = np.diff(turned.indptr).astype(np.int64)
    return Presence(names, by_document, by_item, frequency, is_outcome, bands, sizes, by_band)
