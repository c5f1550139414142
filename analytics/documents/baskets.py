"""The items in each row of a table, whichever of the four basket shapes it has."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import (
    Ints,
    Mask,
    as_mask,
    dictionary_encode,
    lists_of,
    run_starts,
    stable_order,
)
from wordbasket.analytics.documents.columns import (
    MISSING,
    commonest_spellings,
    encode_column,
)
from wordbasket.analytics.documents.labels import label_rows
from wordbasket.analytics.progress import report
from wordbasket.analytics.reading.guessing.profiles import YES_WORDS
from wordbasket.analytics.reading.separators import setting_to_mark, split_items
from wordbasket.analytics.reading.table import FileTable
from wordbasket.analytics.reading.values import as_numbers
from wordbasket.analytics.settings.reading import Reading
from wordbasket.analytics.sharding.column import ShardedColumn, unify_encoded
from wordbasket.analytics.sharding.executor import Part
from wordbasket.analytics.sharding.shards import Shards
from wordbasket.analytics.strings import is_in

_STAGE = "Collecting the items"
_CHUNK_BASKETS = 100_000


class Mentions(NamedTuple):
    """Each mention of an item in some rows: its row, and its index into `values`."""

    rows: Ints
    codes: Ints
    values: pa.Array  # the distinct items as they are written


class ItemMentions(NamedTuple):
    """The mentions of each shard of the table, and the name under which each value is counted."""

    shards: Shards[Mentions]
    items: Shards[Ints]  # for each of a shard's values, its index into `names`, or -1 if blank
    names: pa.Array

    def is_empty(self) -> Mask:
        """Which rows of the table mention no item."""

        def is_empty(mentions: Mentions, items: Ints, size: int) -> Mask:
            filled = mentions.rows[items[mentions.codes] >= 0]
            return ~np.bincount(filled, minlength=size).astype(bool)

        return self.shards.per_row(
            _STAGE, is_empty, self.items, self.shards.alongside(self.shards.sizes)
        )


def item_mentions(table: FileTable) -> ItemMentions:
    reading, cells = table.reading, table.cells.shards
    if reading.shape == "attributes":
        shards = _mentions_in_attributes(table)
    else:
        find = _mentions_in_flags if reading.shape == "onehot" else _mentions_in_cells
        shards = cells.map(partial(find, reading))
    shards = shards.kept(_STAGE)
    uses = []

    def values_and_places() -> Iterator[tuple[pa.Array, Ints]]:
        for values, counts in shards.results(_STAGE, _uses):
            uses.append(counts)
            yield values, np.arange(len(values), dtype=np.int32)

    values, codes = unify_encoded(values_and_places())
    names, items = commonest_spellings(
        values, np.bincount(codes, np.concatenate(uses), len(values))
    )
    by_shard = np.split(items[codes], np.cumsum(list(map(len, uses)))[:-1])
    return ItemMentions(shards, shards.alongside(by_shard), names)


def _uses(mentions: Mentions) -> tuple[pa.Array, Ints]:
    return mentions.values, np.bincount(mentions.codes, minlength=len(mentions.values))


def build_baskets(mentions: ItemMentions, baskets: Ints, origins: Ints) -> ShardedColumn:
    """Each basket's distinct items, sorted, given each table row's basket or -1 for none.

    A basket goes in the shard of its first row, which `origins` gives, wherever its others are.
    """
    shards, names = mentions.shards, mentions.names
    size, executor = max(len(names), 1), shards.executor

    def keys_of(own: Mentions, items: Ints, row_baskets: Ints) -> Ints:
        """A number for each mention, by which they sort into baskets and then by item."""
        items, numbers = items[own.codes], row_baskets[own.rows].astype(np.int64)
        keys: Ints = (numbers * size + items)[(items >= 0) & (numbers >= 0)]
        keys.sort()
        return keys

    by_shard = shards.cut(baskets)
    keys = shards.map(keys_of, mentions.items, by_shard).kept(_STAGE)
    firsts = np.searchsorted(origins, shards.offsets).tolist()
    # For each shard of baskets, the shards of the table that have any of their rows.
    sources: list[list[Part]] = [[] for _ in keys.parts]
    for part, own in zip(keys.parts, by_shard.parts, strict=True):
        for target in np.unique(np.searchsorted(firsts, own[own >= 0], side="right") - 1):
            sources[target].append(part)
    lists = executor.shared(partial(_lists, names))
    parts = [
        executor.call(
            lists,
            first,
            after,
            *(
                executor.start(_STAGE, executor.call(_between, each, first * size, after * size))
                for each in own
            ),
        )
        for (first, after), own in zip(pairwise(firsts), sources, strict=True)
    ]
    return ShardedColumn(Shards(executor, parts, np.diff(firsts).tolist()).kept(_STAGE))


def _between(keys: Ints, low: int, high: int) -> Ints:
    return keys[slice(*np.searchsorted(keys, [low, high]))]


def _lists(names: pa.Array, start: int, stop: int, *pieces: Ints) -> pa.ChunkedArray:
    """The baskets from `start` up to `stop`, from the sorted keys of their mentions."""
    size, chunks = max(len(names), 1), []
    keys = pieces[0] if len(pieces) == 1 else np.sort(np.concatenate([np.empty(0, int), *pieces]))
    for first in range(start, stop, _CHUNK_BASKETS):
        report(_STAGE, first / stop)
        after = min(first + _CHUNK_BASKETS, stop)
        part = _between(keys, first * size, after * size)
        numbers, items = np.divmod(part[run_starts(part)], size)
        lengths = np.bincount(numbers - first, minlength=after - first)
        chunks.append(lists_of(names.take(items), lengths))
    return pa.chunked_array(chunks, pa.list_(pa.string()))


def _mentions_in_cells(reading: Reading, cells: pa.Table) -> Mentions:
    rows, items = [np.empty(0, np.int32)], [pa.array([], pa.string()).dictionary_encode()]
    separator = setting_to_mark(reading.item_separator or "none", "item separator")
    for name in [reading.item] if reading.item else reading.text:
        start = 0
        for chunk in cells[name].chunks:
            report(_STAGE, start / max(len(cells), 1))
            if reading.item_separator:
                lists = split_items(chunk, separator)
                used, written = pc.list_parent_indices(lists).to_numpy(), lists.flatten()
            else:
                is_used = as_mask(pc.not_equal(chunk, ""))
                used, written = np.flatnonzero(is_used), chunk.filter(is_used)
            rows.append((start + used).astype(np.int32))
            items.append(written.dictionary_encode())
            start += len(chunk)
    encoded = pa.chunked_array(items).unify_dictionaries().combine_chunks()
    mentions = Mentions(np.concatenate(rows), encoded.indices.to_numpy(), encoded.dictionary)
    return _in_order_of_rows(mentions) if len(reading.text) > 1 else mentions


def _in_order_of_rows(mentions: Mentions) -> Mentions:
    """The mentions with their values in order of first row, which no sharding changes."""
    order = pd.unique(mentions.codes[stable_order(mentions.rows)])
    return Mentions(mentions.rows, np.argsort(order)[mentions.codes], mentions.values.take(order))


def _mentions_in_flags(reading: Reading, cells: pa.Table) -> Mentions:
    names = reading.text
    known: dict[tuple[str, ...], Mask] = {}  # most columns have the same two values
    rows = []
    for index, name in enumerate(names):
        report(_STAGE, index / len(names))
        values, codes = dictionary_encode(cells[name])
        key = tuple(values.to_pylist())
        if key not in known:
            words = pc.utf8_lower(pc.utf8_trim_whitespace(values))
            known[key] = is_in(words, YES_WORDS) | (as_numbers(values) > 0)
        is_ticked = known[key] | np.array([value.strip() == name != "0" for value in key], bool)
        rows.append(np.flatnonzero(is_ticked[codes]))
    items = np.repeat(np.arange(len(names)), list(map(len, rows)))
    return Mentions(np.concatenate(rows), items, pa.array(names))


def _mentions_in_attributes(table: FileTable) -> Shards[Mentions]:
    """An item such as `Smoker=high` for each filled cell, with many-valued numbers in ranges."""
    names: list[str] = []
    columns = []
    for index, name in enumerate(table.reading.text):
        report(_STAGE, index / len(table.reading.text))
        labels = label_rows(encode_column(table, name), np.arange(table.cells.num_rows))
        items = [
            -1 if label == MISSING else len(names) + at for at, label in enumerate(labels.names)
        ]
        names += [f"{name}={label}" for label in labels.names]
        columns.append(np.array(items, np.min_scalar_type(-len(names) - 1))[labels.codes])
    shards = table.cells.shards

    def mentions(*own: Ints) -> Mentions:
        rows = [np.flatnonzero(column >= 0) for column in own]
        items = np.concatenate([column[at] for column, at in zip(own, rows, strict=True)])
        return Mentions(np.concatenate(rows), items, pa.array(names, pa.string()))

    return shards.cut(columns[0]).map(mentions, *map(shards.cut, columns[1:]))
