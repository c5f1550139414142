"""The documents behind a rule, a pair, a word, a phrase or a cell of the confusion matrix."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from msgspec import Struct
from msgspec.structs import replace

from wordbasket.analytics import formulas
from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.groups.counts import group_number
from wordbasket.analytics.matrix.doc_term import documents_with_all
from wordbasket.analytics.settings.section import Names
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.text.passages import TextPiece
from wordbasket.study import Study, view
from wordbasket.views.codebook import codebook, entry_effect, has_theme, matcher, theme_entries
from wordbasket.views.data import document_rows, documents, nouns
from wordbasket.views.drivers import scored_documents
from wordbasket.views.effective_settings import apply_changes
from wordbasket.views.explain import why_missing
from wordbasket.views.groups import compared_groups
from wordbasket.views.matrix import ITEMS, counted_as, counts_themes, find_item, item_matrix
from wordbasket.views.passages import concordance, highlight
from wordbasket.views.periods import periods
from wordbasket.views.phrases import phrase_uses
from wordbasket.views.themes import learnt_codebook
from wordbasket.views.vocabulary import lookup, required_term
from wordbasket.views.words import term_counts

EVIDENCE = (*ITEMS, "grouping", "classifier", "themes", "scores", "trends", "theme_table.learn")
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
    themes: Names = ()  # that the documents must all have
    learnt: str = ""  # a theme that was learnt from a coded column, and that they must have
    entry: str = ""  # that they must match
    edited_theme: str = ""  # they are those that the `entry` gives this theme, or takes from it
    periods: Names = ()  # the first and the last
    other_periods: Names = ()  # that those are set against
    is_poor: bool = False  # the documents with poor scores, set against those with other scores

    @property
    def names(self) -> Names:
        """All that its documents have in common."""
        coded = (self.entry,) if self.edited_theme else (*self.themes, self.learnt, self.entry)
        return tuple(filter(None, coded + self.left + self.right))

    @property
    def is_terms(self) -> bool:
        return bool(self.left) and not (self.themes or self.entry)


def term_subject(term: str, *, as_written: bool) -> Subject:
    """A term as it is counted, or these words as they were written."""
    return Subject(phrase=term) if as_written else Subject(left=(term,))


@view(*EVIDENCE)
def subject_documents(study: Study, subject: Subject, counter: bool = False) -> Ints:
    """The documents that hold the subject.

    With `counter`: those with its left side but not its right, or a comparison's other side.
    """
    if subject.predicted is not None:
        from wordbasket.views.classifier import confusion_documents

        return confusion_documents(study, subject.group or "", subject.predicted)
    if subject.phrase:
        matches = np.unique(phrase_uses(study, subject.phrase, subject.window))
    elif subject.themes or subject.learnt or subject.entry:
        matches = _coded_documents(study, subject)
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
        or not subject.is_terms
        or counts_themes(study)
        or len(subject.left) != 1
        or (term := lookup(study, subject.left[0]).term) is None
    ):
        return None
    holders = subject_documents(study, subject, counter)
    return int(term_counts(study).take(holders, np.array([term])).sum())


def documents_in_scope(study: Study, subject: Subject, counter: bool = False) -> Ints:
    """All the documents of the subject's group, periods and scores, whatever they hold."""
    every = np.arange(len(documents(study)))
    return every[_is_within(study, subject, every, counter)]


def _coded_documents(study: Study, subject: Subject) -> Ints:
    if subject.edited_theme:
        return entry_effect(study, subject.edited_theme, subject.entry)
    found: Ints = np.arange(len(documents(study)))
    if subject.learnt:
        found = np.flatnonzero(
            matcher(study).has_theme(learnt_codebook(study).entries(subject.learnt))
        )
    if subject.entry:
        found = matcher(study).entry_documents(subject.entry)
    if subject.left:
        found = np.intersect1d(found, _with_all(study, subject.left), assume_unique=True)
    for name in subject.themes:
        found = found[has_theme(study, name)[found]]
    return found


def _is_within(study: Study, subject: Subject, numbers: Ints, counter: bool) -> Mask:
    """Which of these documents are in the subject's scope or, with `counter`, set against it."""
    is_within = _is_in_group(study, subject, numbers, counter)
    if span := (counter and subject.other_periods) or subject.periods:
        first, last = map(periods(study).find, span)
        codes = periods(study).codes[numbers]
        is_within &= (codes >= first) & (codes <= last)
    if subject.is_poor:
        is_scored, is_poor = scored_documents(study)
        is_within &= is_scored[numbers] & (is_poor[numbers] != counter)
    return is_within


def _is_in_group(study: Study, subject: Subject, numbers: Ints, counter: bool) -> Mask:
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

    everywhere = replace(subject, group=None, is_compared=False, document=None)
    count = count_by_group(subject_documents(study, everywhere))
    out_of = count_by_group(
        _with_all(study, subject.left) if subject.right else documents_in_scope(study, everywhere)
    )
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
    terms, themes = subject.left + subject.right, subject.themes
    if counts_themes(study):
        themes += tuple(each for each in terms if each in codebook(study).themes)
        terms = ()
    entries = [entry for name in themes for entry in theme_entries(study, name)]
    entries += learnt_codebook(study).entries(subject.learnt) if subject.learnt else ()
    entries = [entry for entry in entries if not matcher(study).parse(entry).excludes]
    entries += filter(None, [subject.entry])
    return highlight(study, document, terms, tuple(phrases), entries)


def grouped_by(study: Study, column: str) -> Study:
    """The study with this column as its groups."""
    return apply_changes(study, {"grouping.group": column})


def explanation_record(
    study: Study, antecedent: TypedWords, consequent: TypedWords
) -> dict[str, Any]:
    """A typed rule's `Explanation` as plain values, for the command line and the API."""
    rule = why_missing(study, split_side(antecedent), split_side(consequent))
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
    return document_rows(study)[subject_documents(study, Subject(split_side(words)))]


def breakdown(study: Study, antecedent: TypedWords, consequent: TypedWords) -> LazyTable:
    """`subject_by_group` for a typed rule."""
    return subject_by_group(study, Subject(split_side(antecedent), split_side(consequent)))


def word_in_context(study: Study, word: str) -> LazyTable:
    """A typed word's `concordance`, with its document and row numbers counted from 1."""
    _with_all(study, (word,))  # says why, if the word is not counted
    lines = concordance(study, counted_as(study, word))
    numbers = lines.values("document")
    return lines.with_columns({"document": numbers + 1, "row": documents(study).rows[numbers] + 1})


def split_side(words: TypedWords) -> Names:
    parts = words.split(" + ") if isinstance(words, str) else words
    return tuple(word.strip() for word in parts if word.strip())


def parse_side(study: Study, text: str) -> Names:
    """A typed side of a rule, split at commas, at plus signs and between unjoined words."""
    words: list[str] = []
    for part in split_side(re.split(r",|\s\+\s", text)):
        is_one = find_item(study, part).term is not None or not nouns(study).is_text
        words += [part] if is_one else part.split()
    return tuple(words)


def _with_all(study: Study, words: Names) -> Ints:
    if not words:
        raise InputError(f"Give at least one {nouns(study).word}.")
    items = [find_item(study, word) for word in words]
    return documents_with_all(item_matrix(study), list(map(required_term, items)))
