"""Starting thresholds: round numbers that give a readable first screen."""

from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.matrix.doc_term import DocTermMatrix, gather_documents, sampled_documents
from wordbasket.analytics.matrix.pair_counts import PairCounts, pair_blocks
from wordbasket.analytics.mining.itemsets import FrequentItemsets
from wordbasket.analytics.mining.job import MiningJob
from wordbasket.analytics.mining.mine import is_eclat_loaded, lowest_fitting, mine
from wordbasket.analytics.mining.support import min_count_for, round_supports
from wordbasket.analytics.rules.ruleset import RuleSet, generate_rules, target_items
from wordbasket.analytics.rules.statistics import rule_statistics

_CANDIDATES = 3000  # two-item rules of any confidence to choose from
_USUAL_TERMS = 25  # in a document
_MIN_RULES = 24  # on the first screen
_MAX_RULES, _MAX_PLAIN_RULES = 4000, 400  # behind it; the latter if none is significant
_STRONGEST = 40  # significant itemsets that the thresholds should keep if they can
_STRONGEST_RULES = 100  # to keep too, if few are significant
_WEAK_CONFIDENCE = 0.2  # too low for a rule to be counted among the strongest
_STRONG_LIFT = 2  # unless it makes an outcome this many times as likely
_SEARCH_BUDGET = 30_000
_COPIES_BUDGET = 200_000
_COMMON_ITEMS = 500  # whose pairs give the first guess
_MIN_DOCUMENTS = 3  # rules in fewer are left out unless there are no others
_CONFIDENCES = (0.0, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
_RELIABLE_COUNT = 30  # a count in the sample that carries over to the whole


@dataclass(frozen=True)
class Thresholds:
    support: float
    min_count: int  # the support, in documents
    confidence: float
    max_length: int


def budget_for(matrix: DocTermMatrix, rules: int) -> int:
    """A mining budget that allows about this many rules. With targets, few candidates are rules."""
    return rules * 8 if len(target_items(matrix)) else rules


def choose_thresholds(
    matrix: DocTermMatrix,
    without_copies: DocTermMatrix,
    max_lengths: list[int],
    hide_redundant: bool,
) -> Thresholds:
    """The thresholds for the first of `max_lengths` that gives enough rules within the budget.

    They suit the corpus `without_copies` of a text, unless the copies then make too many rules.
    """
    chosen = _suited_to(without_copies, max_lengths, hide_redundant)
    if without_copies.total == matrix.total:
        return chosen
    chosen = replace(chosen, min_count=min_count_for(chosen.support, matrix.total))
    job = MiningJob(chosen.min_count, chosen.max_length, 1, budget_for(matrix, _COPIES_BUDGET))
    sample = sampled_documents(matrix.total)
    fits = (
        None
        if sample is None
        else fits_in_sample(gather_documents(matrix, sample), matrix.total, job)
    )
    return chosen if fits or _mine(matrix, job) else _suited_to(matrix, max_lengths, hide_redundant)


def fits_in_sample(sample: DocTermMatrix, total: int, job: MiningJob) -> bool | None:
    """Whether a job on `total` documents seems to be within its budget; None if that is unclear."""
    min_count = job.min_count * sample.total // total
    if sample.total == total or min_count < _RELIABLE_COUNT:
        return None
    return _mine(sample, job._replace(min_count=min_count)) is not None


def _suited_to(matrix: DocTermMatrix, max_lengths: list[int], hide_redundant: bool) -> Thresholds:
    if (sample := sampled_documents(matrix.total)) is not None:
        chosen, shown, *_ = _search(gather_documents(matrix, sample), max_lengths, hide_redundant)
        if shown >= _MIN_RULES and chosen.min_count >= _RELIABLE_COUNT:
            return replace(chosen, min_count=min_count_for(chosen.support, matrix.total))
    return _search(matrix, max_lengths, hide_redundant).thresholds


def _mine(matrix: DocTermMatrix, job: MiningJob) -> FrequentItemsets | None:
    """Only the counts matter here, and Eclat is quicker unless it has yet to load."""
    return mine(matrix, job, "eclat" if is_eclat_loaded() else "auto")


def common_pair_counts(matrix: DocTermMatrix) -> Ints:
    """The counts of the pairs that can make a rule, among the commonest items. Highest first."""
    common = np.argsort(-matrix.frequency, kind="stable")[:_COMMON_ITEMS]
    targets = target_items(matrix)
    first, second, counts = PairCounts.concatenate(
        pair_blocks(matrix, 1, np.union1d(common, targets))
    )
    if len(targets):
        counts = counts[np.isin(first, targets) | np.isin(second, targets)]
    return np.sort(counts)[::-1] if len(counts) else np.array([1])


class _Choice(NamedTuple):
    thresholds: Thresholds
    rules: int = 0  # that they are known to show
    significant: int = 0  # pairs of items among those
    outcomes: int = 0  # the outcome's values that have such a pair


def _search(matrix: DocTermMatrix, max_lengths: list[int], hide_redundant: bool) -> _Choice:
    """A shorter max length lets the support fall, and is taken if that finds much more."""

    @cache
    def rules_at(min_count: int, max_length: int) -> RuleSet | None:
        job = MiningJob(min_count, max_length, 1, budget_for(matrix, _SEARCH_BUDGET))
        itemsets = _mine(matrix, job)
        return None if itemsets is None else generate_rules(matrix, itemsets, 1)

    def round_down(count: int) -> int:
        return max(each for each in supports if each <= count)

    supports, pairs = round_supports(matrix.total), common_pair_counts(matrix)
    # Search no lower than where pairs alone give enough rules: two each, or one with a target.
    # In long documents the commonest pairs are mostly chance, so more are needed.
    length_factor = np.clip(matrix.frequency.sum() / matrix.total / _USUAL_TERMS, 1, 5)
    wanted = int(_CANDIDATES * length_factor) // (1 if len(target_items(matrix)) else 2)
    lowest = round_down(max(pairs[:wanted][-1], min(_MIN_DOCUMENTS, pairs[0])))
    counts = sorted(count for count in supports if count >= lowest)
    best, was_too_deep = None, False
    for length in max_lengths:
        min_count = lowest_fitting(counts, lambda n: rules_at(n, length) is not None)  # noqa: B023
        was_too_deep |= min_count != lowest
        if min_count and (rules := rules_at(min_count, length)) is not None:
            higher = {count: supports[count] for count in counts if count >= min_count}
            choice = _strictest(rules, higher, length, hide_redundant)
            if choice.rules and (best is None or _is_better(choice, best)):
                best = choice
        is_enough = (
            best and best.significant >= _STRONGEST and best.outcomes == len(target_items(matrix))
        )
        if best and (min_count == lowest or is_enough):
            break
    if best:
        return best
    # The last resort is the support of the commonest pair, or else thresholds that give no rule.
    counts = [count for count in counts if count >= round_down(pairs[0])]
    length = max_lengths[-1 if was_too_deep else 0]
    count = lowest_fitting(counts, lambda n: rules_at(n, length) is not None)
    if count is None:  # too many items are in every document
        count, length = counts[-1], 1 if len(max_lengths) > 1 else length
    return _Choice(Thresholds(supports[count], count, 0.5, length))


def _is_better(shorter: _Choice, longer: _Choice) -> bool:
    has_more_rules = longer.rules < min(shorter.rules, _MIN_RULES)
    finds_more = (
        shorter.significant > 1.5 * longer.significant or shorter.outcomes > longer.outcomes
    )
    return has_more_rules or finds_more


def _strictest(
    rules: RuleSet, supports: dict[int, float], max_length: int, hide_redundant: bool
) -> _Choice:
    """The strictest thresholds that keep the most of the strongest rules in a modest table."""
    counts = sorted(supports)
    visible = np.flatnonzero((rules.sides.gain > 0) | (not hide_redundant))
    # Outcomes are read one at a time, and a rare one has few rules and low confidences.
    has_targets = len(target_items(rules.matrix)) > 0
    is_strong = (rules.confidence >= _WEAK_CONFIDENCE) | has_targets & (rules.lift >= _STRONG_LIFT)
    strongest: Ints = visible[is_strong[visible]]
    strongest = strongest if len(strongest) >= _MIN_RULES else visible
    significant = _significant_pairs(rules, strongest, counts[0], max_length)
    if not len(significant):
        significant = _significant_pairs(rules, visible, counts[0], max_length)
    limit = len(rules) if has_targets else _MAX_RULES if len(significant) else _MAX_PLAIN_RULES

    def leading(rows: Ints, count: int) -> Ints:
        """With targets, each one's rules are taken in turn, so that none is crowded out."""
        turns = pd.Series(rows).groupby(rules.sides.right[rows] * has_targets).cumcount()
        return rows[np.argsort(turns.to_numpy(), kind="stable")[:count]]

    shown, kept = (
        _reaching(rules, rows, counts) for rows in (visible, leading(significant, _STRONGEST))
    )
    others = leading(strongest, _STRONGEST_RULES if len(significant) < _STRONGEST else 0)
    excess = np.where(shown > 0, np.maximum(shown - limit, 0), len(rules))
    keys = (
        -np.arange(shown.size),
        -_reaching(rules, others, counts).ravel(),
        -kept.ravel(),
        excess.ravel(),
    )
    row, column = divmod(int(np.lexsort(keys)[0]), len(counts))
    chosen = Thresholds(supports[counts[column]], counts[column], _CONFIDENCES[row], max_length)
    is_found = (rules.count[significant] >= chosen.min_count) & (
        rules.confidence[significant] >= chosen.confidence
    )
    outcomes = len(np.unique(rules.sides.right[significant[is_found]])) * has_targets
    return _Choice(chosen, int(shown[row, column]), int(is_found.sum()), outcomes)


def _significant_pairs(rules: RuleSet, rows: Ints, min_count: int, max_length: int) -> Ints:
    """Of these rules, the significant ones of two items, strongest first and without mirrors.

    Longer rules mostly join their families, so these stand for the findings.
    """
    statistics = rule_statistics(rules, max_length, 1)
    rows = rows[(rules.length[rows] == 2) & (rules.lift[rows] > 1)]
    rows = rows[~pd.Index(rules.sides.whole[rows]).duplicated()]
    levels = statistics.levels(rows, np.full(len(rows), min_count))
    return statistics.strongest_first(rows[statistics.joint_p_value(rows) <= levels])


def _reaching(rules: RuleSet, rows: Ints, counts: list[int]) -> Ints:
    """For each confidence (a row) and support (a column), how many of these rules reach both."""
    cells = np.zeros((len(_CONFIDENCES), len(counts)), int)
    down = np.searchsorted(_CONFIDENCES, rules.confidence[rows], side="right") - 1
    across = np.searchsorted(counts, rules.count[rows], side="right") - 1
    np.add.at(cells, (down, across), 1)
    return np.flip(np.flip(cells).cumsum(axis=0).cumsum(axis=1))
