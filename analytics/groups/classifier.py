"""Train a classifier from tf-idf features to the group, and cross-validate it."""

import warnings
from dataclasses import dataclass
from itertools import islice

import numpy as np
from threadpoolctl import threadpool_limits

from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.groups.calibration import Blend, calibrate
from wordbasket.analytics.groups.examples import Examples
from wordbasket.analytics.groups.features import Block, Columns, Weighting, as_if_new
from wordbasket.analytics.groups.folds import FOLDS, CopyGroups, splits, stratified
from wordbasket.analytics.groups.learners import LEARNERS, Learner, Scorer
from wordbasket.analytics.parallel import in_parallel, single_stage
from wordbasket.analytics.phrases.grams import excerpt
from wordbasket.analytics.settings.groups import Classifier
from wordbasket.analytics.text.word_sequence import WordSequence

MOST_WEIGHTS = 2_000_000  # classes times features of one kind
_WORDS_AT_A_TIME = 500_000
_CALIBRATING_EACH = 2000  # held-out documents for each class that are enough to calibrate on


@dataclass(frozen=True, eq=False)
class Trained:
    names: tuple[str, ...]
    columns: Columns
    weightings: list[Weighting]
    scorer: Scorer
    blend: Blend

    def log_probabilities(self, counts: list[Block]) -> Floats:
        """Documents by classes."""
        blocks = _weighed(self.weightings, counts)
        return self.blend.log_probabilities(self.scorer(blocks), _lengths(blocks))

    def read(self, text: WordSequence) -> Floats:
        """The same for any text, a part at a time."""
        documents = np.arange(len(text.offsets) - 1)
        work = (text.offsets[:-1] + documents * len(self.names)) // _WORDS_AT_A_TIME
        parts = np.split(documents, np.flatnonzero(np.diff(work)) + 1)
        return np.vstack(
            [self.log_probabilities(self.columns.count(excerpt(text, part))) for part in parts]
        )


@dataclass(frozen=True, eq=False)
class Evaluation:
    classes: tuple[str, ...]
    accuracy: float
    baseline: float  # the accuracy of always naming the largest class
    log_loss: float
    confusion: Ints  # actual classes by predicted ones
    documents: Ints  # those that were tested, each with its actual and its held-out class
    actual: Ints
    predicted: Ints
    confidence: Floats  # the probability given to the predicted class
    trained_on: int  # the most documents that a fold learned from
    notes: tuple[str, ...]


def train(data: Examples, settings: Classifier, among: Ints) -> Trained:
    """Learn everything, features included, from the examples at these places."""
    if not len(among):
        raise InputError("The rows only repeat each other, so none is left to test on. Add rows.")
    learner, count = LEARNERS[settings.model], len(data.names)
    among = among[stratified(data.classes[among], _train_size(settings))]
    counts = [block[among] for block in data.counts[: learner.kinds]]
    most = min(learner.features, MOST_WEIGHTS // count)
    weightings = [Weighting.of(block, most) for block in counts]
    blocks, classes = _weighed(weightings, counts), data.classes[among]
    with threadpool_limits(1, "blas"):  # on products this small, more threads only spin
        blend = _calibrated(learner, blocks, classes, count, data.kin[among])
        scorer = learner.fit(blocks, classes, count)
    return Trained(data.names, data.columns, weightings, scorer, blend)


def cross_validate(data: Examples, settings: Classifier) -> Evaluation:
    count, actual = len(data.names), data.classes
    logs, folds = np.empty((len(actual), count)), list(splits(data.kin, actual))

    def hold_out(fold: tuple[Ints, Ints]) -> None:
        learn, test = fold
        logs[test] = train(data, settings, learn).log_probabilities([b[test] for b in data.counts])

    stage = f"Testing {FOLDS} folds"
    if LEARNERS[settings.model].shares_threads:
        # A fit changes and restores both, and fits on threads would restore each other's change.
        with threadpool_limits(1, "blas"), warnings.catch_warnings():
            in_parallel(stage, hold_out, folds)
    else:
        for done, fold in enumerate(folds):
            with single_stage(stage, done / len(folds)):
                hold_out(fold)
    trained_on = max(len(learn) for learn, _ in folds)
    predicted, notes = logs.argmax(axis=1), data.notes
    if settings.train_size is None and trained_on > _train_size(settings):
        notes += (
            f"To save time, this model learns from {_train_size(settings):,} of them. "
            "Set the training size to use more.",
        )
    return Evaluation(
        classes=data.names,
        accuracy=float((predicted == actual).mean()),
        baseline=float(np.bincount(actual).max() / len(actual)),
        log_loss=float(-logs[np.arange(len(actual)), actual].mean()),
        confusion=np.bincount(actual * count + predicted, minlength=count**2).reshape(count, -1),
        documents=data.documents,
        actual=actual,
        predicted=predicted,
        confidence=np.exp(logs.max(axis=1)),
        trained_on=min(trained_on, _train_size(settings)),
        notes=notes,
    )


def _calibrated(
    learner: Learner, blocks: list[Block], classes: Ints, count: int, kin: CopyGroups
) -> Blend:
    """Calibrate on folds within the training documents."""
    scores, lengths, actual = [], [], []
    for learn, test in islice(splits(kin, classes), learner.calibration_folds):
        known = [block[learn] for block in blocks]
        new = [as_if_new(block[test], seen) for block, seen in zip(blocks, known, strict=True)]
        scores.append(learner.fit(known, classes[learn], count)(new))
        lengths.append(_lengths(new))
        actual.append(classes[test])
        if sum(map(len, actual)) >= _CALIBRATING_EACH * count:
            break
    return calibrate(np.concatenate(scores, axis=1), np.hstack(lengths), np.hstack(actual))


def _train_size(settings: Classifier) -> int:
    return settings.train_size or LEARNERS[settings.model].documents


def _weighed(weightings: list[Weighting], counts: list[Block]) -> list[Block]:
    return [weighting.apply(block) for weighting, block in zip(weightings, counts, strict=False)]


def _lengths(blocks: list[Block]) -> Ints:
    """How many known words each document has."""
    return np.diff(blocks[0].indptr)
