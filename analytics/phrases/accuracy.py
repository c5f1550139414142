"""How often the next word of held-out text is among the model's first guesses."""

import numpy as np

from wordbasket.analytics.arrays import Floats, Ints, offsets_of, ranges
from wordbasket.analytics.phrases.grams import bracketed
from wordbasket.analytics.phrases.model import ORDER, Level, Model
from wordbasket.analytics.progress import report
from wordbasket.analytics.tables.ranked_table import rank_order
from wordbasket.analytics.text.word_sequence import WordSequence

GUESSES = 3
MOST_WORDS = 100_000


def accuracy(model: Model, held_out: WordSequence) -> dict[str, float]:
    before, actual = _questions(held_out, model.mark)
    contexts = model.contexts(before)
    commonest = _best(model, model.levels[0], _uses(model), contexts[0])
    after_last = _best(model, model.levels[1], model.bigram_counts, contexts[1])
    plain = np.where(after_last[:, :1] >= 0, after_last, commonest) == actual[:, None]
    smoothed = guesses(model, contexts) == actual[:, None]
    return {
        "top1": float(smoothed[:, 0].mean()),
        "top3": float(smoothed.any(axis=1).mean()),
        "bigram_top1": float(plain[:, 0].mean()),
        "bigram_top3": float(plain.any(axis=1).mean()),
        "words": len(actual),
    }


def guesses(model: Model, contexts: list[Ints]) -> Ints:
    """The likeliest words after each context. Each is among the best of at least one level."""
    steps = list(zip(model.levels, contexts, strict=True))
    words = np.hstack(
        [_best(model, level, level.probabilities, context) for level, context in steps]
    )
    words.sort(axis=1)
    words[:, 1:][words[:, 1:] == words[:, :-1]] = -1
    probabilities = np.zeros(words.shape, np.float32)
    for level, context in steps:
        report("Predicting held-out words")
        probabilities[context >= 0] *= level.backoff[context[context >= 0], None]
        grams = model.gram(level, context[:, None], words)
        probabilities[grams >= 0] = level.probabilities[grams[grams >= 0]]
    order = np.argsort(-probabilities, axis=1, kind="stable")[:, :GUESSES]
    return np.take_along_axis(np.where(probabilities > 0, words, -1), order, axis=1)


def _questions(held_out: WordSequence, mark: int) -> tuple[Ints, Ints]:
    """Evenly spaced words of the text, each with the words before it."""
    ids = bracketed(held_out).ids
    asked = np.flatnonzero(ids != mark)
    asked = asked[:: -(-len(asked) // MOST_WORDS)]
    # No gram has a mark inside it, so a context never reaches into the sentence before.
    return ids[(asked[:, None] + np.arange(1 - ORDER, 0)) % len(ids)], ids[asked]


def _uses(model: Model) -> Floats:
    last = model.levels[1].keys % model.size
    return np.asarray(np.bincount(last, model.bigram_counts, model.size), float)


def _best(model: Model, level: Level, scores: Floats | Ints, contexts: Ints) -> Ints:
    """The words with the highest scores after each context, padded with -1."""
    distinct, which = np.unique(contexts, return_inverse=True)
    starts, ends = model.following(level, distinct)
    ends = np.minimum(ends, np.searchsorted(level.keys, distinct * model.size + model.mark))
    grams, offsets = ranges(starts, ends - starts), offsets_of(ends - starts)
    words = np.append(level.keys[grams[rank_order(scores[grams], offsets)]] % model.size, -1)
    places = offsets[:-1, None] + np.arange(GUESSES)
    return np.asarray(words[np.where(places < offsets[1:, None], places, -1)][which])
