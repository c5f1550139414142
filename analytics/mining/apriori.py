"""Mine with mlxtend's apriori. Every itemset of two or more items comes out of a call to it."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.matrix.frequent import FrequentItems
from wordbasket.analytics.mining.itemsets import PrefixTree
from wordbasket.analytics.mining.partitions import Partition

with warnings.catch_warnings():  # mlxtend turns on DeprecationWarning for the whole process
    from mlxtend import frequent_patterns

_SHARED_CELLS = 2_000_000  # candidates times documents, in a call that partitions share


class CountedItemsets(NamedTuple):
    """Itemsets of one length, a row each, as ascending numbers of `FrequentItems`."""

    itemsets: Ints
    counts: Ints


def mine_partitions(partitions: Iterable[Partition], min_count: int) -> Iterator[CountedItemsets]:
    """The frequent itemsets of the partitions. A call has a fixed cost, so small ones share one."""
    waiting: defaultdict[tuple[int, int], list[Partition]] = defaultdict(list)
    for partition in partitions:
        alike = waiting[len(partition.prefix), partition.max_length]
        items, documents = np.sum([each.cells.shape for each in (*alike, partition)], axis=0)
        candidates = items if partition.max_length == 1 else items * items / 2
        if alike and candidates * documents > _SHARED_CELLS:
            yield from _call_mlxtend(alike, min_count)
            alike.clear()
        alike.append(partition)
    for alike in waiting.values():
        yield from _call_mlxtend(alike, min_count)


def prefix_tree(frequent: FrequentItems, longer: list[CountedItemsets]) -> PrefixTree:
    """The own items and the longer itemsets, in depth-first order."""
    numbers = np.arange(frequent.own)[:, None]
    blocks = [CountedItemsets(numbers, frequent.by_item.lengths[: frequent.own]), *longer]
    sizes, widths = zip(*(block.itemsets.shape for block in blocks), strict=True)
    padded = np.full((max(widths), sum(sizes)), -1, np.int32)
    for block, end in zip(blocks, np.cumsum(sizes), strict=True):
        padded[: block.itemsets.shape[1], end - len(block.counts) : end] = block.itemsets.T
    order = np.lexsort(padded[::-1])
    lengths = np.repeat(widths, sizes)[order]
    counts = np.concatenate([block.counts for block in blocks], dtype=np.int32)
    return PrefixTree(lengths, padded[lengths - 1, order], counts[order])


def _call_mlxtend(partitions: list[Partition], min_count: int) -> Iterator[CountedItemsets]:
    """Mine partitions in one call. They share no row or column of it, so no itemset spans two."""
    cells = _block_diagonal([each.cells for each in partitions])
    items = np.concatenate([each.items for each in partitions])
    sizes = [len(each.items) for each in partitions]
    prefixes = np.repeat([each.prefix for each in partitions], sizes, axis=0)
    documents = cells.shape[1]
    # Half a document of slack, as mlxtend compares floats and would lose sets on the threshold.
    table = frequent_patterns.apriori(
        pd.DataFrame(cells.T, copy=False),
        min_support=(min_count - 0.5) / documents,
        max_len=partitions[0].max_length,
    )
    supports, itemsets = table.to_numpy().T
    counts = np.rint(supports.astype(float) * documents).astype(np.int32)
    lengths = np.fromiter(map(len, itemsets), int, len(itemsets))
    for length in range(1, lengths.max(initial=0) + 1):
        chosen = lengths == length
        members = np.fromiter(chain.from_iterable(itemsets[chosen]), np.int32)
        columns = np.sort(members.reshape(-1, length))
        whole = np.hstack([prefixes[columns[:, 0]], items[columns]], dtype=np.int32)
        yield CountedItemsets(whole, counts[chosen])


def _block_diagonal(blocks: list[Mask]) -> Mask:
    corners = np.cumsum([(0, 0), *(block.shape for block in blocks)], axis=0)
    whole = np.zeros(corners[-1], bool)
    for block, (top, left) in zip(blocks, corners, strict=False):
        whole[top : top + len(block), left : left + block.shape[1]] = block
    return whole
