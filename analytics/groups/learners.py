"""The scikit-learn models on offer. Each learns to give every class one or more scores."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import hstack
from sklearn.callback import FitCallback
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB

from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.groups.counts import membership
from wordbasket.analytics.groups.features import Block
from wordbasket.analytics.progress import report

# From blocks of features to an array of kinds of score by documents by classes.
Scorer = Callable[[list[Block]], Floats]

STAGE = "Learning"
SMOOTHINGS = (0.01, 0.3)  # the light one trusts rare words, and the heavy one common words
TREES = 100
_TREES_AT_A_TIME = 2


class Learner(NamedTuple):
    fit: Callable[[list[Block], Ints, int], Scorer]
    kinds: int  # how many kinds of feature it uses
    features: int  # the most features of each kind
    calibration_folds: int
    documents: int  # the most that it learns from, unless the user sets a training size
    shares_threads: bool = True  # not a forest, whose fit resets the process's warning filters


def bayes(blocks: list[Block], classes: Ints, count: int) -> Scorer:
    """Naive Bayes for each kind of feature and smoothing. It needs only each class's sums."""
    members = membership(classes, count).astype(np.float32)
    weights = []
    for block in blocks:
        report(STAGE)
        sums = members @ block
        models = (MultinomialNB(alpha=alpha).fit(sums, np.arange(count)) for alpha in SMOOTHINGS)
        logs = np.stack([model.feature_log_prob_ for model in models]).astype(np.float32)
        logs -= logs.mean(axis=1, keepdims=True)
        weights.append(logs.reshape(-1, block.shape[1]).T.copy())

    def score(blocks: list[Block]) -> Floats:
        scores = np.hstack([block @ each for block, each in zip(blocks, weights, strict=True)])
        return scores.reshape(len(scores), -1, count).transpose(1, 0, 2)

    return score


def logistic(blocks: list[Block], classes: Ints, count: int) -> Scorer:
    if len(np.unique(classes)) < 2:
        return _undecided(count)
    model = LogisticRegression(C=3, solver="lbfgs", tol=1e-3, max_iter=10_000)
    model.set_callbacks(_Reporter())
    return _scorer(model.fit(hstack(blocks, "csr"), classes), count, floor=1e-9)


def forest(blocks: list[Block], classes: Ints, count: int) -> Scorer:
    if len(np.unique(classes)) < 2:
        return _undecided(count)
    model = RandomForestClassifier(min_samples_leaf=2, warm_start=True, random_state=0)
    features = hstack(blocks, "csc")
    for trees in range(_TREES_AT_A_TIME, TREES + 1, _TREES_AT_A_TIME):
        report(STAGE)
        model.set_params(n_estimators=trees).fit(features, classes)
    return _scorer(model, count, floor=1 / TREES)


LEARNERS = {
    "bayes": Learner(bayes, kinds=3, features=500_000, calibration_folds=5, documents=10**9),
    "logistic": Learner(logistic, kinds=2, features=20_000, calibration_folds=1, documents=20_000),
    "forest": Learner(
        forest, kinds=1, features=3_000, calibration_folds=1, documents=5_000, shares_threads=False
    ),
}


def _undecided(count: int) -> Scorer:
    return lambda blocks: np.zeros((1, blocks[0].shape[0], count))


def _scorer(model: Any, count: int, floor: float) -> Scorer:
    def score(blocks: list[Block]) -> Floats:
        probabilities = np.full((1, blocks[0].shape[0], count), floor)
        probabilities[0][:, model.classes_] += model.predict_proba(hstack(blocks, "csr"))
        return np.asarray(np.log(probabilities))

    return score


class _Reporter(FitCallback):  # type: ignore[misc]
    """A scikit-learn callback that reports progress at each step of a fit."""

    def setup(self, estimator: object, context: object) -> None: ...

    def teardown(self, estimator: object, context: object) -> None: ...

    def on_fit_task_begin(self, estimator: object, context: object) -> None:
        report(STAGE)

    def on_fit_task_end(self, estimator: object, context: object) -> None: ...
