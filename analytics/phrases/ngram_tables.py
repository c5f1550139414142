"""The n-grams of a corpus, added up over its shards, as tables."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import numpy as np

from wordbasket.analytics.arrays import Floats, Ints, Mask, offsets_of, row_numbers, stable_order
from wordbasket.analytics.documents.labels import Labels
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.matrix.counts import CorpusCounts, Counts, add_counts
from wordbasket.analytics.matrix.index_lists import membership
from wordbasket.analytics.phrases.ngrams import STAGE, count_ngrams
from wordbasket.analytics.phrases.sequences import remove_words
from wordbasket.analytics.sharding.sums import (
    Tally,
    add_dense,
    add_tallies,
    concatenate_tallies,
    key_starts,
)
from wordbasket.analytics.tables.lazy_table import Column, LazyTable, TermColumn, Vocabulary
from wordbasket.analytics.tables.ranked_table import RankedTable, name_column, order_within_groups
from wordbasket.analytics.text.word_sequence import RunningText, WordSequence

_MAX_NGRAMS = 200_000_000
_HISTOGRAM_BINS = 64


class NgramSummary(NamedTuple):
    distinct: int
    histogram: LazyTable  # `ngrams` distinct n-grams occur from `low` to `high` times
    words: int
    vocabulary: int
    cover_50: int  # the fewest distinct words that make up half of the text
    cover_90: int


def rank_ngrams(text: RunningText, n: int, min_count: int, hidden: Mask | None) -> LazyTable:
    """The n-grams with their counts, document frequencies and PMI, commonest first.

    One that is made only of `hidden` words is left out.
    """
    floor = _shard_floor(text, min_count)

    def tally(shard: WordSequence) -> Tally:
        ngrams = count_ngrams(shard, n, floor)
        documents = np.diff(ngrams.by_document().indptr)
        return Tally(ngrams.words(), np.column_stack([ngrams.counts, documents]))

    frequent = partial(_frequent, n, min_count, hidden)
    words, totals = gather_tallies(add_tallies(STAGE, text.shards.map(tally), frequent), min_count)
    counts, documents = totals.T
    columns: dict[str, Column] = {
        "ngram": TermColumn(Vocabulary(text.names, words, " ")),
        "count": counts,
        "documents": documents,
        "pmi": _pmi(text, words, counts),
    }
    return LazyTable(columns, order_within_groups(counts, np.array([0, len(counts)])))


def rank_ngrams_by_group(
    text: RunningText, n: int, min_count: int, hidden: Mask | None, labels: Labels
) -> RankedTable:
    """The n-grams that each group uses at least `min_count` times, commonest first."""
    floor, n_groups = _shard_floor(text, min_count), len(labels.names)

    def tally(shard: WordSequence, groups: Ints) -> Tally:
        ngrams, members = count_ngrams(shard, n, floor), membership(groups, n_groups).T
        by_document = ngrams.by_document()
        counts = (by_document @ members).sorted_indices()
        by_document.data[:] = 1
        keys = np.column_stack([ngrams.words()[row_numbers(counts.indptr)], counts.indices])
        documents = (by_document @ members).sorted_indices()
        return Tally(keys, np.column_stack([counts.data, documents.data]))

    def with_totals(by_group: Tally) -> Tally:
        """With the n-gram's count in all the groups too."""
        starts = key_starts(by_group.keys[:, :n])
        totals = np.add.reduceat(by_group.counts[:, 0], starts, dtype=np.int64)
        totals = np.repeat(totals, np.diff(starts, append=len(by_group.keys)))
        counts = np.column_stack([by_group.counts, totals])
        return _frequent(n, min_count, hidden, Tally(by_group.keys, counts))

    tallies = text.shards.map(tally, text.shards.cut(labels.codes))
    found = gather_tallies(add_tallies(STAGE, tallies, with_totals, prefix=n), min_count)
    keys, counts = found.select(stable_order(found.keys[:, n]))
    words, group, (count, documents, total) = keys[:, :n], keys[:, n], counts.T
    sizes = np.bincount(labels.codes, text.tokens.lengths, n_groups)
    offsets = offsets_of(np.bincount(group, minlength=n_groups))
    columns: dict[str, Column] = {
        "group": name_column(labels.names, group),
        "ngram": TermColumn(Vocabulary(text.names, words, " ")),
        "count": count,
        "documents": documents,
        "rate": lambda rows: count[rows] / sizes[group[rows]],
        "pmi": _pmi(text, words, total),
    }
    return RankedTable(LazyTable(columns, order_within_groups(count, offsets)), offsets)


