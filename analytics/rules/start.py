"""Starting thresholds: round numbers that give a readable first screen."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache
from typing import TypeVar

import numpy as np

from wordbasket.analytics.counts import Presence, pair_counts
from wordbasket.analytics.mining.mine import Algorithm, mine
from wordbasket.analytics.mining.partitions import Job
from wordbasket.analytics.mining.shares import round_supports
from wordbasket.analytics.rules.ruleset import RuleSet, rules_from
from wordbasket.analytics.rules.sieve import Thresholds

V = TypeVar("V")

_CANDIDATES = 1500  # rules of any confidence to aim for
_FEW, _ENOUGH, _TOO_MANY = 24, 100, 400  # rules on the first screen
_TRIAL_BUDGET = 30_000
_COMMON_ITEMS = 300  # whose pairs give the first guess
_FLUKE = 3  # rules in fewer documents are left out unless there are no others
_CONFIDENCES = (0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.25, 0.2, 0.15, 0.1, 0.05, 0.02, 0.01, 0.0)
_LARGE = 10_000_000  # entries of a matrix on which hardly any job is quick with apriori


def trial_algorithm(presence: Presence) -> Algorithm:
    """For mining that nobody asked for, which is not worth compiling Eclat for as a rule."""
    return "eclat" if presence.by_item.nnz > _LARGE else "quick"


def start(presence: Presence, lengths: list[int], hide_redundant: bool) -> Thresholds:
    """The thresholds for the first of `lengths` that gives enough rules without exploding."""
    ladder = round_supports(presence.total)
    lowest, highest = _first_guess(presence)
    counts = sorted(count for count in ladder if count >= _step_below(ladder, lowest))
    best, most = None, 0
    for length in lengths:
        least, rules = _lowest_that_fits(presence, counts, length)
        if rules is not None:
            higher = {count: ladder[count] for count in counts if count >= least}
            found, shown = _choose(rules, higher, length, hide_redundant)
            if shown >= _FEW or least == counts[0]:
                return found
            if shown > most:
                best, most = found, shown
    count = _step_below(ladder, highest)
    return best or Thresholds(ladder[count], count, 0.5, lengths[-1])


def _first_guess(presence: Presence) -> tuple[int, int]:
    """A support at which pairs alone give enough candidates, and the commonest pair's count."""
    common = np.argsort(-presence.frequency, kind="stable")[:_COMMON_ITEMS]
    outcomes = np.flatnonzero(presence.is_outcome)
    pairs = pair_counts(presence, 1, np.union1d(common, outcomes))
    counts, wanted = pairs.both, _CANDIDATES // 2
    if len(outcomes):
        with_outcome = presence.is_outcome[pairs.first] | presence.is_outcome[pairs.second]
        counts, wanted = counts[with_outcome], _CANDIDATES
    counts = np.sort(counts)[::-1][:wanted] if len(counts) else np.array([1])
    return int(max(counts[-1], min(_FLUKE, counts[0]))), int(counts[0])


def _step_below(ladder: dict[int, float], count: int) -> int:
    return max(step for step in ladder if step <= count)


def _lowest_that_fits(
    presence: Presence, counts: list[int], length: int
) -> tuple[int, RuleSet | None]:
    @cache
    def trial(count: int) -> RuleSet | None:
        job = Job(count, length, 1, _TRIAL_BUDGET)
        itemsets = mine(presence, job, trial_algorithm(presence))
        return None if itemsets is None else rules_from(presence, itemsets, 1)

    def fits(count: int) -> bool:
        return trial(count) is not None

    place = 0 if fits(counts[0]) else bisect_left(counts, True, hi=len(counts) - 1, key=fits)
    return counts[place], trial(counts[place])


def _choose(
    rules: RuleSet, ladder: dict[int, float], length: int, hide_redundant: bool
) -> tuple[Thresholds, int]:
    """The highest support with enough candidates, then the highest confidence with enough rules."""
    visible = (rules.sides.gain > 0) | (not hide_redundant)

    def shown(count: int, confidence: float) -> int:
        return int((visible & (rules.both >= count) & (rules.confidence >= confidence)).sum())

    def first(values: list[V], good: Callable[[V], bool]) -> V:
        return next(filter(good, values), values[-1])

    falling = sorted(ladder, reverse=True)
    count = first(falling, lambda n: shown(n, 0) >= min(_CANDIDATES, shown(falling[-1], 0)))
    enough = min(_ENOUGH, max(shown(count, 0) // 2, 1))
    confidence = first(list(_CONFIDENCES), lambda share: shown(count, share) >= enough)
    for higher in sorted(n for n in ladder if n > count):
        if shown(count, confidence) > _TOO_MANY and shown(higher, confidence) >= _FEW:
            count = higher
    return Thresholds(ladder[count], count, confidence, length), shown(count, confidence)
