"""Row filters such as `rating>=4`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Mask, as_mask
from wordbasket.analytics.documents.bounds import required_span, span
from wordbasket.analytics.documents.columns import Column, column_of
from wordbasket.analytics.documents.documents import MISSING
from wordbasket.analytics.documents.spellings import caseless, tidied
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.reading.table import FileTable, folded

NO_FILTERS = Fix("Remove the row filters", {"rows.where": ()})

_OPERATOR = re.compile(r"!=|<=|>=|==|=|<|>")


class Condition(NamedTuple):
    column: str
    operator: str
    value: str


def passing(table: FileTable, filters: Sequence[str]) -> Mask:
    """Which rows pass every filter. Several `=` on one column are alternatives."""
    passed = np.ones(table.cells.num_rows, bool)
    try:
        conditions = [parse_filter(table, text) for text in filters]
        for name in dict.fromkeys(condition.column for condition in conditions):
            column = column_of(table, name)
            own = [condition for condition in conditions if condition.column == name]
            passed &= _passing_values(column, own)[column.codes]
    except InputError as error:
        raise InputError(str(error), NO_FILTERS) from None
    return passed


def parse_filter(table: FileTable, text: str) -> Condition:
    """Splits at the operator that follows a column's name, which may itself hold one."""
    splits = [
        (text[: match.start()], match[0].replace("==", "="), text[match.end() :].strip())
        for match in _OPERATOR.finditer(text)
    ]
    if not splits:
        raise InputError(
            f'The filter "{text}" needs a column, a sign and a value, as in rating=5 or age>=30.'
        )
    names = set(map(folded, table.cells.column_names))
    name, operator, value = next((each for each in splits if folded(each[0]) in names), splits[0])
    return Condition(table.find(name.strip()), operator, value)


def _passing_values(column: Column, conditions: Sequence[Condition]) -> Mask:
    wanted = [_equal(column, each.value) for each in conditions if each.operator == "="]
    passed: Mask = np.logical_or.reduce(wanted) if wanted else np.ones(len(column.values), bool)
    for _, operator, value in conditions:
        if operator == "!=":
            passed &= ~_equal(column, value)
        elif operator != "=":
            passed &= _compared(column, operator, value)
    return passed


def _equal(column: Column, value: str) -> Mask:
    spellings = pa.array([value, ""] if value == MISSING else [value])
    same = as_mask(pc.is_in(caseless(tidied(column.values)), caseless(tidied(spellings))))
    scale = column.days if column.kind == "date" else column.numbers
    if column.kind != "id" and scale is not None and (found := span(column, value)):
        same = same | ((scale >= found[0]) & (scale <= found[1]))
    return same


def _compared(column: Column, operator: str, value: str) -> Mask:
    scale = column.scale()
    low, high = required_span(column, value)
    return {"<": scale < low, "<=": scale <= high, ">": scale > high, ">=": scale >= low}[operator]
