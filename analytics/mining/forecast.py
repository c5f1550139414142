"""Judge from the pair counts whether apriori would finish in about a second."""

import numpy as np

from wordbasket.analytics.matrix.doc_term import PairCounts
from wordbasket.analytics.mining.partitions import Job, Partitions

# Rough costs, in seconds.
_PER_PARTITION = 3e-4
_PER_ENTRY = 8e-9  # of the matrix, read while cutting out a partition
_PER_CANDIDATE = 2e-7
_PER_CELL = 1e-10  # one candidate in one document
_PER_PAIR = 2e-6
_PER_ITEMSET = 8e-6
_PER_PRODUCT = 1e-8  # one multiplication in the product that counts the pairs


def quick_pairs(job: Job) -> float:
    return job.patience / _PER_PAIR


def quick_itemsets(job: Job) -> float:
    """Past this many sets of three or more items, a run is not quick, whatever was forecast."""
    return job.patience / _PER_ITEMSET


def pairs_are_quick(parts: Partitions, job: Job) -> bool:
    lengths = np.diff(parts.by_document.indptr).astype(float)
    return bool(np.square(lengths).sum() * _PER_PRODUCT <= job.patience)


def rest_is_quick(parts: Partitions, pairs: PairCounts, job: Job) -> bool:
    """Whether the sets of three or more items will be quick, and fit the budget."""
    if job.depth < 3 or not len(pairs.both):
        return True
    numbers, first, partners = np.unique(pairs.first, return_index=True, return_counts=True)
    documents = parts.frequency[numbers].astype(float)
    log_share = np.add.reduceat(np.log(pairs.both), first) / partners - np.log(documents)
    # If partners were independent, this would be the number of sets of each length.
    sets, subsets = np.zeros(job.depth + 1), partners.astype(float)
    for size in range(2, job.depth):
        subsets *= (partners - size + 1) / size
        sets[size + 1] = subsets[size * log_share >= np.log(job.least / documents)].sum()
    each = _PER_PARTITION + _PER_ENTRY * documents * parts.by_item.nnz / parts.by_item.shape[1]
    each += (_PER_CANDIDATE + _PER_CELL * documents) * np.square(partners) / 2
    seconds = each[partners > 1].sum() + _PER_ITEMSET * sets.sum()
    return bool(seconds <= job.patience and sets @ job.costs() <= job.budget)
