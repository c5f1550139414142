"""Which word follows which within a window, and where a phrase occurs."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from wordbasket.analytics.arrays import Floats, Ints, order_by, row_numbers, rows_at
from wordbasket.analytics.matrix.counts import count_rows
from wordbasket.analytics.parallel import cancellable, row_slices
from wordbasket.analytics.phrases.ngram_tables import gather_tallies
from wordbasket.analytics.phrases.ngrams import STAGE, count_ngrams
from wordbasket.analytics.progress import report
from wordbasket.analytics.sharding.sums import Tally, add_at, add_tallies
from wordbasket.analytics.tables.lazy_table import Column, LazyTable
from wordbasket.analytics.tables.ranked_table import name_column
from wordbasket.analytics.text.corpus_tokens import NumberedTokens
from wordbasket.analytics.text.word_sequence import RunningText, WordSequence

_DENOMINATOR = 60  # divisible by every distance, so that weights of 1 / distance add up exactly


@dataclass(frozen=True, eq=False)
class Followers:
    """Each pair of a word and a follower, in alphabetical order."""

    names: pa.Array
    idf: Floats  # for each name, scaled to be 1 for a word in one document
    word: Ints
    follower: Ints
    count: Ints
    weighted_count: Floats  # each occurrence counts 1 / distance
    probability: Floats

    def ranked(self, *, by_probability: bool, idf: bool) -> LazyTable:
        """The pairs by falling `weight`. Equal weights go by count, then alphabetically."""
        weight = self.probability if by_probability else self.weighted_count
        if idf:
            weight = weight * self.idf[self.word] * self.idf[self.follower]
        order = cancellable("Ranking", lambda: order_by(-weight, -self.count), len(weight))
        columns: dict[str, Column] = {
            "word": name_column(self.names, self.word),
            "follower": name_column(self.names, self.follower),
            "count": self.count,
            "probability": self.probability,
            "weight": weight,
        }
        return LazyTable(columns, order)

    def among_top_words(self, table: LazyTable, size: int) -> tuple[list[str], LazyTable]:
        """The first `size` words in some rows of `ranked`, and the rows with two of those words."""
        leading = table.rows[: size * size]
        mentions = np.column_stack([self.word[leading], self.follower[leading]]).ravel()
        words = mentions[np.sort(np.unique(mentions, return_index=True)[1])[:size]]
        is_top = np.zeros(len(self.names), bool)
        is_top[words] = True
        both_top = is_top[self.word] & is_top[self.follower]
        return self.names.take(words).to_pylist(), table[both_top[table.rows]]


def count_followers(text: RunningText, window: int) -> Followers:
    tallies = text.shards.map(partial(_tally, window))
    keys, totals = gather_tallies(add_tallies(STAGE, tallies, lambda tally: tally))
    (word, follower), (count, weighted) = keys.T.copy(), totals.T.copy()
    documents, size = len(text.tokens), len(text.names)
    frequency = add_at(size, text.tokens.shards.results(STAGE, _document_frequency))
    return Followers(
        names=text.names,
        idf=np.log((documents + 1) / frequency.clip(min=1)) / np.log(max(documents + 1, 2)),
        word=word,
        follower=follower,
        count=count,
        weighted_count=weighted / _DENOMINATOR,
        probability=weighted / np.bincount(word, weighted)[word],
    )


def _tally(window: int, text: WordSequence) -> Tally:
    """By word and follower: the count, and the count with each use weighted by its nearness."""
    size, unigrams = len(text.names), count_ngrams(text, 1)
    counts: Any = csr_array((size, size), dtype=np.int64)
    weighted = counts.copy()
    for distance in range(1, window + 1):
        pairs = unigrams.extended(distance)
        rows = np.searchsorted(pairs.keys, np.arange(size + 1) * size)
        matrix = csr_array((pairs.counts, pairs.keys % max(size, 1), rows), shape=(size, size))
        counts, weighted = counts + matrix, weighted + matrix * (_DENOMINATOR // distance)
    keys = np.column_stack([row_numbers(counts.indptr), counts.indices.astype(np.int32)])
    return Tally(keys, np.column_stack([counts.data, weighted.data]))


def _document_frequency(numbered: NumberedTokens) -> tuple[Ints, Ints]:
    tokens, numbers = numbered
    frequency = np.zeros(len(numbers), np.int64)
    for documents in row_slices(tokens.offsets):
        report(STAGE)
        np.add.at(frequency, count_rows(tokens[documents].ids, tokens[documents].offsets)[1], 1)
    return numbers, frequency


def uses_of_phrase(text: WordSequence, phrase: Ints, window: int) -> Ints:
    """The document of each use of a phrase, whose words each come within `window` of the last."""
    positions = np.flatnonzero(text.ids == phrase[0])
    for word in phrase[1:]:
        matches = []
        for _ in range(window):
            positions = positions[positions + 1 < len(text.ids)] + 1
            positions = positions[~text.starts[positions]]
            matches.append(positions[text.ids[positions] == word])
        positions = np.sort(np.concatenate(matches))
    return rows_at(text.offsets, positions)
