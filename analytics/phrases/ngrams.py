"""Count n-grams by sorting the positions where they start, and tabulate them."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wordbasket.analytics.arrays import (
    Floats,
    Ints,
    Mask,
    offsets_of,
    row_numbers,
    run_starts,
    stable_order,
)
from wordbasket.analytics.documents.labels import Labels
from wordbasket.analytics.groups.counts import membership
from wordbasket.analytics.parallel import cancellable
from wordbasket.analytics.phrases.sequences import words_ahead
from wordbasket.analytics.progress import report
from wordbasket.analytics.tables.lazy_table import Column, LazyTable, TermColumn, Vocabulary
from wordbasket.analytics.tables.ranked_table import (
    RankedTable,
    map_group_blocks,
    name_column,
    order_within_groups,
)
from wordbasket.analytics.text.word_sequence import WordSequence

_STAGE = "Counting phrases"


@dataclass(frozen=True, eq=False)
class NgramIndex:
    """The distinct n-grams of a text, in alphabetical order, and where each occurs.

    N-gram g starts at the sorted `positions[offsets[g] : offsets[g + 1]]`. Its key is the index
    of its first n - 1 words among the (n - 1)-grams, times the vocabulary's size, plus its last
    word. So the keys are sorted too.
    """

    text: WordSequence
    n: int
    keys: Ints
    offsets: Ints
    positions: Ints

    @property
    def counts(self) -> Ints:
        return np.diff(self.offsets)

    @property
    def first_positions(self) -> Ints:
        return self.positions[self.offsets[:-1]]

    def vocabulary(self) -> Vocabulary:
        """An entry for each n-gram, which is a row of word ids."""
        starts = self.first_positions
        words = np.column_stack([self.text.ids[starts + index] for index in range(self.n)])
        return Vocabulary(self.text.names, words, " ")

    def filtered(self, kept: Mask) -> "NgramIndex":
        if kept.all():
            return self
        counts = self.counts
        positions = self.positions[np.repeat(kept, counts)]
        return NgramIndex(self.text, self.n, self.keys[kept], offsets_of(counts[kept]), positions)

    def by_document(self) -> csr_array[np.int32]:
        """How often each n-gram (a row) occurs in each document (a column)."""
        report(_STAGE)
        documents = row_numbers(self.text.offsets)[self.positions]
        cells = np.ones(len(documents), np.int32), documents, self.offsets.astype(documents.dtype)
        counts: csr_array[Any] = csr_array(cells, (len(self.keys), len(self.text.offsets) - 1))
        cancellable(_STAGE, counts.sum_duplicates, counts.nnz)
        return counts

    def extended(self, distance: int) -> "NgramIndex":
        """The (n + 1)-grams that add the word `distance` places after the first."""
        ahead, size = words_ahead(self.text, distance), np.int64(len(self.text.names))

        def extend(first: int, offsets: Ints) -> tuple[Ints, Mask, Ints]:
            positions = self.positions[offsets[0] : offsets[-1]]
            words = ahead[positions]
            unbroken = np.flatnonzero(words >= 0)
            keys = row_numbers(offsets)[unbroken] * size + words[unbroken]
            order = stable_order(keys)
            keys = keys[order]
            is_new = run_starts(keys)
            return keys[is_new] + first * size, is_new, positions[unbroken[order]]

        blocks = zip(*map_group_blocks(_STAGE, extend, self.offsets), strict=True)
        keys, is_new, positions = map(np.concatenate, blocks)
        report(_STAGE)
        offsets = np.flatnonzero(np.append(is_new, True))
        return NgramIndex(self.text, self.n + 1, keys, offsets, positions)


class NgramSummary(NamedTuple):
    distinct: int
    histogram: LazyTable  # `ngrams` distinct n-grams occur from `low` to `high` times
    words: int
    vocabulary: int
    cover_50: int  # the fewest distinct words that make up half of the text
    cover_90: int


def count_ngrams(text: WordSequence, n: int, min_count: int = 0) -> NgramIndex:
    """The n-grams with at least `min_count` occurrences. At 0, a unigram's index is its id."""
    positions = cancellable(_STAGE, lambda: stable_order(text.ids).astype(np.int32), len(text.ids))
    counts = np.bincount(text.ids, minlength=len(text.names))
    ngrams = NgramIndex(text, 1, np.arange(len(counts)), offsets_of(counts), positions)
    for distance in range(1, n):
        ngrams = ngrams.filtered(ngrams.counts >= min_count).extended(distance)
    return ngrams.filtered(ngrams.counts >= min_count)


