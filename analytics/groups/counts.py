"""How often each group uses each term."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.documents.labels import Labels
from wordbasket.analytics.progress import report
from wordbasket.analytics.strings import resolve_name
from wordbasket.analytics.tables.lazy_table import Vocabulary


@dataclass(frozen=True, eq=False)
class GroupCounts:
    groups: tuple[str, ...] | None  # None when each document is its own group
    terms: Vocabulary
    counts: csr_array[np.int32]  # groups by terms, with sorted indices
    by_document: csr_array[np.int32]  # documents by terms

    @property
    def sizes(self) -> Ints:
        return np.asarray(self.counts.sum(axis=1, dtype=np.int64))


def sum_by_group(
    terms: Vocabulary, counts: csr_array[np.int32], labels: Labels | None
) -> GroupCounts:
    """Add up the documents (the rows of `counts`) of each group."""
    if labels is None:
        return GroupCounts(None, terms, counts, counts)
    report("Counting by group")
    summed = membership(labels.codes, len(labels.names)) @ counts
    summed.sort_indices()
    return GroupCounts(labels.names, terms, summed, counts)


def membership(codes: Ints, groups: int) -> csr_array[np.int32]:
    """Groups by documents, with a one where the document is in the group."""
    cells = codes.astype(np.int32), np.arange(len(codes), dtype=np.int32)
    return csr_array((np.ones(len(codes), np.int32), cells), shape=(groups, len(codes)))


def group_number(names: tuple[str, ...], name: str) -> int:
    """The index of the group that a user means, whatever the letter case."""
    return names.index(resolve_name(name, names, "group"))
