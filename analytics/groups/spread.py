"""How a group's uses of a term are spread over its documents, and over the rows of the file."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wordbasket.analytics.arrays import Floats, Ints, row_numbers, rows_at
from wordbasket.analytics.groups.counts import GroupCounts, membership

Values = TypeVar("Values", bound=NDArray[Any])

_FEW_ROWS = 5  # a term in fewer of a group's rows says little about the group
_ROWS_FOR_EACH = 10  # a small group needs one row with the term for each ten that it has


@dataclass(frozen=True, eq=False)
class Spread:
    """Figures for each cell, which is a stored entry of `grouped.counts`. Each is made when read.

    The pieces of a split row are several documents, and one row.
    """

    grouped: GroupCounts
    document_groups: Ints
    document_rows: Ints

    def at(self, values: Values, groups: Ints, terms: Ints) -> Values:
        """The cells' `values` for these groups and terms, with zero for a term that is unused."""
        keys, wanted = self._keys, self._key(groups, terms)
        cells = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
        found: Values = values[cells] * (keys[cells] == wanted)
        return found

    @cached_property
    def groups(self) -> Ints:
        return row_numbers(self.grouped.counts.indptr)

    @cached_property
    def documents(self) -> Ints:
        """The group's documents that hold the term."""
        counts = self.grouped.by_document
        return self._sum(counts, np.ones(counts.nnz, np.int32), self.document_groups)

    @cached_property
    def rows(self) -> Ints:
        """The group's rows that hold the term."""
        counts, groups = self._by_row
        return self._sum(counts, np.ones(counts.nnz, np.int32), groups)

    @cached_property
    def group_rows(self) -> Ints:
        """For each group, how many rows it has."""
        return np.bincount(self._by_row[1], minlength=self.grouped.counts.shape[0])

    @property
    def least_rows(self) -> Ints:
        """For each group, the rows that must hold a term for it to be more than a stray."""
        return np.minimum(-(-self.group_rows // _ROWS_FOR_EACH), _FEW_ROWS)

    @cached_property
    def peak(self) -> Ints:
        """The most uses in any one row of the group."""
        counts, groups = self._by_row
        repeats = np.flatnonzero(counts.data > 1)
        keys = self._key(groups[rows_at(counts.indptr, repeats)], counts.indices[repeats])
        peak = np.ones(len(self._keys), np.int32)
        np.maximum.at(peak, np.searchsorted(self._keys, keys), counts.data[repeats])
        return peak

    def peak_elsewhere(self, groups: Ints, terms: Ints) -> Ints:
        """The most uses of each term in any one row outside its group."""
        highest, second = self._highest_peaks
        holds_highest = self.at(self.peak, groups, terms) == highest[terms]
        return np.where(holds_highest, second[terms], highest[terms])

    @cached_property
    def squared_errors(self) -> Floats:
        """The sum over the group's rows of (uses - the uses that the group's rate predicts)².

        It has Bessel's correction, since that rate comes from the same rows.
        """
        counts, groups = self._by_row
        uses, lengths = counts.data.astype(float), np.asarray(counts.sum(axis=1), float)
        rate = self.grouped.counts.data / self.grouped.sizes[self.groups]
        products = self._sum(counts, uses * np.repeat(lengths, np.diff(counts.indptr)), groups)
        squared_lengths = np.bincount(groups, lengths**2)[self.groups]
        errors = self._sum(counts, uses**2, groups) - 2 * rate * products
        correction = self.group_rows / np.maximum(self.group_rows - 1, 1)
        return np.asarray((errors + rate**2 * squared_lengths) * correction[self.groups])

    @cached_property
    def term_squared_errors(self) -> Floats:
        """For each term, its `squared_errors` in all the groups together."""
        counts = self.grouped.counts
        return np.asarray(np.bincount(counts.indices, self.squared_errors, counts.shape[1]), float)

    @cached_property
    def _highest_peaks(self) -> tuple[Ints, Ints]:
        """For each term, the highest `peak` of any group, and the highest of any other group."""
        terms, size = self.grouped.counts.indices, self.grouped.counts.shape[1]
        highest, second = np.zeros((2, size), np.int32)
        np.maximum.at(highest, terms, self.peak)
        is_highest = self.peak == highest[terms]
        np.maximum.at(second, terms[~is_highest], self.peak[~is_highest])
        is_tied = np.bincount(terms[is_highest], minlength=size) > 1
        return highest, np.where(is_tied, highest, second)

    @cached_property
    def _by_row(self) -> tuple[csr_array[np.int32], Ints]:
        """Rows by terms, and each row's group."""
        counts = self.grouped.by_document
        _, first, rows = np.unique(self.document_rows, return_index=True, return_inverse=True)
        if len(first) == len(rows):
            return counts, self.document_groups
        return membership(rows, len(first)) @ counts, self.document_groups[first]

    @cached_property
    def _keys(self) -> Ints:
        return self._key(self.groups, self.grouped.counts.indices)

    def _key(self, groups: Ints, terms: Ints) -> Ints:
        return groups.astype(np.int64) * self.grouped.counts.shape[1] + terms

    def _sum(self, counts: csr_array[np.int32], values: Values, groups: Ints) -> Values:
        """Add up by cell some positive `values`, one for each stored entry of `counts`."""
        entries: Any = csr_array((values, counts.indices, counts.indptr), shape=counts.shape)
        summed = membership(groups, self.grouped.counts.shape[0]) @ entries
        summed.sort_indices()
        sums: Values = summed.data
        return sums
