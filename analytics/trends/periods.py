"""Put documents into consecutive periods, and divide those into the earlier and the later."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

import numpy as np

from wordbasket.analytics.arrays import Floats, Ints, count_codes
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.settings.trends import PeriodUnit
from wordbasket.analytics.strings import resolve_name

UNITS: tuple[PeriodUnit, ...] = get_args(PeriodUnit)
MAX_PERIODS = 20_000
_READABLE_PERIODS = 40
_FULL_PERIOD = 50  # documents, for a share to be worth drawing
_STRAY_SHARE = 0.005  # of the dates at each end, which may be mistyped
_MONTHS = {"month": 1, "quarter": 3, "year": 12, "decade": 120}
_MONDAY = -3  # the last one before 1970, in days


@dataclass(frozen=True, eq=False)
class Periods:
    column: str
    unit: PeriodUnit
    names: tuple[str, ...]  # every period from the first document's to the last's
    codes: Ints  # each document's index into `names`, or -1 if it has no date
    days: Floats  # each document's

    @cached_property
    def sizes(self) -> Ints:
        return count_codes(self.codes, len(self.names))

    def find(self, name: str) -> int:
        """The period of this name, or the one in which a year, month or day starts."""
        if name not in self.names and re.fullmatch(r"\d{4}(-\d\d){0,2}", name):
            with suppress(ValueError):
                day = np.array([name], "datetime64[D]").astype(float)
                name = _name(int(_period_numbers(day, self.unit)[0]), self.unit)
        return self.names.index(resolve_name(name, self.names, self.unit))

    def middle(self) -> int:
        """The period that starts the later half, when the documents are split most evenly."""
        before = np.cumsum(self.sizes) - self.sizes
        imbalance = np.where(self.sizes > 0, np.abs(2 * before - self.sizes.sum()), np.inf)
        return int(imbalance[1:].argmin()) + 1

    def without_strays(self) -> slice:
        """The periods less the outlying dates at each end, if those double the range; else all."""
        shares = np.cumsum(self.sizes) / self.sizes.sum()
        first, last = shares.searchsorted([_STRAY_SHARE, 1 - _STRAY_SHARE]).tolist()
        return slice(first, last + 1) if 2 * (last - first + 1) < len(self.names) else slice(None)

    def span_name(self, first: int, after: int) -> str:
        """Such as "2019–2021", without any empty periods at its ends."""
        filled = np.flatnonzero(self.sizes[first:after]) + first
        return span_text(*(self.names[at] for at in filled[[0, -1]]))


def span_text(first: str, last: str) -> str:
    return first if first == last else f"{first} – {last}" if "-" in first else f"{first}–{last}"


def periods_of(column: str, days: Floats, unit: PeriodUnit) -> Periods:
    """The periods of documents with these days, of which at least one is not NaN."""
    is_dated = np.isfinite(days)
    numbers = _period_numbers(days[is_dated], unit)
    first, last = int(numbers.min()), int(numbers.max())
    if last - first >= MAX_PERIODS:
        raise InputError(
            f'"{column}" runs from {_name(first, unit)} to {_name(last, unit)}, which is more than '
            f"{MAX_PERIODS:,} {unit}s. Choose a longer period, or filter out the stray dates.",
            Fix("Guess the period", {"trends.period": None}),
        )
    codes = np.full(len(days), -1, np.int32)
    codes[is_dated] = numbers - first
    return Periods(column, unit, tuple(_name(n, unit) for n in range(first, last + 1)), codes, days)


def guess_unit(days: Floats, finest: PeriodUnit) -> PeriodUnit:
    """The shortest period with few, well-filled points; or else the longest that has several."""
    days = days[np.isfinite(days)]
    distinct = np.unique(days)
    low, high = np.quantile(days, [_STRAY_SHARE, 1 - _STRAY_SHARE], method="nearest")
    with_several: list[PeriodUnit] = []
    for unit in UNITS[UNITS.index(finest) :]:
        numbers = _period_numbers(distinct, unit)
        usual = numbers[(distinct >= low) & (distinct <= high)]
        count, filled = int(np.ptp(usual)) + 1, len(np.unique(usual))
        if np.ptp(numbers) >= MAX_PERIODS:
            continue
        if (
            count <= min(_READABLE_PERIODS, 1.5 * filled)
            and len(days) >= _FULL_PERIOD * count > _FULL_PERIOD
        ):
            return unit
        if count > 1 and (count > 2 or not with_several):
            with_several.append(unit)
    return with_several[-1] if with_several else finest


def _period_numbers(days: Floats, unit: PeriodUnit) -> Ints:
    whole = np.floor(days).astype(np.int64)
    if unit in ("day", "week"):
        return whole if unit == "day" else (whole - _MONDAY) // 7
    months = whole.astype("datetime64[D]").astype("datetime64[M]").astype(np.int64)
    return months // _MONTHS[unit]


def _name(number: int, unit: PeriodUnit) -> str:
    if unit == "day":
        return str(np.datetime64(number, "D"))
    if unit == "week":
        year, week, _ = np.datetime64(7 * number + _MONDAY, "D").item().isocalendar()
        return f"{year}-W{week:02}"
    year, month = divmod(1970 * 12 + number * _MONTHS[unit], 12)
    endings = {"month": f"-{month + 1:02}", "quarter": f"-Q{month // 3 + 1}", "decade": "s"}
    return f"{year}{endings.get(unit, '')}"
