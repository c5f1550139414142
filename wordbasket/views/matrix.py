"""The document-term matrix of a study, and the item that a typed word means."""

import numpy as np

from wordbasket.analytics.arrays import Ints, key_indices
from wordbasket.analytics.documents.columns import MISSING
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.matrix.copies import without_copies
from wordbasket.analytics.matrix.doc_term import (
    DocTermMatrix,
    ItemKind,
    gather_documents,
    with_labels,
    with_other_items,
)
from wordbasket.analytics.strings import search_sorted
from wordbasket.analytics.text.vocabulary import Lookup
from wordbasket.study import TERMS, Study, When, view
from wordbasket.views.codebook import codebook, documents_by_theme, overlapping_themes
from wordbasket.views.data import labels
from wordbasket.views.excerpts import sample
from wordbasket.views.vocabulary import lookup
from wordbasket.views.words import copies, term_matrix

COUNTED = (*TERMS, "items", When("items.items", ("themes",)))
# What the items and their starting thresholds depend on.
WITHOUT_OUTCOME = dict.fromkeys(["outcome.outcome", "outcome.outcome_cuts"])
ITEMS = (*COUNTED, "outcome", "held", When("outcome.outcome", ("scores",)))
_SUGGESTIONS = 300


def counts_themes(study: Study) -> bool:
    return study.settings.items.items == "themes"


@view(*COUNTED)
def counted_matrix(study: Study) -> DocTermMatrix:
    """The terms of each document, or else its themes."""
    if not counts_themes(study):
        return term_matrix(study)
    return with_other_items(term_matrix(study), documents_by_theme(study))


@view(*COUNTED)
def find_counted(study: Study, typed: str) -> Lookup:
    """What a typed word or theme is counted as. `term` is an index into `counted_matrix`."""
    if not counts_themes(study):
        return lookup(study, typed)
    try:
        return Lookup(typed, counted_matrix(study).find(codebook(study).resolve(typed)), "")
    except InputError as error:
        return Lookup(typed, None, str(error))


def implied_pairs(study: Study, matrix: DocTermMatrix) -> tuple[tuple[int, int], ...]:
    """The matrix's pairs of themes that go together by their entries alone; the lower id first."""
    names = overlapping_themes(study) if counts_themes(study) else ()
    ids = (search_sorted(matrix.names, sorted(pair)).tolist() for pair in names)
    return tuple((one, other) for one, other in ids)


@view(*ITEMS)
def item_matrix(study: Study) -> DocTermMatrix:
    """The `counted_matrix` and, if an outcome is chosen, its value, named like `rating=1`."""
    if study.settings.outcome.outcome is None:
        return counted_matrix(study)
    return with_labels(counted_matrix(study), ItemKind.OUTCOME, *outcome_items(study))


@view(*ITEMS)
def sample_matrix(study: Study) -> DocTermMatrix:
    """The `item_matrix` in memory: of all the documents or, if they are many, of their `sample`."""
    matrix = item_matrix(study)
    is_whole = matrix.shards.is_in_memory and len(sample(study)) == matrix.total
    return matrix if is_whole else gather_documents(matrix, sample(study))


def counts_ahead(study: Study) -> bool:
    """Whether to count at once all that a slider may need, as a pass is too slow for one."""
    return study.mines_ahead and not item_matrix(study).shards.is_in_memory


@view(*ITEMS)
def matrix_without_copies(study: Study) -> DocTermMatrix:
    """The `item_matrix` in which the copies of one text count once."""
    return without_copies(item_matrix(study), copies(study))


@view(*ITEMS)
def outcome_items(study: Study) -> tuple[list[str], Ints]:
    """The outcome's values in the column's own order, and each document's index or -1."""
    chosen = study.settings.outcome
    values = labels(study, chosen.outcome or "", chosen.outcome_cuts)
    given = [code for code, name in enumerate(values.names) if name != MISSING]
    if not given:
        raise InputError(
            f'The column "{values.column}" is blank, so it cannot be the outcome. Choose another.',
            Fix("Use no outcome", {"outcome.outcome": None}),
        )
    codes = key_indices(np.array(given), values.codes).astype(np.int32)
    return [f"{values.column}={values.names[code]}" for code in given], codes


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
    word = find_counted(study, typed)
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
