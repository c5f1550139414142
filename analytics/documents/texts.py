"""The text of each row: its text columns, repaired, without what nobody wrote as content."""

from collections import Counter
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.documents.boilerplate import remove_boilerplate
from wordbasket.analytics.documents.non_answers import is_non_answer, non_answer_key
from wordbasket.analytics.reading.repair import repair
from wordbasket.analytics.reading.table import FileTable
from wordbasket.analytics.settings.reading import Rows
from wordbasket.analytics.settings.words import PresetName


class RowTexts(NamedTuple):
    """A text for each row of the table, and what was left out of them."""

    texts: pa.ChunkedArray
    has_non_answer: Mask
    non_answers: dict[str, int]  # the number of cells with each, the commonest first
    boilerplate: dict[str, Ints]  # the rows that lost each kind


def row_texts(table: FileTable, rows: Rows, preset: PresetName) -> RowTexts:
    """Several text columns become paragraphs of one text.

    Only `comments` leaves anything out. `plain` mends only the encoding, to count as tidytext does.
    """
    is_comments, mend = preset == "comments", partial(repair, encoding_only=preset == "plain")
    columns = []
    has_non_answer = np.zeros(table.cells.num_rows, bool)
    spellings: Counter[str] = Counter()
    boilerplate: dict[str, Ints] = {}
    for name in table.reading.text:
        cells = pa.chunked_array(map(mend, table.cells[name].chunks), table.cells[name].type)
        if is_comments and not rows.keep_boilerplate:
            cells, removed = remove_boilerplate(cells)
            for kind, numbers in removed.items():
                boilerplate[kind] = np.union1d(boilerplate.get(kind, numbers), numbers)
        if is_comments and not rows.keep_non_answers:
            mask = is_non_answer(cells, rows.non_answers, rows.real_answers)
            if mask.any():
                spellings.update(map(str.strip, cells.filter(mask).to_pylist()))
                cells = pc.if_else(mask, "", cells)
                has_non_answer |= mask
        columns.append(cells)
    texts = columns[0]
    if len(columns) > 1:
        texts = pc.utf8_trim_whitespace(pc.binary_join_element_wise(*columns, "\n\n"))
    return RowTexts(texts, has_non_answer, _by_commonest_spelling(spellings), boilerplate)


def _by_commonest_spelling(spellings: Counter[str]) -> dict[str, int]:
    names: dict[str, str] = {}
    totals: Counter[str] = Counter()
    for spelling, count in spellings.most_common():
        totals[names.setdefault(non_answer_key(spelling), spelling)] += count
    return dict(totals.most_common())