def bigram_counts(
    text: WordSequence, min_documents: int, max_documents: int
) -> tuple[Vocabulary, csr_array[np.int32]]:
    """The bigrams whose document frequency is within limits, and each document's counts of them."""
    bigrams = count_ngrams(text, 2, min_documents)
    counts = bigrams.by_document()
    frequency = np.diff(counts.indptr)
    kept = np.flatnonzero((frequency >= min_documents) & (frequency <= max_documents))
    return Vocabulary(text.names, bigrams.vocabulary().ids[kept], " "), counts[kept].T.tocsr()


def rank_ngrams(ngrams: NgramIndex) -> LazyTable:
    """The n-grams with their counts, document frequencies and PMI, commonest first."""
    vocabulary, counts = ngrams.vocabulary(), ngrams.counts
    columns: dict[str, Column] = {
        "ngram": TermColumn(vocabulary),
        "count": counts,
        "documents": np.diff(ngrams.by_document().indptr),
        "pmi": _pmi(ngrams, vocabulary.ids),
    }
    return LazyTable(columns, order_within_groups(counts, np.array([0, len(counts)])))


def rank_ngrams_by_group(ngrams: NgramIndex, labels: Labels, min_count: int) -> RankedTable:
    """The n-grams that each group uses at least `min_count` times, commonest first."""
    members, by_document = membership(labels.codes, len(labels.names)), ngrams.by_document()
    counts = (by_document @ members.T).T.tocsr()
    by_document.data[:] = 1
    group, offsets = row_numbers(counts.indptr), counts.indptr.astype(np.int64)
    ngram, count, vocabulary = counts.indices, counts.data, ngrams.vocabulary()
    sizes = np.bincount(labels.codes, np.diff(ngrams.text.offsets), len(labels.names))
    pmi, order = _pmi(ngrams, vocabulary.ids), order_within_groups(count, offsets)
    columns: dict[str, Column] = {
        "group": name_column(labels.names, group),
        "ngram": TermColumn(vocabulary, ngram),
        "count": count,
        "documents": (by_document @ members.T).T.tocsr().data,
        "rate": lambda rows: count[rows] / sizes[group[rows]],
        "pmi": lambda rows: pmi[ngram[rows]],
    }
    return RankedTable(LazyTable(columns, order), offsets).keeping(count[order] >= min_count)


def summarise_ngrams(text: WordSequence, n: int) -> NgramSummary:
    counts, word_counts = count_ngrams(text, n, 1).counts, np.bincount(text.ids)
    sizes = np.bincount(np.frexp(counts)[1] - 1)  # of bins that double in width
    low = 2 ** np.arange(len(sizes))
    histogram = LazyTable.of({"low": low, "high": 2 * low - 1, "ngrams": sizes})
    words, vocabulary = len(text.ids), int(np.count_nonzero(word_counts))
    covered = np.cumsum(np.sort(word_counts)[::-1])
    covers = np.minimum(np.searchsorted(covered * 10, [5 * words, 9 * words]) + 1, vocabulary)
    return NgramSummary(len(counts), histogram, words, vocabulary, *covers.tolist())


def _pmi(ngrams: NgramIndex, words: Ints) -> Floats:
    """log2 of how many times commoner each n-gram is than if words fell at random."""
    text, total = ngrams.text, max(len(ngrams.text.ids), 1)
    log_shares = np.log2(np.bincount(text.ids, minlength=len(text.names)).clip(min=1) / total)
    pmi: Floats = np.log2(ngrams.counts / total)
    for column in words.T:
        pmi -= log_shares[column]
    return pmi
