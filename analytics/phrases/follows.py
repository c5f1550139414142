"""Which word follows which, and where a phrase occurs."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from wordbasket.analytics.arrays import Floats, Ints, order_by, row_numbers, row_of, run_starts
from wordbasket.analytics.parallel import cancellable
from wordbasket.analytics.phrases.grams import extended, unigrams
from wordbasket.analytics.tables.lazy_table import Column, LazyTable
from wordbasket.analytics.tables.ranked_table import name_column
from wordbasket.analytics.text.word_sequence import WordSequence

WHOLE = 60  # divisible by every distance, so that weights of 1 / distance add up exactly


@dataclass(frozen=True, eq=False)
class Followers:
    """Each pair of a word and a follower, in alphabetical order."""

    word: Ints
    follower: Ints
    count: Ints
    nearness: Floats  # the count with each occurrence divided by its distance
    probability: Floats
    rarity: Floats  # for each word of the vocabulary: its idf, scaled to end at one


@dataclass(frozen=True, eq=False)
class Matrix:
    words: tuple[str, ...]
    weights: Floats  # the column's word follows the row's
    counts: Ints


def followers(text: WordSequence, window: int) -> Followers:
    size, words = len(text.names), unigrams(text)
    counts: Any = csr_array((size, size), dtype=np.int64)
    nearness = counts.copy()
    for distance in range(1, window + 1):
        pairs = extended(words, text, distance)
        rows = np.searchsorted(pairs.keys, np.arange(size + 1) * size)
        found = csr_array((pairs.counts, pairs.keys % max(size, 1), rows), shape=(size, size))
        counts, nearness = counts + found, nearness + found * (WHOLE // distance)
    word = row_numbers(counts.indptr)
    documents, holders = len(text.offsets) - 1, np.diff(words.in_documents(text).indptr)
    return Followers(
        word=word,
        follower=counts.indices.astype(np.int32),
        count=counts.data,
        nearness=nearness.data / WHOLE,
        probability=nearness.data / nearness.sum(axis=1)[word],
        rarity=np.log((documents + 1) / holders.clip(min=1)) / np.log(max(documents + 1, 2)),
    )


def weights(pairs: Followers, *, by_probability: bool, idf: bool) -> Floats:
    plain = pairs.probability if by_probability else pairs.nearness
    return plain * pairs.rarity[pairs.word] * pairs.rarity[pairs.follower] if idf else plain


def strongest_first(text: WordSequence, pairs: Followers, weight: Floats) -> LazyTable:
    """Equal weights go by count, then alphabetically."""
    order = cancellable("Ranking", lambda: order_by(-weight, -pairs.count), len(weight))
    columns: dict[str, Column] = {
        "word": name_column(text.names, pairs.word),
        "follower": name_column(text.names, pairs.follower),
        "count": pairs.count,
        "probability": pairs.probability,
        "weight": weight,
    }
    return LazyTable(columns, order)


def matrix(text: WordSequence, pairs: Followers, shown: LazyTable, size: int) -> Matrix:
    """The `shown` pairs among the first `size` words that they name."""
    leading = shown.rows[: size * size]
    mentions = np.column_stack([pairs.word[leading], pairs.follower[leading]]).ravel()
    words = mentions[np.sort(np.unique(mentions, return_index=True)[1])[:size]]
    place = np.full(len(text.names), -1, np.int32)
    place[words] = np.arange(len(words))
    among = shown[((place[pairs.word] >= 0) & (place[pairs.follower] >= 0))[shown.rows]]
    cells = place[pairs.word[among.rows]], place[pairs.follower[among.rows]]
    shape = len(words), len(words)
    found = Matrix(
        tuple(text.names.take(words).to_pylist()), np.zeros(shape), np.zeros(shape, np.int64)
    )
    found.weights[cells], found.counts[cells] = among.values("weight"), among.values("count")
    return found


def documents_with(text: WordSequence, phrase: Ints, window: int) -> Ints:
    """The documents where each word of the phrase comes within `window` words of the last."""
    reached = np.flatnonzero(text.ids == phrase[0])
    for word in phrase[1:]:
        found = []
        for _ in range(window):
            reached = reached[reached + 1 < len(text.ids)] + 1
            reached = reached[~text.starts[reached]]
            found.append(reached[text.ids[reached] == word])
        reached = np.sort(np.concatenate(found))
        reached = reached[run_starts(reached)]
    documents = row_of(text.offsets, reached)
    return documents[run_starts(documents)]
