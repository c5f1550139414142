"""Which documents hold which items."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property, partial
from itertools import pairwise
from operator import matmul

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from wordbasket.analytics.arrays import (
    Bits,
    Floats,
    Ints,
    Mask,
    count_codes,
    offsets_of,
    random_sample,
)
from wordbasket.analytics.matrix.band_frequency import BandFrequency
from wordbasket.analytics.matrix.counts import Counts, TermCounts
from wordbasket.analytics.matrix.index_lists import IndexLists, one_hot
from wordbasket.analytics.matrix.shard import MatrixShard
from wordbasket.analytics.sharding.shards import Shards
from wordbasket.analytics.sharding.sums import add_at, add_dense
from wordbasket.analytics.strings import index_of

ItemRows = Shards[csr_array[np.int32]]  # a few items by each shard's documents, as 0 and 1

SAMPLE_DOCUMENTS = 80_000  # that stand in for a corpus of more than twice as many
_BANDS = 20
_INDEXING, _COUNTING = "Indexing", "Counting documents"


class ItemKind(IntEnum):
    """What a column of the matrix stands for."""

    TERM = 0  # a word, a phrase or an item of a basket
    OUTCOME = 1  # a value of the outcome column, such as rating=1


@dataclass(frozen=True, eq=False)
class DocTermMatrix:
    """Which of N documents hold each item."""

    names: pa.Array  # in code-point order
    kinds: Ints  # for each item, its ItemKind
    frequency: Ints  # for each item, the documents that hold it
    bands: Ints  # each document's length band
    shards: Shards[MatrixShard]

    @property
    def total(self) -> int:
        """N, the number of documents."""
        return len(self.bands)

    @cached_property
    def band_sizes(self) -> Ints:
        """The documents in each band."""
        return np.bincount(self.bands, minlength=1)

    @cached_property
    def band_frequency(self) -> BandFrequency:
        """Called with items, it gives each one's document frequency in each length band."""
        return BandFrequency(self.shards, self.frequency, len(self.band_sizes))

    def find(self, name: str) -> int | None:
        """The item with exactly this name."""
        return index_of(self.names, name)

    def items_of(self, kind: ItemKind) -> Ints:
        return np.flatnonzero(self.kinds == kind)

    def rows(self, items: Ints) -> ItemRows:
        return self.shards.map(partial(MatrixShard.rows, items=items))

    def lengths(self) -> Ints:
        """The number of items in each document."""
        return np.asarray(self.shards.per_row(_COUNTING, lambda shard: shard.columns_of.lengths))


def doc_term_matrix(counts: TermCounts) -> DocTermMatrix:
    bands = length_bands(counts.lengths())

    def indexed(own: Counts, own_bands: Ints) -> MatrixShard:
        return MatrixShard.of(own.terms, own.matrix, own_bands)

    shards = counts.shards.map(indexed, counts.shards.cut(bands)).kept(_INDEXING)
    kinds = np.full(len(counts.names), ItemKind.TERM, np.int8)
    return DocTermMatrix(counts.names, kinds, counts.document_frequency, bands, shards)


def with_labels(
    matrix: DocTermMatrix, kind: ItemKind, names: Sequence[str], codes: Ints
) -> DocTermMatrix:
    """With an item for each name, given each document's index into them or -1. The bands stay."""
    every = pa.concat_arrays([matrix.names, pa.array(names, matrix.names.type)])
    kinds = np.append(matrix.kinds, np.full(len(names), kind, np.int8))
    frequency = np.append(matrix.frequency, count_codes(codes, len(names)))
    order = pc.sort_indices(every).to_numpy().astype(np.int64)
    renumbered, added = np.split(np.argsort(order).astype(np.int32), [len(matrix.names)])

    def labelled(shard: MatrixShard, own: Ints) -> MatrixShard:
        return shard.with_items(renumbered, added, one_hot(own, len(added)))

    shards = matrix.shards.map(labelled, matrix.shards.cut(codes)).kept(_INDEXING)
    return DocTermMatrix(every.take(order), kinds[order], frequency[order], matrix.bands, shards)


def document_lists(lists: Sequence[Ints], total: int) -> csr_array[np.int32]:
    """A 0/1 matrix of items by `total` documents, from each item's documents in order."""
    pointers = offsets_of(np.array(list(map(len, lists)), np.int64))
    documents = np.concatenate([np.empty(0, np.int32), *lists], dtype=np.int32)
    return IndexLists(pointers, documents).matrix(total)


def listed_rows(lists: Sequence[Ints], total: int) -> ItemRows:
    """`document_lists` as one shard in memory."""
    return Shards.of(document_lists(lists, total), total)


