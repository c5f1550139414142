"""Apply row filters such as `rating>=4` to a file's table."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Mask, as_mask
from wordbasket.analytics.conditions import COMPARISONS, Condition, parse_condition
from wordbasket.analytics.documents.columns import (
    MISSING,
    EncodedColumn,
    encode_column,
    fold_case,
    normalize_labels,
)
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.reading.table import FileTable
from wordbasket.analytics.strings import contains_text

NO_FILTERS = Fix("Remove the row filters", {"rows.where": ()})


def row_mask(table: FileTable, filters: Sequence[str]) -> Mask:
    """Which rows pass every filter. Several `=` on one column are alternatives."""
    passed = np.ones(table.cells.num_rows, bool)
    try:
        conditions = [parse_condition(text, table.cells.column_names) for text in filters]
        for name in dict.fromkeys(condition.column for condition in conditions):
            column = encode_column(table, name)
            own = [condition for condition in conditions if condition.column == name]
            passed &= _passing_values(column, own)[column.codes]
    except InputError as error:
        raise InputError(str(error), NO_FILTERS) from None
    return passed


def _passing_values(column: EncodedColumn, conditions: Sequence[Condition]) -> Mask:
    alternatives: list[Mask] = []
    required: list[Mask] = []
    for _, operator, value, is_negated in conditions:
        masks = alternatives if operator == "=" and not is_negated else required
        masks.append(_matching_values(column, operator, value) != is_negated)
    if alternatives:
        required.append(np.logical_or.reduce(alternatives))
    passed: Mask = np.logical_and.reduce(required)
    return passed


def _matching_values(column: EncodedColumn, operator: str, value: str) -> Mask:
    if operator == "~":
        return contains_text(normalize_labels(column.values), _normalized(value))
    if operator == "=":
        return _equal_values(column, value)
    scale, (low, high) = column.scale(), column.required_bounds(value)
    matches: Mask = COMPARISONS[operator](scale, low if operator in ("<", ">=") else high)
    return matches


def _normalized(value: str) -> str:
    return str(normalize_labels(pa.array([value]))[0].as_py())


def _equal_values(column: EncodedColumn, value: str) -> Mask:
    wanted = normalize_labels(pa.array([value, ""] if value == MISSING else [value]))
    same = as_mask(pc.is_in(fold_case(normalize_labels(column.values)), fold_case(wanted)))
    scale = column.days if column.kind == "date" else column.numbers
    if column.kind != "id" and scale is not None and (bounds := column.parse_bounds(value)):
        same = same | ((scale >= bounds[0]) & (scale <= bounds[1]))
    return same
