"""The costly measures of rules, each worked out once and only for the rows that are asked for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from wordbasket.analytics import measures
from wordbasket.analytics.arrays import Floats, Ints, Mask, run_starts
from wordbasket.analytics.mining.partitions import splits
from wordbasket.analytics.parallel import ROWS, map_rows
from wordbasket.analytics.rules import tallies
from wordbasket.analytics.rules.ruleset import MEASURING, RuleSet

ALPHA = 0.05
_MANY = 2000
_FISHER_ROWS = 1 << 16  # tested at once: a few long series take many steps, however few the rows


@dataclass(frozen=True, eq=False)
class Memo:
    """A column that is filled on demand. Threads that race write the same values."""

    compute: Callable[[Ints], NDArray[Any]]
    values: NDArray[Any]
    known: Mask

    @classmethod
    def of(cls, compute: Callable[[Ints], NDArray[Any]], *shape: int, dtype: type = float) -> Self:
        return cls(compute, np.empty(shape, dtype), np.zeros(shape[0], bool))

    def __call__(self, rows: Ints, *, among: Ints | None = None) -> NDArray[Any]:
        self.fill(rows, among=among)
        return self.values.take(rows, axis=0)

    def fill(self, rows: Ints, *, among: Ints | None = None) -> None:
        """A second request for many rows fills all of `among`, which is cheaper than by parts."""
        if self.known.all():
            return
        missing = self._missing(rows)
        if among is not None and len(missing) >= _MANY and np.count_nonzero(self.known) >= _MANY:
            missing = self._missing(among)
        if len(missing):
            self.values[missing] = self.compute(missing)
            self.known[missing] = True

    def _missing(self, rows: Ints) -> Ints:
        wanted = np.zeros(len(self.known), bool)
        wanted[rows] = True
        return np.flatnonzero(wanted > self.known)


@dataclass(frozen=True, eq=False)
class Scores:
    rules: RuleSet
    max_length: int
    most_right: int
    p_value: Memo
    adjusted_lift: Memo
    banded_p_value: Memo  # of the test over the length bands

    def significant(self, rows: Ints, least: int | Ints) -> Mask:
        """Whether each rule is significant in a search at a support of `least` documents."""
        supports, which = np.unique(least, return_inverse=True)
        return self.banded_p_value(rows) <= self._levels(supports)[which, self.rules.length[rows]]

    def first_significant(self, rows: Ints, supports: Ints) -> Ints:
        """For each rule, the place among rising `supports` from which it is significant."""
        self.banded_p_value.fill(rows)
        by_length = self._levels(supports).T

        def placed(part: Ints) -> Floats:
            p_values, lengths = self.banded_p_value.values[part], self.rules.length[part]
            places = np.empty(len(part))
            for length, levels in enumerate(by_length):
                chosen = np.flatnonzero(lengths == length)
                places[chosen] = levels.searchsorted(p_values[chosen])
            return places

        return map_rows(MEASURING, placed, rows, 4 * ROWS).astype(np.int32)

    @cached_property
    def _frequencies(self) -> Ints:
        matrix = self.rules.matrix
        return np.sort(matrix.frequency[~matrix.is_outcome])

    def _levels(self, supports: Ints) -> Floats:
        """Supports by rule lengths: ALPHA shared out among the lengths, then their candidates."""
        from scipy.special import comb

        terms = len(self._frequencies) - self._frequencies.searchsorted(supports)[:, None]
        lengths = np.arange(self.rules.length.max(initial=2) + 1)
        if outcomes := self.rules.matrix.is_outcome.sum():
            candidates, longest = comb(terms, lengths - 1) * outcomes, terms + 1
        else:
            ways = [_tables(length, self.most_right) for length in lengths.tolist()]
            candidates, longest = comb(terms, lengths) * ways, terms
        tests = candidates * (np.minimum(longest, self.max_length) - 1)
        return np.asarray(ALPHA / np.maximum(tests, 1))


def scores_of(rules: RuleSet, max_length: int, most_right: int) -> Scores:
    matrix, ids = rules.matrix, rules.sets.vocabulary.ids
    shape = len(ids), len(matrix.band_sizes)
    bands = Memo.of(lambda sets: tallies.band_counts(matrix, ids[sets]), *shape, dtype=np.int32)

    def by_band(measure: Callable[[Ints, Ints, Ints, Ints], Floats], rows: Ints) -> Floats:
        def measured(part: Ints) -> Floats:
            left, right = (bands.values.take(side[part], axis=0) for side in sides)
            return measure(rules.both[part], left, right, matrix.band_sizes)

        sides = rules.sides.left, rules.sides.right
        for side in sides:
            bands.fill(side[rows], among=side)
        return map_rows(MEASURING, measured, rows)

    def banded_p_value(rows: Ints) -> Floats:
        return _two_sided(by_band(measures.mantel_haenszel, rows), rules.lift[rows])

    fisher = partial(rules.measured, _fisher, size=_FISHER_ROWS)
    columns = fisher, partial(by_band, measures.adjusted_lift), banded_p_value
    return Scores(rules, max_length, most_right, *(Memo.of(each, len(rules)) for each in columns))


def mean_of(rules: RuleSet, values: Floats) -> Callable[[Ints], Floats]:
    """The column of the mean of `values` in each rule's documents."""
    ids = rules.sets.vocabulary.ids
    by_set = Memo.of(lambda sets: tallies.means(rules.matrix, ids[sets], values), len(ids))
    return lambda rows: by_set(rules.sides.whole[rows], among=rules.sides.whole)


def _fisher(both: Ints, left: Ints, right: Ints, total: int) -> Floats:
    """Rules with the same counts are neighbours in the default order, and share one test."""
    new = run_starts(both) | run_starts(left) | run_starts(right)
    return measures.fisher(both[new], left[new], right[new], total).take(np.cumsum(new) - 1)


def _two_sided(z: Floats, lift: Floats) -> Floats:
    """A test that contradicts the rule's own lift is no support for the rule."""
    from scipy.special import ndtr

    return np.where((z > 0) == (lift > 1), 2 * ndtr(-np.abs(z)), 1)


def _tables(length: int, most_right: int) -> int:
    """The 2x2 tables that one itemset gives. A rule and its mirror share one."""
    return min(splits(length, most_right), 2 ** max(length - 1, 0) - 1)
