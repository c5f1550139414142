"""Each document's period, the earlier and the later periods, and the mix that changes with them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wordbasket.analytics.arrays import Mask
from wordbasket.analytics.documents.adjustment import guess_for_periods
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.trends.dates import dates_of, guess_date_column
from wordbasket.analytics.trends.periods import UNITS, Periods, guess_unit, periods_of
from wordbasket.analytics.wording import counted
from wordbasket.study import DOCUMENTS, TABLE, Study, view
from wordbasket.views import sources
from wordbasket.views.data import documents, encoded_column, nouns, table

PERIODS = (*DOCUMENTS, "scores", "trends.date", "trends.period")
_GUESS_PERIOD = Fix("Guess the period", {"trends.period": None, "trends.since": None})


class Span(NamedTuple):
    """A run of periods."""

    name: str
    ends: tuple[str, str]  # the first period and the last
    holds: Mask  # for each document


@view(*TABLE, "trends.date")
def date_column(study: Study) -> str | None:
    """The column that was chosen for the dates, or else the guess."""
    if (chosen := study.settings.trends.date) is None:
        return guess_date_column(table(study))
    try:
        return table(study).resolve(chosen)
    except InputError as error:
        raise InputError(str(error), Fix("Guess the date column", {"trends.date": None})) from None


@view(*PERIODS)
def periods(study: Study) -> Periods:
    if (name := date_column(study)) is None:
        raise InputError("No column seems to hold dates or years. Name one as the date column.")
    column, unit = encoded_column(study, name), study.settings.trends.period
    dates = dates_of(column)
    days = dates.days[column.codes[documents(study).rows]]
    if not np.isfinite(days).any():
        raise InputError(
            f'No {nouns(study).document} has a date in "{name}". Choose another column.'
        )
    if unit and UNITS.index(unit) < UNITS.index(dates.finest):
        raise InputError(
            f'"{name}" gives only the {dates.finest}, so it cannot be divided into {unit}s.',
            _GUESS_PERIOD,
        )
    return periods_of(name, days, unit or guess_unit(days, dates.finest))


@view(*PERIODS, "trends.since")
def earlier_and_later(study: Study) -> tuple[Span, Span]:
    """The periods in two runs. It is an error if either would be empty."""
    found, since = periods(study), study.settings.trends.since
    if len(found.names) < 2:
        raise InputError(
            f"All the dates are in {found.names[0]}, so there is no change to find. "
            "Choose a shorter period, or remove a row filter.",
            *[_GUESS_PERIOD] * bool(study.settings.trends.period),
        )
    halves = Fix("Divide them in the middle", {"trends.since": None})
    try:
        middle = found.middle() if since is None else found.find(since)
    except InputError as error:
        raise InputError(str(error), halves) from None
    if middle == 0:
        raise InputError(f"{since} is the first {found.unit}, so nothing is earlier.", halves)

    def span(first: int, after: int) -> Span:
        ends = found.names[first], found.names[after - 1]
        return Span(
            found.span_name(first, after), ends, (found.codes >= first) & (found.codes < after)
        )

    return span(0, middle), span(middle, len(found.names))


@view(*PERIODS, "trends.adjust")
def mix_column(study: Study) -> str | None:
    """The column whose mix is allowed for: the user's, or else the guess."""
    if (given := study.settings.trends.adjust) is not None:
        return sources.chosen(study, given, "trends.adjust")
    others = [each for each in sources.candidates(study) if each.column != date_column(study)]
    return guess_for_periods(others, periods(study).codes, periods(study).days)


def undated_sentence(study: Study) -> str:
    """Says how many documents have no date, or is empty if all have one."""
    undated = int((periods(study).codes < 0).sum())
    return f"Left out: {counted(undated, nouns(study).documents)} with no date." if undated else ""


def period_remarks(study: Study) -> Iterator[str]:
    """Lines for the command line: the guesses, and what is left out."""
    found, given = periods(study), study.settings.trends
    in_force = {"date": found.column, "period": found.unit, "adjust": mix_column(study) or "none"}
    if guesses := [
        f"--{name} {value}" for name, value in in_force.items() if getattr(given, name) is None
    ]:
        yield f"Assumed {' '.join(guesses)}"
    yield from filter(None, [undated_sentence(study)])
