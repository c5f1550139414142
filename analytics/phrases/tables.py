"""Tables and summaries of n-grams."""

from dataclasses import dataclass

import numpy as np

from wordbasket.analytics.arrays import Floats, Ints, row_numbers
from wordbasket.analytics.documents.documents import Labels
from wordbasket.analytics.groups.counts import membership
from wordbasket.analytics.phrases.grams import Grams
from wordbasket.analytics.tables.lazy_table import Column, LazyTable, TermColumn, Vocabulary
from wordbasket.analytics.tables.ranked_table import RankedTable, name_column, rank_order
from wordbasket.analytics.text.word_sequence import WordSequence


@dataclass(frozen=True, eq=False)
class Summary:
    occurrences: int  # of n-grams
    distinct: int
    histogram: LazyTable  # `ngrams` distinct n-grams occur from `low` to `high` times
    words: int
    vocabulary: int
    cover_50: int  # the fewest distinct words that make up half of the text
    cover_90: int


def ngram_ranking(text: WordSequence, grams: Grams) -> RankedTable:
    """The grams as one group, commonest first."""
    offsets = np.array([0, len(grams)])
    counts, documents = grams.counts, np.diff(grams.in_documents(text).indptr)
    order = rank_order(counts, offsets)
    words = grams.words(text)
    columns: dict[str, Column] = {
        "ngram": TermColumn(Vocabulary(text.names, words, " ")),
        "count": counts,
        "documents": documents,
        "pmi": _pmi(text, words, counts),
    }
    return RankedTable(LazyTable(columns, order), offsets)


def ngram_ranking_by_group(
    text: WordSequence, grams: Grams, labels: Labels, min_count: int
) -> RankedTable:
    """The grams that each group uses often enough, commonest first."""
    members = membership(labels.codes, len(labels.names))
    found = grams.in_documents(text)
    counts = (found @ members.T).T.tocsr()
    found.data[:] = 1
    documents = (found @ members.T).T.tocsr()
    group, offsets = row_numbers(counts.indptr), counts.indptr.astype(np.int64)
    gram, count = counts.indices, counts.data
    sizes = np.bincount(labels.codes, np.diff(text.offsets), len(labels.names))
    words = grams.words(text)
    pmi = _pmi(text, words, grams.counts)
    columns: dict[str, Column] = {
        "group": name_column(labels.names, group),
        "ngram": TermColumn(Vocabulary(text.names, words, " "), gram),
        "count": count,
        "documents": documents.data,
        "rate": lambda rows: count[rows] / sizes[group[rows]],
        "pmi": lambda rows: pmi[gram[rows]],
    }
    order = rank_order(count, offsets)
    return RankedTable(LazyTable(columns, order), offsets).keeping(count[order] >= min_count)


def summary(text: WordSequence, grams: Grams) -> Summary:
    counts = grams.counts
    doublings = np.bincount(np.frexp(counts)[1] - 1)
    low = 2 ** np.arange(len(doublings))
    uses = np.bincount(text.ids)
    covered = np.cumsum(np.sort(uses)[::-1])
    half, most = np.searchsorted(covered * 10, [5 * len(text.ids), 9 * len(text.ids)]) + 1
    vocabulary = int(np.count_nonzero(uses))
    return Summary(
        occurrences=int(counts.sum()),
        distinct=len(counts),
        histogram=LazyTable.of({"low": low, "high": 2 * low - 1, "ngrams": doublings}),
        words=len(text.ids),
        vocabulary=vocabulary,
        cover_50=min(int(half), vocabulary),
        cover_90=min(int(most), vocabulary),
    )


def _pmi(text: WordSequence, words: Ints, counts: Ints) -> Floats:
    """log2 of how many times commoner each gram is than if words fell at random."""
    total = max(len(text.ids), 1)
    shares = np.log2(np.bincount(text.ids, minlength=len(text.names)).clip(min=1) / total)
    pmi: Floats = np.log2(counts / total)
    for column in words.T:
        pmi -= shares[column]
    return pmi
