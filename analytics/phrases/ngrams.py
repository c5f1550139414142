"""Count n-grams by sorting the positions where they start, in one shard."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from wordbasket.analytics.arrays import (
    Ints,
    Mask,
    offsets_of,
    row_numbers,
    run_starts,
    stable_order,
)
from wordbasket.analytics.parallel import cancellable
from wordbasket.analytics.phrases.sequences import words_ahead
from wordbasket.analytics.progress import report
from wordbasket.analytics.tables.ranked_table import map_group_blocks
from wordbasket.analytics.text.word_sequence import WordSequence

STAGE = "Counting phrases"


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

    def words(self) -> Ints:
        """A row of word ids for each n-gram."""
        starts = self.first_positions
        return np.column_stack([self.text.ids[starts + index] for index in range(self.n)])

    def filtered(self, kept: Mask) -> "NgramIndex":
        if kept.all():
            return self
        counts = self.counts
        positions = self.positions[np.repeat(kept, counts)]
        return NgramIndex(self.text, self.n, self.keys[kept], offsets_of(counts[kept]), positions)

    def by_document(self) -> csr_array[np.int32]:
        """How often each n-gram (a row) occurs in each document (a column)."""
        report(STAGE)
        documents = row_numbers(self.text.offsets)[self.positions]
        cells = np.ones(len(documents), np.int32), documents, self.offsets.astype(documents.dtype)
        counts: csr_array[Any] = csr_array(cells, (len(self.keys), len(self.text.offsets) - 1))
        cancellable(STAGE, counts.sum_duplicates, counts.nnz)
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

        blocks = zip(*map_group_blocks(STAGE, extend, self.offsets), strict=True)
        keys, is_new, positions = map(np.concatenate, blocks)
        report(STAGE)
        offsets = np.flatnonzero(np.append(is_new, True))
        return NgramIndex(self.text, self.n + 1, keys, offsets, positions)


def count_ngrams(text: WordSequence, n: int, min_count: int = 0) -> NgramIndex:
    """The n-grams with at least `min_count` occurrences. At 0, a unigram's index is its id."""
    positions = cancellable(STAGE, lambda: stable_order(text.ids).astype(np.int32), len(text.ids))
    counts = np.bincount(text.ids, minlength=len(text.names))
    ngrams = NgramIndex(text, 1, np.arange(len(counts)), offsets_of(counts), positions)
    for distance in range(1, n):
        ngrams = ngrams.filtered(ngrams.counts >= min_count).extended(distance)
    return ngrams.filtered(ngrams.counts >= min_count)
