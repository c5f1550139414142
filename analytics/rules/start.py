"""Starting thresholds: round numbers that give a readable first screen."""

from bisect import bisect_left
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.matrix.doc_term import DocTermMatrix, pair_counts, sample
from wordbasket.analytics.mining.mine import Algorithm, mine
from wordbasket.analytics.mining.partitions import Job
from wordbasket.analytics.mining.support import min_count_for, round_supports
from wordbasket.analytics.rules.filters import Thresholds
from wordbasket.analytics.rules.ruleset import RuleSet, rules_from

_CANDIDATES = 1500  # two-item rules of any confidence to choose from
_FEW, _TOO_MANY = 24, 400  # rules on the first screen
_STRONGEST = 100
_WEAK = 0.2  # a confidence too low for a rule to be counted among the strongest
_TELLING = 2  # unless it makes an outcome this many times as likely
_TRIAL_SECONDS = 0.4
_TRIAL_BUDGET = 30_000
_COMMON_ITEMS = 300  # whose pairs give the first guess
_FLUKE = 3  # rules in fewer documents are left out unless there are no others
_CONFIDENCES = (0.0, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
_SAMPLE = 80_000  # documents that stand in for a larger corpus
_STEADY = 30  # a count in the sample that carries over to the whole
_LARGE = 10_000_000  # entries of a matrix on which hardly any job is quick with apriori


def trial(matrix: DocTermMatrix, job: Job) -> tuple[Job, Algorithm]:
    """How to do mining that nobody asked for, which as a rule is not worth compiling Eclat for.

    It is on a large corpus, and with outcomes, where few of the itemsets make a rule.
    """
    if matrix.is_outcome.any():
        return job._replace(budget=job.budget * 8, patience=_TRIAL_SECONDS / 2), "auto"
    algorithm: Algorithm = "auto" if matrix.by_item.nnz > _LARGE else "quick"
    return job._replace(patience=_TRIAL_SECONDS), algorithm


def start(matrix: DocTermMatrix, lengths: list[int], hide_redundant: bool) -> Thresholds:
    """The thresholds for the first of `lengths` that gives enough rules without exploding."""
    if matrix.total > 2 * _SAMPLE:
        found, shown = _search(sample(matrix, _SAMPLE), lengths, hide_redundant)
        if shown >= _FEW and found.count >= _STEADY:
            return replace(found, count=min_count_for(found.support, matrix.total))
    return _search(matrix, lengths, hide_redundant)[0]


def _search(
    matrix: DocTermMatrix, lengths: list[int], hide_redundant: bool
) -> tuple[Thresholds, int]:
    """The thresholds, and how many rules they are known to show."""
    ladder = round_supports(matrix.total)
    lowest, highest = _first_guess(matrix)
    counts = sorted(count for count in ladder if count >= _step_below(ladder, lowest))
    best, most, exploded = None, 0, False
    for length in lengths:
        least, rules = _lowest_that_fits(matrix, counts, length)
        exploded |= rules is None or least > counts[0]
        if rules is not None:
            higher = {count: ladder[count] for count in counts if count >= least}
            found, shown = _choose(rules, higher, length, hide_redundant)
            if shown >= _FEW or (shown and least == counts[0]):
                return found, shown
            if shown > most:
                best, most = found, shown
    count = _step_below(ladder, highest)
    return best or Thresholds(ladder[count], count, 0.5, lengths[-1 if exploded else 0]), most


def _first_guess(matrix: DocTermMatrix) -> tuple[int, int]:
    """A support at which pairs alone give enough candidates, and the commonest pair's count."""
    common = np.argsort(-matrix.frequency, kind="stable")[:_COMMON_ITEMS]
    outcomes = np.flatnonzero(matrix.is_outcome)
    pairs = pair_counts(matrix, 1, np.union1d(common, outcomes))
    counts, wanted = pairs.both, _CANDIDATES // 2
    if len(outcomes):
        with_outcome = matrix.is_outcome[pairs.first] | matrix.is_outcome[pairs.second]
        counts, wanted = counts[with_outcome], _CANDIDATES
    counts = np.sort(counts)[::-1][:wanted] if len(counts) else np.array([1])
    return int(max(counts[-1], min(_FLUKE, counts[0]))), int(counts[0])


def _step_below(ladder: dict[int, float], count: int) -> int:
    return max(step for step in ladder if step <= count)


def _lowest_that_fits(
    matrix: DocTermMatrix, counts: list[int], length: int
) -> tuple[int, RuleSet | None]:
    @cache
    def rules_at(count: int) -> RuleSet | None:
        itemsets = mine(matrix, *trial(matrix, Job(count, length, 1, _TRIAL_BUDGET)))
        return None if itemsets is None else rules_from(matrix, itemsets, 1)

    def fits(count: int) -> bool:
        return rules_at(count) is not None

    place = 0 if fits(counts[0]) else bisect_left(counts, True, hi=len(counts) - 1, key=fits)
    return counts[place], rules_at(counts[place])


def _choose(
    rules: RuleSet, ladder: dict[int, float], length: int, hide_redundant: bool
) -> tuple[Thresholds, int]:
    """The strictest thresholds that keep the most of the strongest rules on a readable screen."""
    counts = sorted(ladder)
    visible = np.flatnonzero((rules.sides.gain > 0) | (not hide_redundant))
    # Outcomes are read one at a time, and a rare one has few rules and low confidences.
    by_outcome = rules.matrix.is_outcome.any()
    is_strong = (rules.confidence >= _WEAK) | (by_outcome & (rules.lift >= _TELLING))
    confident = visible[is_strong[visible]]
    strongest = _strongest(rules, confident if len(confident) >= _FEW else visible)
    shown, kept = (_reaching(rules, rows, counts) for rows in (visible, strongest))
    most = len(rules) if by_outcome else _TOO_MANY
    excess = np.where(shown > 0, np.maximum(shown - most, 0), len(rules))
    best = np.lexsort((-np.arange(shown.size), -kept.ravel(), excess.ravel()))[0]
    row, column = divmod(int(best), len(counts))
    found = Thresholds(ladder[counts[column]], counts[column], _CONFIDENCES[row], length)
    return found, int(shown[row, column])


def _strongest(rules: RuleSet, rows: Ints) -> Ints:
    """The first of the rows. Outcomes take turns, so that the commonest crowds out no other."""
    if rules.matrix.is_outcome.any():
        turns = pd.Series(rows).groupby(rules.sides.right[rows]).cumcount()
        rows = rows[np.argsort(turns.to_numpy(), kind="stable")]
    return rows[:_STRONGEST]


def _reaching(rules: RuleSet, rows: Ints, counts: list[int]) -> Ints:
    """Confidences by supports: how many of the rows reach both."""
    cells = np.zeros((len(_CONFIDENCES), len(counts)), int)
    down = np.searchsorted(_CONFIDENCES, rules.confidence[rows], side="right") - 1
    across = np.searchsorted(counts, rules.both[rows], side="right") - 1
    np.add.at(cells, (down, across), 1)
    return np.flip(np.flip(cells).cumsum(axis=0).cumsum(axis=1))
