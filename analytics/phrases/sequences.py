"""Operations on a `WordSequence`. A break is a place that no n-gram crosses."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from wordbasket.analytics.arrays import (
    Ints,
    Mask,
    concatenated_ranges,
    filtered_offsets,
    offsets_of,
)
from wordbasket.analytics.text.word_sequence import WordSequence


def basket_sequence(names: pa.Array, items: Ints, offsets: Ints) -> WordSequence:
    """Baskets in the form of text, with a break before every item."""
    starts, stop = np.ones(len(items), bool), np.zeros(len(names), bool)
    return WordSequence(names, items, offsets.astype(np.int64), starts, stop)


def words_ahead(text: WordSequence, distance: int) -> Ints:
    """For each position, the word `distance` places later, or -1 if a break comes first."""
    words = np.full(len(text.ids), -1, np.int32)
    in_range = words[:-distance]
    in_range[:] = text.ids[distance:]
    for step in range(1, distance + 1):
        in_range[text.starts[step : step + len(in_range)]] = -1
    return words


def take_documents(text: WordSequence, documents: Ints, limit: int | None = None) -> WordSequence:
    """These documents alone, each cut to its first `limit` words."""
    starts = text.offsets[documents]
    lengths = np.clip(text.offsets[documents + 1] - starts, 0, limit)
    kept = concatenated_ranges(starts, lengths)
    return _select(text, kept, offsets_of(lengths))


def _select(text: WordSequence, kept: Ints | Mask, offsets: Ints) -> WordSequence:
    omissions = None if text.omissions is None else text.omissions[kept]
    ids, starts = text.ids[kept], text.starts[kept]
    return replace(text, ids=ids, offsets=offsets, starts=starts, omissions=omissions)


def remove_words(text: WordSequence, removed: Mask) -> WordSequence:
    """The text with a break in place of each word whose name is flagged."""
    if not removed.any():
        return text
    kept = ~removed[text.ids]
    offsets, starts = filtered_offsets(text.offsets, kept), text.starts | ~np.roll(kept, 1)
    return _select(replace(text, starts=starts), kept, offsets)


def with_boundaries(text: WordSequence) -> WordSequence:
    """The text with two new last names: one around each sentence, and one for each omission."""
    boundary = len(text.names)
    text = _with_omissions(text, boundary + 1)
    breaks = np.flatnonzero(text.starts)
    opening = breaks + 2 * np.arange(len(breaks))
    is_word = np.ones(len(text.ids) + 2 * len(breaks), bool)
    is_word[opening] = is_word[opening - 1] = False
    ids, starts = np.full(len(is_word), boundary, np.int32), np.zeros(len(is_word), bool)
    ids[is_word], starts[opening] = text.ids, True
    names = pa.concat_arrays([text.names, pa.array(["", ""], text.names.type)])
    offsets = text.offsets + 2 * np.searchsorted(breaks, text.offsets)
    return WordSequence(names, ids, offsets, starts, np.append(text.stop, [True, True]))


def _with_omissions(text: WordSequence, token: int) -> WordSequence:
    """The text with this token in place of each break that only a dropped number or link makes."""
    if text.omissions is None:
        return text
    at = np.flatnonzero(text.omissions)
    ids, offsets = np.insert(text.ids, at, token), text.offsets + at.searchsorted(text.offsets)
    starts = np.insert(text.starts & ~text.omissions, at, False)
    return WordSequence(text.names, ids, offsets, starts, text.stop)
