"""A table's rows to documents, with a ledger that accounts for every row.

A row is set aside for the first reason that applies: blank, filtered out, duplicate.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints, Mask, run_starts
from wordbasket.analytics.documents.baskets import Entries, baskets_of, entries_of
from wordbasket.analytics.documents.documents import Documents, Ledger
from wordbasket.analytics.documents.filters import NO_FILTERS, passing
from wordbasket.analytics.documents.spellings import tidied
from wordbasket.analytics.documents.splitting import split
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.progress import report
from wordbasket.analytics.reading.cells import encoded, is_blank, take_ascending
from wordbasket.analytics.reading.table import FileTable
from wordbasket.analytics.settings.reading import Rows

_GUESS_COLUMNS = Fix(
    "Guess the columns",
    {"reading.shape": None, "reading.text": (), "reading.transaction": None, "reading.item": None},
)


def build_documents(table: FileTable, rows: Rows) -> Documents:
    report("Making the documents")
    build = _texts if table.reading.shape == "text" else _baskets
    return build(table, rows)


def _texts(table: FileTable, rows: Rows) -> Documents:
    texts = _joined([table.cells[name] for name in table.reading.text])
    is_empty = is_blank(texts)
    if is_empty.all():
        columns = " and ".join(f'"{name}"' for name in table.reading.text)
        raise InputError(
            f"There are no words in {columns}: every cell is empty. Choose another column.",
            _GUESS_COLUMNS,
        )
    blank = is_empty & (not rows.keep_blank)
    wanted = _wanted(table, rows, blank)
    used = np.flatnonzero(wanted)
    if rows.drop_duplicates:
        used = used[_firsts(pc.utf8_trim_whitespace(take_ascending(texts, used))) | is_empty[used]]
    content, origins = take_ascending(texts, used), used
    if rows.split != "none":
        content, owners = split(content, rows)
        origins = used[owners]
    return Documents(content, origins, table, _ledger(blank, wanted, used))


def _baskets(table: FileTable, rows: Rows) -> Documents:
    entries = entries_of(table)
    keys, is_nameless = _basket_keys(table)
    is_empty = np.bincount(entries.owners, minlength=len(keys)) == 0
    if (is_empty | is_nameless).all():
        raise InputError("No basket has an item in it. Choose other columns.", _GUESS_COLUMNS)
    blank = is_nameless | (is_empty & (not rows.keep_blank))
    wanted = _wanted(table, rows, blank)
    used = np.flatnonzero(wanted)
    baskets = np.full(len(keys), -1, np.int32)
    baskets[used] = pc.dictionary_encode(pa.array(keys[used])).indices.to_numpy()
    origins = used[_is_new(baskets[used])]
    owners = baskets[entries.owners]
    kept = Entries(owners[owners >= 0], entries.items[owners >= 0], entries.names)
    content = baskets_of(kept, len(origins))
    if rows.drop_duplicates:
        written = pc.binary_join(content, "\x1f")
        firsts = _firsts(written) | is_blank(written)
        content = take_ascending(content, np.flatnonzero(firsts))
        origins, used = origins[firsts], used[firsts[baskets[used]]]
    return Documents(content, origins, table, _ledger(blank, wanted, used))


def _basket_keys(table: FileTable) -> tuple[Ints, Mask]:
    """A number for each row's basket, and which rows name none."""
    if table.reading.transaction is None:
        return np.arange(table.cells.num_rows), np.zeros(table.cells.num_rows, bool)
    values, codes = encoded(table.cells[table.reading.transaction])
    ids, keys = encoded(tidied(values))
    keys, is_nameless = keys[codes], is_blank(ids)[keys][codes]
    if is_nameless.any() and np.bincount(keys[~is_nameless]).max(initial=0) == 1:
        # Each id is written once, at the head of its rows, as merged cells and pivots have it.
        heads = np.maximum.accumulate(np.where(is_nameless, 0, np.arange(len(keys))))
        return keys[heads], is_nameless[heads]
    return keys, is_nameless


def _joined(columns: list[pa.ChunkedArray]) -> pa.ChunkedArray:
    """Several text columns as paragraphs of one text."""
    if len(columns) == 1:
        return columns[0]
    return pc.utf8_trim_whitespace(pc.binary_join_element_wise(*columns, "\n\n"))


def _wanted(table: FileTable, rows: Rows, blank: Mask) -> Mask:
    wanted = ~blank & passing(table, rows.where)
    if not wanted.any():
        filters = ", ".join(rows.where)
        raise InputError(f"No row passes the row filters ({filters}). Loosen them.", NO_FILTERS)
    return wanted


def _firsts(cells: pa.ChunkedArray) -> Mask:
    report("Looking for duplicates")
    return _is_new(encoded(cells)[1])


def _is_new(codes: Ints) -> Mask:
    """Where each code first appears, given that codes are numbered in that order."""
    return run_starts(np.maximum.accumulate(codes))


def _ledger(blank: Mask, wanted: Mask, used: Ints) -> Ledger:
    duplicates = wanted.copy()
    duplicates[used] = False
    filtered = np.flatnonzero(~blank & ~wanted)
    return Ledger(np.flatnonzero(blank), np.flatnonzero(duplicates), filtered, used)
