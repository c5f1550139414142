"""The documents that are counted, and where each came from."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints, Mask, dictionary_encode, run_starts, take_sorted_rows
from wordbasket.analytics.documents.baskets import build_baskets, item_mentions
from wordbasket.analytics.documents.columns import normalize_labels
from wordbasket.analytics.documents.filters import NO_FILTERS, row_mask
from wordbasket.analytics.documents.splitting import split_texts
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.progress import report
from wordbasket.analytics.reading.repair import repair
from wordbasket.analytics.reading.table import FileTable
from wordbasket.analytics.settings.reading import Rows
from wordbasket.analytics.strings import is_blank

_GUESS_COLUMNS = Fix(
    "Guess the columns",
    {"reading.shape": None, "reading.text": (), "reading.transaction": None, "reading.item": None},
)


@dataclass(frozen=True, eq=False)
class Ledger:
    """The table's row numbers by what became of them. Each is in exactly one field."""

    blank: Ints
    duplicates: Ints
    filtered: Ints
    used: Ints


@dataclass(frozen=True, eq=False)
class Documents:
    """N documents: strings for text, or lists of distinct, tidied items for baskets."""

    content: pa.ChunkedArray
    rows: Ints  # the table row of each document; a long-form basket's first row
    table: FileTable
    ledger: Ledger

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def is_text(self) -> bool:
        return self.table.reading.shape == "text"


def build_documents(table: FileTable, rows: Rows) -> Documents:
    report("Making the documents")
    build = _text_documents if table.reading.shape == "text" else _basket_documents
    return build(table, rows)


def _text_documents(table: FileTable, rows: Rows) -> Documents:
    texts, *others = (_repaired(table.cells[name]) for name in table.reading.text)
    if others:  # as paragraphs of one text
        texts = pc.utf8_trim_whitespace(pc.binary_join_element_wise(texts, *others, "\n\n"))
    is_empty = is_blank(texts)
    if is_empty.all():
        columns = " and ".join(f'"{name}"' for name in table.reading.text)
        raise InputError(
            f"There are no words in {columns}: every cell is empty. Choose another column.",
            _GUESS_COLUMNS,
        )
    blank = is_empty & (not rows.keep_blank)
    kept = _kept_rows(table, rows, blank)
    used = np.flatnonzero(kept)
    if rows.drop_duplicates:
        trimmed = pc.utf8_trim_whitespace(take_sorted_rows(texts, used))
        used = used[_is_first_copy(trimmed) | is_empty[used]]
    content, origins = take_sorted_rows(texts, used), used
    if rows.split != "none":
        content, parents = split_texts(content, rows)
        origins = used[parents]
    return Documents(content, origins, table, _ledger(blank, kept, used))


def _repaired(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    return pa.chunked_array(map(repair, cells.chunks), cells.type)


def _basket_documents(table: FileTable, rows: Rows) -> Documents:
    mentions = item_mentions(table)
    keys, has_no_id = _basket_keys(table)
    is_empty = np.bincount(mentions.rows, minlength=len(keys)) == 0
    if (is_empty | has_no_id).all():
        raise InputError("No basket has an item in it. Choose other columns.", _GUESS_COLUMNS)
    blank = has_no_id | (is_empty & (not rows.keep_blank))
    kept = _kept_rows(table, rows, blank)
    used = np.flatnonzero(kept)
    baskets = np.full(len(keys), -1, np.int32)
    baskets[used] = pc.dictionary_encode(pa.array(keys[used])).indices.to_numpy()
    origins = used[_is_first_code(baskets[used])]
    content = build_baskets(mentions, baskets)
    if rows.drop_duplicates:
        written = pc.binary_join(content, "\x1f")
        firsts = _is_first_copy(written) | is_blank(written)
        content = take_sorted_rows(content, np.flatnonzero(firsts))
        origins, used = origins[firsts], used[firsts[baskets[used]]]
    return Documents(content, origins, table, _ledger(blank, kept, used))


def _basket_keys(table: FileTable) -> tuple[Ints, Mask]:
    """A number for each row's basket, and which rows have no basket id."""
    if table.reading.transaction is None:
        return np.arange(table.cells.num_rows), np.zeros(table.cells.num_rows, bool)
    values, codes = dictionary_encode(table.cells[table.reading.transaction])
    ids, keys = dictionary_encode(normalize_labels(values))
    keys, has_no_id = keys[codes], is_blank(ids)[keys][codes]
    if has_no_id.any() and np.bincount(keys[~has_no_id]).max(initial=0) == 1:
        # Each id is written once, at the head of its rows, as merged cells and pivots have it.
        heads = np.maximum.accumulate(np.where(has_no_id, 0, np.arange(len(keys))))
        return keys[heads], has_no_id[heads]
    return keys, has_no_id


def _kept_rows(table: FileTable, rows: Rows, blank: Mask) -> Mask:
    kept = ~blank & row_mask(table, rows.where)
    if not kept.any():
        filters = ", ".join(rows.where)
        raise InputError(f"No row passes the row filters ({filters}). Loosen them.", NO_FILTERS)
    return kept


def _is_first_copy(cells: pa.ChunkedArray) -> Mask:
    report("Looking for duplicates")
    return _is_first_code(dictionary_encode(cells)[1])


def _is_first_code(codes: Ints) -> Mask:
    """Where each code first appears, given that codes are numbered in that order."""
    return run_starts(np.maximum.accumulate(codes))


def _ledger(blank: Mask, kept: Mask, used: Ints) -> Ledger:
    duplicates = kept.copy()
    duplicates[used] = False
    filtered = np.flatnonzero(~blank & ~kept)
    return Ledger(np.flatnonzero(blank), np.flatnonzero(duplicates), filtered, used)
