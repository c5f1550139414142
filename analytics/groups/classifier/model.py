"""Train a classifier from tf-idf features to the group, and cross-validate it."""

import warnings
from dataclasses import dataclass
from itertools import islice

import numpy as np
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.groups.classifier import estimators
from wordbasket.analytics.groups.classifier.dataset import Dataset
from wordbasket.analytics.groups.classifier.estimators import ESTIMATORS, Calibrator, Scorer
from wordbasket.analytics.groups.classifier.features import FeatureMatrix, TfidfWeighting
from wordbasket.analytics.groups.folds import FOLDS, stratified_sample, train_test_folds
from wordbasket.analytics.parallel import in_parallel, single_stage
from wordbasket.analytics.phrases.sequences import take_documents
from wordbasket.analytics.progress import report
from wordbasket.analytics.settings.groups import ClassifierSettings
from wordbasket.analytics.text.word_sequence import WordSequence

_MAX_WEIGHTS = 2_000_000  # classes times features of one kind
_BATCH_WORDS = 500_000
_CALIBRATION_PER_CLASS = 2000  # held-out documents that are enough to calibrate on


@dataclass(frozen=True, eq=False)
class FittedClassifier:
    data: Dataset
    weightings: list[TfidfWeighting]  # one for each kind of feature that it uses
    scorer: Scorer
    calibrator: Calibrator

    def predict_log_proba(self, text: WordSequence) -> Floats:
        """Log probabilities for any text, documents by classes."""
        documents = np.arange(len(text.offsets) - 1)
        batch = (text.offsets[:-1] + documents * len(self.data.classes)) // _BATCH_WORDS
        batches = np.split(documents, np.flatnonzero(np.diff(batch)) + 1)
        counts = (self.data.vectorizer.transform(take_documents(text, each)) for each in batches)
        return np.vstack([self.log_proba_of_counts(each) for each in counts])

    def log_proba_of_counts(self, counts: list[FeatureMatrix]) -> Floats:
        features = list(map(TfidfWeighting.transform, self.weightings, counts))
        return self.calibrator(self.scorer(features), _known_words(features))


@dataclass(frozen=True, eq=False)
class Evaluation:
    """The result of cross-validation. Every document is predicted once, while held out."""

    classes: tuple[str, ...]
    accuracy: float
    baseline: float  # the accuracy of always naming the largest class
    log_loss: float
    confusion: Ints  # actual classes by predicted ones
    predicted: Ints  # the class of each document of the dataset
    trained_on: int  # the most documents that a fold learned from
    notes: tuple[str, ...]


def train(data: Dataset, settings: ClassifierSettings, indices: Ints) -> FittedClassifier:
    """Fit the features, their idf, the model and its calibration to these documents of `data`."""
    if not len(indices):
        raise InputError("The rows only repeat each other, so none is left to test on. Add rows.")
    estimator, classes = ESTIMATORS[settings.model], len(data.classes)
    indices = indices[stratified_sample(data.targets[indices], _train_size(settings))]
    counts = [matrix[indices] for matrix in data.counts[: estimator.feature_kinds]]
    max_features = min(estimator.max_features, _MAX_WEIGHTS // classes)
    weightings = [TfidfWeighting.fit(matrix, max_features) for matrix in counts]
    features = list(map(TfidfWeighting.transform, weightings, counts))
    with threadpool_limits(1, "blas"):  # on products this small, more threads only spin
        calibrator = _calibrate(data, settings.model, indices, features)
        scorer = estimator.fit(features, data.targets[indices], classes)
    return FittedClassifier(data, weightings, scorer, calibrator)


def cross_validate(data: Dataset, settings: ClassifierSettings) -> Evaluation:
    size, actual = len(data.classes), data.targets
    logs, folds = np.empty((len(actual), size)), list(train_test_folds(data.copies, actual))

    def run_fold(fold: tuple[Ints, Ints]) -> None:
        model, test = train(data, settings, fold[0]), fold[1]
        logs[test] = model.log_proba_of_counts([matrix[test] for matrix in data.counts])

    stage = f"Testing {FOLDS} folds"
    if ESTIMATORS[settings.model].thread_safe:
        # Each fit sets and restores these two globals, and on threads could leave them changed.
        with threadpool_limits(1, "blas"), warnings.catch_warnings():
            in_parallel(stage, run_fold, folds)
    else:
        for done, fold in enumerate(folds):
            with single_stage(stage, done / len(folds)):
                run_fold(fold)
    available, limit = max(len(training) for training, _ in folds), _train_size(settings)
    predicted, notes = logs.argmax(axis=1), data.notes
    if settings.train_size is None and available > limit:
        advice = "Set the training size to use more."
        notes += (f"To save time, this model learns from {limit:,} of them. {advice}",)
    return Evaluation(
        classes=data.classes,
        accuracy=float((predicted == actual).mean()),
        baseline=float(np.bincount(actual).max() / len(actual)),
        log_loss=float(-logs[np.arange(len(actual)), actual].mean()),
        confusion=np.bincount(actual * size + predicted, minlength=size**2).reshape(size, -1),
        predicted=predicted,
        trained_on=min(available, limit),
        notes=notes,
    )


def _calibrate(
    data: Dataset, model: str, indices: Ints, features: list[FeatureMatrix]
) -> Calibrator:
    """Calibrate on folds within the training documents, which have these indices and features."""
    estimator, targets, classes = ESTIMATORS[model], data.targets[indices], len(data.classes)
    scores, lengths, actual = [], [], []
    for training, test in islice(
        train_test_folds(data.copies[indices], targets), estimator.calibration_folds
    ):
        known = [matrix[training] for matrix in features]
        held_out = list(map(_drop_unseen, (matrix[test] for matrix in features), known))
        scores.append(estimator.fit(known, targets[training], classes)(held_out))
        lengths.append(_known_words(held_out))
        actual.append(targets[test])
        if sum(map(len, actual)) >= _CALIBRATION_PER_CLASS * classes:
            break
    return estimators.fit_calibrator(np.hstack(scores), np.hstack(lengths), np.hstack(actual))


def _drop_unseen(test: FeatureMatrix, training: FeatureMatrix) -> FeatureMatrix:
    """Remove from `test`, in place, the features that `training` lacks, as for new text."""
    report("Weighing features")
    seen = np.zeros(test.shape[1], bool)
    seen[training.indices] = True
    test.data *= seen[test.indices]
    test.eliminate_zeros()
    normalize(test, copy=False)
    return test


def _train_size(settings: ClassifierSettings) -> int:
    return settings.train_size or ESTIMATORS[settings.model].train_size


def _known_words(features: list[FeatureMatrix]) -> Ints:
    return np.diff(features[0].indptr)
