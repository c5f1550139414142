"""Which column says when each row was written, and the day that each of its values stands for."""

import re
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Floats
from wordbasket.analytics.documents.columns import EncodedColumn
from wordbasket.analytics.reading.guessing.profiles import Profile, profile_columns
from wordbasket.analytics.reading.table import FileTable
from wordbasket.analytics.reading.values import MOSTLY, as_days, as_numbers, is_present
from wordbasket.analytics.settings.trends import PeriodUnit
from wordbasket.analytics.strings import matches_regex

_NAMED = re.compile(
    r"(?i)date|time|year|^yr$|month|quarter|period|wave|creat|submit|publish|post|sent"
    r"|datum|jahr|monat|fecha|año|année|annee|anno|^ano$|data|год|дата|年|日期"
)
_OTHER_EVENT = re.compile(r"(?i)birth|born|dob|geburt|nacimiento|naissance|join|updat|modif|expir")
_YEAR = r"((?:1\d|20)\d\d)"
_QUARTERS = tuple(
    (pattern.format(year=_YEAR, quarter=f"[Qq]{number}"), rf"\1-{3 * number - 2:02}-01")
    for number in (1, 2, 3, 4)
    for pattern in ("^{year}[-/ ]?{quarter}$", "^{quarter}[-/ ]?{year}$")
)
# Other ways to write a date, by the period that they name. Each becomes its first day.
_REWRITES: dict[PeriodUnit, tuple[tuple[str, str], ...]] = {
    "year": ((rf"^{_YEAR}(?:\.0)?$", r"\1-01-01"),),
    "quarter": _QUARTERS,
    "month": (
        (rf"^{_YEAR}[-/](\d\d?)$", r"\1-\2-01"),
        (rf"^(\d\d?)[-/]{_YEAR}$", r"\2-\1-01"),
        (rf"^([A-Za-z]{{3}})[a-z]*[-/ ]{_YEAR}$", r"01-\1-\2"),
    ),
    "day": (
        (rf"^{_YEAR}([01]\d)([0-3]\d)$", r"\1-\2-\3"),
        (rf"^\w{{3}} (\w{{3}}) +(\d\d?) [\d:]+ (?:\S+ )?{_YEAR}$", r"\2-\1-\3"),
        (rf"^\w{{3,9}}, (\d\d?) (\w{{3}})\w* {_YEAR}.*", r"\1-\2-\3"),
    ),
}
_UNIX_SECONDS = 3e8, 4e9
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
        is_named = bool(_NAMED.search(column.name))
        if not is_named and column.is_number:
            return False
        dates = _other_dates(pa.array(column.examples, pa.string()))
        return dates is not None and _RECENT_YEARS[0] <= np.nanmax(dates.days) < _RECENT_YEARS[1]

    def preference(column: Profile) -> tuple[bool, ...]:
        return column.is_well_filled, column.kind == "date", bool(_NAMED.search(column.name))

    columns = [each for each in profile_columns(table.cells) if not _OTHER_EVENT.search(each.name)]
    best = max(filter(holds_dates, columns), key=preference, default=None)
    return best.name if best else None


def dates_of(column: EncodedColumn) -> Dates:
    """The day of each of the column's values, or an InputError."""
    if column.kind == "date":
        return Dates(column.scale(), "day")
    if (dates := _other_dates(column.values)) is None:
        raise column.type_error("dates or years")
    return dates


def _other_dates(values: pa.Array) -> Dates | None:
    values = pc.utf8_trim_whitespace(values)
    enough = max(MOSTLY * is_present(values).sum(), 1)
    for unit, rewrites in _REWRITES.items():
        if matches_regex(values, "|".join(pattern for pattern, _ in rewrites)).sum() >= enough:
            for pattern, replacement in rewrites:
                values = pc.replace_substring_regex(values, pattern, replacement)
            days = as_days(values)
            return Dates(days, unit) if days is not None and np.isfinite(days).any() else None
    numbers = as_numbers(values)
    seconds = np.where(numbers > 1e11, numbers / 1000, numbers)  # some count milliseconds
    is_time = (seconds >= _UNIX_SECONDS[0]) & (seconds < _UNIX_SECONDS[1])
    days = np.where(is_time, np.floor(seconds / 86_400), np.nan)
    return Dates(days, "day") if is_time.sum() >= enough else None
