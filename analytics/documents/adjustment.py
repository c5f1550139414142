"""Guess the column to allow for: a source, such as a service, whose mix could mislead."""

import re
from collections.abc import Iterable

import numpy as np

from wordbasket.analytics.arrays import Floats, Ints, Mask
from wordbasket.analytics.documents.labels import Labels
from wordbasket.analytics.documents.scores import holds_opinions
from wordbasket.analytics.reading.guessing.profiles import Profile, profile_columns
from wordbasket.analytics.reading.table import FileTable

MAX_SOURCES = 60  # values, in a column that is guessed
_ALPHA = 0.01
_RESTATES = 0.8  # the share of the variance above which a column only says the same thing again
_PRESENT = 0.01  # of a period's documents
_MIN_OVERLAP = 0.25  # of the documents, whose days have several sources
_SOURCE = re.compile(
    r"(?i)service|branch|store|shop|site|region|ward|depart|channel|team|clinic|unit|location|hotel"
    r"|hospital|practice|provider|school|office|source|group|type"
)
_ABOUT_THE_TEXT = re.compile(
    r"(?i)topic|theme|reason|label|tag|issue|subject|coding|outcome|status|resol"
)


def source_columns(table: FileTable) -> list[str]:
    """The category columns that hold neither the text, nor an opinion, nor a label for the text."""
    reading = table.reading

    def is_source(column: Profile) -> bool:
        is_taken = column.name in (*reading.text, reading.transaction, reading.item)
        is_few = (
            1 < len(set(column.cells)) <= MAX_SOURCES and column.recurs and column.is_well_filled
        )
        if is_taken or not is_few or holds_opinions(column) or _ABOUT_THE_TEXT.search(column.name):
            return False
        if _SOURCE.search(column.name):
            return column.kind in ("category", "id", "number")
        return column.kind == "category" and not column.is_flag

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


def guess_for_periods(sources: Iterable[Labels], periods: Ints, days: Floats) -> str | None:
    """The column whose mix changes most between the periods. A document with no period has -1."""
    strengths, is_dated = {}, periods >= 0
    n_periods = len(np.unique(periods[is_dated]))
    for each in sources:
        # A question that was added later is blank in whole periods. That is no change of mix.
        is_asked_throughout = len(np.unique(periods[is_dated & each.is_given])) >= 0.9 * n_periods
        is_used = is_dated if is_asked_throughout else is_dated & each.is_given
        if is_used.any():
            table = _crosstab(each.codes[is_used], periods[is_used])
            if _cramers_v_squared(table) and _overlap_in_time(
                table, each.codes[is_used], days[is_used]
            ):
                strengths[each.column] = _mean_shift(table)
    return max(strengths, key=strengths.__getitem__, default=None)


def _overlap_in_time(by_period: Ints, values: Ints, days: Floats) -> bool:
    """Whether values coexist. Successive ones, such as presidents, explain any change away."""
    is_present = by_period >= _PRESENT * by_period.sum(axis=0)
    if 2 * is_present.sum(axis=1).max() > by_period.shape[1]:
        return True
    by_day = _crosstab(values, np.unique(days, return_inverse=True)[1])
    return bool(by_day[:, (by_day > 0).sum(axis=0) > 1].sum() >= _MIN_OVERLAP * len(days))


def _crosstab(rows: Ints, columns: Ints) -> Ints:
    """The contingency table of two labellings, without its empty rows and columns."""
    height, width = int(rows.max()) + 1, int(columns.max()) + 1
    table = np.bincount(rows.astype(np.int64) * width + columns, minlength=height * width)
    table = table.reshape(height, width)
    return table[table.any(axis=1)][:, table.any(axis=0)]


def _expected(table: Ints) -> Floats:
    return np.outer(table.sum(axis=1), table.sum(axis=0) / table.sum())


def _cramers_v_squared(table: Ints) -> float:
    """Cramér's V squared, corrected for bias; 0 unless the chi-squared test is significant."""
    from scipy.special import chdtrc

    expected = _expected(table)
    chi2 = float(((table - expected) ** 2 / expected).sum())
    freedom = (table.shape[0] - 1) * (table.shape[1] - 1)
    if not freedom or chdtrc(freedom, chi2) > _ALPHA:
        return 0
    return float((chi2 - freedom) / (table.sum() * (min(table.shape) - 1)))


def _mean_shift(table: Ints) -> float:
    """The share of the documents that would have to change their value for a steady mix."""
    return float(np.abs(table - _expected(table)).sum() / (2 * table.sum()))
