"""The documents behind a rule, a pair, a word, a phrase or a cell of the confusion matrix."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from msgspec import Struct

from wordbasket.analytics import formulas
from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.groups.counts import group_number
from wordbasket.analytics.matrix.doc_term import documents_with_all
from wordbasket.analytics.settings.section import Names
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.text.passages import TextPiece
from wordbasket.study import Study, view
from wordbasket.views.data import document_rows, documents, nouns
from wordbasket.views.effective_settings import apply_changes
from wordbasket.views.explain import why_missing
from wordbasket.views.groups import compared_groups
from wordbasket.views.matrix import ITEMS, counted_as, find_item, item_matrix
from wordbasket.views.passages import concordance, highlight
from wordbasket.views.phrases import phrase_uses
from wordbasket.views.vocabulary import lookup, required_term
from wordbasket.views.words import term_counts

TypedWords = str | Sequence[str]  # words in a list, or joined by " + "


class Subject(Struct, frozen=True, omit_defaults=True):
    """What evidence is about: terms on the `left` and perhaps the `right`, or a `phrase`."""

    left: Names = ()
    right: Names = ()
    is_pair: bool = False  # the sides have no direction
    phrase: str = ""
    window: int = 1
    group: str | None = None
    is_compared: bool = False  # the group is set against `other_group`, or else against the rest
    other_group: str | None = None
    predicted: str | None = None  # what the classifier took the group's documents for
    document: int | None = None  # only this one, counted from 0


def term_subject(term: str, *, as_written: bool) -> Subject:
    """A term as it is counted, or these words as they were written."""
    return Subject(phrase=term) if as_written else Subject(left=(term,))


@view(*ITEMS, "grouping", "classifier")
def subject_documents(study: Study, subject: Subject, counter: bool = False) -> Ints:
    """The documents that hold the subject.

    With `counter`: those with its left side but not its right, or a comparison's other side.
    """
    if subject.predicted is not None:
        from wordbasket.views.classifier import confusion_documents

        return confusion_documents(study, subject.group or "", subject.predicted)
    if subject.phrase:
        matches = np.unique(phrase_uses(study, subject.phrase, subject.window))
    else:
        matches = _with_all(study, subject.left + subject.right)
    if counter and subject.right:
        matches = np.setdiff1d(_with_all(study, subject.left), matches, assume_unique=True)
    return matches.compress(_is_within(study, subject, matches, counter))


def subject_uses(study: Study, subject: Subject, counter: bool = False) -> int | None:
    """How often a phrase or a single term occurs in its `subject_documents`. Otherwise None."""
    if subject.phrase:
        uses = phrase_uses(study, subject.phrase, subject.window)
        return int(_is_within(study, subject, uses, counter).sum())
    if (
        subject.right
        or len(subject.left) != 1
        or (term := lookup(study, subject.left[0]).term) is None
    ):
        return None
    return int(
        term_counts(study).matrix[subject_documents(study, subject, counter)][:, [term]].sum()
    )


def _is_within(study: Study, subject: Subject, numbers: Ints, counter: bool) -> Mask:
    """Which of these documents are in the subject's group or, with `counter`, set against it."""
    if subject.document is not None:
        return np.asarray(numbers == subject.document)
    if subject.group is None:
        return np.ones(len(numbers), bool)
    groups = compared_groups(study)

    def is_in(name: str) -> Mask:
        return np.asarray(groups.codes[numbers] == group_number(groups.names, name))

    if not (counter and subject.is_compared):
        return is_in(subject.group)
    return ~is_in(subject.group) if subject.other_group is None else is_in(subject.other_group)


def subject_by_group(study: Study, subject: Subject) -> LazyTable:
    """In each group, the share of the left side's documents that hold the whole subject.

    A subject with one side is measured against all the group's documents.
    """
    groups = compared_groups(study)

    def count_by_group(numbers: Ints | slice) -> Ints:
        return np.bincount(groups.codes[numbers], minlength=len(groups.names))

    everywhere = Subject(subject.left, subject.right, phrase=subject.phrase, window=subject.window)
    count = count_by_group(subject_documents(study, everywhere))
    out_of = count_by_group(_with_all(study, subject.left) if subject.right else slice(None))
    low, high = formulas.wilson(count, out_of)
    return LazyTable.of(
        {
            "group": pa.array(groups.names),
            "count": count,
            "out_of": out_of,
            "confidence": formulas.ratio(count, out_of),
            "low": low,
            "high": high,
        }
    )


def highlight_subject(study: Study, subject: Subject, document: int) -> list[TextPiece]:
    """The document in pieces, with the subject's terms or phrase marked."""
    phrases = subject.phrase.split() if subject.window > 1 else filter(None, [subject.phrase])
    return highlight(study, document, subject.left + subject.right, tuple(phrases))


def grouped_by(study: Study, column: str) -> Study:
    """The study with this column as its groups."""
    return apply_changes(study, {"grouping.group": column})


def explanation_record(
    study: Study, antecedent: TypedWords, consequent: TypedWords
) -> dict[str, Any]:
    """A typed rule's `Explanation` as plain values, for the command line and the API."""
    rule = why_missing(study, _split_side(antecedent), _split_side(consequent))
    return {
        "antecedent": list(rule.antecedent),
        "consequent": list(rule.consequent),
        **rule.measures,
        "cells": rule.counts.cells() if rule.counts else None,
        "shown": rule.shown,
        "hidden_by": [obstacle.message for obstacle in rule.obstacles],
        "notes": list(rule.notes),
    }


def documents_with(study: Study, words: TypedWords) -> LazyTable:
    """The rows of the documents that hold all of these words."""
    return document_rows(study)[subject_documents(study, Subject(_split_side(words)))]


def breakdown(study: Study, antecedent: TypedWords, consequent: TypedWords) -> LazyTable:
    """`subject_by_group` for a typed rule."""
    return subject_by_group(study, Subject(_split_side(antecedent), _split_side(consequent)))


def word_in_context(study: Study, word: str) -> LazyTable:
    """A typed word's `concordance`, with its document and row numbers counted from 1."""
    _with_all(study, (word,))  # says why, if the word is not counted
    lines = concordance(study, counted_as(study, word))
    numbers = lines.values("document")
    return lines.with_columns({"document": numbers + 1, "row": documents(study).rows[numbers] + 1})


def _split_side(words: TypedWords) -> Names:
    parts = words.split(" + ") if isinstance(words, str) else words
    return tuple(word.strip() for word in parts if word.strip())


def parse_side(study: Study, text: str) -> Names:
    """A typed side of a rule, split at commas, at plus signs and between unjoined words."""
    words: list[str] = []
    for part in _split_side(re.split(r",|\s\+\s", text)):
        is_one = find_item(study, part).term is not None or not nouns(study).is_text
        words += [part] if is_one else part.split()
    return tuple(words)


def _with_all(study: Study, words: Names) -> Ints:
    if not words:
        raise InputError(f"Give at least one {nouns(study).word}.")
    items = [find_item(study, word) for word in words]
    return documents_with_all(item_matrix(study), list(map(required_term, items)))
