"""Starting thresholds: round numbers that give a readable first screen."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pandas as pd

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.matrix.doc_term import DocTermMatrix, pair_counts, sample_documents
from wordbasket.analytics.mining.job import MiningJob
from wordbasket.analytics.mining.mine import is_eclat_loaded, lowest_fitting, mine
from wordbasket.analytics.mining.support import min_count_for, round_supports
from wordbasket.analytics.rules.ruleset import RuleSet, generate_rules, target_items

_CANDIDATES = 1500  # two-item rules of any confidence to choose from
_MIN_RULES, _MAX_RULES = 24, 400  # rules on the first screen
_STRONGEST = 100  # rules that the thresholds should keep if they can
_WEAK_CONFIDENCE = 0.2  # too low for a rule to be counted among the strongest
_STRONG_LIFT = 2  # unless it makes an outcome this many times as likely
_SEARCH_BUDGET = 30_000
_COMMON_ITEMS = 300  # whose pairs give the first guess
_MIN_DOCUMENTS = 3  # rules in fewer are left out unless there are no others
_CONFIDENCES = (0.0, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
_SAMPLE = 80_000  # documents that stand in for a larger corpus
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
    matrix: DocTermMatrix, max_lengths: list[int], hide_redundant: bool
) -> Thresholds:
    """The thresholds for the first of `max_lengths` that gives enough rules within the budget."""
    if matrix.total > 2 * _SAMPLE:
        chosen, shown = _search(sample_documents(matrix, _SAMPLE), max_lengths, hide_redundant)
        if shown >= _MIN_RULES and chosen.min_count >= _RELIABLE_COUNT:
            return replace(chosen, min_count=min_count_for(chosen.support, matrix.total))
    return _search(matrix, max_lengths, hide_redundant)[0]


def common_pair_counts(matrix: DocTermMatrix) -> Ints:
    """The counts of the pairs that can make a rule, among the commonest items. Highest first."""
    common = np.argsort(-matrix.frequency, kind="stable")[:_COMMON_ITEMS]
    targets = target_items(matrix)
    first, second, counts = pair_counts(matrix, 1, np.union1d(common, targets))
    if len(targets):
        counts = counts[np.isin(first, targets) | np.isin(second, targets)]
    return np.sort(counts)[::-1] if len(counts) else np.array([1])


def _search(
    matrix: DocTermMatrix, max_lengths: list[int], hide_redundant: bool
) -> tuple[Thresholds, int]:
    """The thresholds, and how many rules they are known to show."""

    @cache
    def rules_at(min_count: int, max_length: int) -> RuleSet | None:
        job = MiningJob(min_count, max_length, 1, budget_for(matrix, _SEARCH_BUDGET))
        # Only the counts matter here, and Eclat is quicker unless it has yet to load.
        itemsets = mine(matrix, job, "eclat" if is_eclat_loaded() else "auto")
        return None if itemsets is None else generate_rules(matrix, itemsets, 1)

    def round_down(count: int) -> int:
        return max(each for each in supports if each <= count)

    supports = round_supports(matrix.total)
    # Search no lower than where pairs alone give enough rules: two each, or one with a target.
    pairs = common_pair_counts(matrix)[: _CANDIDATES // (1 if len(target_items(matrix)) else 2)]
    lowest = round_down(max(pairs[-1], min(_MIN_DOCUMENTS, pairs[0])))
    counts = sorted(count for count in supports if count >= lowest)
    best, most, was_too_deep = None, 0, False
    for length in max_lengths:
        min_count = lowest_fitting(counts, lambda n: rules_at(n, length) is not None)  # noqa: B023
        was_too_deep |= min_count != lowest
        if min_count and (rules := rules_at(min_count, length)) is not None:
            higher = {count: supports[count] for count in counts if count >= min_count}
            chosen, shown = _strictest(rules, higher, length, hide_redundant)
            if shown >= _MIN_RULES or (shown and min_count == lowest):
                return chosen, shown
            if shown > most:
                best, most = chosen, shown
    count, length = round_down(pairs[0]), max_lengths[-1 if was_too_deep else 0]
    return best or Thresholds(supports[count], count, 0.5, length), most


def _strictest(
    rules: RuleSet, supports: dict[int, float], max_length: int, hide_redundant: bool
) -> tuple[Thresholds, int]:
    """The strictest thresholds that keep the most of the strongest rules on a readable screen."""
    counts = sorted(supports)
    visible = np.flatnonzero((rules.sides.gain > 0) | (not hide_redundant))
    # Outcomes are read one at a time, and a rare one has few rules and low confidences.
    has_targets = len(target_items(rules.matrix)) > 0
    is_strong = (rules.confidence >= _WEAK_CONFIDENCE) | has_targets & (rules.lift >= _STRONG_LIFT)
    strongest = visible[is_strong[visible]]
    strongest = strongest if len(strongest) >= _MIN_RULES else visible
    if has_targets:  # take each outcome's rules in turn, so that none is crowded out
        turns = pd.Series(strongest).groupby(rules.sides.right[strongest]).cumcount()
        strongest = strongest[np.argsort(turns.to_numpy(), kind="stable")]
    shown, kept = (_reaching(rules, rows, counts) for rows in (visible, strongest[:_STRONGEST]))
    limit = len(rules) if has_targets else _MAX_RULES
    excess = np.where(shown > 0, np.maximum(shown - limit, 0), len(rules))
    best = np.lexsort((-np.arange(shown.size), -kept.ravel(), excess.ravel()))[0]
    row, column = divmod(int(best), len(counts))
    chosen = Thresholds(supports[counts[column]], counts[column], _CONFIDENCES[row], max_length)
    return chosen, int(shown[row, column])


def _reaching(rules: RuleSet, rows: Ints, counts: list[int]) -> Ints:
    """For each confidence (a row) and support (a column), how many of these rules reach both."""
    cells = np.zeros((len(_CONFIDENCES), len(counts)), int)
    down = np.searchsorted(_CONFIDENCES, rules.confidence[rows], side="right") - 1
    across = np.searchsorted(counts, rules.count[rows], side="right") - 1
    np.add.at(cells, (down, across), 1)
    return np.flip(np.flip(cells).cumsum(axis=0).cumsum(axis=1))
