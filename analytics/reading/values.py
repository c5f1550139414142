"""Numbers and dates as they are written in cells, in any locale."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Floats, Mask, dictionary_encode
from wordbasket.analytics.strings import matches_regex

MOSTLY = 0.8  # the share of a column's values that makes it one of numbers, or of dates

_ABSENT = re.compile(r"(?i)^(n/?a|nan|null|none|--?|[.?]|#n/a|#div/0!|#value!)?$")
_UNITS = r"^[$€£¥₹] ?| ?[$€£¥₹%]$| (kg|g|mg|km|m|cm|mm|l|ml|h|min|s|ms|EUR|USD|GBP|stars?)$"
# Seconds and a zone may follow, but no sentence, as one does in a log.
_TIME = r"(?:,?[ T]+\d{1,2}:\d\d[^\s;]{0,24}(?:\s+[^\s;]{1,16}){0,3}(?: \([^;]*\))?)?$"
_DATE = (
    r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}"
    r"|\d{1,2}[-/ ][A-Za-z]{3,9}[-/ ]\d{2,4}"
    r"|[A-Za-z]{3,9} \d{1,2},? \d{4}"
)
_NUMERIC_FORMATS = ("%Y-%m-%d", "%d-%m-%Y", "%m-%d-%Y", "%d-%m-%y", "%m-%d-%y")
_FORMATS = (*_NUMERIC_FORMATS, "%d-%b-%Y", "%d-%b-%y", "%b-%d-%Y")
_FIRST_DAY = np.datetime64("1000-01-01").astype(float)  # %Y also takes a year of two digits

_NUMBER_CELL = re.compile(
    r"[-+−]?[$€£¥₹]? ?[.,]?\d+([.,'\s]\d{3})*([.,]\d*)?([eE][-+]?\d+)? ?[$€£¥₹%]?"
)
_DATE_CELL = re.compile(f"(?:{_DATE}){_TIME}")


def looks_like_number(cell: str) -> bool:
    return bool(_NUMBER_CELL.fullmatch(cell))


def looks_like_date(cell: str) -> bool:
    return bool(_DATE_CELL.match(cell))


def is_absent(cell: str) -> bool:
    """Whether a cell is what people put for a number or date that they do not have."""
    return bool(_ABSENT.fullmatch(cell))


def as_numbers(values: pa.Array) -> Floats:
    """Each value as a number, or NaN. A comma is decimal if that explains more of the values."""
    plain = pc.utf8_trim_whitespace(pc.utf8_normalize(values, "NFKC"))
    plain = pc.replace_substring(pc.replace_substring_regex(plain, _UNITS, ""), "−", "-")
    pointed = _numbers(plain, ".", ",")
    if not pc.any(pc.match_substring(plain, ",")).as_py():
        return pointed
    return max(pointed, _numbers(plain, ",", "."), key=_count_parsed)


def as_days(values: pa.Array) -> Floats | None:
    """Each value in days since 1970, or NaN. None if day and month cannot be told apart."""
    found = pc.extract_regex(pc.utf8_trim_whitespace(values), f"^(?P<date>{_DATE}){_TIME}")
    dates, codes = dictionary_encode(pc.struct_field(found, "date").fill_null(""))
    dashed = pc.replace_substring_regex(dates, "[-/., ]+", "-")
    parses = sorted((_days(dashed, form) for form in _FORMATS), key=_count_parsed, reverse=True)
    best, second = parses[:2]
    is_dotted = pc.any(pc.match_substring(dates, ".")).as_py()  # then the day always comes first
    is_tied = _count_parsed(best) == _count_parsed(second) and not np.array_equal(
        best, second, equal_nan=True
    )
    return None if is_tied and not is_dotted else best[codes]


def is_present(values: pa.Array) -> Mask:
    """Which values are not blank or a mark of a missing value, such as `n/a`."""
    return ~matches_regex(pc.utf8_trim_whitespace(values), _ABSENT.pattern)


def _numbers(values: pa.Array, decimal: str, thousands: str) -> Floats:
    whole = rf"\d+|[1-9]\d{{0,2}}([{thousands} ']\d{{3}})+"
    pattern = rf"^[-+]?(({whole})([{decimal}]\d*)?|[{decimal}]\d+)([eE][-+]?\d+)?$"
    valid = pc.if_else(pc.match_substring_regex(values, pattern), values, None)
    digits = pc.replace_substring_regex(valid, rf"[{thousands} ']|^\+", "")
    numbers = pc.replace_substring(digits, decimal, ".").cast(pa.float64())
    found: Floats = pc.if_else(pc.is_finite(numbers), numbers, None).to_numpy(zero_copy_only=False)
    return found


def _days(dates: pa.Array, form: str) -> Floats:
    seconds = pc.strptime(dates, form, "s", error_is_null=True).cast(pa.int64())
    days = seconds.to_numpy(zero_copy_only=False) / 86_400
    return np.where(days >= _FIRST_DAY, days, np.nan)


def _count_parsed(numbers: Floats) -> int:
    return int(np.isfinite(numbers).sum())
