"""How often each group uses each term."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.documents.labels import Labels
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.matrix.counts import CorpusCounts, Counts
from wordbasket.analytics.matrix.index_lists import membership
from wordbasket.analytics.sharding.sums import add_sparse
from wordbasket.analytics.strings import resolve_name
from wordbasket.analytics.tables.lazy_table import Vocabulary

_MAX_UNGROUPED = 200_000_000


@dataclass(frozen=True, eq=False)
class GroupCounts:
    groups: tuple[str, ...] | None  # None when each document is its own group
    terms: Vocabulary
    counts: csr_array[np.int32]  # groups by terms, with sorted indices
    by_document: CorpusCounts

    @property
    def sizes(self) -> Ints:
        return np.asarray(self.counts.sum(axis=1, dtype=np.int64))


def sum_by_group(terms: Vocabulary, counts: CorpusCounts, labels: Labels | None) -> GroupCounts:
    """Add up the documents of each group."""
    if labels is None:
        if (size := int(counts.document_frequency.sum())) > _MAX_UNGROUPED:
            raise InputError(
                f"With no groups, each document is scored by itself. That makes {size:,} rows, and "
                f"the limit is {_MAX_UNGROUPED:,}. Choose a column to group by, or filter the rows."
            )
        return GroupCounts(None, terms, counts.take(np.arange(counts.n_documents)), counts)
    shape = len(labels.names), len(terms.ids)

    def add(own: Counts, groups: Ints) -> csr_array[np.int32]:
        return own.widened(membership(groups, shape[0]) @ own.matrix, shape[1])  # type: ignore[no-any-return]

    parts = counts.shards.results("Counting by group", add, counts.shards.cut(labels.codes))
    return GroupCounts(labels.names, terms, add_sparse(parts), counts)


def group_number(names: tuple[str, ...], name: str) -> int:
    """The index of the group that a user means, whatever the letter case."""
    return names.index(resolve_name(name, names, "group"))
