"""Which column says when each row was written, and the day that each of its values stands for."""

import re
from collections.abc import Callable
from datetime import date
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Floats
from wordbasket.analytics.documents.columns import EncodedColumn
from wordbasket.analytics.reading.guessing.profiles import Profile, profile_columns
from wordbasket.analytics.reading.table import FileTable
from wordbasket.analytics.reading.values import as_days, as_numbers, is_present
from wordbasket.analytics.settings.trends import PeriodUnit
from wordbasket.analytics.strings import matches_regex

_CALENDAR = (
    r"date|year|\b(yr|fy|ano)\b|month|quarter|period|wave"
    r"|datum|jahr|monat|fecha|año|ann[ée]e|anno|год|дата|年|日期"
)
_NAMES_DATES = re.compile(_CALENDAR, re.I)
_NAMES_MOMENTS = re.compile(rf"{_CALENDAR}|time|creat|submit|publish|post|sent|updat", re.I)
_OF_WRITING = re.compile(r"(?i)review|comment|respon|submit|survey|visit|post|publish|order|sent")
_OF_OTHER_EVENTS = re.compile(r"(?i)account|release|sign.?up|regist|join|found|updat|modif|expir")
_OF_BIRTH = re.compile(r"(?i)birth|born|dob|geburt|nacimiento|naissance")

_YEAR = r"((?:1\d|20)\d\d)"
_QUARTERS = tuple(
    (pattern.format(year=_YEAR, quarter=f"[Qq]{number}"), rf"\1-{3 * number - 2:02}-01")
    for number in (1, 2, 3, 4)
    for pattern in ("^{year}[-/ ]?{quarter}$", "^{quarter}[-/ ]?{year}$")
)
# Other ways to write a date, by the period that they name. Each becomes its first day.
_REWRITES: dict[PeriodUnit, tuple[tuple[str, str], ...]] = {
    "year": ((rf"^(?:FY ?)?{_YEAR}(?:\.0|年)?$", r"\1-01-01"),),
    "quarter": _QUARTERS,
    "month": (
        (rf"^{_YEAR}[-/年](\d\d?)月?$", r"\1-\2-01"),
        (rf"^{_YEAR}(0\d|1[012])$", r"\1-\2-01"),
        (rf"^(\d\d?)[-/]{_YEAR}$", r"\2-\1-01"),
        (r"^([A-Za-z]{3})[a-z]*[-/ ](\d{4}|\d\d)$", r"01-\1-\2"),
    ),
    "day": (
        (rf"^{_YEAR}([01]\d)([0-3]\d)$", r"\1-\2-\3"),
        (rf"^{_YEAR}年(\d\d?)月(\d\d?)日.*", r"\1-\2-\3"),
        (rf"^\w{{3}} (\w{{3}}) +(\d\d?) [\d:]+ (?:\S+ )?{_YEAR}$", r"\2-\1-\3"),
        (rf"^\w{{3,9}}, (\d\d?) (\w{{3}})\w* {_YEAR}.*", r"\1-\2-\3"),
        (rf"^\w{{3,9}}, ([A-Za-z]{{3}})\w* (\d\d?), {_YEAR}.*", r"\2-\1-\3"),
    ),
}
_FIRSTS_OF_MONTHS = rf"^0?1[-/](\d\d?)[-/]{_YEAR}$", rf"^(\d\d?)[-/]0?1[-/]{_YEAR}$"
_TWO_YEARS = re.compile(rf"(?:FY ?)?{_YEAR}[-/–](?:\d\d)?(\d\d)")
_WEEK = re.compile(rf"{_YEAR}-?W(0[1-9]|[1-4]\d|5[0-3])")
_MAX_NAMED_PERIODS = 5000
_ENOUGH = 0.6  # of the distinct values
# Unix's and Excel's clocks: the least and greatest usual reading, ticks in a day, and first day.
_CLOCKS = (3e8, 4e9, 86_400, 0), (3e11, 4e12, 86_400_000, 0), (20_000, 60_000, 1, -25_569)
_PLACEHOLDERS = np.array(["1899-12-30", "1900-01-01", "1970-01-01", "9999-12-31"], "datetime64[D]")
_FAR = 5 * 365  # days from all other dates, for a placeholder to mean "no date"
_RECENT_YEARS = np.array(["1700", "2100"], "datetime64[D]").astype(float)