def with_other_items(matrix: DocTermMatrix, items: Mapping[str, Ints]) -> DocTermMatrix:
    """The matrix with these items, each given with its documents, in place of its terms."""
    names, shards = sorted(items), matrix.shards

    def indexed(bands: Ints, *lists: Ints) -> MatrixShard:
        cells = document_lists(lists, len(bands)).T.tocsr()
        return MatrixShard.of(np.arange(len(lists)), cells, bands)

    shards = shards.cut(matrix.bands).map(indexed, *(shards.local(items[name]) for name in names))
    kinds = np.full(len(names), ItemKind.TERM, np.int8)
    frequency = np.array([len(items[name]) for name in names], np.int64)
    return DocTermMatrix(
        pa.array(names, matrix.names.type), kinds, frequency, matrix.bands, shards.kept(_INDEXING)
    )


def select_documents(matrix: DocTermMatrix, kept: Mask) -> DocTermMatrix:
    """The matrix of these documents alone. Each stays in its length band."""
    masks = matrix.shards.cut(kept)
    shards = matrix.shards.map(lambda shard, own: shard.take(np.flatnonzero(own)), masks)
    shards = shards.with_sizes(int(each.sum()) for each in masks.parts).kept(_INDEXING)
    return _with_shards(matrix, shards, matrix.bands[kept])


def gather_documents(matrix: DocTermMatrix, documents: Ints) -> DocTermMatrix:
    """`select_documents` for a few sorted ones, as one shard in memory."""

    def take(shard: MatrixShard, rows: Ints) -> tuple[Ints, Ints]:
        cells = shard.by_document[rows]
        return np.diff(cells.indptr), shard.items.take(cells.indices).astype(np.int32)

    parts = zip(*matrix.shards.at_rows(_INDEXING, take, documents), strict=True)
    lengths, items = map(np.concatenate, parts)
    size, bands = len(matrix.names), matrix.bands[documents]
    cells = IndexLists(offsets_of(lengths), items).matrix(size)
    shard = MatrixShard.of(np.arange(size), cells, bands)
    return _with_shards(matrix, Shards.of(shard, len(documents)), bands)


def sampled_documents(total: int) -> Ints | None:
    """The documents that stand in for a large corpus, or None for a smaller one."""
    return random_sample(total, SAMPLE_DOCUMENTS) if total > 2 * SAMPLE_DOCUMENTS else None


def _with_shards(matrix: DocTermMatrix, shards: Shards[MatrixShard], bands: Ints) -> DocTermMatrix:
    counts = shards.results(_COUNTING, lambda shard: (shard.items, shard.frequency[:-1]))
    return replace(matrix, frequency=add_at(len(matrix.names), counts), bands=bands, shards=shards)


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
    if not (wanted := list(items)):
        return np.arange(matrix.total)
    return matrix.shards.rows_found(
        _COUNTING, partial(MatrixShard.documents_with_all, items=wanted)
    )


def shared_documents(matrix: DocTermMatrix, item: int) -> Ints:
    """For every item, the number of documents that it shares with this one."""

    def count(shard: MatrixShard) -> tuple[Ints, Ints]:
        beside = shard.by_document[shard.documents_with_all([item])].indices
        return shard.items, np.bincount(beside, minlength=len(shard.items))

    return add_at(len(matrix.names), matrix.shards.results(_COUNTING, count))


def frequency_among(matrix: DocTermMatrix, among: Mask) -> Ints:
    """For every item, how many of these documents hold it."""

    def count(shard: MatrixShard, own: Mask) -> tuple[Ints, Ints]:
        return shard.items, (shard.by_column @ own.astype(np.int32))[:-1]

    counts = matrix.shards.results(_COUNTING, count, matrix.shards.cut(among))
    return add_at(len(matrix.names), counts)


def cooccurrences(matrix: DocTermMatrix, items: Ints) -> Ints:
    """A square matrix over a few items: the documents that hold both."""
    products = matrix.rows(items).results(_COUNTING, lambda rows: (rows @ rows.T).toarray())
    return np.asarray(add_dense(products))


def document_scores(matrix: DocTermMatrix, weights: Ints) -> Ints:
    """For each document, the sum of its items' weights."""

    def scores(shard: MatrixShard) -> Ints:
        return np.asarray(shard.by_document @ np.append(weights[shard.items], 0))

    return matrix.shards.per_row(_COUNTING, scores)


def item_sums(matrix: DocTermMatrix, items: Ints, values: Floats) -> Floats:
    """For each of a few items, the sum over its documents of their rows of `values`."""
    rows = matrix.rows(items)
    return np.asarray(add_dense(rows.results(_COUNTING, matmul, rows.cut(values))))


def packed_documents(rows: ItemRows) -> Bits:
    """A row of bits for each item's documents, in an order that is the same for all."""

    def packed(own: csr_array[np.int32]) -> Bits:
        bits = np.empty((own.shape[0], -(-own.shape[1] // 64)), np.uint64)
        for row, (start, stop) in zip(bits, pairwise(own.indptr), strict=True):
            holds = np.zeros(64 * len(row), bool)
            holds[own.indices[start:stop]] = True
            row[:] = np.packbits(holds).view(np.uint64)
        return bits

    return np.hstack(list(rows.results(_COUNTING, packed)))


def count_bits(bits: Bits) -> int:
    return int(np.add.reduce(np.bitwise_count(bits), dtype=np.int64))
