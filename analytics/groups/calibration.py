"""Turn a model's scores into probabilities that are right as often as they claim."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.progress import report

_CROSSTALK = 0.3  # how freely one class's score may speak for another, as 4 stars does for 5


@dataclass(frozen=True, eq=False)
class Blend:
    of_scores: Floats  # a weight for each kind of score
    of_traits: Floats  # traits by classes

    def log_probabilities(self, scores: Floats, lengths: Ints) -> Floats:
        return self.mix(scores, _traits(scores, lengths))

    def mix(self, scores: Floats, traits: Floats) -> Floats:
        logits = np.einsum("s,sdc->dc", self.of_scores, scores) + traits @ self.of_traits
        return np.asarray(log_softmax(logits, axis=1))


def calibrate(scores: Floats, lengths: Ints, classes: Ints) -> Blend:
    """The blend with the least log loss on held-out scores, drawn towards their plain mean."""
    kinds, documents, count = scores.shape
    scores, traits = np.ascontiguousarray(scores, float), _traits(scores, lengths)
    plain = np.append(np.full(kinds, 1 / kinds), np.zeros(traits.shape[1] * count))
    actual = np.arange(documents), classes

    def blend(weights: Floats) -> Blend:
        return Blend(weights[:kinds], weights[kinds:].reshape(-1, count))

    def loss(weights: Floats) -> tuple[float, Floats]:
        report("Calibrating")
        logs = blend(weights).mix(scores, traits)
        errors = np.exp(logs)
        errors[actual] -= 1
        slope = np.append(np.einsum("sdc,dc->s", scores, errors), traits.T @ errors)
        away = weights - plain
        return float(away @ away / 2 - logs[actual].sum()), slope + away

    fitted = minimize(loss, plain, jac=True, method="L-BFGS-B", tol=1e-5, options={"maxiter": 100})
    return blend(fitted.x)


def _traits(scores: Floats, lengths: Ints) -> Floats:
    """What every class may weigh in its own way: a constant, the length, and each class's score."""
    mean = scores.mean(axis=0)
    leaning = _CROSSTALK * (mean - mean.mean(axis=1, keepdims=True))
    return np.column_stack([np.ones(len(lengths)), np.log1p(lengths), leaning])
