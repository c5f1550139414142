"""Sparse counts of documents by terms, which add up across shards."""

from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from wordbasket.analytics.arrays import Ints, key_indices, offsets_of, run_starts
from wordbasket.analytics.progress import report
from wordbasket.analytics.sharding.shards import Shards
from wordbasket.analytics.sharding.sums import Tally, merge_tallies, merged_in_turn

_STAGE = "Counting terms"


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


@dataclass(frozen=True, eq=False)
class Counts:
    """How often each document of one shard holds each of the terms that occur in the shard."""

    terms: Ints  # the term of each column, in ascending order
    matrix: csr_array[np.int32]  # documents by columns, with sorted indices

    @classmethod
    def of_rows(cls, terms: Ints, parts: list[tuple[Ints, Ints, Ints]]) -> Self:
        """From results of `count_rows` whose codes are indices into `terms`. It empties `parts`."""
        used = np.zeros(len(terms), bool)
        for _, columns, _ in parts:
            used[columns] = True
        renumbered = np.cumsum(used, dtype=np.int32) - 1
        sizes = np.concatenate([part[0] for part in parts])
        indices, data, start = np.empty(sizes.sum(), np.int32), np.empty(sizes.sum(), np.int32), 0
        while parts:
            report(_STAGE)
            _, columns, counts = parts.pop(0)  # freed as it is copied, so nothing is held twice
            cells, start = slice(start, start + len(columns)), start + len(columns)
            renumbered.take(columns, out=indices[cells], mode="clip")
            data[cells] = counts
        return cls(terms[used], count_matrix(sizes, indices, data, int(used.sum())))

    def lengths(self) -> Ints:
        return np.diff(self.matrix.indptr)

    def frequencies(self) -> Tally:
        """By term: how often it occurs, and in how many documents."""
        documents = np.zeros(len(self.terms), np.int64)
        np.add.at(documents, self.matrix.indices, 1)
        uses = self.matrix.T @ np.ones(self.matrix.shape[0], np.int32)
        return Tally(self.terms[:, None], np.column_stack([uses, documents]))

    def among(self, terms: Ints) -> "Counts":
        """The counts of only these sorted terms, each of which is numbered by its place."""
        places = key_indices(terms, self.terms)
        kept = np.flatnonzero(places >= 0)
        return Counts(
            places[kept], self.matrix if len(kept) == len(places) else self.matrix[:, kept]
        )

    def widened(self, matrix: Any, width: int) -> Any:
        """A matrix that has this shard's columns, with a column for each of `width` terms."""
        if width == len(self.terms):
            return matrix
        columns = self.terms.astype(np.int32).take(matrix.indices)
        return csr_array((matrix.data, columns, matrix.indptr), shape=(matrix.shape[0], width))


@dataclass(frozen=True, eq=False)
class CorpusCounts:
    """How often each document of a corpus holds each term. The terms are numbered from 0."""

    term_frequency: Ints  # how often each term occurs
    document_frequency: Ints  # how many documents hold it
    shards: Shards[Counts]

    @property
    def n_documents(self) -> int:
        return self.shards.total

    def lengths(self) -> Ints:
        """The number of distinct terms in each document."""
        return self.shards.per_row(_STAGE, Counts.lengths)

    def take(self, documents: Ints, terms: Ints | None = None) -> csr_array[np.int32]:
        """The sorted `documents` by all the terms, or by these, in this process."""
        width = len(self.term_frequency)

        def take(counts: Counts, rows: Ints) -> Any:
            is_whole = len(rows) == counts.matrix.shape[0]
            cells = counts.widened(counts.matrix if is_whole else counts.matrix[rows], width)
            return cells if terms is None else cells[:, terms]

        parts = list(self.shards.at_rows(_STAGE, take, documents))
        return parts[0] if len(parts) == 1 else csr_array(vstack(parts, format="csr"))


@dataclass(frozen=True, eq=False)
class TermCounts(CorpusCounts):
    names: pa.Array  # in code-point order


def add_counts(
    shards: Shards[Counts], min_documents: int, max_documents: int
) -> tuple[Ints, CorpusCounts]:
    """The terms whose document frequency in all the shards is within limits, and their counts."""
    shards = shards.kept(_STAGE)
    parts = shards.results(_STAGE, Counts.frequencies)
    keys, totals = merged_in_turn(parts, merge_tallies, lambda tally: len(tally.keys))
    is_kept = (totals[:, 1] >= min_documents) & (totals[:, 1] <= max_documents)
    terms = keys[is_kept, 0]
    shards = shards.map(partial(Counts.among, terms=terms))
    shards = shards if is_kept.all() else shards.kept(_STAGE)
    return terms, CorpusCounts(totals[is_kept, 0], totals[is_kept, 1], shards)
