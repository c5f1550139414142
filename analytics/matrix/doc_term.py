"""Which documents hold which items, and the counts of pairs that follow from it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array, hstack

from wordbasket.analytics.arrays import Ints, offsets_of
from wordbasket.analytics.parallel import THREADS, cancellable, in_parallel, shards, single_stage
from wordbasket.analytics.strings import index_of

_BANDS = 20
_PAIRING = "Counting pairs"
_BLOCK_WORK = 20_000_000  # multiplications in one sparse product, which bound its time and size


class ItemKind(IntEnum):
    """What a column of the matrix stands for."""

    TERM = 0  # a word, a phrase or an item of a basket
    OUTCOME = 1  # a value of the outcome column, such as rating=1


@dataclass(frozen=True, eq=False)
class DocTermMatrix:
    """Which of N documents hold each item. Both matrices are 0/1, with sorted indices."""

    names: pa.Array  # in code-point order
    by_document: csr_array[np.int32]  # documents by items
    by_item: csr_array[np.int32]  # items by documents
    frequency: Ints  # for each item, the documents that hold it
    kinds: Ints  # for each item, its ItemKind
    bands: Ints  # each document's length band
    band_sizes: Ints  # the documents in each band
    band_frequency: Ints  # items by bands: the documents of the band that hold the item

    @property
    def total(self) -> int:
        """N, the number of documents."""
        return len(self.bands)

    def find(self, name: str) -> int | None:
        """The item with exactly this name."""
        return index_of(self.names, name)

    def items_of(self, kind: ItemKind) -> Ints:
        return np.flatnonzero(self.kinds == kind)

    def documents(self, item: int) -> Ints:
        """The documents that hold the item, in order."""
        return self.by_item.indices[self.by_item.indptr[item] : self.by_item.indptr[item + 1]]


class PairCounts(NamedTuple):
    """Unordered pairs of items, with `first < second`, and the documents that hold both."""

    first: Ints
    second: Ints
    both: Ints

    @classmethod
    def concatenate(cls, blocks: Iterable["PairCounts"]) -> Self:
        return cls(*map(np.concatenate, zip(np.empty((3, 0), np.int32), *blocks, strict=True)))


def doc_term_matrix(names: pa.Array, counts: csr_array[np.int32]) -> DocTermMatrix:
    """From a documents-by-terms matrix with sorted indices and no stored zeros."""
    bands = length_bands(np.diff(counts.indptr))
    return _indexed_matrix(names, counts, np.full(len(names), ItemKind.TERM, np.int8), bands)


def with_items(
    matrix: DocTermMatrix, kind: ItemKind, names: list[str], cells: csr_array[np.int32]
) -> DocTermMatrix:
    """The matrix with more items, given as documents by `names`. The length bands stay."""
    every = pa.concat_arrays([matrix.names, pa.array(names, matrix.names.type)])
    kinds = np.append(matrix.kinds, np.full(len(names), kind, np.int8))
    order = pc.sort_indices(every).to_numpy().astype(np.int64)
    stacked = csr_array(hstack([matrix.by_document, cells], format="csr"))[:, order]
    stacked.sort_indices()
    return _indexed_matrix(every.take(order), stacked, kinds[order], matrix.bands)


def document_lists(lists: Sequence[Ints], total: int) -> csr_array[np.int32]:
    """A 0/1 matrix of items by `total` documents, from each item's documents in order."""
    pointers = offsets_of(np.array(list(map(len, lists)), np.int64))
    documents = np.concatenate([np.empty(0, np.int32), *lists], dtype=np.int32)
    return csr_array((np.ones(len(documents), np.int32), documents, pointers), (len(lists), total))


def with_other_items(matrix: DocTermMatrix, items: Mapping[str, Ints]) -> DocTermMatrix:
    """The matrix with these items, each given with its documents, in place of its terms."""
    names = sorted(items)
    cells = document_lists([items[name] for name in names], matrix.total).T.tocsr()
    cells.indices, cells.indptr = cells.indices.astype(np.int32), cells.indptr.astype(np.int32)
    kinds = np.full(len(names), ItemKind.TERM, np.int8)
    return _indexed_matrix(pa.array(names, matrix.names.type), cells, kinds, matrix.bands)


def sample_documents(matrix: DocTermMatrix, size: int) -> DocTermMatrix:
    """`size` of the documents, drawn at random but the same each time."""
    rows = np.random.default_rng(0).choice(matrix.total, size, replace=False)
    return select_documents(matrix, np.sort(rows))


