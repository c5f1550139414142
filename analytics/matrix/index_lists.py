"""Sparse 0/1 matrices, held as a list of column numbers for each row."""

from typing import Any, NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from wordbasket.analytics.arrays import Ints, offsets_of


class IndexLists(NamedTuple):
    """Lists of numbers: list i is `values[starts[i] : starts[i + 1]]`."""

    starts: Ints
    values: Ints

    @classmethod
    def of(cls, matrix: Any) -> Self:
        """The rows of a CSR matrix, or the columns of a CSC matrix."""
        return cls(matrix.indptr, matrix.indices)

    @property
    def lengths(self) -> Ints:
        return np.diff(self.starts)

    def row(self, number: int) -> Ints:
        return self.values[self.starts[number] : self.starts[number + 1]]

    def matrix(self, width: int, ones: Ints | None = None) -> csr_array[np.int32]:
        """With a one at each listed place. Several matrices can share one array of `ones`."""
        ones = np.ones(len(self.values), np.int32) if ones is None else ones
        kind = np.int32 if len(self.values) < 2**31 else np.int64
        values, starts = self.values.astype(kind, copy=False), self.starts.astype(kind, copy=False)
        return csr_array((ones, values, starts), shape=(len(starts) - 1, width))  # type: ignore[arg-type]

    def transposed(self, width: int) -> "IndexLists":
        """For each of `width` columns, the rows that list it, in order."""
        return IndexLists.of(self.matrix(width, np.ones(len(self.values), np.int8)).tocsc())


def one_hot(codes: Ints, size: int) -> csr_array[np.int32]:
    """Documents by `size` codes, with a one at each document's code. -1 gives an empty row."""
    has_code = codes >= 0
    return IndexLists(offsets_of(has_code.view(np.int8)), codes[has_code]).matrix(size)


def membership(codes: Ints, groups: int) -> csr_array[np.int32]:
    """Groups by documents, with a one where the document is in the group."""
    cells = codes.astype(np.int32), np.arange(len(codes), dtype=np.int32)
    return csr_array((np.ones(len(codes), np.int32), cells), shape=(groups, len(codes)))
