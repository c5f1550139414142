"""Count coded tokens into a sparse matrix of documents by terms."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.progress import report
from wordbasket.analytics.words.shards import in_parallel, offsets_of, shards


def count_rows(codes: Ints, offsets: Ints) -> tuple[Ints, Ints, Ints]:
    """Each document's number of distinct codes, those codes, and their counts. -1 is no code."""
    kept = np.flatnonzero(codes >= 0)
    firsts = np.arange(len(offsets)) << 32
    keys = np.repeat(firsts[:-1], np.diff(np.searchsorted(kept, offsets))) | codes.take(kept)
    keys.sort()
    changes = np.ones(len(keys) + 1, bool)
    np.not_equal(keys[1:], keys[:-1], out=changes[1:-1])
    edges = np.flatnonzero(changes)
    keys = keys.take(edges[:-1])
    sizes = np.diff(np.searchsorted(keys, firsts))
    return sizes, keys.astype(np.int32), np.diff(edges).astype(np.int32)


def matrix(sizes: Ints, columns: Ints, counts: Ints, width: int) -> csr_array[np.int32]:
    pointers = offsets_of(sizes).astype(np.int32 if len(columns) < 2**31 else np.int64)
    values = counts.astype(np.int32, copy=False)
    result = csr_array((values, columns, pointers), shape=(len(sizes), width))
    result.has_canonical_format = True
    return result


def count_terms(
    codes: Callable[[slice], Ints], offsets: Ints, width: int, keep: Callable[[Ints], Mask]
) -> tuple[csr_array[np.int32], Ints, Ints]:
    """The counts of the codes that `keep` chooses by their documents; those codes; their documents.

    `codes` gives the codes of a run of documents.
    """

    def count(documents: slice) -> tuple[Ints, Ints, Ints]:
        own = offsets[documents.start : documents.stop + 1]
        return count_rows(codes(documents), own - own[0])

    parts = in_parallel("Counting terms", count, shards(offsets))
    documents = np.zeros(width, np.int64)
    for _, columns, _ in parts:
        report("Counting terms")
        np.add.at(documents, columns, 1)
    chosen = np.flatnonzero(keep(documents) & (documents > 0))
    renumbered = np.full(width, -1, np.int32)
    renumbered[chosen] = np.arange(len(chosen))
    stacked = _stack(parts, renumbered, int(documents[chosen].sum()))
    return matrix(*stacked, len(chosen)), chosen, documents[chosen]


def _stack(
    parts: list[tuple[Ints, Ints, Ints]], renumbered: Ints, total: int
) -> tuple[Ints, Ints, Ints]:
    """Empties `parts` as it goes, so that the counts are never held twice."""
    all_sizes = []
    all_columns, all_counts = np.empty(total, np.int32), np.empty(total, np.int32)
    start = 0
    while parts:
        report("Counting terms")
        sizes, columns, counts = parts.pop(0)
        columns = renumbered.take(columns)
        if not (kept := columns >= 0).all():
            sizes = np.diff(offsets_of(kept.view(np.uint8))[offsets_of(sizes)])
            columns, counts = columns[kept], counts[kept]
        end = start + len(columns)
        all_columns[start:end], all_counts[start:end], start = columns, counts, end
        all_sizes.append(sizes)
    return np.concatenate(all_sizes), all_columns, all_counts