def select_documents(matrix: DocTermMatrix, rows: Ints) -> DocTermMatrix:
    """The matrix of these documents alone. Each stays in its length band."""
    cells = matrix.by_document[rows]
    return _indexed_matrix(matrix.names, cells, matrix.kinds, matrix.bands[rows])


def length_bands(lengths: Ints) -> Ints:
    """Up to 20 quantile bands, numbered from 0 without gaps. Equal lengths share a band."""
    tally = np.bincount(lengths)
    present = np.flatnonzero(tally)
    shorter = (np.cumsum(tally) - tally)[present]
    band_of = np.zeros(len(tally), np.int8)
    band_of[present] = np.unique(shorter * _BANDS // max(len(lengths), 1), return_inverse=True)[1]
    return band_of[lengths]


def documents_with_all(matrix: DocTermMatrix, items: Iterable[int]) -> Ints:
    """The documents with all of the items, in order; for no items, every document."""
    lists = sorted((matrix.documents(item) for item in items), key=len)
    if not lists:
        return np.arange(matrix.total)
    found = lists[0]
    for other in lists[1:]:
        found = found[other.take(np.searchsorted(other, found), mode="clip") == found]
    return found


def shared_documents(matrix: DocTermMatrix, item: int) -> Ints:
    """For every item, the number of documents that it shares with this one."""
    beside = matrix.by_document[matrix.documents(item)].indices
    return np.bincount(beside, minlength=len(matrix.names))


def pair_counts(matrix: DocTermMatrix, min_count: int, among: Ints | None = None) -> PairCounts:
    """The pairs that `min_count` or more documents hold, in any order. `min_count` is 1 or more."""
    return PairCounts.concatenate(pair_blocks(matrix, min_count, among))


def pair_blocks(
    matrix: DocTermMatrix, min_count: int, among: Ints | None = None
) -> Iterator[PairCounts]:
    """`pair_counts` a bounded block at a time, for callers that filter or may stop early."""
    items = np.arange(len(matrix.names)) if among is None else np.unique(among)
    items = items[matrix.frequency[items] >= min_count].astype(np.int32)
    if len(items) < 2:
        return
    items = items[np.argsort(-matrix.frequency[items], kind="stable")]
    columns = cancellable(_PAIRING, lambda: matrix.by_document[:, items], matrix.by_item.nnz)
    work = offsets_of(matrix.frequency[items]) * _typical_length(columns)
    # A block for each thread, unless it would be too small to be worth one or too large.
    blocks = shards(work, min(max(work[-1] // THREADS + 1, _BLOCK_WORK // 32), _BLOCK_WORK))

    def count(rows: slice) -> PairCounts:
        product = (matrix.by_item[items[rows]] @ columns).tocoo()
        kept = np.flatnonzero(
            (product.data >= min_count) & (product.col < product.row + rows.start)
        )
        one, other = items[product.row[kept] + rows.start], items[product.col[kept]]
        return PairCounts(np.minimum(one, other), np.maximum(one, other), product.data[kept])

    for done in range(0, len(blocks), THREADS):
        with single_stage(_PAIRING, done / len(blocks)):
            counted = in_parallel(_PAIRING, count, blocks[done : done + THREADS])
        yield from counted


def _typical_length(cells: csr_array[np.int32]) -> int:
    """The mean length of the row that a stored entry sits in."""
    lengths = np.diff(cells.indptr).astype(float)
    return int(np.square(lengths).sum() / cells.nnz)


def _indexed_matrix(
    names: pa.Array, cells: csr_array[np.int32], kinds: Ints, bands: Ints
) -> DocTermMatrix:
    return cancellable("Indexing", lambda: _build_matrix(names, cells, kinds, bands), cells.nnz)


def _build_matrix(
    names: pa.Array, cells: csr_array[np.int32], kinds: Ints, bands: Ints
) -> DocTermMatrix:
    ones = np.ones(cells.nnz, np.int32)
    by_document = csr_array((ones, cells.indices, cells.indptr), shape=cells.shape)
    # Transposing carries each entry's band along, which saves looking it up afterwards.
    entry_bands = np.repeat(bands, np.diff(cells.indptr))
    transposed = csr_array((entry_bands, cells.indices, cells.indptr), shape=cells.shape).tocsc()
    by_item = csr_array((ones, transposed.indices, transposed.indptr), shape=cells.shape[::-1])
    sizes = np.bincount(bands, minlength=1)
    by_band = csr_array(
        (ones, transposed.data.astype(transposed.indptr.dtype), transposed.indptr),
        shape=(len(names), len(sizes)),
    ).toarray()  # repeated entries add up
    frequency = np.diff(transposed.indptr).astype(np.int64)
    return DocTermMatrix(names, by_document, by_item, frequency, kinds, bands, sizes, by_band)
