"""Sort and filter a finished table as the user asked."""

import operator
import re

from wordbasket.analytics.arrays import Mask
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings.output import Arrangement
from wordbasket.analytics.tables.lazy_table import LazyTable

_COMPARISONS = {
    ">=": operator.ge,
    "<=": operator.le,
    "!=": operator.ne,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
_SIGN_AND_VALUE = r"\s*(>=|<=|!=|!~|[><=~])(.*)"


def sort_and_filter(listing: LazyTable, arrangement: Arrangement) -> LazyTable:
    for condition in arrangement.having:
        listing = listing[_meeting(listing, condition)]
    for key in reversed(arrangement.sort):
        listing = listing.sorted(key.removesuffix(":desc"), descending=key.endswith(":desc"))
    return listing


def _meeting(listing: LazyTable, condition: str) -> Mask:
    names = map(re.escape, sorted(listing.columns, key=len, reverse=True))  # may hold a sign
    parts = re.fullmatch(f"({'|'.join(names)}|.+?){_SIGN_AND_VALUE}", condition, re.DOTALL)
    if not parts:
        raise InputError(f'"{condition}" is no filter. Write it like lift>=2 or term~help.')
    name, sign, value = (part.strip() for part in parts.groups())
    if sign.endswith("~"):
        found = listing.containing(name, value)
        return found if sign == "~" else ~found
    if not listing.is_numeric(name):
        return _equal_text(listing, name, sign, value)
    try:
        number = float(value)
    except ValueError:
        raise InputError(f'In the filter "{condition}", "{value}" is not a number.') from None
    met: Mask = _COMPARISONS[sign](listing.values(name), number)
    return met


def _equal_text(listing: LazyTable, name: str, sign: str, value: str) -> Mask:
    if sign not in ("=", "!="):
        raise InputError(f"{name} is not a number, so filter it with =, !=, ~ or !~.")
    found = listing.equalling(name, value)
    return found if sign == "=" else ~found
