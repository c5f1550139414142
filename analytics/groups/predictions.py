"""A file's rows beside a classifier's answers for them."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Floats, Ints, Mask
from wordbasket.analytics.documents.documents import Documents
from wordbasket.analytics.tables.lazy_table import Cells, LazyTable


def with_predictions(
    found: Documents, has_words: Mask, classes: tuple[str, ...], probabilities: Floats
) -> LazyTable:
    """Every row of the table. One with no words gets no answer, since there is no evidence."""
    cells = found.table.cells
    document = _document_of_row(found)
    blank = ~np.append(has_words, False)[document]
    answers: dict[str, Cells] = {
        "predicted": pa.array(classes).take(
            pa.array(probabilities.argmax(axis=1)[document], mask=blank)
        )
    }
    for name, column in zip(classes, probabilities.T, strict=True):
        answers[f"probability_{name}"] = np.where(blank, np.nan, column[document])
    columns = {name: cells[name].combine_chunks() for name in cells.column_names}
    for name, column in answers.items():
        while name in columns:
            name = f"new_{name}"
        columns[name] = column
    return LazyTable.of(columns)


def _document_of_row(found: Documents) -> Ints:
    """-1 for a row that is in no document. The rows of a long-form basket share one."""
    document = np.full(found.table.cells.num_rows, -1)
    document[found.rows] = np.arange(len(found))
    if found.table.reading.shape != "long":
        return document
    baskets = found.table.cells[found.table.reading.transaction].combine_chunks()
    baskets = pc.utf8_trim_whitespace(baskets)
    return np.asarray(pc.index_in(baskets, baskets.take(found.rows)).fill_null(-1).to_numpy())
