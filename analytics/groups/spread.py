"""How a group's uses of a term are spread over its documents, and over the rows of the file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wordbasket.analytics.arrays import Floats, Ints, Mask, row_numbers, rows_at, run_starts
from wordbasket.analytics.groups.counts import GroupCounts
from wordbasket.analytics.matrix.counts import Counts
from wordbasket.analytics.matrix.index_lists import membership
from wordbasket.analytics.sharding.shards import Shards
from wordbasket.analytics.sharding.sums import add_dense, add_sparse

T = TypeVar("T")
Values = TypeVar("Values", bound=NDArray[Any])

_STAGE = "Counting by group"
_FEW_ROWS = 5  # a term in fewer of a group's rows says little about the group
_ROWS_FOR_EACH = 10  # a small group needs one row with the term for each ten that it has


@dataclass(frozen=True, eq=False)
class Spread:
    """Lazy statistics of each cell: a (group, term) that is stored in `grouped.counts`.

    A row of the file that was split into passages is several documents, but one row.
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
        return self._sum(_ones, by_row=False)

    @cached_property
    def rows(self) -> Ints:
        """The group's rows that hold the term."""
        return self._sum(_ones)

    @cached_property
    def group_rows(self) -> Ints:
        """For each group, how many rows it has."""
        groups = self.document_groups[run_starts(self.document_rows)]
        return np.bincount(groups, minlength=self.grouped.counts.shape[0])

    @property
    def least_rows(self) -> Ints:
        """For each group, the rows that must hold a term before it is taken as typical."""
        return np.minimum(-(-self.group_rows // _ROWS_FOR_EACH), _FEW_ROWS)

    @cached_property
    def peak(self) -> Ints:
        """The most uses in any one row of the group."""
        width = self.grouped.counts.shape[1]

        def peaks(counts: Counts, groups: Ints) -> tuple[Ints, Ints]:
            cells = counts.matrix
            repeats = np.flatnonzero(cells.data > 1)
            own_groups = groups[rows_at(cells.indptr, repeats)].astype(np.int64)
            return own_groups * width + counts.terms[cells.indices[repeats]], cells.data[repeats]

        peak = np.ones(len(self._keys), np.int32)
        for keys, uses in self._results(peaks):
            np.maximum.at(peak, np.searchsorted(self._keys, keys), uses)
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
        n_groups = len(self.group_rows)

        def lengths(cells: csr_array[np.int32]) -> Floats:
            return np.asarray(cells.sum(axis=1), float)

        def group_squares(counts: Counts, groups: Ints) -> Floats:
            return np.bincount(groups, lengths(counts.matrix) ** 2, n_groups)  # type: ignore[return-value]

        rate = self.grouped.counts.data / self.grouped.sizes[self.groups]
        products = self._sum(
            lambda cells: cells.data * np.repeat(lengths(cells), np.diff(cells.indptr))
        )
        squared_lengths = add_dense(self._results(group_squares))[self.groups]
        errors = self._sum(lambda cells: cells.data.astype(float) ** 2) - 2 * rate * products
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
    def _by_row(self) -> tuple[Shards[Counts], Shards[Ints]]:
        """Rows by terms, and each row's group. A row's documents are all in one shard."""
        shards, is_first = self.grouped.by_document.shards, run_starts(self.document_rows)
        if is_first.all():
            return shards, shards.cut(self.document_groups)

        def by_row(counts: Counts, firsts: Mask) -> Counts:
            rows = membership(np.cumsum(firsts) - 1, int(firsts.sum()))
            return Counts(counts.terms, rows @ counts.matrix)

        firsts = shards.cut(is_first)
        rows = shards.map(by_row, firsts).with_sizes(int(each.sum()) for each in firsts.parts)
        return rows.kept(_STAGE), rows.cut(self.document_groups[is_first])

    @cached_property
    def _keys(self) -> Ints:
        return self._key(self.groups, self.grouped.counts.indices)

    def _key(self, groups: Ints, terms: Ints) -> Ints:
        return groups.astype(np.int64) * self.grouped.counts.shape[1] + terms

    def _results(self, work: Callable[[Counts, Ints], T], *, by_row: bool = True) -> Iterator[T]:
        """`work` on each shard's rows, or else its documents, and their groups."""
        shards = self.grouped.by_document.shards
        counts, groups = self._by_row if by_row else (shards, shards.cut(self.document_groups))
        return counts.results(_STAGE, work, groups)

    def _sum(
        self, values: Callable[[csr_array[np.int32]], Values], *, by_row: bool = True
    ) -> Values:
        """Add up by cell some positive `values`, one for each stored entry of the counts."""
        n_groups, width = self.grouped.counts.shape

        def add(counts: Counts, groups: Ints) -> Any:
            cells = counts.matrix
            entries: Any = csr_array(
                (values(cells), cells.indices, cells.indptr), shape=cells.shape
            )
            return counts.widened(membership(groups, n_groups) @ entries, width)

        sums: Any = add_sparse(self._results(add, by_row=by_row)).data
        return sums  # type: ignore[no-any-return]


def _ones(cells: csr_array[np.int32]) -> Ints:
    return np.ones(cells.nnz, np.int32)
