"""The items in each row of a table, whichever of the three basket shapes it has."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints, Mask, as_mask, encoded, lists_of, run_starts
from wordbasket.analytics.documents.spellings import merge_spellings
from wordbasket.analytics.progress import report
from wordbasket.analytics.reading.guessing.profiles import YES_WORDS
from wordbasket.analytics.reading.table import FileTable
from wordbasket.analytics.reading.values import as_numbers, setting_to_mark, split_items

_CHUNK_BASKETS = 100_000


class ItemMentions(NamedTuple):
    """Each mention of an item: its row of the table, and its index into `names`."""

    rows: Ints
    items: Ints
    names: pa.Array


def item_mentions(table: FileTable) -> ItemMentions:
    if table.reading.shape == "onehot":
        rows, values, codes = _mentions_in_flags(table)
    else:
        rows, values, codes = _mentions_in_cells(table)
    report("Collecting the items")
    names, items = merge_spellings(values, codes)
    return ItemMentions(rows[items >= 0], items[items >= 0], names)


def build_baskets(mentions: ItemMentions, baskets: Ints) -> pa.ChunkedArray:
    """Each basket's distinct items, sorted, given each table row's basket or -1 for none."""
    size = max(len(mentions.names), 1)
    count = int(baskets.max()) + 1
    keys = baskets[mentions.rows].astype(np.int64) * size + mentions.items  # below 0 if left out
    keys.sort()
    chunks = []
    for first in range(0, count, _CHUNK_BASKETS):
        report("Collecting the items", first / count)
        after = min(first + _CHUNK_BASKETS, count)
        part = keys[slice(*np.searchsorted(keys, [first * size, after * size]))]
        numbers, items = np.divmod(part[run_starts(part)], size)
        lengths = np.bincount(numbers - first, minlength=after - first)
        chunks.append(lists_of(mentions.names.take(items), lengths))
    return pa.chunked_array(chunks, pa.list_(pa.string()))


def _mentions_in_cells(table: FileTable) -> tuple[Ints, pa.Array, Ints]:
    rows, chunks = [], []
    for chunk_rows, items in _items_by_chunk(table):
        rows.append(chunk_rows.astype(np.int32))
        chunks.append(items.dictionary_encode())
    cells = pa.chunked_array(chunks).unify_dictionaries().combine_chunks()
    return np.concatenate(rows), cells.dictionary, cells.indices.to_numpy()


def _items_by_chunk(table: FileTable) -> Iterator[tuple[Ints, pa.Array]]:
    """For each chunk of each item column, the row of every item and the item as written."""
    reading = table.reading
    for name in [reading.item] if reading.item else reading.text:
        start = 0
        for chunk in table.cells[name].chunks:
            report("Collecting the items", start / table.cells.num_rows)
            if reading.item_separator:
                lists = split_items(
                    chunk, setting_to_mark(reading.item_separator, "item separator")
                )
                yield start + pc.list_parent_indices(lists).to_numpy(), lists.flatten()
            else:
                used = as_mask(pc.not_equal(chunk, ""))
                yield start + np.flatnonzero(used), chunk.filter(used)
            start += len(chunk)


def _mentions_in_flags(table: FileTable) -> tuple[Ints, pa.Array, Ints]:
    names = table.reading.text
    known: dict[tuple[str, ...], Mask] = {}  # most columns have the same two values
    rows = []
    for index, name in enumerate(names):
        report("Collecting the items", index / len(names))
        values, codes = encoded(table.cells[name])
        key = tuple(values.to_pylist())
        if key not in known:
            known[key] = _says_yes(values)
        is_ticked = known[key] | [value.strip() == name != "0" for value in key]
        rows.append(np.flatnonzero(is_ticked[codes]))
    return (
        np.concatenate(rows),
        pa.array(names),
        np.repeat(np.arange(len(names)), list(map(len, rows))),
    )


def _says_yes(values: pa.Array) -> Mask:
    words = pc.utf8_lower(pc.utf8_trim_whitespace(values))
    return as_mask(pc.is_in(words, pa.array(YES_WORDS))) | (as_numbers(values) > 0)
