"""Continue a sentence word by word."""

import numpy as np

from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.phrases.model import Model
from wordbasket.analytics.progress import report

SHORTEST = 6  # words to add before a sentence may end by choice


def greedy(model: Model, last: int, length: int) -> list[int]:
    """The commonest follower of each word in turn, ties going alphabetically."""
    added: list[int] = []
    while len(added) < length:
        words, counts = model.followers(added[-1] if added else last)
        counts = counts[words != model.mark]
        if not len(counts):
            break
        added.append(int(words[counts.argmax()]))
    return added


def sampled(model: Model, start: Ints, length: int, temperature: float, seed: int) -> list[int]:
    """Words drawn from the model. Each was seen after the one before, and no pair repeats."""
    random, sentence = np.random.default_rng(seed), start
    for added in range(length):
        report("Writing", added / length)
        words, _ = model.followers(int(sentence[-1]))
        words = words[~np.isin(words, sentence[1:][sentence[:-1] == sentence[-1]])]
        if added < SHORTEST:
            words = words[words != model.mark]
        if not len(words):
            break
        word = random.choice(words, p=_tempered(model.probabilities(sentence)[words], temperature))
        if word == model.mark:
            break
        sentence = np.append(sentence, word)
    return list(sentence[len(start) :].tolist())


def _tempered(probabilities: Floats, temperature: float) -> Floats:
    weights = (probabilities.astype(np.float64) / probabilities.max()) ** (1 / temperature)
    return np.asarray(weights / weights.sum())
