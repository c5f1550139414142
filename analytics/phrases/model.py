"""A model of the next word: interpolated Kneser-Ney with three discounts an order."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.parallel import cancellable
from wordbasket.analytics.phrases.grams import Grams, bracketed, extended, find, unigrams
from wordbasket.analytics.progress import report
from wordbasket.analytics.text.word_sequence import WordSequence

ORDER = 4
STAGE = "Learning which word comes next"


@dataclass(frozen=True, eq=False)
class Level:
    """The n-grams of one length. A context is a gram of the level before."""

    keys: Ints  # as in Grams
    probabilities: Floats  # of each gram's last word after its context, shorter contexts mixed in
    backoff: Floats  # for each context: the share that it hands to the next shorter one


@dataclass(frozen=True, eq=False)
class Model:
    """Its words are those of the text and then the mark, which starts and ends sentences."""

    levels: tuple[Level, ...]
    bigram_counts: Ints

    @property
    def size(self) -> int:
        return len(self.levels[0].keys)

    @property
    def mark(self) -> int:
        return self.size - 1

    def contexts(self, before: Ints) -> list[Ints]:
        """For rows of preceding words, the gram made by the last none, one, two... or -1."""
        found: list[Ints] = [np.zeros(len(before), np.int64)]
        for length in range(1, before.shape[1] + 1):
            gram = found[0]
            for level, words in zip(self.levels, before.T[-length:], strict=False):
                gram = self.gram(level, gram, words)
            found.append(gram)
        return found

    def gram(self, level: Level, contexts: Ints, words: Ints) -> Ints:
        return find(level.keys, np.where(words < 0, -1, contexts * self.size + words))

    def following(self, level: Level, contexts: Ints) -> tuple[Ints, Ints]:
        """Where the grams of each context start and end."""
        starts, ends = np.searchsorted(level.keys, np.stack([contexts, contexts + 1]) * self.size)
        return starts, ends

    def followers(self, word: int) -> tuple[Ints, Ints]:
        """The words that were seen straight after this one, and how often."""
        (start,), (end,) = self.following(self.levels[1], np.array([word]))
        return self.levels[1].keys[start:end] % self.size, self.bigram_counts[start:end]

    def probabilities(self, before: Ints) -> Floats:
        """The probability of every word after these. An unknown word is -1."""
        probabilities = np.zeros(self.size, np.float32)
        contexts = self.contexts(before[None, 1 - ORDER :])
        for level, context in zip(self.levels, contexts, strict=False):
            if context[0] >= 0:
                (start,), (end,) = self.following(level, context)
                probabilities *= level.backoff[context[0]]
                probabilities[level.keys[start:end] - context[0] * self.size] = level.probabilities[
                    start:end
                ]
        return probabilities


def learn(words: WordSequence) -> Model:
    text = bracketed(words)
    size, length, shorter = len(text.names), len(text.ids), unigrams(text)
    suffixes: Ints = np.zeros(size, np.int32)
    levels: list[Level] = []
    for reach in range(1, ORDER):
        grams = extended(shorter, text, reach)
        if reach == 1:
            bigram_counts = grams.counts.astype(np.int32)
        longer_suffixes = cancellable(STAGE, partial(_suffixes, grams, shorter, length), length)
        # A short gram counts once for each word that it follows, unless it opens a sentence.
        preceded = np.bincount(longer_suffixes, minlength=len(shorter))
        counts = np.where(preceded > 0, preceded, shorter.counts)
        keys, shorter = shorter.keys, grams
        levels.append(_level(keys, counts, suffixes, levels))
        suffixes = longer_suffixes
    levels.append(_level(shorter.keys, shorter.counts, suffixes, levels))
    return Model(tuple(levels), bigram_counts)


def likeliest(probabilities: Floats, top: int) -> tuple[Ints, Floats]:
    """The places of the highest chances, and their shares of the total. Ties keep their order."""
    least = np.partition(probabilities, -top)[-top] if top < len(probabilities) else 0
    best = np.flatnonzero((probabilities >= least) & (probabilities > 0))
    best = best[np.argsort(-probabilities[best], kind="stable")[:top]]
    return best, probabilities[best] / probabilities.sum(dtype=float)


def _suffixes(grams: Grams, shorter: Grams, length: int) -> Ints:
    """Each gram without its first word, as a number among the shorter grams."""
    at = np.empty(length, np.int32)
    at[shorter.positions] = np.repeat(np.arange(len(shorter), dtype=np.int32), shorter.counts)
    report(STAGE)
    return at[grams.firsts + 1]


def _level(keys: Ints, counts: Ints, suffixes: Ints, below: list[Level]) -> Level:
    report(STAGE)
    if not below:
        return Level(keys, (counts / max(counts.sum(), 1)).astype(np.float32), np.zeros(1))
    contexts, known = keys // len(below[0].keys), len(below[-1].keys)
    discounts = _discounts(counts)[counts.clip(max=3)]
    totals = np.bincount(contexts, counts, known).astype(np.float32)
    given = np.bincount(contexts, discounts, known).astype(np.float32)
    report(STAGE)
    backoff = np.divide(given, totals, out=np.ones_like(totals), where=totals > 0)
    probabilities = (counts.astype(np.float32) - discounts) / totals[contexts]
    probabilities += backoff[contexts] * below[-1].probabilities[suffixes]
    return Level(keys, probabilities, backoff)


def _discounts(counts: Ints) -> Floats:
    """What is taken from a count of 0, 1, 2, and 3 or more: Chen and Goodman's estimates."""
    seen = np.bincount(counts.clip(max=5), minlength=6)[1:5] + 1  # the one steadies tiny texts
    times = np.arange(1, 4)
    estimates = times - (times + 1) * seen[0] / (seen[0] + 2 * seen[1]) * seen[1:] / seen[:-1]
    return np.append(0, estimates.clip(0.1, times - 0.05)).astype(np.float32)
