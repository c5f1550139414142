"""tf-idf by group, as tidytext defines it."""

import numpy as np

from wordbasket.analytics.arrays import Floats, Ints, owners
from wordbasket.analytics.groups.counts import GroupCounts
from wordbasket.analytics.listing import Column, Listing, Spelled
from wordbasket.analytics.ranking import Ranking, named, ranked


def tfidf(grouped: GroupCounts) -> Ranking:
    """Each group's terms, highest score first. Terms that score zero follow, commonest first."""
    counts, sizes = grouped.counts, grouped.sizes
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    idf = np.log(max(counts.shape[0], 1) / np.maximum(holders, 1))
    scores = idf[counts.indices]
    scores *= counts.data
    scores[scores == 0] = -1 / counts.data[scores == 0]
    offsets = counts.indptr.astype(np.int64)
    order = ranked(scores, offsets)
    group, term, count = owners(offsets), counts.indices[order], counts.data[order]

    def tf(rows: Ints) -> Floats:
        return count[rows] / sizes[group[rows]]

    columns: dict[str, Column] = {
        "group": named(grouped.groups, group) if grouped.groups else lambda rows: group[rows] + 1,
        "term": Spelled(grouped.terms, term),
        "count": count,
        "tf": tf,
        "idf": lambda rows: idf[term[rows]],
        "tf_idf": lambda rows: tf(rows) * idf[term[rows]],
        "rank": lambda rows: rows - offsets[group[rows]] + 1,
    }
    return Ranking(Listing(columns, np.arange(len(term))), offsets)
