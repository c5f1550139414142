"""Share out the search for pairs and itemsets by their rarest item.

The itemsets whose rarest item is in a run of items need only the documents with one of those, and
only the items from the run's first on. So each run is searched alone, and the counts are exact.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import TypeVar

import numpy as np

from wordbasket.analytics.arrays import Ints, concatenated_ranges, offsets_of, rows_at, run_starts
from wordbasket.analytics.matrix.doc_term import DocTermMatrix
from wordbasket.analytics.matrix.index_lists import IndexLists
from wordbasket.analytics.matrix.shard import MatrixShard
from wordbasket.analytics.parallel import cancellable
from wordbasket.analytics.sharding.sums import add_dense

T = TypeVar("T")

_ENTRIES_A_BYTE = 0.75  # of a shard's text, so that a run takes about as much memory as that
_ONE_RUN_ENTRIES = 5_000_000  # of the frequent items, that are not worth sharing out


@dataclass(frozen=True, eq=False)
class FrequentItems:
    """Some documents by their frequent items, which are numbered from the rarest up."""

    items: Ints  # the item that each number stands for
    own: int  # the itemsets to find are those whose rarest item has a number below this
    by_item: IndexLists  # the lists of the items past the `own` ones are empty
    by_document: IndexLists  # each sorted

    @property
    def is_whole(self) -> bool:
        return self.own == len(self.items)

    @property
    def n_documents(self) -> int:
        return len(self.by_document.starts) - 1


def frequent_items(matrix: DocTermMatrix, min_count: int, among: Ints | None = None) -> Ints:
    """The items that at least `min_count` documents hold, the rarest first."""
    items = np.arange(len(matrix.names)) if among is None else np.unique(among)
    items = items[matrix.frequency[items] >= min_count].astype(np.int32)
    return items[np.argsort(matrix.frequency[items], kind="stable")]


def is_one_run(matrix: DocTermMatrix, items: Ints) -> bool:
    return len(matrix.shards.parts) == 1 or matrix.frequency[items].sum() <= _ONE_RUN_ENTRIES


def search_runs(
    stage: str, matrix: DocTermMatrix, items: Ints, search: Callable[[FrequentItems], T]
) -> Iterator[T]:
    """`search` on each run of the `frequent_items`, from the rarest on."""
    if len(matrix.shards.parts) == 1:
        return matrix.shards.results(stage, lambda shard: search(_of_shard(stage, items, shard)))
    lists, edges = matrix.shards.map(partial(_by_document, items)), [0, len(items)]
    if not is_one_run(matrix, items):
        lists = lists.kept(stage)
        squares = add_dense(
            lists.results(stage, lambda own: np.square(own.lengths, dtype=float).sum())
        )
        limit = (matrix.shards.executor.shard_bytes or np.inf) * _ENTRIES_A_BYTE
        edges = _run_edges(matrix.frequency[items], float(squares), limit)

    def combine(run: tuple[int, int], *pieces: IndexLists) -> T:
        return search(_of_pieces(items[run[0] :], run[1] - run[0], pieces))

    return lists.shuffled(stage, list(pairwise(edges)), _piece, combine)


def _run_edges(frequency: Ints, squared_lengths: float, limit: float) -> list[int]:
    """The offsets of runs of items whose documents have about `limit` entries each."""
    from_here_on = np.cumsum(frequency[::-1])[::-1]
    typical_length = squared_lengths / from_here_on[0]
    lengths = np.ceil(typical_length * from_here_on / from_here_on[0]).astype(int)
    entries = offsets_of(frequency * lengths)  # estimated, for the items before each
    edges = [0]
    while (first := edges[-1]) < len(frequency):
        after = int(np.searchsorted(entries, entries[first] + limit, side="right")) - 1
        edges.append(len(frequency) if 2 * from_here_on[first] <= limit else max(after, first + 1))
    return edges


def _of_shard(stage: str, items: Ints, shard: MatrixShard) -> FrequentItems:
    size = len(shard.columns_of.values)
    by_item = IndexLists.of(cancellable(stage, lambda: shard.rows(items), size))
    by_document = cancellable(stage, lambda: by_item.transposed(shard.total), len(by_item.values))
    return FrequentItems(items, len(items), by_item, by_document)


def _by_document(items: Ints, shard: MatrixShard) -> IndexLists:
    starts, values = IndexLists.of(shard.rows(items)).transposed(shard.total)
    return IndexLists(starts, values.astype(np.min_scalar_type(len(items))))


def _piece(lists: IndexLists, run: tuple[int, int]) -> IndexLists:
    """The documents with an item of the run, each from that item on. The run's first is item 0."""
    starts, values = lists
    found = np.flatnonzero((values >= run[0]) & (values < run[1]))
    documents = rows_at(starts, found.astype(starts.dtype))
    is_first = run_starts(documents)
    lengths = starts[documents[is_first] + 1] - found[is_first]
    taken = values[concatenated_ranges(found[is_first], lengths)] - run[0]
    return IndexLists(offsets_of(lengths).astype(starts.dtype), taken)


def _of_pieces(items: Ints, own: int, pieces: Sequence[IndexLists]) -> FrequentItems:
    def only_own(piece: IndexLists) -> IndexLists:
        found = np.flatnonzero(piece.values < own)
        return IndexLists(np.searchsorted(found, piece.starts), piece.values[found])

    by_item = _concatenated(list(map(only_own, pieces))).transposed(len(items))
    return FrequentItems(items, own, by_item, _concatenated(pieces))


def _concatenated(pieces: Sequence[IndexLists]) -> IndexLists:
    starts = offsets_of(np.concatenate([piece.lengths for piece in pieces], dtype=np.int32))
    return IndexLists(starts, np.concatenate([piece.values for piece in pieces], dtype=np.int32))
