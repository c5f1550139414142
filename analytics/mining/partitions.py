"""A mining job, and the way that both miners divide it.

The frequent items are numbered from the rarest up. An itemset belongs to the partition of
its rarest item, which needs only that item's documents and the commoner items in them.
A partition's documents times its items never exceed the entries of the sparse matrix.
"""

from math import comb
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.matrix.doc_term import DocTermMatrix
from wordbasket.analytics.parallel import cancellable

MOST_ITEMSETS = 5_000_000
MOST_RULES = 10_000_000


class Job(NamedTuple):
    least: int  # the support, in documents
    max_length: int
    right: int = 0  # the most items in a consequent, or 0 when only itemsets are wanted
    budget: int = MOST_ITEMSETS  # in itemsets, or in candidate rules of any confidence
    patience: float = 1  # the seconds that apriori may be forecast to take and count as quick

    @property
    def depth(self) -> int:
        """The longest set worth looking for: one this long has more subsets than the budget."""
        return min(self.max_length, self.budget.bit_length() + 1)

    def costs(self) -> Ints:
        """What an itemset of each length takes from the budget."""
        return np.array([max(splits(length, self.right), 1) for length in range(self.depth + 1)])


class Partitions(NamedTuple):
    items: Ints  # the item that each number stands for
    by_item: csr_array[np.int32]
    by_document: csr_array[np.int32]  # with sorted indices

    @property
    def frequency(self) -> Ints:
        return np.diff(self.by_item.indptr)


def splits(length: int, right: int) -> int:
    """The rules that one itemset makes, with up to `right` items in the consequent."""
    return sum(comb(length, size) for size in range(1, min(right + 1, length)))


def partition(matrix: DocTermMatrix, least: int) -> Partitions:
    frequent = np.flatnonzero(matrix.frequency >= least).astype(np.int32)
    items = frequent[np.argsort(matrix.frequency[frequent], kind="stable")]
    by_item = cancellable("Mining", lambda: matrix.by_item[items], matrix.by_item.nnz)
    return Partitions(items, by_item, cancellable("Mining", by_item.T.tocsr, by_item.nnz))