def summarise_ngrams(text: RunningText, n: int) -> NgramSummary:
    def tally(shard: WordSequence) -> Tally:
        ngrams = count_ngrams(shard, n, 1)
        return Tally(ngrams.words(), ngrams.counts[:, None])

    def histogram(totals: Tally) -> Ints:
        """In bins that double in width."""
        return np.bincount(np.frexp(totals.counts[:, 0])[1] - 1, minlength=_HISTOGRAM_BINS)

    sizes = np.trim_zeros(add_dense(add_tallies(STAGE, text.shards.map(tally), histogram)), "b")
    low, word_counts = 2 ** np.arange(len(sizes)), text.tokens.counts.total
    table = LazyTable.of({"low": low, "high": 2 * low - 1, "ngrams": sizes})
    words, vocabulary = int(word_counts.sum()), int(np.count_nonzero(word_counts))
    covered = np.cumsum(np.sort(word_counts)[::-1])
    covers = np.minimum(np.searchsorted(covered * 10, [5 * words, 9 * words]) + 1, vocabulary)
    return NgramSummary(int(sizes.sum()), table, words, vocabulary, *covers.tolist())


def bigram_counts(
    text: RunningText, removed: Mask, min_documents: int, max_documents: int
) -> tuple[Vocabulary, CorpusCounts]:
    """The bigrams with no `removed` word whose document frequency is within limits, counted."""
    size, floor = len(text.names), _shard_floor(text, min_documents)

    def count(shard: WordSequence) -> Counts:
        bigrams = count_ngrams(remove_words(shard, removed), 2, floor)
        first, second = bigrams.words().astype(np.int64).T
        return Counts(first * size + second, bigrams.by_document().T.tocsr())

    keys, counts = add_counts(text.shards.map(count), min_documents, max_documents)
    words = np.column_stack(np.divmod(keys, size)).astype(np.int32)
    return Vocabulary(text.names, words, " "), counts


def gather_tallies(parts: Iterable[Tally], min_count: int | None = None) -> Tally:
    """The tallies as one. It is an error if they are too many to hold."""
    kept, size = [], 0
    for part in parts:
        kept.append(part)
        if (size := size + len(part.keys)) > _MAX_NGRAMS:
            problem = f"There are over {_MAX_NGRAMS:,} different phrases, which is the limit."
            if not min_count:
                raise InputError(f"{problem} Filter the rows.")
            higher = 5 * min_count
            fix = Fix(f"Raise the minimum count to {higher:,}", {"ngrams.min_count": higher})
            raise InputError(f"{problem} Raise the minimum count.", fix)
    return concatenate_tallies(kept)


def _shard_floor(text: RunningText, min_count: int) -> int:
    """The minimum count within a shard: 1 if there are several, since their counts add up."""
    return min_count if len(text.shards.parts) == 1 else 1


def _frequent(n: int, min_count: int, hidden: Mask | None, tally: Tally) -> Tally:
    is_kept = tally.counts[:, 0] >= min_count
    if hidden is not None:
        is_kept &= ~hidden[tally.keys[:, :n]].all(axis=1)
    return tally if is_kept.all() else tally.select(is_kept)


def _pmi(text: RunningText, words: Ints, counts: Ints) -> Callable[[Ints], Floats]:
    """log2 of how many times commoner each n-gram is than if words fell at random."""
    word_counts = text.tokens.counts.total
    total = max(int(word_counts.sum()), 1)
    log_shares = np.log2(word_counts.clip(min=1) / total)

    def pmi(rows: Ints) -> Floats:
        values: Floats = np.log2(counts[rows] / total)
        for column in words[rows].T:
            values -= log_shares[column]
        return values

    return pmi
