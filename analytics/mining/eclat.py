"""Mine with Eclat, which intersects bitsets, on a pool of threads that each take a run of items."""

import numpy as np

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.matrix.frequent import FrequentItems
from wordbasket.analytics.matrix.index_lists import IndexLists
from wordbasket.analytics.mining import kernel
from wordbasket.analytics.mining.itemsets import PrefixTree
from wordbasket.analytics.mining.job import MiningJob, OverBudgetError
from wordbasket.analytics.parallel import THREADS, in_parallel

_RUN_ENTRIES = 20_000  # entries of the matrix that are worth a task of their own


def mine_tree(frequent: FrequentItems, job: MiningJob) -> PrefixTree:
    """The itemsets of the own items. Raises OverBudgetError if they exceed the job's budget."""
    entries = len(frequent.by_item.values)
    # A single run stays on this thread, where a slow first compilation could not be cancelled.
    fewest = 1 if entries < _RUN_ENTRIES and kernel.is_compiled() else max(THREADS, 2)
    runs = int(np.clip(entries // _RUN_ENTRIES, fewest, 16 * THREADS))
    edges = frequent.by_item.starts.searchsorted(np.linspace(0, entries, runs + 1))
    by_item, by_document = _index_lists(frequent.by_item), _index_lists(frequent.by_document)
    spent = np.zeros(runs + 1, np.int64)  # the last slot is overspent to cancel the search

    def run(slot: int) -> Ints:
        out = np.empty((job.budget + 2, 3), np.int32)  # only the pages written to take memory
        budget = kernel.Budget(job.costs(), job.budget, spent, slot)
        first, stop = edges[slot : slot + 2]
        rows = kernel.mine_items(first, stop, by_item, by_document, job.min_count, budget, out)
        return out[:rows].copy()

    try:
        found = in_parallel("Mining", run, range(runs))
    except BaseException:
        spent[-1] = job.budget + 1
        raise
    if spent.sum() > job.budget:
        raise OverBudgetError
    return PrefixTree(*np.concatenate(found).T)


def _index_lists(lists: IndexLists) -> IndexLists:
    """Always in the same types, so that the kernel is compiled once."""
    return IndexLists(
        lists.starts.astype(np.int64, copy=False), lists.values.astype(np.int32, copy=False)
    )
