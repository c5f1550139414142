"""One shard of the document-term matrix: which of its documents hold which items."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array, hstack

from wordbasket.analytics.arrays import Ints, intersect_sorted, key_indices
from wordbasket.analytics.matrix.index_lists import IndexLists
from wordbasket.analytics.parallel import cancellable


@dataclass(frozen=True, eq=False)
class MatrixShard:
    """It has a column for each of its own `items`, and an empty one that stands for any other."""

    items: Ints  # in ascending order
    columns_of: IndexLists  # each document's, sorted
    documents_of: IndexLists  # each column's, sorted
    bands: Ints  # each document's length band

    @classmethod
    def of(cls, items: Ints, cells: Any, bands: Ints) -> Self:
        """From a CSR matrix of documents by `items`, with sorted indices and no stored zeros."""
        lists = IndexLists.of(cells)
        transposed = cancellable("Indexing", lambda: lists.transposed(len(items) + 1), cells.nnz)
        return cls(items, lists, transposed, bands)

    @property
    def total(self) -> int:
        return len(self.bands)

    @cached_property
    def by_document(self) -> csr_array[np.int32]:
        return self.columns_of.matrix(len(self.items) + 1, self._ones)

    @cached_property
    def by_column(self) -> csr_array[np.int32]:
        return self.documents_of.matrix(self.total, self._ones)

    @cached_property
    def frequency(self) -> Ints:
        """For each column, the documents that hold it."""
        return self.documents_of.lengths.astype(np.int64)

    @cached_property
    def _ones(self) -> Ints:
        return np.ones(len(self.columns_of.values), np.int32)

    def columns(self, items: Ints) -> Ints:
        """The column of each item. An item of -1 stays so."""
        found = key_indices(self.items, items)
        return np.where((found < 0) & (items >= 0), len(self.items), found)

    def rows(self, items: Ints) -> csr_array[np.int32]:
        """These items by the documents."""
        return self.by_column[self.columns(items)]

    def documents_with_all(self, items: Sequence[int]) -> Ints:
        lists = sorted(map(self.documents_of.row, self.columns(np.array(items))), key=len)
        return reduce(intersect_sorted, lists)

    def take(self, rows: Ints) -> "MatrixShard":
        """Only these documents."""
        return MatrixShard.of(self.items, self.by_document[rows], self.bands[rows])

    def with_items(self, renumbered: Ints, added: Ints, cells: Any) -> "MatrixShard":
        """Renumber the items, and add new ones. `cells` is documents by the `added` items."""
        items = np.append(renumbered[self.items], added)
        order = np.argsort(items)
        stacked = csr_array(hstack([self.by_document[:, :-1], cells], format="csr"))[:, order]
        stacked.sort_indices()
        return MatrixShard.of(items[order], stacked, self.bands)
