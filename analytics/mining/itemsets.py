"""Frequent itemsets as a prefix tree of integer arrays."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.progress import report

Miner = Literal["apriori", "eclat"]


class PrefixTree(NamedTuple):
    """What a miner returns: itemsets in depth-first order, in the numbers of `FrequentItems`."""

    lengths: Ints
    last: Ints  # the item that each set adds to its parent
    counts: Ints


class TreeLevel(NamedTuple):
    """The itemsets of one length, sorted by parent and then by last item."""

    start: int  # the row of its first itemset
    parents: Ints  # places in the level before
    last: Ints


@dataclass(frozen=True, eq=False)
class FrequentItemsets:
    """The itemsets of a job, shortest first, and the miner that found them."""

    ids: Ints  # a row a set: its items in ascending order, padded with -1
    counts: Ints
    lengths: Ints
    levels: tuple[TreeLevel, ...]
    miner: Miner

    def __len__(self) -> int:
        return len(self.counts)

    def subsets(self) -> list[list[Ints]]:
        """`[k][j]` maps the sets of level k to their subsets, in level k - 1, without item j."""
        found = [[level.parents] for level in self.levels[:1]]
        for shorter, level in zip(self.levels, self.levels[1:], strict=False):
            report("Linking itemsets")
            width = np.int64(len(self.levels[0].last))
            keys = shorter.parents * width + shorter.last
            wanted = (without[level.parents] * width + level.last for without in found[-1])
            found.append([*(keys.searchsorted(w).astype(np.int32) for w in wanted), level.parents])
        return found

    @cached_property
    def superset_counts(self) -> Ints:
        """For each set, the count of its commonest frequent superset, or 0."""
        best = np.zeros_like(self.counts)
        for shorter, level, subsets in zip(
            self.levels, self.levels[1:], self.subsets()[1:], strict=False
        ):
            counts = self.counts[level.start : level.start + len(level.last)]
            for without in subsets:
                np.maximum.at(best, without + shorter.start, counts)
        return best


def from_tree(tree: PrefixTree, items: Ints, miner: Miner) -> FrequentItemsets:
    """The tree's itemsets, level by level. `items` gives the item that each number stands for."""
    order = np.argsort(tree.lengths.astype(np.int8), kind="stable")
    sizes = np.bincount(tree.lengths)[1:]
    ids = np.full((len(order), max(len(sizes), 1)), -1, np.int32, order="F")
    levels: list[TreeLevel] = []
    start, above = 0, np.array([-1])
    for length, size in enumerate(sizes.tolist(), 1):
        report("Listing itemsets")
        places = order[start : start + size]
        # In depth-first order, a set's parent is the latest set that is one item shorter.
        children = np.diff(places.searchsorted(above), append=size)
        parents = np.repeat(np.arange(len(above), dtype=np.int32), children)
        level = TreeLevel(start, parents, tree.last[places])
        shorter = ids[levels[-1].start if levels else 0 : start, : length - 1]
        _insert(ids[start : start + size], shorter, parents, items[level.last])
        levels.append(level)
        start, above = start + size, places
    lengths = np.repeat(np.arange(1, len(sizes) + 1, dtype=np.int8), sizes)
    return FrequentItemsets(ids, tree.counts[order], lengths, tuple(levels), miner)


def _insert(rows: Ints, shorter: Ints, parents: Ints, added: Ints) -> None:
    """Fill `rows` with their parents' sorted items, with one more item put in its place."""
    for place, column in enumerate(shorter.T):
        inherited = column.take(parents)
        np.minimum(inherited, added, out=rows[:, place])
        added = np.maximum(inherited, added)
    rows[:, shorter.shape[1]] = added
