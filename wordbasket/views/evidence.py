"""The documents behind a rule, a pair, a word, a phrase or a cell of the confusion matrix."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from msgspec import Struct

from wordbasket.analytics import formulas
from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.groups.counts import group_number
from wordbasket.analytics.matrix.doc_term import documents_with_all
from wordbasket.analytics.settings.section import Names
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.study import Study, view
from wordbasket.views.data import document_rows, documents, nouns
from wordbasket.views.effective_settings import apply_changes
from wordbasket.views.explain import explain
from wordbasket.views.groups import compared_groups
from wordbasket.views.matrix import ITEMS, counted_as, find_item, item_matrix
from wordbasket.views.passages import concordance
from wordbasket.views.phrases import phrase_documents

TypedWords = str | Sequence[str]  # words in a list, or joined by " + "


class Subject(Struct, frozen=True, omit_defaults=True):
    """Terms on the `left` and perhaps the `right`, or else a `phrase` of words as written."""

    left: Names = ()
    right: Names = ()
    is_pair: bool = False  # the sides have no direction
    phrase: str = ""
    window: int = 1
    group: str | None = None
    predicted: str | None = None  # what the classifier took the group's documents for


@view(*ITEMS, "grouping", "classifier")
def subject_documents(study: Study, subject: Subject, counter: bool = False) -> Ints:
    """The documents that hold the subject or, with `counter`, its left side without its right."""
    if subject.predicted is not None:
        from wordbasket.views.classifier import confusion_documents

        return confusion_documents(study, subject.group or "", subject.predicted)
    if subject.phrase:
        found = phrase_documents(study, subject.phrase, subject.window)
    else:
        found = _holding(study, subject.left + subject.right)
    if counter:
        found = np.setdiff1d(_holding(study, subject.left), found, assume_unique=True)
    if subject.group is None:
        return found
    groups = compared_groups(study)
    return found.compress(groups.codes[found] == group_number(groups.names, subject.group))


def subject_by_group(study: Study, subject: Subject) -> LazyTable:
    """In each group, the share of the left side's documents that hold the whole subject.

    A subject with one side is measured against all the group's documents.
    """
    groups = compared_groups(study)

    def tally(holders: Ints | slice) -> Ints:
        return np.bincount(groups.codes[holders], minlength=len(groups.names))

    everywhere = Subject(subject.left, subject.right, phrase=subject.phrase, window=subject.window)
    count = tally(subject_documents(study, everywhere))
    out_of = tally(_holding(study, subject.left) if subject.right else slice(None))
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


def grouped_by(study: Study, column: str) -> Study:
    return apply_changes(study, {"grouping.group": column})


def explanation_record(
    study: Study, antecedent: TypedWords, consequent: TypedWords
) -> dict[str, Any]:
    found = explain(study, _split_side(antecedent), _split_side(consequent))
    return {
        "antecedent": list(found.antecedent),
        "consequent": list(found.consequent),
        **found.measures,
        "cells": found.counts.cells() if found.counts else None,
        "shown": found.shown,
        "hidden_by": [obstacle.message for obstacle in found.obstacles],
        "notes": list(found.notes),
    }


def documents_with(study: Study, words: TypedWords) -> LazyTable:
    return document_rows(study)[subject_documents(study, Subject(_split_side(words)))]


def breakdown(study: Study, antecedent: TypedWords, consequent: TypedWords) -> LazyTable:
    return subject_by_group(study, Subject(_split_side(antecedent), _split_side(consequent)))


def word_in_context(study: Study, word: str) -> LazyTable:
    """Sort by `left_key` or `right_key`, the nearest words. Documents and rows count from 1."""
    _holding(study, (word,))  # says why, if the word is not counted
    lines = concordance(study, counted_as(study, word))
    found = lines.values("document")
    return lines.with_columns({"document": found + 1, "row": documents(study).rows[found] + 1})


def _split_side(words: TypedWords) -> Names:
    parts = words.split(" + ") if isinstance(words, str) else words
    return tuple(word.strip() for word in parts if word.strip())


def parse_side(study: Study, text: str) -> Names:
    """Parts between commas or plus signs. A part that is no one term is taken word by word."""
    words: list[str] = []
    for part in _split_side(re.split(r",|\s\+\s", text)):
        is_one = find_item(study, part).term is not None or not nouns(study).is_text
        words += [part] if is_one else part.split()
    return tuple(words)


def _holding(study: Study, words: Names) -> Ints:
    if not words:
        raise InputError(f"Give at least one {nouns(study).word}.")
    found = [find_item(study, word) for word in words]
    for word in found:
        if word.term is None:
            raise InputError(word.reason, *word.fixes)
    return documents_with_all(
        item_matrix(study), [word.term for word in found if word.term is not None]
    )
