"""Which word follows which within a window, and where a phrase occurs."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from wordbasket.analytics.arrays import Floats, Ints, order_by, row_numbers, rows_at
from wordbasket.analytics.parallel import cancellable
from wordbasket.analytics.phrases.ngrams import count_ngrams
from wordbasket.analytics.tables.lazy_table import Column, LazyTable
from wordbasket.analytics.tables.ranked_table import name_column
from wordbasket.analytics.text.word_sequence import WordSequence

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


def count_followers(text: WordSequence, window: int) -> Followers:
    size, unigrams = len(text.names), count_ngrams(text, 1)
    counts: Any = csr_array((size, size), dtype=np.int64)
    weighted = counts.copy()
    for distance in range(1, window + 1):
        pairs = unigrams.extended(distance)
        rows = np.searchsorted(pairs.keys, np.arange(size + 1) * size)
        matrix = csr_array((pairs.counts, pairs.keys % max(size, 1), rows), shape=(size, size))
        counts, weighted = counts + matrix, weighted + matrix * (_DENOMINATOR // distance)
    word = row_numbers(counts.indptr)
    documents, frequency = len(text.offsets) - 1, np.diff(unigrams.by_document().indptr)
    return Followers(
        names=text.names,
        idf=np.log((documents + 1) / frequency.clip(min=1)) / np.log(max(documents + 1, 2)),
        word=word,
        follower=counts.indices.astype(np.int32),
        count=counts.data,
        weighted_count=weighted.data / _DENOMINATOR,
        probability=weighted.data / weighted.sum(axis=1)[word],
    )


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
