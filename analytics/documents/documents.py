"""The documents that are counted, and where each came from."""

from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import (
    Floats,
    Ints,
    Mask,
    dictionary_encode,
    is_first_code,
)
from wordbasket.analytics.documents.baskets import build_baskets, item_mentions
from wordbasket.analytics.documents.filters import NO_FILTERS, row_mask
from wordbasket.analytics.documents.order_lines import basket_keys, is_return, value_range
from wordbasket.analytics.documents.splitting import split_texts
from wordbasket.analytics.documents.texts import row_texts
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.progress import report
from wordbasket.analytics.reading.table import FileTable
from wordbasket.analytics.settings.reading import Rows
from wordbasket.analytics.settings.words import PresetName
from wordbasket.analytics.sharding.column import ShardedColumn
from wordbasket.analytics.strings import is_blank

_GUESS_COLUMNS = Fix(
    "Guess the columns",
    {"reading.shape": None, "reading.text": (), "reading.transaction": None, "reading.item": None},
)
KEEP_NON_ANSWERS = Fix("Restore the non-answers", {"rows.keep_non_answers": True})
KEEP_BOILERPLATE = Fix("Restore this text", {"rows.keep_boilerplate": True})
KEEP_RETURNS = Fix("Restore the returns", {"rows.keep_returns": True})


@dataclass(frozen=True, eq=False)
class Ledger:
    """The table's row numbers by what became of them. Each is in exactly one of the first five."""

    blank: Ints
    duplicates: Ints  # those that were removed
    filtered: Ints
    returns: Ints
    used: Ints
    non_answers: Ints  # rows with a cell that was made blank
    boilerplate: Ints  # rows that lost some of their text


@dataclass(frozen=True, eq=False)
class Documents:
    """N documents: strings for text, or lists of distinct, tidied items for baskets."""

    content: ShardedColumn
    rows: Ints  # the table row of each document; a long-form basket's first row
    table: FileTable
    ledger: Ledger
    non_answers: dict[str, int] = field(default_factory=dict)  # the cells that said each
    boilerplate: dict[str, int] = field(default_factory=dict)  # the rows that lost each kind
    baskets: Ints | None = None  # in long rows, the document with each row's basket id, or -1

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def is_text(self) -> bool:
        return self.table.reading.shape == "text"

    def value_range(self, values: Floats) -> tuple[Floats, Floats]:
        """Each document's lowest and highest value, given one for each row of the table, or NaN.

        A basket whose used lines have none takes it from its other lines, since some exports
        write an order's details on its first line only.
        """
        if self.baskets is None:
            return values[self.rows], values[self.rows]
        used = self.ledger.used
        low, high = value_range(self.baskets[used], values[used], len(self))
        others = np.flatnonzero((self.baskets >= 0) & np.isnan(low)[self.baskets])
        other_low, other_high = value_range(self.baskets[others], values[others], len(self))
        return np.fmin(low, other_low), np.fmax(high, other_high)


def build_documents(table: FileTable, rows: Rows, preset: PresetName = "plain") -> Documents:
    """The documents of a table. The preset decides how much of a text is mended or left out."""
    report("Making the documents")
    if table.reading.shape == "text":
        return _text_documents(table, rows, preset)
    return _basket_documents(table, rows)


def keep_documents(documents: Documents, kept: Mask) -> Documents:
    """Only the `kept` documents. A row that is left with none counts as filtered out."""
    numbers, ledger, baskets = np.flatnonzero(kept), documents.ledger, documents.baskets
    if baskets is None:
        is_used = np.isin(ledger.used, documents.rows[numbers])
    else:
        baskets = np.append(np.where(kept, np.cumsum(kept) - 1, -1), -1)[baskets]
        is_used = baskets[ledger.used] >= 0
    filtered = np.union1d(ledger.filtered, ledger.used[~is_used])
    return replace(
        documents,
        content=documents.content.select(numbers),
        rows=documents.rows[numbers],
        ledger=replace(ledger, filtered=filtered, used=ledger.used[is_used]),
        baskets=baskets,
    )


