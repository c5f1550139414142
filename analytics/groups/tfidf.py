"""tf-idf by group, as tidytext defines it."""

import numpy as np

from wordbasket.analytics.arrays import Floats, Ints, row_numbers
from wordbasket.analytics.groups.counts import GroupCounts
from wordbasket.analytics.tables.lazy_table import Column, LazyTable, TermColumn
from wordbasket.analytics.tables.ranked_table import RankedTable, name_column, rank_order


def tfidf(grouped: GroupCounts) -> RankedTable:
    """Each group's terms, highest score first. Terms that score zero follow, commonest first."""
    counts, sizes = grouped.counts, grouped.sizes
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    idf = np.log(max(counts.shape[0], 1) / np.maximum(holders, 1))
    scores = idf[counts.indices]
    scores *= counts.data
    scores[scores == 0] = -1 / counts.data[scores == 0]
    offsets = counts.indptr.astype(np.int64)
    order = rank_order(scores, offsets)
    group, term, count = row_numbers(offsets), counts.indices[order], counts.data[order]

    def tf(rows: Ints) -> Floats:
        return count[rows] / sizes[group[rows]]

    columns: dict[str, Column] = {
        "group": name_column(grouped.groups, group)
        if grouped.groups
        else lambda rows: group[rows] + 1,
        "term": TermColumn(grouped.terms, term),
        "count": count,
        "tf": tf,
        "idf": lambda rows: idf[term[rows]],
        "tf_idf": lambda rows: tf(rows) * idf[term[rows]],
        "rank": lambda rows: rows - offsets[group[rows]] + 1,
    }
    return RankedTable(LazyTable(columns, np.arange(len(term))), offsets)
