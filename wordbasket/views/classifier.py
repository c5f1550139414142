"""Tell the groups apart with a classifier, and apply it to new text."""

from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints, Mask, filtered_offsets
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.groups.classifier import model, outputs
from wordbasket.analytics.groups.classifier.dataset import Dataset, build_dataset
from wordbasket.analytics.groups.counts import group_number
from wordbasket.analytics.phrases.sequences import basket_sequence, remove_words
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.strings import fold_each, is_in, name_key
from wordbasket.analytics.tables.lazy_table import LazyTable, Vocabulary
from wordbasket.analytics.tables.ranked_table import RankedTable
from wordbasket.analytics.text.word_sequence import WordSequence
from wordbasket.study import Study, view
from wordbasket.views.data import documents, nouns, table
from wordbasket.views.groups import GROUPED, compared_groups, is_dropped, visible_terms
from wordbasket.views.learning_sample import learning_sample
from wordbasket.views.phrases import read_new_texts
from wordbasket.views.words import running_text, term_counts, term_tokens

_MODEL = (*GROUPED, "classifier")
_TOP_WORDS = 20
_MAX_PASSAGE = 1_000_000  # characters


@view(*_MODEL)
def evaluation(study: Study) -> model.Evaluation:
    return model.cross_validate(_dataset(study), study.settings.classifier)


def classification(study: Study) -> dict[str, Any]:
    """The `evaluation` as plain values, for the command line and the API."""
    result = evaluation(study)
    return {
        "model": study.settings.classifier.model,
        "accuracy": result.accuracy,
        "baseline": result.baseline,
        "log_loss": result.log_loss,
        "classes": list(result.classes),
        "confusion": result.confusion.tolist(),
        "documents": len(result.predicted),
        "trained_on": result.trained_on,
        "notes": list(result.notes),
    }


def confusion_documents(study: Study, actual: str, predicted: str) -> Ints:
    """The documents in one cell of the confusion matrix."""
    data = _dataset(study)
    row, column = (group_number(data.classes, name) for name in (actual, predicted))
    in_cell = (data.targets == row) & (evaluation(study).predicted == column)
    return data.documents[np.flatnonzero(in_cell)]


def feature_table(study: Study, top: int = _TOP_WORDS) -> LazyTable:
    """The first `top` words of each group in `feature_ranking`."""
    return feature_ranking(study).first(top)


@view(*_MODEL, "scoring.hide_names")
def feature_ranking(study: Study) -> RankedTable:
    """Each group's words, by how much they lead the classifier to it."""
    words = _dataset(study).vectorizer.words
    visible = visible_terms(study, Vocabulary(words, np.arange(len(words))))
    return outputs.top_features(_fitted(study), visible)


def attribution(study: Study, passage: str) -> dict[str, Any]:
    """A passage's likeliest `group`, the falling `probabilities`, and the `words` that count most.

    For baskets, the passage is a list of items with commas between.
    """
    if len(passage) > _MAX_PASSAGE:
        raise InputError(f"A passage can have {_MAX_PASSAGE:,} characters. Shorten this one.")
    is_text = documents(study).is_text
    text = read_new_texts(study, [passage]) if is_text else _typed_basket(study, passage)
    if not len((text := _as_in_training(study, text)).ids):
        raise InputError(f"Give a {'passage with words' if is_text else 'list of items'}.")
    if not _has_known_word(study, text)[0]:
        noun = nouns(study)
        raise InputError(
            f"There is no verdict: none of these {noun.words} is in any {noun.document}."
        )
    fitted, classes = _fitted(study), _dataset(study).classes
    probabilities = np.exp(fitted.predict_log_proba(text)[0])
    order = np.argsort(-probabilities, kind="stable")
    return {
        "group": classes[order[0]],
        "probabilities": {classes[each]: float(probabilities[each]) for each in order},
        "words": outputs.word_contributions(fitted, text, order[0])[:_TOP_WORDS].records(),
    }


def predict_file(study: Study, other: Study) -> LazyTable:
    """Every row of the other file, with its likeliest group and each group's probability."""
    other = _read_alike(study, other)
    new, fitted = documents(other), _fitted(study)
    text = (
        read_new_texts(study, new.content.gather())
        if new.is_text
        else _baskets(other, np.arange(len(new)))
    )
    probabilities = np.exp(fitted.predict_log_proba(text := _as_in_training(study, text)))
    is_judged = _has_known_word(study, text)
    return outputs.labelled_rows(new, is_judged, fitted.data.classes, probabilities)


def _has_known_word(study: Study, text: WordSequence) -> Mask:
    """Which documents of new text have a word that the classifier has learnt from."""
    is_known = is_in(text.names, _dataset(study).vectorizer.words)
    return np.diff(filtered_offsets(text.offsets, is_known[text.ids])) > 0


@view(*GROUPED)
def _dataset(study: Study) -> Dataset:
    labels, rows, sample = compared_groups(study), documents(study).rows, learning_sample(study)
    text = running_text(study).take(sample) if documents(study).is_text else _baskets(study, sample)
    text = remove_words(text, is_dropped(study, text.names))
    return build_dataset(text, sample, rows, labels, nouns(study))


@view(*_MODEL)
def _fitted(study: Study) -> model.FittedClassifier:
    data = _dataset(study)
    return model.train(data, study.settings.classifier, np.arange(len(data.targets)))


def _read_alike(study: Study, other: Study) -> Study:
    """The other file with every row kept, read by the study's column names if it has them."""
    own = documents(study).table.reading
    if own.shape == "text":
        other = other.changed({"reading.shape": "text"})
    elif table(other).reading.shape == "text":
        other = other.changed({"reading.shape": "baskets"})
    columns = {*own.text, *filter(None, [own.transaction, own.item])}
    if columns and set(map(name_key, columns)) <= set(map(name_key, table(other).accepted_names)):
        names = "shape", "text", "transaction", "item"
        other = other.changed({f"reading.{name}": getattr(own, name) for name in names})
    words = Words(merge=study.settings.words.merge)
    return replace(other, settings=Settings(reading=other.settings.reading, words=words))


def _baskets(study: Study, numbers: Ints) -> WordSequence:
    items = term_counts(study).take(numbers)
    return basket_sequence(term_counts(study).names, items.indices, items.indptr)


def _typed_basket(study: Study, text: str) -> WordSequence:
    typed = filter(None, map(str.strip, text.replace("\n", ",").split(",")))
    names = pa.array(sorted(set(map(term_tokens(study).name, typed))), pa.string())
    return basket_sequence(names, np.arange(len(names)), np.array([0, len(names)]))


def _as_in_training(study: Study, text: WordSequence) -> WordSequence:
    """New text without the dropped words, or new baskets in the study's letter case."""
    if documents(study).is_text:
        return remove_words(text, is_dropped(study, text.names))
    known = term_counts(study).names
    spelled = known.take(pc.index_in(fold_each(text.names), fold_each(known)))
    return replace(text, names=pc.coalesce(spelled, text.names))
