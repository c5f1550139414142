"""The costly statistics of rules, each computed once and only for the rows that are asked for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from wordbasket.analytics import formulas
from wordbasket.analytics.arrays import Floats, Ints, Mask, run_starts, stable_order
from wordbasket.analytics.matrix.bitsets import band_counts, itemset_means
from wordbasket.analytics.mining.job import rules_per_itemset
from wordbasket.analytics.parallel import SLICE_ROWS, map_rows
from wordbasket.analytics.rules.ruleset import MEASURING, RuleSet, target_items
from wordbasket.analytics.significance import ALPHA, joint_p_value

MeanColumn = Callable[[Ints], Floats]  # from rows of a RuleSet to their means

_MANY_ROWS = 2000  # a request this large is likely to be followed by more
_FISHER_ROWS = 1 << 16  # in a slice; large, since a slice takes as many steps as its longest series


@dataclass(frozen=True, eq=False)
class CachedColumn:
    """A column whose rows are computed on demand. Threads that race write the same values."""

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
        """Compute these rows. A second large request computes all the rows in `among` instead."""
        if self.known.all():
            return
        missing = self._missing(rows)
        if (
            among is not None
            and len(missing) >= _MANY_ROWS
            and np.count_nonzero(self.known) >= _MANY_ROWS
        ):
            missing = self._missing(among)
        if len(missing):
            self.values[missing] = self.compute(missing)
            self.known[missing] = True

    def _missing(self, rows: Ints) -> Ints:
        wanted = np.zeros(len(self.known), bool)
        wanted[rows] = True
        return np.flatnonzero(wanted > self.known)


@dataclass(frozen=True, eq=False)
class RuleStatistics:
    """The tests and the adjusted lift of a set of rules, and the size of the search behind them."""

    rules: RuleSet
    max_length: int
    max_consequent: int
    p_value: CachedColumn  # of Fisher's exact test
    adjusted_lift: CachedColumn
    joint_p_value: CachedColumn  # which decides significance
    bands: CachedColumn  # for each itemset, its documents in each length band

    def count_bands(self) -> None:
        """Count every side of a rule in one pass, after which no statistic needs the documents."""
        self.bands.fill(np.concatenate([self.rules.sides.left, self.rules.sides.right]))

    def levels(self, rows: Ints, min_counts: Ints) -> Floats:
        """The p-value that each rule must reach in a search at its support."""
        distinct = np.unique(min_counts)
        return self._alphas(distinct)[distinct.searchsorted(min_counts), self.rules.length[rows]]

    def strongest_first(self, rows: Ints) -> Ints:
        """These rules by their evidence once length is allowed for. Ties keep their order."""
        evidence = formulas.adjusted_g2(self.rules.count[rows], self.adjusted_lift(rows))
        return rows[stable_order(-evidence)]

    def first_significant(self, rows: Ints, min_counts: Ints) -> Ints:
        """For each rule, the first of the rising `min_counts` at which it is significant."""
        self.joint_p_value.fill(rows)
        by_length = self._alphas(min_counts).T

        def first(part: Ints) -> Floats:
            p_values, lengths = self.joint_p_value.values[part], self.rules.length[part]
            places = np.empty(len(part))
            for length, alphas in enumerate(by_length):
                chosen = np.flatnonzero(lengths == length)
                places[chosen] = alphas.searchsorted(p_values[chosen])
            return places

        return map_rows(MEASURING, first, rows, 4 * SLICE_ROWS).astype(np.int32)

    @cached_property
    def _frequencies(self) -> Ints:
        """The sorted document frequencies of the items that may stand on the left."""
        return np.sort(np.delete(self.rules.matrix.frequency, target_items(self.rules.matrix)))

    def _alphas(self, min_counts: Ints) -> Floats:
        """The Bonferroni-corrected level for each support (a row) and rule length (a column).

        Each length gets an equal part of 0.05, which is divided among its candidate rules.
        """
        from scipy.special import comb

        items = len(self._frequencies) - self._frequencies.searchsorted(min_counts)[:, None]
        lengths = np.arange(self.rules.length.max(initial=2) + 1)
        if targets := len(target_items(self.rules.matrix)):
            candidates, longest = comb(items, lengths - 1) * targets, items + 1
        else:
            tables = [
                _tests_per_itemset(length, self.max_consequent) for length in lengths.tolist()
            ]
            candidates, longest = comb(items, lengths) * tables, items
        tests = candidates * (np.minimum(longest, self.max_length) - 1)
        return np.asarray(ALPHA / np.maximum(tests, 1))


def rule_statistics(rules: RuleSet, max_length: int, max_consequent: int) -> RuleStatistics:
    """The statistics of rules that were searched for up to these lengths. None is computed yet."""
    matrix, ids = rules.matrix, rules.itemsets.vocabulary.ids
    shape = len(ids), len(matrix.band_sizes)
    bands = CachedColumn.of(lambda rows: band_counts(matrix, ids[rows]), *shape, dtype=np.int32)

    def by_band(formula: Callable[[Ints, Ints, Ints, Ints], Floats], rows: Ints) -> Floats:
        def compute(part: Ints) -> Floats:
            left, right = (bands.values.take(side[part], axis=0) for side in sides)
            return formula(rules.count[part], left, right, matrix.band_sizes)

        sides = rules.sides.left, rules.sides.right
        for side in sides:
            bands.fill(side[rows], among=side)
        return map_rows(MEASURING, compute, rows)

    fisher = partial(rules.compute, _fisher, batch=_FISHER_ROWS)
    columns = fisher, partial(by_band, formulas.adjusted_lift), partial(by_band, joint_p_value)
    p_value, adjusted_lift, joint = (CachedColumn.of(each, len(rules)) for each in columns)
    return RuleStatistics(rules, max_length, max_consequent, p_value, adjusted_lift, joint, bands)


def mean_column(rules: RuleSet, values: Floats) -> MeanColumn:
    """For rows of the rules, the mean of `values` (one for each document) in their documents."""
    ids = rules.itemsets.vocabulary.ids
    means = CachedColumn.of(lambda rows: itemset_means(rules.matrix, ids[rows], values), len(ids))
    return lambda rows: means(rules.sides.whole[rows], among=rules.sides.whole)


def _fisher(both: Ints, left: Ints, right: Ints, total: int) -> Floats:
    """Fisher's p-values, computed once for each run of rules with the same counts."""
    new = run_starts(both) | run_starts(left) | run_starts(right)
    return formulas.fisher(both[new], left[new], right[new], total).take(np.cumsum(new) - 1)


def _tests_per_itemset(length: int, max_consequent: int) -> int:
    """The 2x2 tables that one itemset gives. A rule and its mirror share one."""
    return min(rules_per_itemset(length, max_consequent), 2 ** max(length - 1, 0) - 1)
