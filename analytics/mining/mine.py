"""Choose a miner and hold it to the budget. A job past its budget gives None, never a part."""

from typing import Literal

import numpy as np

from wordbasket.analytics.matrix.doc_term import DocTermMatrix, PairCounts, pair_blocks
from wordbasket.analytics.mining import forecast
from wordbasket.analytics.mining.itemsets import Itemsets, Walk, assemble
from wordbasket.analytics.mining.partitions import Job, Partitions, partition

# `quick` is the first half of `auto`: apriori if that takes about a second, or else nothing.
Algorithm = Literal["auto", "apriori", "eclat", "quick"]


def mine(matrix: DocTermMatrix, job: Job, algorithm: Algorithm = "auto") -> Itemsets | None:
    parts = partition(matrix, job.least)
    walk = None
    if algorithm != "eclat":
        walk = (_apriori if algorithm == "apriori" else _quick_apriori)(matrix, parts, job)
    if walk is not None:
        return assemble(walk, parts.items, job.least, "apriori")
    if algorithm in ("auto", "eclat") and (walk := _eclat(parts, job)) is not None:
        return assemble(walk, parts.items, job.least, "eclat")
    return None


def fits(matrix: DocTermMatrix, job: Job) -> bool:
    return _eclat(partition(matrix, job.least), job) is not None


def _eclat(parts: Partitions, job: Job) -> Walk | None:
    from wordbasket.analytics.mining import eclat

    return eclat.search(parts, job)


def _quick_apriori(matrix: DocTermMatrix, parts: Partitions, job: Job) -> Walk | None:
    if not forecast.pairs_are_quick(parts, job):
        return None
    pairs = _pairs(matrix, parts, job, forecast.quick_pairs(job))
    if pairs is None or not forecast.rest_is_quick(parts, pairs, job):
        return None
    return _gather(parts, pairs, job, patient=False)


def _apriori(matrix: DocTermMatrix, parts: Partitions, job: Job) -> Walk | None:
    pairs = _pairs(matrix, parts, job, job.budget)
    return None if pairs is None else _gather(parts, pairs, job, patient=True)


def _gather(parts: Partitions, pairs: PairCounts, job: Job, *, patient: bool) -> Walk | None:
    """Run apriori. When it turns out long, give up or, if patient, make sure that it will fit."""
    from wordbasket.analytics.mining import apriori

    costs, spent, longer, found = job.costs(), 0, 0, []
    will_fit = False
    for each in apriori.search(parts, pairs, job):
        found.append(each)
        size, length = each.sets.shape
        spent += size * costs[min(length, job.depth)]
        longer += size * (length > 2)
        if spent > job.budget:
            return None
        if longer > forecast.quick_itemsets(job) and not will_fit:
            will_fit = patient and _eclat(parts, job) is not None
            if not will_fit:
                return None
    return apriori.as_walk(found)


def _pairs(matrix: DocTermMatrix, parts: Partitions, job: Job, most: float) -> PairCounts | None:
    """The frequent pairs by number, sorted; None if they pass `most` or the budget."""
    blocks, found = [np.empty((3, 0), np.int32)], 0
    for block in pair_blocks(matrix, job.least) if job.depth > 1 else ():
        blocks.append(np.stack(block))
        found += len(block.both)
        if found > most or found * job.costs()[2] > job.budget:
            return None
    pairs = np.hstack(blocks)
    numbers = np.zeros(len(matrix.names), np.int64)
    numbers[parts.items] = np.arange(len(parts.items))
    one, other = numbers[pairs[:2]]
    first, second = np.minimum(one, other), np.maximum(one, other)
    order = np.argsort(first * len(numbers) + second)
    return PairCounts(first[order], second[order], pairs[2, order])
