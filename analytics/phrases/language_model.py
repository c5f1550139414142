"""An n-gram language model (modified Kneser-Ney): fit it, predict, generate and evaluate."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from wordbasket.analytics.arrays import Floats, Ints, concatenated_ranges, key_indices, offsets_of
from wordbasket.analytics.parallel import cancellable
from wordbasket.analytics.phrases.ngrams import NgramIndex, count_ngrams
from wordbasket.analytics.phrases.sequences import with_boundaries
from wordbasket.analytics.progress import report
from wordbasket.analytics.tables.ranked_table import order_within_groups
from wordbasket.analytics.text.word_sequence import WordSequence

_STAGE = "Learning which word comes next"
_MAX_N = 4
_MIN_SENTENCE = 6  # words to add before a sampled sentence may end
_GUESSES = 3
_MAX_TEST_WORDS = 100_000


class _Order(NamedTuple):
    """The n-grams of one length. Their contexts are the n-grams of the order below."""

    keys: Ints  # as in `NgramIndex`
    probabilities: Floats  # of the last word after the context, interpolated with lower orders
    backoff: Floats  # for each context, the weight of the order below


@dataclass(frozen=True, eq=False)
class LanguageModel:
    """A fitted model. Its word ids are those of the text, then `boundary` and `omission`.

    A boundary starts and ends each sentence, and an omission stands for a dropped number or link.
    Neither is ever suggested.
    """

    orders: tuple[_Order, ...]
    bigram_counts: Ints
    size: int  # of the vocabulary, with those two

    @property
    def boundary(self) -> int:
        return self.size - 2

    @property
    def omission(self) -> int:
        return self.size - 1

    def followers(self, word: int) -> tuple[Ints, Ints]:
        """The words that were seen straight after this one, and how often."""
        span = slice(*self._span(self.orders[1], word))
        return self.orders[1].keys[span] % self.size, self.bigram_counts[span]

    def probabilities(self, history: Ints) -> Floats:
        """The probability of every word after these words, among which an unknown one is -1."""
        probabilities = np.zeros(self.size, np.float32)
        contexts = self._contexts(history[None, 1 - _MAX_N :])
        for order, (context,) in zip(self.orders, contexts, strict=False):
            if context >= 0:
                span = slice(*self._span(order, context))
                probabilities *= order.backoff[context]
                probabilities[order.keys[span] - context * self.size] = order.probabilities[span]
        return probabilities

    def suggest(self, history: Ints, candidates: slice, top: int) -> tuple[Ints, Floats]:
        """The `top` likeliest words in a range of ids, and their probabilities within the range."""
        probabilities = self.probabilities(history)[candidates]
        threshold = np.partition(probabilities, -top)[-top] if top < len(probabilities) else 0
        best = np.flatnonzero((probabilities >= threshold) & (probabilities > 0))
        best = best[np.argsort(-probabilities[best], kind="stable")[:top]]
        return best + candidates.start, probabilities[best] / probabilities.sum(dtype=float)

    def guesses(self, histories: Ints) -> Ints:
        """The three likeliest words after each row of three words, padded with -1."""
        steps = list(zip(self.orders, self._contexts(histories), strict=True))
        # Each of them is among the three best of at least one order.
        words = np.hstack([self._best(order, order.probabilities, each) for order, each in steps])
        words.sort(axis=1)
        words[:, 1:][words[:, 1:] == words[:, :-1]] = -1
        probabilities = np.zeros(words.shape, np.float32)
        for order, context in steps:
            report("Predicting held-out words")
            probabilities[context >= 0] *= order.backoff[context[context >= 0], None]
            ngrams = self._find(order, context[:, None], words)
            probabilities[ngrams >= 0] = order.probabilities[ngrams[ngrams >= 0]]
        best = np.argsort(-probabilities, axis=1, kind="stable")[:, :_GUESSES]
        return np.take_along_axis(np.where(probabilities > 0, words, -1), best, axis=1)

    def accuracy(self, held_out: WordSequence) -> dict[str, float]:
        """Top-1 and top-3 accuracy on evenly spaced words, beside those of a plain bigram model."""
        ids, (unigrams, bigrams, *_) = with_boundaries(held_out).ids, self.orders
        tested = np.flatnonzero(ids < self.boundary)
        tested = tested[:: -(-len(tested) // _MAX_TEST_WORDS)]
        # No n-gram has a boundary inside it, so a context never reaches the sentence before.
        histories = ids[(tested[:, None] + np.arange(1 - _MAX_N, 0)) % len(ids)]
        no_word, last_word = self._contexts(histories[:, -1:])
        word_counts = np.bincount(bigrams.keys % self.size, self.bigram_counts, self.size)
        commonest = self._best(unigrams, word_counts, no_word)
        after_last = self._best(bigrams, self.bigram_counts, last_word)
        plain = np.where(after_last[:, :1] >= 0, after_last, commonest) == ids[tested, None]
        smoothed = self.guesses(histories) == ids[tested, None]
        return {
            "top1": float(smoothed[:, 0].mean()),
            "top3": float(smoothed.any(axis=1).mean()),
            "bigram_top1": float(plain[:, 0].mean()),
            "bigram_top3": float(plain.any(axis=1).mean()),
            "words": len(tested),
        }

    def greedy(self, word: int, length: int) -> list[int]:
        """Up to `length` words, each the commonest follower of the last. Ties go alphabetically."""
        sentence = [word]
        for _ in range(length):
            words, counts = self.followers(sentence[-1])
            if not len(counts := counts[words < self.boundary]):
                break
            sentence.append(int(words[counts.argmax()]))
        return sentence[1:]

    def sample(self, start: Ints, length: int, temperature: float, seed: int) -> list[int]:
        """Up to `length` random words. Each was seen after the last, and no bigram repeats."""
        random, sentence = np.random.default_rng(seed), start
        for added in range(length):
            report("Writing", added / length)
            words, _ = self.followers(int(sentence[-1]))
            words = words[~np.isin(words, sentence[1:][sentence[:-1] == sentence[-1]])]
            words = words[words < (self.boundary if added < _MIN_SENTENCE else self.omission)]
            if not len(words):
                break
            weights = self.probabilities(sentence)[words].astype(np.float64)
            weights = (weights / weights.max()) ** (1 / temperature)
            if (word := random.choice(words, p=weights / weights.sum())) == self.boundary:
                break
            sentence = np.append(sentence, word)
        return list(sentence[len(start) :].tolist())

    def _contexts(self, histories: Ints) -> list[Ints]:
        """For each row of words, the index of the n-gram of its last 0, 1, 2... words, or -1."""
        contexts: list[Ints] = [np.zeros(len(histories), np.int64)]
        for length in range(1, histories.shape[1] + 1):
            ngrams = contexts[0]
            for order, words in zip(self.orders, histories.T[-length:], strict=False):
                ngrams = self._find(order, ngrams, words)
            contexts.append(ngrams)
        return contexts

    def _find(self, order: _Order, contexts: Ints, words: Ints) -> Ints:
        return key_indices(order.keys, np.where(words < 0, -1, contexts * self.size + words))

    def _span(self, order: _Order, context: int) -> Ints:
        """Where the n-grams with this context start and end."""
        return np.asarray(order.keys.searchsorted(np.array([context, context + 1]) * self.size))

    def _best(self, order: _Order, scores: Floats | Ints, contexts: Ints) -> Ints:
        """The three words with the highest `scores` after each context, padded with -1."""
        distinct, inverse = np.unique(contexts, return_inverse=True)
        starts = np.searchsorted(order.keys, distinct * self.size)
        lengths = np.searchsorted(order.keys, distinct * self.size + self.boundary) - starts
        ngrams, offsets = concatenated_ranges(starts, lengths), offsets_of(lengths)
        words = np.append(
            order.keys[ngrams[order_within_groups(scores[ngrams], offsets)]] % self.size, -1
        )
        best = offsets[:-1, None] + np.arange(_GUESSES)
        return np.asarray(words[np.where(best < offsets[1:, None], best, -1)][inverse])


def fit_language_model(text: WordSequence) -> LanguageModel:
    report(_STAGE)
    ngrams = count_ngrams(with_boundaries(text), 1)
    suffixes: Ints = np.zeros(len(ngrams.keys), np.int32)
    orders: list[_Order] = []
    for n in range(1, _MAX_N):
        longer = ngrams.extended(n)
        if n == 1:
            bigram_counts = longer.counts.astype(np.int32)
        longer_suffixes = cancellable(_STAGE, partial(_suffixes, longer, ngrams), len(text.ids))
        # A lower order counts the distinct words that precede it, unless it opens a sentence.
        preceded = np.bincount(longer_suffixes, minlength=len(ngrams.keys))
        keys, counts, ngrams = ngrams.keys, np.where(preceded > 0, preceded, ngrams.counts), longer
        orders.append(_fit_order(keys, counts, suffixes, orders))
        suffixes = longer_suffixes
    orders.append(_fit_order(ngrams.keys, ngrams.counts, suffixes, orders))
    return LanguageModel(tuple(orders), bigram_counts, len(orders[0].keys))


def _suffixes(ngrams: NgramIndex, shorter: NgramIndex) -> Ints:
    """Each n-gram without its first word, as an index among the `shorter` ones."""
    indices = np.arange(len(shorter.keys), dtype=np.int32)
    starting_at = np.empty(len(ngrams.text.ids), np.int32)
    starting_at[shorter.positions] = np.repeat(indices, shorter.counts)
    report(_STAGE)
    return starting_at[ngrams.first_positions + 1]


def _fit_order(keys: Ints, counts: Ints, suffixes: Ints, lower: list[_Order]) -> _Order:
    report(_STAGE)
    if not lower:
        return _Order(keys, (counts / max(counts.sum(), 1)).astype(np.float32), np.zeros(1))
    contexts, context_count = keys // len(lower[0].keys), len(lower[-1].keys)
    discounts = _discounts(counts)[counts.clip(max=3)]
    totals = np.bincount(contexts, counts, context_count).astype(np.float32)
    discounted = np.bincount(contexts, discounts, context_count).astype(np.float32)
    report(_STAGE)
    backoff = np.divide(discounted, totals, out=np.ones_like(totals), where=totals > 0)
    probabilities = (counts.astype(np.float32) - discounts) / totals[contexts]
    probabilities += backoff[contexts] * lower[-1].probabilities[suffixes]
    return _Order(keys, probabilities, backoff)


def _discounts(counts: Ints) -> Floats:
    """What is taken from a count of 0, 1, 2, and 3 or more: Chen and Goodman's estimates."""
    seen = np.bincount(counts.clip(max=5), minlength=6)[1:5] + 1  # adding 1 steadies tiny texts
    times = np.arange(1, 4)
    estimates = times - (times + 1) * seen[0] / (seen[0] + 2 * seen[1]) * seen[1:] / seen[:-1]
    return np.append(0, estimates.clip(0.1, times - 0.05)).astype(np.float32)
