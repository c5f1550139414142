"""The filters and sorts that a user set on a table's columns, as conditions and in words."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal

from wordbasket.analytics import formats
from wordbasket.analytics.settings.output import Arrangement, ColumnFilter, Columns
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import listed, number_text

_HALVINGS = 60  # enough to find an edge to a float's last digit
_SIGNS = {"~": "contains", "!~": "lacks", ">=": "is at least", "<=": "is at most", "=": "is"}


def filters_on(table: LazyTable, name: str, columns: Columns) -> list[ColumnFilter]:
    """The filters of the table called `name`, less any on a column that it no longer has."""
    return [
        each
        for each in columns.filters
        if each.table == name
        and each.field in table.columns
        and (isinstance(each.value, str) or table.is_numeric(each.field))
    ]


def as_arrangement(table: LazyTable, name: str, columns: Columns) -> Arrangement:
    """The sort and filters of the table called `name`, as the command line writes them."""
    sorts = (each for each in columns.sorts if each.table == name and each.field in table.columns)
    filters = filters_on(table, name, columns)
    return Arrangement(
        sort=tuple(each.field + ":desc" * each.descending for each in sorts),
        having=tuple(condition for each in filters for condition in _conditions(table, each)),
    )


def filter_text(wanted: ColumnFilter) -> str:
    """Such as "Confidence is at least 60%"."""
    if isinstance(wanted.value, str):
        value = f"“{wanted.value}”"
    else:
        value = number_text(wanted.value) + "%" * (wanted.shown_as == "share")
    label = wanted.label or wanted.field
    return f"{f'“{label}”' if ' ' in label else label} {_SIGNS[wanted.sign]} {value}"


def filters_text(table: LazyTable, name: str, columns: Columns) -> str:
    """A sentence on the filters of the table called `name`, or "" if it has none."""
    filters = filters_on(table, name, columns)
    return f"Only rows where {listed(map(filter_text, filters))}." if filters else ""


def _conditions(table: LazyTable, wanted: ColumnFilter) -> Iterator[str]:
    """Numbers are compared as they are shown: "at least 2.5" keeps the 2.496 that shows as 2.50."""
    if isinstance(wanted.value, str):
        yield f"{wanted.field}{wanted.sign}{wanted.value}"
        return

    def shown(number: float) -> str:
        return formats.NUMBER_FORMATS[wanted.shown_as](number * wanted.scale)

    divisor = 100 if wanted.shown_as == "share" else wanted.scale
    value = float(Decimal(str(wanted.value)) / divisor)
    has_more_digits = float(re.sub(r"[,%< ]", "", shown(value))) != wanted.value
    is_whole = table[:1].values(wanted.field).dtype.kind in "iu"
    if is_whole or (has_more_digits and wanted.sign != "="):
        yield f"{wanted.field}{wanted.sign}{number_text(value)}"
        return
    for sign, step in {">": -abs(value), "<": abs(value)}.items():
        if wanted.sign in ("=", f"{sign}="):
            edge = _edge(shown, value, value + step)
            yield f"{wanted.field}{sign}{'=' * (shown(edge) == shown(value))}{number_text(edge)}"


def _edge(shown: Callable[[float], str], inside: float, outside: float) -> float:
    """Where, on the way from `inside` to `outside`, a number starts to be shown differently."""
    text = shown(inside)
    for _ in range(_HALVINGS):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if shown(middle) == text else (inside, middle)
    return float(f"{inside:.12g}")
