"""What is to be mined, and the frequent items that both miners start from."""

from math import comb
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.matrix.doc_term import DocTermMatrix
from wordbasket.analytics.parallel import cancellable

MAX_ITEMSETS = 5_000_000
MAX_RULES = 10_000_000


class OverBudgetError(Exception):
    """A job has more results than its budget allows."""


class MiningJob(NamedTuple):
    """A search for frequent itemsets, and the most that it may find."""

    min_count: int  # the support, in documents
    max_length: int
    max_consequent: int = 0  # items on the right of a rule, or 0 when only itemsets are wanted
    budget: int = MAX_ITEMSETS  # in itemsets, or in candidate rules of any confidence

    @property
    def depth(self) -> int:
        """The longest set worth looking for: one this long has more subsets than the budget."""
        return min(self.max_length, self.budget.bit_length() + 1)

    def costs(self) -> Ints:
        """What an itemset of each length takes from the budget."""
        rules = [rules_per_itemset(length, self.max_consequent) for length in range(self.depth + 1)]
        return np.maximum(rules, 1)


class FrequentItems(NamedTuple):
    """The matrix of the frequent items alone. They are numbered from the rarest up.

    Both miners divide the work by an itemset's rarest item, whose partition needs only that
    item's documents and the commoner items in them.
    """

    items: Ints  # the item that each number stands for
    by_item: csr_array[np.int32]
    by_document: csr_array[np.int32]  # with sorted indices


def rules_per_itemset(length: int, max_consequent: int) -> int:
    """The ways to split an itemset of this length into an antecedent and a consequent."""
    return sum(comb(length, size) for size in range(1, min(max_consequent + 1, length)))


def frequent_items(matrix: DocTermMatrix, min_count: int) -> FrequentItems:
    """The items that at least `min_count` documents hold."""
    frequent = np.flatnonzero(matrix.frequency >= min_count).astype(np.int32)
    items = frequent[np.argsort(matrix.frequency[frequent], kind="stable")]
    by_item = cancellable("Mining", lambda: matrix.by_item[items], matrix.by_item.nnz)
    return FrequentItems(items, by_item, cancellable("Mining", by_item.T.tocsr, by_item.nnz))
