"""Apply row filters such as `rating>=4` to a file's table."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial, reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Mask, as_mask, dictionary_encode
from wordbasket.analytics.conditions import (
    COMPARISONS,
    matches_wildcards,
    parse_condition,
    starts_with,
)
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


_SEARCHES = {"~": contains_text, "^=": starts_with}
ColumnReader = Callable[[str], EncodedColumn]


def row_mask(table: FileTable, filters: Sequence[str], read: ColumnReader | None = None) -> Mask:
    """Which rows pass every filter. Several `=` or `^=` on one column are alternatives.

    `read` gives a column by its name, if it is not to be taken from the table as it stands.
    """
    passed = np.ones(table.cells.num_rows, bool)
    for mask in _masks(table, filters, read).values():
        passed &= mask
    return passed


def filter_warnings(table: FileTable, filters: Sequence[str]) -> tuple[str, ...]:
    """A sentence for each filter, or set of alternatives, that every row passes."""
    return tuple(
        f"The row filter {name} removes nothing: every row passes it."
        for name, mask in _masks(table, filters).items()
        if mask.all()
    )


def _masks(
    table: FileTable, filters: Sequence[str], read: ColumnReader | None = None
) -> dict[str, Mask]:
    """The rows that pass each filter or set of alternatives, by how it is written."""
    alternatives: defaultdict[object, dict[str, Mask]] = defaultdict(dict)
    column_named = read or cache(partial(encode_column, table))
    try:
        for text in filters:
            name, operator, value, is_negated = parse_condition(text, table.accepted_names)
            name = table.resolve(name)
            if operator in _SEARCHES and not read:  # where the cells are, since they may be text
                passed = table.cells[name].where(partial(_found_in, operator, value))
            else:
                column = column_named(name)
                passed = _matching_values(column, operator, value)[column.codes]
            is_alternative = operator in ("=", "^=") and not is_negated
            alternatives[name, None if is_alternative else text][f'"{text}"'] = passed != is_negated
    except InputError as error:
        raise InputError(str(error), NO_FILTERS) from None
    return {
        " or ".join(masks): reduce(np.logical_or, masks.values()) for masks in alternatives.values()
    }


def _found_in(operator: str, value: str, cells: pa.ChunkedArray) -> Mask:
    values, codes = dictionary_encode(cells)
    return _SEARCHES[operator](normalize_labels(values), _normalized(value))[codes]


def _matching_values(column: EncodedColumn, operator: str, value: str) -> Mask:
    if operator in _SEARCHES:
        return _found_in(operator, value, pa.chunked_array([column.values]))
    if operator == "=":
        return equal_values(column, value)
    scale, (low, high) = column.scale(), column.required_bounds(value)
    matches: Mask = COMPARISONS[operator](scale, low if operator in ("<", ">=") else high)
    return matches


def _normalized(value: str) -> str:
    return str(normalize_labels(pa.array([value]))[0].as_py())


def equal_values(column: EncodedColumn, value: str) -> Mask:
    """Which of the column's values are this one, whatever its case or its number's form."""
    wanted = normalize_labels(pa.array([value, ""] if value == MISSING else [value]))
    same = as_mask(pc.is_in(fold_case(normalize_labels(column.values)), fold_case(wanted)))
    if "*" in value and not same.any():  # a value such as the grade A* is meant as it stands
        return matches_wildcards(normalize_labels(column.values), _normalized(value))
    scale = column.days if column.kind == "date" else column.numbers
    if column.kind != "id" and scale is not None and (bounds := column.parse_bounds(value)):
        same = same | ((scale >= bounds[0]) & (scale <= bounds[1]))
    return same
