"""Choose a miner, hold it to the budget, and say which settings would fit a job that does not."""

import sys
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from typing import Literal

import numpy as np

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.matrix.doc_term import DocTermMatrix
from wordbasket.analytics.matrix.frequent import (
    FrequentItems,
    frequent_items,
    is_one_run,
    search_runs,
)
from wordbasket.analytics.mining.itemsets import FrequentItemsets, Miner, PrefixTree, from_tree
from wordbasket.analytics.mining.job import (
    MiningJob,
    OverBudgetError,
)
from wordbasket.analytics.mining.partitions import Partition, partitions
from wordbasket.analytics.mining.support import round_supports
from wordbasket.analytics.sharding.shards import concatenated
from wordbasket.analytics.wording import Nouns, counted, number_text

Algorithm = Literal["auto", "apriori", "eclat"]

# The size of an ordinary job, which mlxtend finishes in about a third of a second.
_ORDINARY_CANDIDATES = 40_000
_ORDINARY_COOCCURRENCES = 20_000_000  # of two frequent items in one document
_LONG_RUN = 100_000  # itemsets from mlxtend, after which Eclat checks that the rest will fit


def mine(
    matrix: DocTermMatrix, job: MiningJob, algorithm: Algorithm = "auto"
) -> FrequentItemsets | None:
    """Every frequent itemset, or None if they exceed the job's budget.

    `auto` gives an ordinary job to mlxtend's apriori, and a larger one to Eclat.
    """
    items = frequent_items(matrix, job.min_count)
    found = _search(matrix, items, job, algorithm)
    return None if found is None else from_tree(found[0], items, found[1])


def _search(
    matrix: DocTermMatrix, items: Ints, job: MiningJob, algorithm: Algorithm
) -> tuple[PrefixTree, Miner] | None:
    """The itemsets of each run of items in turn, until they exceed the budget."""
    algorithm = "eclat" if algorithm == "auto" and not is_one_run(matrix, items) else algorithm

    def mine_run(frequent: FrequentItems) -> tuple[PrefixTree, Miner]:
        parts = _apriori_partitions(frequent, job, algorithm)
        tree = _eclat(frequent, job) if parts is None else _apriori(frequent, parts, job)
        if first := len(items) - len(frequent.items):
            tree = tree._replace(last=tree.last + first)
        return tree, "eclat" if parts is None else "apriori"

    trees, spent, costs = [], 0, job.costs()
    try:
        for tree, miner in search_runs("Mining", matrix, items, mine_run):  # noqa: B007
            trees.append(tree)
            if (spent := spent + costs[tree.lengths].sum()) > job.budget:
                return None
    except OverBudgetError:
        return None
    return PrefixTree(*map(concatenated, zip(*trees, strict=True))), miner


def is_eclat_loaded() -> bool:
    """Whether Eclat can start at once. Loading it takes a moment, and compiling it some seconds."""
    kernel = sys.modules.get(f"{__package__}.kernel")  # another thread may be importing it
    return kernel is not None and hasattr(kernel, "is_compiled") and kernel.is_compiled()


def lowest_fitting(min_counts: Sequence[int], fits: Callable[[int], bool]) -> int | None:
    """The first of the rising `min_counts` that fits a budget, or None if none does."""
    place = 0 if min_counts and fits(min_counts[0]) else bisect_left(min_counts, True, key=fits)
    return min_counts[place] if place < len(min_counts) else None


def over_budget_error(matrix: DocTermMatrix, job: MiningJob, nouns: Nouns) -> InputError:
    """The error for a job that is over its budget, with the nearest settings that do fit."""

    def fits(**changes: int) -> bool:
        changed = job._replace(**changes)
        return bool(_search(matrix, frequent_items(matrix, changed.min_count), changed, "eclat"))

    remedies: dict[str, dict[str, object]] = {}
    supports = round_supports(matrix.total)
    higher = sorted(count for count in supports if count > job.min_count)
    if count := lowest_fitting(higher, lambda count: fits(min_count=count)):
        support = supports[count]
        remedies[f"raise the support to {number_text(support)}"] = {"mining.support": support}
    lengths = range(2 if job.max_consequent else 1, job.depth)
    if fitting := bisect_left(lengths, True, key=lambda length: not fits(max_length=length)):
        length = lengths[fitting - 1]
        remedies[f"lower the max length to {length}"] = {"mining.max_length": length}
    if job.max_consequent > 1 and fits(max_consequent=1):
        remedies[f"allow one {nouns.word} on the right"] = {"rules.consequent_length": 1}
    advice = ", or ".join(remedies) or f"use shorter {nouns.documents} or fewer {nouns.words}"
    results = "candidate rules" if job.max_consequent else "itemsets"
    return InputError(
        f"A support of {counted(job.min_count, nouns.documents)} with a max length of "
        f"{job.max_length} gives more than {job.budget:,} {results}, which is the limit. "
        f"{advice.capitalize()}.",
        *(Fix(remedy.capitalize(), changes) for remedy, changes in remedies.items()),
    )


def _apriori_partitions(
    frequent: FrequentItems, job: MiningJob, algorithm: Algorithm
) -> Iterable[Partition] | None:
    """The partitions for apriori to mine, or None if the job is one for Eclat."""
    if algorithm != "auto":
        return partitions(frequent, job) if algorithm == "apriori" else None
    if np.square(frequent.by_document.lengths, dtype=float).sum() > _ORDINARY_COOCCURRENCES:
        return None
    parts, candidates = [], 0.0
    for partition in partitions(frequent, job):
        if (candidates := candidates + partition.candidates) > _ORDINARY_CANDIDATES:
            return None
        parts.append(partition)
    return parts


def _apriori(frequent: FrequentItems, parts: Iterable[Partition], job: MiningJob) -> PrefixTree:
    from wordbasket.analytics.mining import apriori  # mlxtend is slow to import

    blocks, costs = [], job.costs()
    spent, found = frequent.own, 0
    for block in apriori.mine_partitions(parts, job.min_count):
        blocks.append(block)
        size, length = block.itemsets.shape
        if found <= _LONG_RUN < found + size:
            _eclat(frequent, job)  # raises at once if the rest will not fit
        found, spent = found + size, spent + size * costs[length]
        if spent > job.budget:
            break
    if spent > job.budget:
        raise OverBudgetError
    return apriori.prefix_tree(frequent, blocks)


def _eclat(frequent: FrequentItems, job: MiningJob) -> PrefixTree:
    from wordbasket.analytics.mining import eclat  # numba is slow to import

    return eclat.mine_tree(frequent, job)
