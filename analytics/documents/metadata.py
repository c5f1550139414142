"""Each document's label or number in a column, also when a basket has several lines."""

from collections.abc import Sequence

import numpy as np

from wordbasket.analytics.arrays import Floats
from wordbasket.analytics.documents.columns import MISSING, EncodedColumn
from wordbasket.analytics.documents.documents import Documents
from wordbasket.analytics.documents.labels import Labels, label_rows, used_labels
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.settings.reading import Aggregate
from wordbasket.analytics.strings import is_blank
from wordbasket.analytics.wording import counted

MIXED = "(mixed)"


def document_labels(documents: Documents, column: EncodedColumn, cuts: Sequence[str]) -> Labels:
    """Each document's group. A basket whose lines fall in several is `MIXED`."""
    if documents.baskets is None:
        return label_rows(column, documents.rows, cuts)
    low, high = documents.value_range(
        np.where(is_blank(column.values), np.nan, np.arange(len(column.values)))[column.codes]
    )
    if not (low < high).any():  # so that ranges hold equally many baskets, not lines
        row_with_value = np.empty(len(column.values), np.int64)
        row_with_value[column.codes] = np.arange(len(column.codes))
        has_value = ~np.isnan(low)
        rows = documents.rows.copy()
        rows[has_value] = row_with_value[low[has_value].astype(np.int64)]
        return label_rows(column, rows, cuts)
    lines = np.flatnonzero(documents.baskets >= 0)
    labels = label_rows(column, lines, cuts)
    codes = np.full(len(column.codes), np.nan)
    label_codes = np.where(np.array(labels.names) == MISSING, np.nan, range(len(labels.names)))
    codes[lines] = label_codes[labels.codes]
    low, high = documents.value_range(codes)
    names = [*(name for name in labels.names if name != MISSING), MIXED, MISSING]
    bins = np.select([np.isnan(low), low < high], [len(names) - 1, len(names) - 2], low)
    return used_labels(column.name, names, bins.astype(np.int64))


def document_numbers(
    documents: Documents, column: EncodedColumn, combine: Aggregate | None
) -> Floats:
    """Each document's number, or NaN. If a basket's lines differ, `combine` must say what to do."""
    if column.numbers is None:
        raise column.type_error("numbers")
    numbers = column.numbers[column.codes]
    low, high = documents.value_range(numbers)
    differing = int((low < high).sum())
    if documents.baskets is None or not differing:
        return low
    if combine is None:
        raise InputError(
            f'"{column.name}" differs between the lines of {counted(differing, "baskets")}, so a '
            "basket has no one value to average. Set combine_lines to sum or mean, or choose a "
            "column that describes the whole basket.",
            Fix("Add up each basket's lines", {"rows.combine_lines": "sum"}),
            Fix("Average each basket's lines", {"rows.combine_lines": "mean"}),
            Fix("Show no mean", {"average.mean": None}),
        )
    lines = documents.ledger.used[np.isfinite(numbers[documents.ledger.used])]
    sums = np.bincount(documents.baskets[lines], numbers[lines], len(documents))
    counts = np.bincount(documents.baskets[lines], minlength=len(documents))
    return np.where(counts > 0, sums if combine == "sum" else sums / np.maximum(counts, 1), np.nan)
