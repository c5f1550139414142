"""Cut a mining job into partitions that are small enough for mlxtend's apriori.

mlxtend holds every candidate itemset against every document at once, which for a whole corpus
takes tens of gigabytes. Pairs are counted here only to drop columns and to bound a call's size.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wordbasket.analytics.arrays import Ints, Mask, offsets_of
from wordbasket.analytics.matrix.frequent import FrequentItems
from wordbasket.analytics.matrix.index_lists import IndexLists
from wordbasket.analytics.matrix.pair_counts import PairCounts, numbered_pairs
from wordbasket.analytics.mining.job import MiningJob, OverBudgetError
from wordbasket.analytics.progress import report

_MAX_CANDIDATES = 60_000  # in one call, which cannot be cancelled
_MAX_CELLS = 40_000_000  # candidates times documents, which bounds a call's memory
_CACHED_CELLS = 200_000_000  # of dense columns, kept for the partitions that share them


class Partition(NamedTuple):
    """The search for the itemsets that add up to `max_length` of `items` to `prefix`."""

    prefix: tuple[int, ...]
    items: Ints
    cells: Mask  # those items by the documents that hold the prefix
    max_length: int
    candidates: float  # the most itemsets that apriori would count


def partitions(frequent: FrequentItems, job: MiningJob) -> Iterator[Partition]:
    """Partitions that together hold each own item's frequent itemsets of two or more items once."""
    total, size = frequent.n_documents, len(frequent.items)
    documents_of = (
        frequent.by_item if frequent.is_whole else frequent.by_document.transposed(size)
    ).row

    @lru_cache(_CACHED_CELLS // max(total, 1))
    def column_of(item: int) -> Mask:
        column = np.zeros(total, bool)
        column[documents_of(item)] = True
        return column

    if job.depth < 2:
        return
    partners = _commoner_partners(frequent, job)
    sizes = partners.lengths
    # Largest first, so that a job too large for mlxtend shows itself early.
    order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    for done, item in enumerate(order.tolist()):
        report("Mining", done / len(order))
        items = partners.row(item)
        documents = documents_of(item).astype(np.intp)
        cells = np.array([column_of(each).take(documents) for each in items.tolist()])
        yield from _split((item,), items, cells, job)


def _commoner_partners(frequent: FrequentItems, job: MiningJob) -> IndexLists:
    """A row for each frequent item, with the commoner items that are frequent beside it."""
    blocks = []
    for block in numbered_pairs(frequent, job.min_count):
        blocks.append(block)
        if sum(len(each.both) for each in blocks) > job.budget:
            raise OverBudgetError
    rarer, commoner, _ = PairCounts.concatenate(blocks)
    return IndexLists(offsets_of(np.bincount(rarer, minlength=len(frequent.items))), commoner)


def _split(
    prefix: tuple[int, ...], items: Ints, cells: Mask, job: MiningJob
) -> Iterator[Partition]:
    """The partition of `prefix`; if too large, its single items and then each longer prefix's."""
    report("Mining")
    cells = cells.compress(cells.any(axis=0), axis=1)
    max_length = job.depth - len(prefix)
    if max_length == 1:
        yield Partition(prefix, items, cells, 1, len(items))
        return
    weights = cells.astype(np.float32 if cells.shape[1] < 1 << 24 else float)
    is_frequent_pair = np.triu(weights @ weights.T >= job.min_count, 1)
    later_partners = is_frequent_pair.sum(axis=1)
    max_length = min(max_length, later_partners.max() + 1)
    candidates = _candidate_bound(later_partners, max_length)
    if candidates <= min(_MAX_CANDIDATES, _MAX_CELLS / cells.shape[1]):
        yield Partition(prefix, items, cells, max_length, candidates)
        return
    yield Partition(prefix, items, cells, 1, len(items))
    for place in np.flatnonzero(later_partners).tolist():
        beside = is_frequent_pair[place]
        inner = cells[beside].compress(cells[place], axis=1)
        yield from _split((*prefix, items[place]), items[beside], inner, job)


def _candidate_bound(later_partners: Ints, max_length: int) -> float:
    """The most candidates: each item, each pair, and each item with any of its later partners."""
    items, subsets = len(later_partners), later_partners.astype(float)
    bound = items + (max_length > 1) * items * (items - 1) / 2
    for size in range(2, max_length):
        subsets *= (later_partners - size + 1) / size
        bound += subsets.sum()
    return bound
