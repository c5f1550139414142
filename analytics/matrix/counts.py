"""Sparse counts of documents by terms, which add up across batches."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wordbasket.analytics.arrays import Ints, offsets_of, run_starts
from wordbasket.analytics.progress import report
from wordbasket.analytics.strings import encode_together


def count_rows(codes: Ints, offsets: Ints) -> tuple[Ints, Ints, Ints]:
    """Each document's number of distinct codes, those codes, and their counts. -1 is no code."""
    kept = np.flatnonzero(codes >= 0)
    bits = int(codes.max(initial=0)).bit_length()
    kind = np.uint32 if len(offsets) << bits < 2**32 else np.int64  # short keys sort faster
    firsts: Ints = (np.arange(len(offsets)) << bits).astype(kind)
    keys = np.repeat(firsts[:-1], np.diff(np.searchsorted(kept, offsets)))
    keys |= codes.take(kept).astype(kind)
    keys.sort()
    edges = np.flatnonzero(np.append(run_starts(keys), True))
    keys = keys.take(edges[:-1])
    sizes = np.diff(np.searchsorted(keys, firsts))
    return sizes, (keys & (1 << bits) - 1).astype(np.int32), np.diff(edges).astype(np.int32)


def count_matrix(sizes: Ints, columns: Ints, counts: Ints, width: int) -> csr_array[np.int32]:
    """The result of `count_rows` as a matrix with `width` columns."""
    pointers: Ints = offsets_of(sizes).astype(np.int32 if len(columns) < 2**31 else np.int64)
    values: NDArray[np.int32] = counts.astype(np.int32, copy=False)
    result: csr_array[np.int32] = csr_array((values, columns, pointers), (len(sizes), width))
    result.has_canonical_format = True
    return result


def align(vocabularies: Sequence[pa.Array]) -> tuple[pa.Array, list[Ints]]:
    """The union of sorted vocabularies, sorted, and each of them as indices into it."""
    first = vocabularies[0]
    if all(names is first for names in vocabularies):
        return first, [np.arange(len(first), dtype=np.int32)] * len(vocabularies)
    return encode_together(vocabularies, ordered=True)


@dataclass(frozen=True, eq=False)
class Counts:
    """How often each document of a batch or a corpus holds each term."""

    names: pa.Array  # in code-point order
    matrix: csr_array[np.int32]  # documents by terms, with sorted indices

    @property
    def n_documents(self) -> int:
        return self.matrix.shape[0]

    @cached_property
    def term_frequency(self) -> Ints:
        """How often each term occurs."""
        return (self.matrix.T @ np.ones(self.n_documents, np.int32)).astype(np.int64)

    @cached_property
    def document_frequency(self) -> Ints:
        """How many documents hold each term."""
        frequency = np.zeros(len(self.names), np.int64)
        np.add.at(frequency, self.matrix.indices, 1)
        return frequency

    @classmethod
    def merge(cls, parts: Iterable["Counts"]) -> Self:
        """The documents of one or more parts in order, with the terms that any of them holds."""
        parts = list(parts)
        names, columns = align([part.names for part in parts])

        def aligned(part: Counts, own: Ints) -> Ints:
            return part.matrix.indices if part.names is names else own.take(part.matrix.indices)

        used = np.zeros(len(names), bool)
        for part, own in zip(parts, columns, strict=True):
            used[aligned(part, own)] = True
        renumbered = np.cumsum(used, dtype=np.int32) - 1
        sizes = np.concatenate([np.diff(part.matrix.indptr) for part in parts])
        indices, data, start = np.empty(sizes.sum(), np.int32), np.empty(sizes.sum(), np.int32), 0
        for own in columns:
            report("Counting terms")
            part = parts.pop(0)  # freed as it is copied, so nothing is held twice
            cells, start = slice(start, start + part.matrix.nnz), start + part.matrix.nnz
            renumbered.take(aligned(part, own), out=indices[cells], mode="clip")
            data[cells] = part.matrix.data
        terms = names.filter(used).cast(pa.string())
        return cls(terms, count_matrix(sizes, indices, data, len(terms)))

    def trim(self, min_documents: int, max_documents: int) -> Self:
        """Only the terms whose document frequency is within limits. Call it after `merge`."""
        frequency = self.document_frequency
        kept = (frequency >= min_documents) & (frequency <= max_documents)
        if kept.all():
            return self
        return type(self)(self.names.filter(kept), self.matrix[:, np.flatnonzero(kept)])