class Dates(NamedTuple):
    days: Floats  # since 1970, for each value; NaN where it is no date
    finest: PeriodUnit


def guess_date_column(table: FileTable) -> str | None:
    """The best-named column of dates, months, quarters or years that has more than one value."""

    def holds_dates(column: Profile) -> bool:
        if len(column.counts) < 2 or column.name in table.reading.text:
            return False
        if column.kind == "date":
            return True
        dates = _other_dates(pa.array(column.examples, pa.string()))
        if dates is None or not _RECENT_YEARS[0] <= np.nanmax(dates.days) < _RECENT_YEARS[1]:
            return False
        is_long = min(map(len, column.examples)) > 7  # a short number may be a "wait time"
        return not column.is_number or bool(
            (_NAMES_MOMENTS if is_long else _NAMES_DATES).search(column.name)
        )

    def preference(column: Profile) -> tuple[bool, ...]:
        hints = _OF_OTHER_EVENTS, _OF_WRITING, _NAMES_MOMENTS
        is_other, is_of_writing, is_named = (bool(each.search(column.name)) for each in hints)
        return column.is_well_filled, not is_other, column.kind == "date", is_of_writing, is_named

    columns = [each for each in profile_columns(table.cells) if not _OF_BIRTH.search(each.name)]
    best = max(filter(holds_dates, columns), key=preference, default=None)
    return best.name if best else None


def dates_of(column: EncodedColumn) -> Dates:
    """The day of each of the column's values, or an InputError."""
    if column.kind != "date":
        if (dates := _other_dates(column.values)) is None:
            raise column.type_error("dates or years")
        return dates
    # If day and month could be in either order, the one that is always 1 is the day.
    for pattern in _FIRSTS_OF_MONTHS if column.days is None else ():
        if matches_regex(column.values, pattern).sum() == is_present(column.values).sum():
            months = _rewritten(column.values, ((pattern, r"\2-\1-01"),), "month")
            return months or Dates(column.scale(), "day")
    return Dates(_without_placeholders(column.scale()), "day")


def _without_placeholders(days: Floats) -> Floats:
    placeholders = _PLACEHOLDERS.astype(float)
    others = days[np.isfinite(days) & ~np.isin(days, placeholders)]
    far = [day for day in placeholders if len(others) and np.abs(others - day).min() > _FAR]
    return np.where(np.isin(days, far), np.nan, days)


def _other_dates(values: pa.Array) -> Dates | None:
    values = pc.utf8_trim_whitespace(values)
    enough = max(_ENOUGH * is_present(values).sum(), 1)
    if len(values) <= _MAX_NAMED_PERIODS:
        readers: dict[PeriodUnit, Callable[[str], float]] = {"year": _fiscal_year, "week": _week}
        for unit, read in readers.items():
            days = np.array(list(map(read, values.to_pylist())))
            if np.isfinite(days).sum() >= enough:
                return Dates(days, unit)
    for unit, rewrites in _REWRITES.items():
        if matches_regex(values, "|".join(pattern for pattern, _ in rewrites)).sum() >= enough:
            return _rewritten(values, rewrites, unit)
    numbers = as_numbers(values)
    for low, high, ticks, start in _CLOCKS:
        if (is_reading := (numbers >= low) & (numbers < high)).sum() >= enough:
            return Dates(np.where(is_reading, np.floor(numbers / ticks) + start, np.nan), "day")
    return None


def _rewritten(
    values: pa.Array, rewrites: tuple[tuple[str, str], ...], unit: PeriodUnit
) -> Dates | None:
    for pattern, replacement in rewrites:
        values = pc.replace_substring_regex(values, pattern, replacement)
    days = as_days(values)
    return Dates(days, unit) if days is not None and np.isfinite(days).any() else None


def _fiscal_year(text: str) -> float:
    """The first day of the first year of "2020/21"."""
    match = _TWO_YEARS.fullmatch(text)
    if not match or (int(match[1]) + 1) % 100 != int(match[2]):
        return np.nan
    return _days(date(int(match[1]), 1, 1))


def _week(text: str) -> float:
    """The Monday of "2020-W07"."""
    if not (match := _WEEK.fullmatch(text)):
        return np.nan
    return _days(date.fromisocalendar(int(match[1]), 1, 1)) + 7 * (int(match[2]) - 1)


def _days(day: date) -> float:
    return (day - date(1970, 1, 1)).days
