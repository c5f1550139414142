"""The column of sources, such as services, that drivers and trends allow for."""

from dataclasses import replace

import numpy as np

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.documents.adjustment import MAX_SOURCES, source_columns
from wordbasket.analytics.documents.labels import Labels
from wordbasket.analytics.documents.metadata import document_labels
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.study import DOCUMENTS, Study, view
from wordbasket.views.data import documents, encoded_column, score_column, table

_MAX_VALUES = 5000


@view(*DOCUMENTS, "scores")
def source_labels(study: Study, name: str) -> Labels:
    """Each document's value. Whole numbers are codes, and are not put into ranges."""
    column = encoded_column(study, name)
    if column.numbers is not None and not np.any(np.nan_to_num(column.numbers) % 1):
        column = replace(column, kind="category")
    return document_labels(documents(study), column, ())


def candidates(study: Study) -> list[Labels]:
    """The columns among which one is guessed."""
    names = source_columns(table(study))
    values = (source_labels(study, name) for name in names if name != score_column(study))
    return [each for each in values if len(each.names) <= MAX_SOURCES]


def chosen(study: Study, typed: str, path: str) -> str | None:
    """The column that the user gave as the setting at `path`, or None for "none"."""
    if typed.lower() in ("none", ""):
        return None
    guess = Fix("Guess the column to allow for", {path: None})
    try:
        values = source_labels(study, typed)
    except InputError as error:
        raise InputError(str(error), guess) from None
    if len(values.names) > _MAX_VALUES:
        raise InputError(
            f'"{values.column}" has {len(values.names):,} values, and at most {_MAX_VALUES:,} can '
            "be allowed for. Choose a column of a few categories.",
            guess,
        )
    return values.column


def codes(study: Study, column: str | None) -> Ints:
    """Each document's value in the column, as a number. With no column, all have the same."""
    return (
        source_labels(study, column).codes if column else np.zeros(len(documents(study)), np.int8)
    )
