"""N-grams as sorted arrays of the positions where they start."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from wordbasket.analytics.arrays import (
    Ints,
    Mask,
    filtered_offsets,
    offsets_of,
    ranges,
    row_numbers,
    run_starts,
    stable_order,
)
from wordbasket.analytics.parallel import cancellable
from wordbasket.analytics.progress import report
from wordbasket.analytics.tables.ranked_table import by_blocks
from wordbasket.analytics.text.word_sequence import WordSequence

STAGE = "Counting phrases"


@dataclass(frozen=True, eq=False)
class Grams:
    """The distinct n-grams of a text, in alphabetical order.

    Gram g starts at `positions[offsets[g] : offsets[g + 1]]`, which rise. Its key is the
    number of its first n - 1 words among the shorter grams, times the vocabulary, plus its
    last word, so keys rise too.
    """

    n: int
    keys: Ints
    offsets: Ints
    positions: Ints

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def counts(self) -> Ints:
        return np.diff(self.offsets)

    @property
    def firsts(self) -> Ints:
        return self.positions[self.offsets[:-1]]

    def words(self, text: WordSequence) -> Ints:
        """A row of word numbers for each gram."""
        firsts = self.firsts
        return np.column_stack([text.ids[firsts + place] for place in range(self.n)])

    def keeping(self, wanted: Mask) -> "Grams":
        if wanted.all():
            return self
        counts = self.counts
        positions = self.positions[np.repeat(wanted, counts)]
        return Grams(self.n, self.keys[wanted], offsets_of(counts[wanted]), positions)

    def in_documents(self, text: WordSequence) -> "csr_array[np.int32]":
        """How often each gram (a row) occurs in each document (a column)."""
        report(STAGE)
        counts: csr_array[Any] = csr_array(
            (
                np.ones(len(self.positions), np.int32),
                row_numbers(text.offsets)[self.positions],
                self.offsets.astype(self.positions.dtype),
            ),
            shape=(len(self), len(text.offsets) - 1),
        )
        cancellable(STAGE, counts.sum_duplicates, counts.nnz)
        return counts


def unigrams(text: WordSequence) -> Grams:
    """Every word of the vocabulary, used or not, so that a word's gram has the word's number."""
    positions = cancellable(STAGE, lambda: stable_order(text.ids).astype(np.int32), len(text.ids))
    counts = np.bincount(text.ids, minlength=len(text.names))
    return Grams(1, np.arange(len(counts)), offsets_of(counts), positions)


def ngrams(text: WordSequence, n: int, min_count: int = 1) -> Grams:
    """The n-grams that occur often enough. A rare gram has no common extension."""
    grams = unigrams(text)
    for reach in range(1, n):
        grams = extended(grams.keeping(grams.counts >= min_count), text, reach)
    return grams.keeping(grams.counts >= min_count)


def extended(grams: Grams, text: WordSequence, reach: int) -> Grams:
    """Each gram with the word that stands `reach` words after its first."""
    following, size = ahead(text, reach), np.int64(len(text.names))

    def extend(first: int, block: Ints) -> tuple[Ints, Mask, Ints]:
        at = grams.positions[block[0] : block[-1]]
        words = following[at]
        found = np.flatnonzero(words >= 0)
        local = row_numbers(block)[found] * size + words[found]
        order = stable_order(local)
        local = local[order]
        firsts = run_starts(local)
        return local[firsts] + first * size, firsts, at[found[order]]

    keys, firsts, positions = zip(*by_blocks(STAGE, extend, grams.offsets), strict=True)
    offsets = np.flatnonzero(np.concatenate([*firsts, [True]]))
    report(STAGE)
    return Grams(grams.n + 1, np.concatenate(keys), offsets, np.concatenate(positions))


def ahead(text: WordSequence, reach: int) -> Ints:
    """For each position, the word `reach` places later, or -1 if a break comes first."""
    following = np.full(len(text.ids), -1, np.int32)
    reaching = following[:-reach]
    reaching[:] = text.ids[reach:]
    for step in range(1, reach + 1):
        reaching[text.starts[step : step + len(reaching)]] = -1
    return following


def excerpt(text: WordSequence, documents: Ints, longest: int | None = None) -> WordSequence:
    """These documents alone, each cut to its first `longest` words."""
    starts, ends = text.offsets[documents], text.offsets[documents + 1]
    if longest is not None:
        ends = np.minimum(ends, starts + longest)
    at = ranges(starts, ends - starts)
    return replace(
        text, ids=text.ids[at], offsets=offsets_of(ends - starts), starts=text.starts[at]
    )


def without(text: WordSequence, words: Mask) -> WordSequence:
    """The text with a break wherever one of these words stood."""
    if not words.any():
        return text
    kept = ~words[text.ids]
    starts = text.starts | ~np.roll(kept, 1)
    return replace(
        text, ids=text.ids[kept], offsets=filtered_offsets(text.offsets, kept), starts=starts[kept]
    )


def bracketed(text: WordSequence) -> WordSequence:
    """The text with a mark before and after each unbroken run. The mark is the last name."""
    report(STAGE)
    breaks = np.flatnonzero(text.starts)
    opening = breaks + 2 * np.arange(len(breaks))
    is_word = np.ones(len(text.ids) + 2 * len(breaks), bool)
    is_word[opening] = is_word[opening - 1] = False
    ids = np.full(len(is_word), len(text.names), np.int32)
    ids[is_word] = text.ids
    starts = np.zeros(len(ids), bool)
    starts[opening] = True
    return WordSequence(
        names=pa.concat_arrays([text.names, pa.array([""], text.names.type)]),
        ids=ids,
        offsets=text.offsets + 2 * np.searchsorted(breaks, text.offsets),
        starts=starts,
        stop=np.append(text.stop, True),
    )


def find(keys: Ints, wanted: Ints) -> Ints:
    """The place of each wanted key among the rising `keys`, or -1."""
    if not len(keys):
        return np.full(wanted.shape, -1)
    at = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    return np.where(keys[at] == wanted, at, -1)
