"""Sort and filter a result table as the user asked."""

import operator

from wordbasket.analytics.arrays import Mask
from wordbasket.analytics.conditions import COMPARISONS, Condition, parse_condition
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings.output import Arrangement
from wordbasket.analytics.tables.lazy_table import LazyTable


def sort_and_filter(table: LazyTable, arrangement: Arrangement) -> LazyTable:
    """The rows that pass every `having` filter, in the order of the `sort` keys."""
    for text in arrangement.having:
        condition = parse_condition(text, table.columns, "field")
        table = table[_matching_rows(table, condition, text) != condition.is_negated]
    for key in reversed(arrangement.sort):
        table = table.sorted(key.removesuffix(":desc"), descending=key.endswith(":desc"))
    return table


def _matching_rows(table: LazyTable, condition: Condition, text: str) -> Mask:
    name, sign, value, _ = condition
    if sign == "~":
        return table.contains(name, value)
    if sign == "^=":
        return table.starts_with(name, value)
    if not table.is_numeric(name):
        if sign in COMPARISONS:
            raise InputError(f"{name} is not a number, so filter it with =, !=, ~ or !~.")
        return table.equals(name, value)
    try:
        number = float(value)
    except ValueError:
        raise InputError(f'In the filter "{text}", "{value}" is not a number.') from None
    matches: Mask = COMPARISONS.get(sign, operator.eq)(table.values(name), number)
    return matches
