"""The scikit-learn models on offer, and the calibration that makes their scores probabilities."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import hstack
from scipy.special import log_softmax
from sklearn.callback import FitCallback
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB

from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.groups.classifier.features import FeatureMatrix
from wordbasket.analytics.matrix.index_lists import membership
from wordbasket.analytics.progress import report

# A fitted model. It gives one or more sets of scores: an array of sets by documents by classes.
Scorer = Callable[[list[FeatureMatrix]], Floats]
# From such scores and each document's length to log probabilities, documents by classes.
Calibrator = Callable[[Floats, Ints], Floats]

_STAGE = "Learning"
_ALPHAS = (0.01, 0.3)  # light smoothing trusts rare words, and heavy smoothing common ones
_TREES, _BATCH_TREES = 100, 2
_CROSS_CLASS = 0.3  # how freely one class's score may count for another, as 4 stars does for 5


class Estimator(NamedTuple):
    fit: Callable[[list[FeatureMatrix], Ints, int], Scorer]  # features, targets, number of classes
    feature_kinds: int  # it uses so many of: words, bigrams, character n-grams
    max_features: int  # of each kind
    train_size: int  # unless the user sets one
    calibration_folds: int = 1
    thread_safe: bool = True  # not a forest, whose fit resets the process's warning filters


def fit_calibrator(scores: Floats, lengths: Ints, targets: Ints) -> Calibrator:
    """A multinomial regression on held-out scores, regularised towards their plain mean."""
    sets, documents, classes = scores.shape
    scores, covariates = np.ascontiguousarray(scores, float), _covariates(scores, lengths)
    prior = np.append(np.full(sets, 1 / sets), np.zeros(covariates.shape[1] * classes))
    true_cells = np.arange(documents), targets

    def loss_and_gradient(weights: Floats) -> tuple[float, Floats]:
        report("Calibrating")
        logs = _calibrated(weights, scores, covariates)
        errors = np.exp(logs)
        errors[true_cells] -= 1
        gradient = np.append(np.einsum("sdc,dc->s", scores, errors), covariates.T @ errors)
        shift = weights - prior
        return float(shift @ shift / 2 - logs[true_cells].sum()), gradient + shift

    weights = minimize(
        loss_and_gradient, prior, jac=True, method="L-BFGS-B", tol=1e-5, options={"maxiter": 100}
    ).x
    return lambda scores, lengths: _calibrated(weights, scores, _covariates(scores, lengths))


def _calibrated(weights: Floats, scores: Floats, covariates: Floats) -> Floats:
    """`weights` has one for each set of scores, and then one for each covariate and class."""
    sets, _, classes = scores.shape
    logits = np.einsum("s,sdc->dc", weights[:sets], scores)
    return np.asarray(log_softmax(logits + covariates @ weights[sets:].reshape(-1, classes), 1))


def _covariates(scores: Floats, lengths: Ints) -> Floats:
    """For each document: a constant, its log length, and each class's centred mean score."""
    mean = scores.mean(axis=0)
    centred = _CROSS_CLASS * (mean - mean.mean(axis=1, keepdims=True))
    return np.column_stack([np.ones(len(lengths)), np.log1p(lengths), centred])


def _fit_bayes(features: list[FeatureMatrix], targets: Ints, classes: int) -> Scorer:
    """Naive Bayes for each kind of feature and each alpha. It needs only each class's sums."""
    members, weights = membership(targets, classes).astype(np.float32), []
    for matrix in features:
        report(_STAGE)
        sums = members @ matrix
        models = (MultinomialNB(alpha=alpha).fit(sums, np.arange(classes)) for alpha in _ALPHAS)
        logs = np.stack([model.feature_log_prob_ for model in models]).astype(np.float32)
        logs -= logs.mean(axis=1, keepdims=True)
        weights.append(logs.reshape(-1, matrix.shape[1]).T.copy())

    def score(features: list[FeatureMatrix]) -> Floats:
        scores = np.hstack([matrix @ each for matrix, each in zip(features, weights, strict=True)])
        return scores.reshape(len(scores), -1, classes).transpose(1, 0, 2)

    return score


def _fit_logistic(features: list[FeatureMatrix], targets: Ints, classes: int) -> Scorer:
    if len(np.unique(targets)) < 2:
        return partial(_equal_scores, classes)
    model = LogisticRegression(C=3, solver="lbfgs", tol=1e-3, max_iter=10_000)
    model.set_callbacks(_ProgressCallback())
    return partial(_log_proba, model.fit(hstack(features, "csr"), targets), classes, 1e-9)


def _fit_forest(features: list[FeatureMatrix], targets: Ints, classes: int) -> Scorer:
    if len(np.unique(targets)) < 2:
        return partial(_equal_scores, classes)
    model = RandomForestClassifier(min_samples_leaf=2, warm_start=True, random_state=0)
    matrix = hstack(features, "csc")
    for trees in range(_BATCH_TREES, _TREES + 1, _BATCH_TREES):
        report(_STAGE)
        model.set_params(n_estimators=trees).fit(matrix, targets)
    return partial(_log_proba, model, classes, 1 / _TREES)


ESTIMATORS = {
    "bayes": Estimator(_fit_bayes, 3, max_features=500_000, train_size=10**9, calibration_folds=5),
    "logistic": Estimator(_fit_logistic, 2, max_features=20_000, train_size=20_000),
    "forest": Estimator(_fit_forest, 1, max_features=3_000, train_size=5_000, thread_safe=False),
}


def _equal_scores(classes: int, features: list[FeatureMatrix]) -> Floats:
    return np.zeros((1, features[0].shape[0], classes))


def _log_proba(model: Any, classes: int, floor: float, features: list[FeatureMatrix]) -> Floats:
    probabilities = np.full((1, features[0].shape[0], classes), floor)
    probabilities[0][:, model.classes_] += model.predict_proba(hstack(features, "csr"))
    return np.asarray(np.log(probabilities))


class _ProgressCallback(FitCallback):  # type: ignore[misc]
    """Reports at each step of a scikit-learn fit, so that it can be cancelled."""

    def setup(self, estimator: object, context: object) -> None: ...

    def teardown(self, estimator: object, context: object) -> None: ...

    def on_fit_task_begin(self, estimator: object, context: object) -> None:
        report(_STAGE)

    def on_fit_task_end(self, estimator: object, context: object) -> None: ...
