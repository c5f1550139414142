"""Count coded tokens into a sparse matrix of documents by terms."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wordbasket.analytics.arrays import Ints, offsets_of, run_starts


def count_rows(codes: Ints, offsets: Ints) -> tuple[Ints, Ints, Ints]:
    """Each document's number of distinct codes, those codes, and their counts. -1 is no code."""
    kept = np.flatnonzero(codes >= 0)
    firsts = np.arange(len(offsets)) << 32
    keys = np.repeat(firsts[:-1], np.diff(np.searchsorted(kept, offsets))) | codes.take(kept)
    keys.sort()
    edges = np.flatnonzero(np.append(run_starts(keys), True))
    keys = keys.take(edges[:-1])
    sizes = np.diff(np.searchsorted(keys, firsts))
    return sizes, keys.astype(np.int32), np.diff(edges).astype(np.int32)


def count_matrix(sizes: Ints, columns: Ints, counts: Ints, width: int) -> csr_array[np.int32]:
    pointers: Ints = offsets_of(sizes).astype(np.int32 if len(columns) < 2**31 else np.int64)
    values: NDArray[np.int32] = counts.astype(np.int32, copy=False)
    result: csr_array[np.int32] = csr_array((values, columns, pointers), (len(sizes), width))
    result.has_canonical_format = True
    return result


@dataclass(frozen=True, eq=False)
class Counts:
    """How often each document holds each term, after every word setting."""

    names: pa.Array  # in code-point order
    counts: csr_array[np.int32]  # documents by terms, with sorted indices and no empty column
    documents: Ints  # for each term, the documents that hold it
