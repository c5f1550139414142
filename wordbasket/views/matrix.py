"""The document-term matrix of a study, and the item that a typed word means."""

import numpy as np
from scipy.sparse import csr_array

from wordbasket.analytics.arrays import Mask
from wordbasket.analytics.documents.columns import MISSING
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.matrix.copies import is_copy
from wordbasket.analytics.matrix.doc_term import (
    DocTermMatrix,
    ItemKind,
    doc_term_matrix,
    select_documents,
    with_items,
)
from wordbasket.analytics.text.vocabulary import Lookup
from wordbasket.study import TERMS, Study, view
from wordbasket.views.data import documents, labels
from wordbasket.views.vocabulary import lookup
from wordbasket.views.words import term_counts, term_tokens

ITEMS = (*TERMS, "outcome", "held")  # what the items and their starting thresholds depend on
_SUGGESTIONS = 300


@view(*TERMS)
def term_matrix(study: Study) -> DocTermMatrix:
    """The terms of each document."""
    counts = term_counts(study)
    return doc_term_matrix(counts.names, counts.matrix)


@view(*ITEMS)
def item_matrix(study: Study) -> DocTermMatrix:
    """The terms of each document and, if an outcome is chosen, its value, named like `rating=1`."""
    if study.settings.outcome.outcome is None:
        return term_matrix(study)
    names, cells = outcome_items(study)
    return with_items(term_matrix(study), ItemKind.OUTCOME, names, cells)


@view(*TERMS)
def copies(study: Study) -> Mask:
    """Which documents repeat an earlier text of some length. Equal baskets are no copies."""
    words = np.diff(term_tokens(study).tokens.offsets)
    return is_copy(term_counts(study), words) & documents(study).is_text


@view(*ITEMS)
def matrix_without_copies(study: Study) -> DocTermMatrix:
    """The `item_matrix` in which the copies of one text count once."""
    matrix, is_repeat = item_matrix(study), copies(study)
    return select_documents(matrix, np.flatnonzero(~is_repeat)) if is_repeat.any() else matrix


@view(*ITEMS)
def outcome_items(study: Study) -> tuple[list[str], csr_array[np.int32]]:
    """The outcome's values in the column's own order, and the documents by those values."""
    chosen = study.settings.outcome
    values = labels(study, chosen.outcome or "", chosen.outcome_cuts)
    given = [code for code, name in enumerate(values.names) if name != MISSING]
    if not given:
        raise InputError(
            f'The column "{values.column}" is blank, so it cannot be the outcome. Choose another.',
            Fix("Use no outcome", {"outcome.outcome": None}),
        )
    starts = np.arange(len(values.codes) + 1, dtype=np.int32)
    cells = csr_array((np.ones(len(values.codes)), values.codes, starts), dtype=np.int32)
    return [f"{values.column}={values.names[code]}" for code in given], cells[:, given]


@view(*ITEMS)
def find_item(study: Study, typed: str) -> Lookup:
    """What a typed word or outcome is counted as. `term` is an index into `item_matrix`."""
    matrix, typed = item_matrix(study), typed.strip()
    if (item := matrix.find(typed)) is not None:
        return Lookup(typed, item, "")
    for item in matrix.items_of(ItemKind.OUTCOME).tolist():
        name = matrix.names[item].as_py()
        if name.casefold().replace(" ", "") == typed.casefold().replace(" ", ""):
            return Lookup(typed, item, "")
    word = lookup(study, typed)
    if word.term is None:
        return word
    return word._replace(term=int(matrix.items_of(ItemKind.TERM)[word.term]))


def counted_as(study: Study, typed: str) -> str:
    """The term that a typed word is counted under, or else the word itself."""
    item = find_item(study, typed).term
    return typed if item is None else str(item_matrix(study).names[item].as_py())


@view(*ITEMS)
def suggestions(study: Study) -> tuple[str, ...]:
    """The commonest items, for a box in which words are typed."""
    matrix = item_matrix(study)
    commonest = np.argsort(-matrix.frequency, kind="stable")[:_SUGGESTIONS]
    return tuple(matrix.names.take(commonest).to_pylist())
