"""Guess the column to allow for: a source, such as a service, whose mix could mislead."""

import re
from collections.abc import Iterable

import numpy as np

from wordbasket.analytics.arrays import Floats, Ints, Mask
from wordbasket.analytics.documents.columns import MISSING
from wordbasket.analytics.documents.labels import Labels
from wordbasket.analytics.reading.guessing.profiles import Hint, Profile, profile_columns
from wordbasket.analytics.reading.table import FileTable

MAX_SOURCES = 60  # values, in a column that is guessed
_MAX_NUMBERS = 12
_ALPHA = 0.01
_RESTATES = 0.8  # the share of the variance above which a column only says the same thing again
_VERDICT = re.compile(r"(?i)recommend|satisf|sentiment|polarity|promoter|happy|experience|agree")
_SOURCE = re.compile(
    r"(?i)service|branch|store|shop|site|region|ward|depart|channel|team|clinic|unit|location|hotel"
    r"|source|group|type|category"
)


def source_columns(table: FileTable) -> list[str]:
    """The category columns that hold neither the text nor anybody's opinion."""
    reading = table.reading

    def is_source(column: Profile) -> bool:
        if column.name in (*reading.text, reading.transaction, reading.item):
            return False
        if Hint.RATING.search(column.name) or _VERDICT.search(column.name):
            return False
        is_named = _SOURCE.search(column.name)
        if column.is_flag and not is_named:  # an answer to another question
            return False
        most = {"category": MAX_SOURCES, "id": MAX_SOURCES, "number": _MAX_NUMBERS * bool(is_named)}
        return (
            1 < len(column.counts) <= most.get(column.kind, 0)
            and column.recurs
            and column.is_well_filled
        )

    return [column.name for column in profile_columns(table.cells) if is_source(column)]


def guess_for_scores(sources: Iterable[Labels], is_scored: Mask, is_poor: Mask) -> str | None:
    """The column that goes most with poor scores, short of restating them."""
    strengths = {
        each.column: _cramers_v_squared(
            _crosstab(each.codes[is_scored], is_poor[is_scored].astype(int))
        )
        for each in sources
    }
    usable = [name for name, strength in strengths.items() if 0 < strength <= _RESTATES]
    return max(usable, key=strengths.__getitem__, default=None)


def guess_for_periods(sources: Iterable[Labels], periods: Ints) -> str | None:
    """The column whose mix changes most between the periods. A document with no period has -1.

    One whose values only follow each other, as presidents do, would explain any change away.
    """
    strengths = {}
    for each in sources:
        is_known = (periods >= 0) & (np.array(each.names) != MISSING)[each.codes]
        if not is_known.any():
            continue
        table = _crosstab(each.codes[is_known], periods[is_known])
        is_present = table >= 0.01 * table.sum(axis=0)
        if 2 * is_present.sum(axis=1).max() > table.shape[1]:
            strengths[each.column] = _mean_shift(table) * (_cramers_v_squared(table) > 0)
    return max(filter(strengths.get, strengths), key=strengths.__getitem__, default=None)


def _crosstab(rows: Ints, columns: Ints) -> Ints:
    """The documents with each two labels, without the labels that none has."""
    height, width = int(rows.max()) + 1, int(columns.max()) + 1
    table = np.bincount(rows.astype(np.int64) * width + columns, minlength=height * width)
    table = table.reshape(height, width)
    return table[table.any(axis=1)][:, table.any(axis=0)]


def _expected(table: Ints) -> Floats:
    return np.outer(table.sum(axis=1), table.sum(axis=0) / table.sum())


def _cramers_v_squared(table: Ints) -> float:
    """Less what chance gives. It is 0 unless the chi-squared test finds an association."""
    from scipy.special import chdtrc

    chi2 = float(((table - _expected(table)) ** 2 / _expected(table)).sum())
    freedom = (table.shape[0] - 1) * (table.shape[1] - 1)
    if not freedom or chdtrc(freedom, chi2) > _ALPHA:
        return 0
    return float((chi2 - freedom) / (table.sum() * (min(table.shape) - 1)))


def _mean_shift(table: Ints) -> float:
    """The share of the documents that would have to change their value for a steady mix."""
    return float(np.abs(table - _expected(table)).sum() / (2 * table.sum()))
