"""The items in each row of a table, whichever of the four basket shapes it has."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints, Mask, as_mask, dictionary_encode, lists_of, run_starts
from wordbasket.analytics.documents.columns import MISSING, encode_column, merge_spellings
from wordbasket.analytics.documents.labels import label_rows
from wordbasket.analytics.progress import report
from wordbasket.analytics.reading.guessing.profiles import YES_WORDS
from wordbasket.analytics.reading.table import FileTable
from wordbasket.analytics.reading.values import as_numbers, setting_to_mark, split_items
from wordbasket.analytics.strings import is_in

_CHUNK_BASKETS = 100_000


class ItemMentions(NamedTuple):
    """Each mention of an item: its row of the table, and its index into `names`."""

    rows: Ints
    items: Ints
    names: pa.Array


def item_mentions(table: FileTable) -> ItemMentions:
    finders = {"onehot": _mentions_in_flags, "attributes": _mentions_in_attributes}
    rows, values, codes = finders.get(table.reading.shape or "", _mentions_in_cells)(table)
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
    """Each mention's row, the distinct items as written, and each mention's index into them."""
    reading, rows, items = table.reading, [], []
    separator = setting_to_mark(reading.item_separator or "none", "item separator")
    for name in [reading.item] if reading.item else reading.text:
        start = 0
        for chunk in table.cells[name].chunks:
            report("Collecting the items", start / table.cells.num_rows)
            if reading.item_separator:
                lists = split_items(chunk, separator)
                used, cells = pc.list_parent_indices(lists).to_numpy(), lists.flatten()
            else:
                is_used = as_mask(pc.not_equal(chunk, ""))
                used, cells = np.flatnonzero(is_used), chunk.filter(is_used)
            rows.append((start + used).astype(np.int32))
            items.append(cells.dictionary_encode())
            start += len(chunk)
    cells = pa.chunked_array(items).unify_dictionaries().combine_chunks()
    return np.concatenate(rows), cells.dictionary, cells.indices.to_numpy()


def _mentions_in_flags(table: FileTable) -> tuple[Ints, pa.Array, Ints]:
    names = table.reading.text
    known: dict[tuple[str, ...], Mask] = {}  # most columns have the same two values
    rows = []
    for index, name in enumerate(names):
        report("Collecting the items", index / len(names))
        values, codes = dictionary_encode(table.cells[name])
        key = tuple(values.to_pylist())
        if key not in known:
            words = pc.utf8_lower(pc.utf8_trim_whitespace(values))
            known[key] = is_in(words, YES_WORDS) | (as_numbers(values) > 0)
        is_ticked = known[key] | [value.strip() == name != "0" for value in key]
        rows.append(np.flatnonzero(is_ticked[codes]))
    items = np.repeat(np.arange(len(names)), list(map(len, rows)))
    return np.concatenate(rows), pa.array(names), items


def _mentions_in_attributes(table: FileTable) -> tuple[Ints, pa.Array, Ints]:
    """An item such as `Smoker=high` for each filled cell, with many-valued numbers in ranges."""
    names: list[str] = []
    rows, items = [], []
    for index, name in enumerate(table.reading.text):
        report("Collecting the items", index / len(table.reading.text))
        labels = label_rows(encode_column(table, name), np.arange(table.cells.num_rows))
        is_value = np.array([label != MISSING for label in labels.names], bool)
        rows.append(np.flatnonzero(is_value[labels.codes]))
        items.append(labels.codes[rows[-1]] + len(names))
        names += [f"{name}={label}" for label in labels.names]
    return np.concatenate(rows), pa.array(names, pa.string()), np.concatenate(items)
