"""Compare a group's use of a term with that of a reference group, or of all the other groups."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordbasket.analytics import formulas
from wordbasket.analytics.arrays import Floats, Ints, Mask
from wordbasket.analytics.groups.spread import Spread
from wordbasket.analytics.significance import ALPHA


@dataclass(frozen=True, eq=False)
class Comparison:
    """The keyness measures. Each takes parallel arrays: a group, a term, and its count there."""

    spread: Spread
    reference: int | None = None  # None for the rest

    @cached_property
    def totals(self) -> Ints:
        """Each term's uses in the reference group, or else in all the groups."""
        counts = self.spread.grouped.counts
        other = counts if self.reference is None else counts[[self.reference]]
        return np.asarray(other.sum(axis=0))

    @cached_property
    def sizes(self) -> Ints:
        return self.spread.grouped.sizes

    @cached_property
    def other_sizes(self) -> Ints:
        return self._of_other_side(self.sizes)

    def other_count(self, _groups: Ints, terms: Ints, count: Ints) -> Ints:
        return self.totals[terms] - count if self.reference is None else self.totals[terms]

    def rate(self, groups: Ints, _terms: Ints, count: Ints) -> Floats:
        return formulas.ratio(count, self.sizes[groups])

    def other_rate(self, groups: Ints, terms: Ints, count: Ints) -> Floats:
        return formulas.ratio(self.other_count(groups, terms, count), self.other_sizes[groups])

    def g2(self, groups: Ints, terms: Ints, count: Ints) -> Floats:
        uses, size = count + self.other_count(groups, terms, count), self.sizes[groups]
        return formulas.g2(count, size, uses, size + self.other_sizes[groups])

    def log_ratio(self, groups: Ints, terms: Ints, count: Ints) -> Floats:
        rates = self.rate(groups, terms, count), self.other_rate(groups, terms, count)
        with np.errstate(divide="ignore"):
            return np.log2(formulas.ratio(*rates))

    def documents(self, groups: Ints, terms: Ints, _count: Ints) -> Ints:
        return self.spread.at(self.spread.documents, groups, terms)

    def mostly_one_row(self, groups: Ints, terms: Ints, count: Ints) -> Mask:
        """Whether one row has over half the uses of the side that uses the term more.

        A side that is a single row, such as a book, is never flagged.
        """
        spread = self.spread
        if self.reference is None:
            other_peak = spread.peak_elsewhere(groups, terms)
        else:
            other_peak = spread.at(spread.peak, np.array(self.reference), terms)
        own = (2 * spread.at(spread.peak, groups, terms) > count) & (spread.group_rows[groups] > 1)
        other = 2 * other_peak > self.other_count(groups, terms, count)
        other &= self._of_other_side(spread.group_rows)[groups] > 1
        is_underused = self.rate(groups, terms, count) < self.other_rate(groups, terms, count)
        return np.where(is_underused, other, own)

    def significant(self, groups: Ints, terms: Ints, count: Ints) -> Mask:
        """Whether G² passes a Bonferroni correction for all the groups and terms.

        G² takes every use as independent, but a row that has a term tends to repeat it. So it is
        first divided by the overdispersion: the variance between rows over the Poisson variance.
        """
        from scipy.special import chdtri

        spread = self.spread
        critical = chdtri(1, ALPHA / max(len(self.sizes) * len(self.totals), 1))
        if self.reference is None:
            errors = spread.term_squared_errors[terms]
        else:
            sides = groups, np.array(self.reference)
            errors = np.add(*(spread.at(spread.squared_errors, side, terms) for side in sides))
        dispersion = errors / np.maximum(count + self.other_count(groups, terms, count), 1)
        g2 = self.g2(groups, terms, count)
        return np.asarray(np.abs(g2) > critical * np.maximum(dispersion, 1))

    def _of_other_side(self, by_group: Ints) -> Ints:
        if self.reference is None:
            return np.asarray(by_group.sum() - by_group)
        return np.full(len(by_group), by_group[self.reference])
