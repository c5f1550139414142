"""A number or date that a user typed, on the scale of a column."""

import re

import numpy as np
import pyarrow as pa

from wordbasket.analytics.documents.columns import Column
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading.values import as_days, as_numbers

_PERIOD = re.compile(r"\d{4}(-\d\d){0,2}")


def span(column: Column, typed: str) -> tuple[float, float] | None:
    """The least and greatest value meant: one number, or the days of a date, month or year."""
    if column.kind != "date":
        number = as_numbers(pa.array([typed]))[0]
        return None if np.isnan(number) else (number, number)
    if _PERIOD.fullmatch(typed):
        try:
            period = np.datetime64(typed)
        except ValueError:
            return None
        starts = (period.astype(np.int64) + np.arange(2)).astype(period.dtype)  # it and the next
        first, after = starts.astype("datetime64[D]").astype(float)
        return first, after - 1
    days = as_days(pa.concat_arrays([pa.array([typed]), column.values]))
    return None if days is None or np.isnan(days[0]) or ":" in typed else (days[0], days[0])


def required_span(column: Column, typed: str) -> tuple[float, float]:
    if found := span(column, typed.strip()):
        return found
    wanted = "dates, such as 2024-01-31" if column.kind == "date" else "numbers"
    raise InputError(f'"{column.name}" holds {wanted}, and "{typed}" is not one.')
