"""Tell the groups apart with a classifier, and apply it to new text."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.groups import explaining
from wordbasket.analytics.groups.classifier import Evaluation, Trained, cross_validate, train
from wordbasket.analytics.groups.counts import group_number
from wordbasket.analytics.groups.examples import Examples, as_running, examples
from wordbasket.analytics.groups.predictions import with_predictions
from wordbasket.analytics.phrases.grams import without
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.strings import folded
from wordbasket.analytics.tables.lazy_table import LazyTable, Vocabulary
from wordbasket.analytics.tables.ranked_table import RankedTable
from wordbasket.analytics.text.word_sequence import WordSequence
from wordbasket.study import Study, view
from wordbasket.views.data import documents, table
from wordbasket.views.groups import GROUPED, compared_groups, dropped, shown
from wordbasket.views.phrases import read_like
from wordbasket.views.words import coding, term_counts, word_sequence

_MODEL = (*GROUPED, "classifier")
TELLING_WORDS = 20
SWAYING_WORDS = 20
LONGEST_PASSAGE = 1_000_000  # characters


@dataclass(frozen=True, eq=False)
class Verdict:
    probabilities: LazyTable  # group and probability, likeliest first
    words: LazyTable  # term and weight: above zero for the likeliest group, below zero against


@view(*_MODEL)
def evaluation(study: Study) -> Evaluation:
    return cross_validate(_examples(study), study.settings.classifier)


def classification(study: Study) -> dict[str, Any]:
    found = evaluation(study)
    return {
        "model": study.settings.classifier.model,
        "accuracy": found.accuracy,
        "baseline": found.baseline,
        "log_loss": found.log_loss,
        "classes": list(found.classes),
        "confusion": found.confusion.tolist(),
        "documents": len(found.documents),
        "trained_on": found.trained_on,
        "notes": list(found.notes),
    }


def confusion_documents(study: Study, actual: str, predicted: str) -> Ints:
    """The documents in one cell of the confusion matrix."""
    found = evaluation(study)
    row, column = (group_number(found.classes, name) for name in (actual, predicted))
    return found.documents[np.flatnonzero((found.actual == row) & (found.predicted == column))]


def telling_words(study: Study, top: int = TELLING_WORDS) -> LazyTable:
    return telling_ranking(study).first(top)


@view(*_MODEL, "scoring.hide_names")
def telling_ranking(study: Study) -> RankedTable:
    data = _examples(study)
    names = Vocabulary(data.columns.names, np.arange(len(data.columns.names)))
    return explaining.telling(_trained(study), data, shown(study, names))


def classify_passage(study: Study, text: str) -> Verdict:
    """For baskets, the passage is a list of items with commas between."""
    if len(text) > LONGEST_PASSAGE:
        raise InputError(f"A passage can have {LONGEST_PASSAGE:,} characters. Shorten this one.")
    is_text = documents(study).is_text
    passage = _as_learned(study, read_like(study, [text]) if is_text else _basket(study, text))
    if not len(passage.ids):
        raise InputError(f"Give a {'passage with words' if is_text else 'list of items'}.")
    model = _trained(study)
    probabilities = np.exp(model.read(passage)[0])
    listed = LazyTable.of({"group": pa.array(model.names), "probability": probabilities})
    words = explaining.swaying(model, passage, int(probabilities.argmax()))[:SWAYING_WORDS]
    return Verdict(listed.sorted("probability", descending=True), words)


def attribution(study: Study, passage: str) -> dict[str, Any]:
    verdict = classify_passage(study, passage)
    probabilities = {row["group"]: row["probability"] for row in verdict.probabilities.records()}
    return {
        "group": next(iter(probabilities)),
        "probabilities": probabilities,
        "words": verdict.words.records(),
    }


def predictions(study: Study, other: Study) -> LazyTable:
    """Every row of the other file, with its likeliest group and each group's probability."""
    other = _like(study, other)
    found, model = documents(other), _trained(study)
    text = read_like(study, found.content) if found.is_text else as_running(term_counts(other))
    probabilities = np.exp(model.read(_as_learned(study, text)))
    return with_predictions(found, np.diff(text.offsets) > 0, model.names, probabilities)


@view(*GROUPED)
def _examples(study: Study) -> Examples:
    found, labels = documents(study), compared_groups(study)
    text = word_sequence(study) if found.is_text else as_running(term_counts(study))
    text = without(text, dropped(study, text.names))
    return examples(text, found.rows, labels, is_text=found.is_text)


@view(*_MODEL)
def _trained(study: Study) -> Trained:
    data = _examples(study)
    return train(data, study.settings.classifier, np.arange(len(data.classes)))


def _like(study: Study, other: Study) -> Study:
    """The other file with every row kept, read by the study's column names if it has them."""
    own = documents(study).table.reading
    if own.shape == "text":
        other = other.changed({"reading.shape": "text"})
    elif table(other).reading.shape == "text":
        other = other.changed({"reading.shape": "baskets"})
    roles = {*own.text, *filter(None, [own.transaction, own.item])}
    if roles and roles <= set(table(other).cells.column_names):
        names = "shape", "text", "transaction", "item"
        other = other.changed({f"reading.{name}": getattr(own, name) for name in names})
    words = Words(merge=study.settings.words.merge)
    return replace(other, settings=Settings(reading=other.settings.reading, words=words))


def _basket(study: Study, text: str) -> WordSequence:
    typed = filter(None, map(str.strip, text.replace("\n", ",").split(",")))
    names = pa.array(sorted(set(map(coding(study).name, typed))), pa.string())
    every = np.ones(len(names), bool)
    return WordSequence(names, np.arange(len(names)), np.array([0, len(names)]), every, ~every)


def _as_learned(study: Study, text: WordSequence) -> WordSequence:
    """New text without the dropped words, or new baskets in the study's letter case."""
    if documents(study).is_text:
        return without(text, dropped(study, text.names))
    known = term_counts(study).names
    spelled = known.take(pc.index_in(folded(text.names), folded(known)))
    return replace(text, names=pc.coalesce(spelled, text.names))
