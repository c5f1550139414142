"""What is to be mined, and its budget."""

from math import comb
from typing import NamedTuple

import numpy as np

from wordbasket.analytics.arrays import Ints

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


def rules_per_itemset(length: int, max_consequent: int) -> int:
    """The ways to split an itemset of this length into an antecedent and a consequent."""
    return sum(comb(length, size) for size in range(1, min(max_consequent + 1, length)))
