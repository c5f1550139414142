"""Predict the next word, and write sentences."""

import re

import numpy as np

from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.groups.counts import group_number
from wordbasket.analytics.groups.folds import CopyGroups, copy_groups, train_test_folds
from wordbasket.analytics.phrases.language_model import LanguageModel, fit_language_model
from wordbasket.analytics.phrases.sequences import take_documents
from wordbasket.analytics.strings import prefix_range, search_sorted
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.text.word_sequence import WordSequence
from wordbasket.study import TERMS, Study, view
from wordbasket.views.data import documents
from wordbasket.views.groups import GROUPED, compared_groups
from wordbasket.views.learning_sample import learning_sample, sample_among
from wordbasket.views.phrases import read_new_texts
from wordbasket.views.words import running_text

_CONTEXT_LENGTH = 500  # the characters at the end of a text that are enough for its context
_HELD_OUT_FOLDS = 10
_KANA_OR_HAN = "[\u3005-\u30ff\u3400-\u9fff]"
_UNSPACED = re.compile(f"(?<={_KANA_OR_HAN}) (?={_KANA_OR_HAN})")


def next_words(study: Study, text: str, *, partial: bool = False) -> LazyTable:
    """The likeliest words after `text` or, if `partial`, endings of its half-typed last word."""
    model, names = _model(study), running_text(study).names
    typed = _half_typed(study, text) if partial else ""
    history = _history(study, text[: len(text) - len(typed)][-_CONTEXT_LENGTH:])
    candidates = prefix_range(names, "".join(words_of(study, typed)))
    words, probability = model.suggest(history, candidates, study.settings.prediction.top)
    return LazyTable.of({"word": names.take(words), "probability": probability})


def accept_suggestion(study: Study, text: str, word: str) -> str:
    """The text after a click on a word that `next_words` suggested with `partial`."""
    kept = text[: len(text) - len(_half_typed(study, text))]
    return f"{kept}{' ' if kept == text and text[-1:].strip() else ''}{word} "


@view(*TERMS)
def evaluate(study: Study) -> dict[str, float]:
    """Accuracy on a tenth of the documents, from a model of the others."""
    sample = learning_sample(study)
    text = running_text(study).take(sample)
    nonempty = np.flatnonzero(np.diff(text.offsets))
    copies = copy_groups(text.ids, text.offsets, documents(study).rows[sample])[nonempty]
    if len(np.unique(copies.by_row)) < _HELD_OUT_FOLDS:  # too few rows to hold out whole ones
        copies = CopyGroups(copies.by_text, copies.by_text)
    training, test = next(train_test_folds(copies, np.zeros_like(nonempty), _HELD_OUT_FOLDS))
    if not len(training):
        raise InputError(
            "Measuring accuracy needs two different documents: one to learn from and one to "
            "test on. Add rows, or split them into sentences.",
            Fix("Split rows into sentences", {"rows.split": "sentences"}),
        )
    model = fit_language_model(take_documents(text, nonempty[training]))
    return model.accuracy(take_documents(text, nonempty[test]))


def generate(study: Study, start: str) -> dict[str, str]:
    """The `text` of a sentence that goes on from `start`."""
    names, settings = running_text(study).names, study.settings.generation
    model = _model(study) if settings.like is None else _group_model(study)
    typed = _typed(study, start)
    words = typed.names.take(typed.ids[:-1]).to_pylist()
    sentence = _model_ids(study, typed, 0)
    if not len(model.followers(int(sentence[-1]))[0]):
        where = "the text" if settings.like is None else f'the group "{settings.like}"'
        last = start.split()[-1] if sentence[-1] == model.omission else "".join(words[-1:])
        missing = f'The word "{last}" is not in' if last else "There are no words in"
        raise InputError(f"{missing} {where}. Start with another word, or choose other text.")
    if settings.greedy:
        added = model.greedy(int(sentence[-1]), settings.length)
    else:
        added = model.sample(sentence, settings.length, settings.temperature, settings.seed)
    if model.omission in sentence:
        words = start.lower().split()
    written = " ".join(words + [names[word].as_py() for word in added])
    return {"text": _UNSPACED.sub("", written)}


@view(*TERMS)
def _model(study: Study) -> LanguageModel:
    return fit_language_model(running_text(study).take(learning_sample(study)))


@view(*GROUPED, "generation.like")
def _group_model(study: Study) -> LanguageModel:
    labels = compared_groups(study)
    group = group_number(labels.names, study.settings.generation.like or "")
    members = np.flatnonzero(labels.codes == group)
    return fit_language_model(running_text(study).take(sample_among(study, members)))


def words_of(study: Study, text: str) -> list[str]:
    """The words of a text, split and lower-cased as the study's are."""
    sequence = read_new_texts(study, [text])
    return list(sequence.names.take(sequence.ids).to_pylist())


def _history(study: Study, text: str) -> Ints:
    """The boundary, then the words so far of the sentence that the next word will be in."""
    typed = _typed(study, text)
    return _model_ids(study, typed, np.flatnonzero(typed.starts & ~_omissions(typed))[-1])


def _typed(study: Study, text: str) -> WordSequence:
    """The words of a text, and one more that stands for the next word."""
    return read_new_texts(study, [f"{text} X"])


def _omissions(text: WordSequence) -> Mask:
    return np.zeros(len(text.ids), bool) if text.omissions is None else text.omissions


def _model_ids(study: Study, typed: WordSequence, first: int) -> Ints:
    """The boundary, then the model's ids for what was typed, from the `first` word on."""
    names = running_text(study).names
    ids = search_sorted(names, typed.names.take(typed.ids[first:-1]).to_pylist())
    omissions = np.flatnonzero(_omissions(typed)[first:])
    return np.append(len(names), np.insert(ids, omissions, len(names) + 1))


def _half_typed(study: Study, text: str) -> str:
    """The end of the text, as typed, if it is a word that could go on."""
    stem = text.rstrip("'’")
    words = words_of(study, stem[-_CONTEXT_LENGTH:]) if stem[-1:].strip() else []
    if not words or words_of(study, stem[-len(words[-1]) :]) != words[-1:]:
        return ""
    return text[len(stem) - len(words[-1]) :]
