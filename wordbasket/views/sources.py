"""The column of sources, such as services, that drivers and trends allow for."""

import numpy as np

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.documents.adjustment import MAX_SOURCES, source_columns
from wordbasket.analytics.documents.labels import Labels
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.study import Study
from wordbasket.views.data import documents, labels, score_column, table

_MAX_VALUES = 5000


def candidates(study: Study) -> list[Labels]:
    """The columns among which one is guessed."""
    names = source_columns(table(study))
    values = (labels(study, name) for name in names if name != score_column(study))
    return [each for each in values if len(each.names) <= MAX_SOURCES]


def chosen(study: Study, typed: str, path: str) -> str | None:
    """The column that the user gave as the setting at `path`, or None for "none"."""
    if typed.lower() in ("none", ""):
        return None
    guess = Fix("Guess the column to allow for", {path: None})
    try:
        values = labels(study, typed)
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
    return labels(study, column).codes if column else np.zeros(len(documents(study)), np.int8)