def is_duplicate_text(texts: ShardedColumn) -> Mask:
    """Which texts repeat an earlier one, but for outer spaces. A blank text repeats none."""
    return ~(texts.map(pc.utf8_trim_whitespace).is_first_copy() | texts.where(is_blank))


def _text_documents(table: FileTable, rows: Rows, preset: PresetName) -> Documents:
    content, is_empty, kept, non_answer_rows, non_answers, boilerplate = row_texts(
        table, rows, preset, row_mask(table, rows.where)
    )
    if is_empty.all():
        columns = " and ".join(f'"{name}"' for name in table.reading.text)
        fixes = [KEEP_NON_ANSWERS] * bool(non_answers) + [KEEP_BOILERPLATE] * bool(boilerplate)
        cells = "empty, a non-answer or boilerplate" if fixes else "empty"
        raise InputError(
            f"There are no words in {columns}: every cell is {cells}. Choose another column.",
            _GUESS_COLUMNS,
            *fixes,
        )
    blank = is_empty & (not rows.keep_blank)
    _require_rows(kept, rows)
    used = np.flatnonzero(kept)
    if rows.drop_duplicates:
        firsts = np.flatnonzero(~is_duplicate_text(content))
        content, used = content.select(firsts), used[firsts]
    origins = used
    if rows.is_split:
        content, parents = split_texts(content, rows)
        origins = used[parents]
    ledger = replace(
        _ledger(blank, kept, np.zeros_like(kept), used),
        non_answers=non_answer_rows,
        boilerplate=np.unique(np.concatenate([used[:0], *boilerplate.values()])),
    )
    counts = {name: len(numbers) for name, numbers in boilerplate.items()}
    return Documents(content, origins, table, ledger, non_answers, counts)


def _basket_documents(table: FileTable, rows: Rows) -> Documents:
    mentions = item_mentions(table)
    keys, has_no_id = basket_keys(table)
    is_empty = mentions.is_empty()
    if (is_empty | has_no_id).all():
        raise InputError("No basket has an item in it. Choose other columns.", _GUESS_COLUMNS)
    blank = has_no_id | (is_empty & (not rows.keep_blank))
    kept = ~blank & row_mask(table, rows.where)
    _require_rows(kept, rows)
    returns = np.zeros_like(kept) if rows.keep_returns else kept & is_return(table)
    used = np.flatnonzero(kept & ~returns)
    if not len(used):
        raise InputError(
            "Every row that is left is a return: its quantity is zero or less.", KEEP_RETURNS
        )
    baskets = np.full(len(keys), -1, np.int32)
    baskets[used] = dictionary_encode(pa.array(keys[used]))[1]
    origins = used[is_first_code(baskets[used])]
    content = build_baskets(mentions, baskets, origins)
    if rows.drop_duplicates:
        written = content.map(lambda lists: pc.binary_join(lists, "\x1f"))
        firsts = written.is_first_copy() | written.where(is_blank)
        content = content.select(np.flatnonzero(firsts))
        origins, used = origins[firsts], used[firsts[baskets[used]]]
    documents = Documents(content, origins, table, _ledger(blank, kept, returns, used))
    if table.reading.transaction is None:
        return documents
    by_key = np.full(keys.max() + 1, -1, np.int32)
    by_key[keys[origins]] = np.arange(len(origins))
    return replace(documents, baskets=by_key[keys])


def _require_rows(kept: Mask, rows: Rows) -> None:
    if not kept.any():
        filters = ", ".join(rows.where)
        raise InputError(f"No row passes the row filters ({filters}). Loosen them.", NO_FILTERS)


def _ledger(blank: Mask, kept: Mask, returns: Mask, used: Ints) -> Ledger:
    duplicates = kept & ~returns
    duplicates[used] = False
    return Ledger(
        blank=np.flatnonzero(blank),
        duplicates=np.flatnonzero(duplicates),
        filtered=np.flatnonzero(~blank & ~kept),
        returns=np.flatnonzero(returns),
        used=used,
        non_answers=used[:0],
        boilerplate=used[:0],
    )
