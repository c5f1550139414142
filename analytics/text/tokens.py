"""Every word of a batch of documents, in order, as an integer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pyarrow as pa

from wordbasket.analytics.arrays import Ints, Mask, offsets_of, ranges
from wordbasket.analytics.matrix.counts import align
from wordbasket.analytics.parallel import in_parallel, shards
from wordbasket.analytics.strings import matching, unify
from wordbasket.analytics.text.chunks import (
    DOCUMENT,
    SENTENCE,
    Chunks,
    ChunkWords,
    find_words,
    split_chunks,
)
from wordbasket.analytics.text.sentences import CONTINUATION


@dataclass(frozen=True, eq=False)
class Tokens:
    """The words of texts, or the items of baskets."""

    words: pa.Array  # the distinct words, in code-point order
    ids: Ints  # for each token, an index into words
    offsets: Ints  # document d is ids[offsets[d] : offsets[d + 1]]
    breaks: Ints  # for each token: 0, or the CLAUSE, SENTENCE or DOCUMENT that it starts
    capital: Mask  # for each token

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, documents: slice | Mask) -> Self:
        """Some of the documents. A slice shares its arrays with the whole."""
        if isinstance(documents, slice):
            offsets = self.offsets[documents.start : documents.stop + 1]
            return self.select(self.span(documents), offsets - offsets[0])
        lengths = np.diff(self.offsets)
        return self.select(np.repeat(documents, lengths), offsets_of(lengths[documents]))

    def span(self, documents: slice) -> slice:
        """The positions of the tokens of a run of documents."""
        return slice(int(self.offsets[documents.start]), int(self.offsets[documents.stop]))

    def select(self, positions: slice | Ints | Mask, offsets: Ints) -> Self:
        """The tokens at these positions, as documents with these offsets."""
        ids, breaks, capital = self.ids[positions], self.breaks[positions], self.capital[positions]
        return replace(self, ids=ids, offsets=offsets, breaks=breaks, capital=capital)

    def positions(self, stage: str, test: Callable[[slice], Mask]) -> Ints:
        """The positions of the tokens that pass a test, which is given a run of documents."""

        def passing(documents: slice) -> Ints:
            return np.flatnonzero(test(documents)) + int(self.offsets[documents.start])

        return np.concatenate(in_parallel(stage, passing, shards(self.offsets)))


def concatenate(batches: Sequence[Tokens]) -> Tokens:
    """The documents of all the batches, with one vocabulary."""
    if len(batches) == 1:
        return batches[0]
    words, numbers = align([batch.words for batch in batches])
    columns = [
        (new[batch.ids], np.diff(batch.offsets), batch.breaks, batch.capital)
        for new, batch in zip(numbers, batches, strict=True)
    ]
    ids, lengths, breaks, capital = map(np.concatenate, zip(*columns, strict=True))
    return Tokens(words, ids, offsets_of(lengths), breaks, capital)


def holds_text(documents: pa.Array | pa.ChunkedArray) -> bool:
    """Whether the documents are strings. Baskets are lists of items."""
    return not pa.types.is_nested(documents.type)


def tokenize(documents: pa.Array | pa.ChunkedArray, *, clean: bool) -> Tokens:
    """The tokens of texts or baskets. With `clean`, links, markup and bare numbers are left out."""
    if holds_text(documents):
        chunks = split_chunks(documents)
        return text_tokens(chunks, find_words(chunks.texts, clean=clean))
    lists = pa.chunked_array(documents.cast(pa.large_list(pa.large_string()))).combine_chunks()
    items, (ids,) = unify([lists.flatten()], ordered=True)
    offsets = offsets_of(lists.value_lengths().fill_null(0).to_numpy())
    breaks = np.full(len(ids), DOCUMENT, np.uint8)
    return Tokens(items, ids, offsets, breaks, np.zeros(len(ids), bool))


def text_tokens(chunks: Chunks, chunk_words: ChunkWords) -> Tokens:
    """Put the words of each chunk in its place."""
    parts = shards(chunks.offsets)

    def measure(documents: slice) -> Ints:
        offsets = chunks.offsets[documents.start : documents.stop + 1]
        sizes = chunk_words.sizes.take(chunks.ids[offsets[0] : offsets[-1]])
        lengths: Ints = np.diff(offsets_of(sizes)[offsets - offsets[0]])
        return lengths

    offsets = offsets_of(np.concatenate(in_parallel("Reading words", measure, parts)))
    ids, breaks, capital = (np.empty(offsets[-1], kind) for kind in (np.int32, np.uint8, bool))
    tokens = Tokens(chunk_words.words, ids, offsets, breaks, capital)

    def fill(documents: slice) -> None:
        out = tokens[documents]
        own = chunks.ids[chunks.offsets[documents.start] : chunks.offsets[documents.stop]]
        sizes = chunk_words.sizes.take(own)
        words = ranges(chunk_words.offsets.take(own), sizes)
        chunk_words.ids.take(words, out=out.ids, mode="clip")
        chunk_words.capital.take(words, out=out.capital, mode="clip")
        breaks = np.append(chunk_words.break_before.take(words), np.uint8(0))
        broken = np.flatnonzero(chunk_words.break_after.take(own) > 0)
        levels = chunk_words.break_after.take(own[broken])
        quoted = np.flatnonzero(chunk_words.ends_quotation.take(own[broken]))
        following = chunks.texts.take(own.take(broken[quoted] + 1, mode="clip"))
        levels[quoted[~matching(following, CONTINUATION)]] = SENTENCE
        np.maximum.at(breaks, np.cumsum(sizes)[broken], levels)
        breaks[out.offsets] = DOCUMENT
        out.breaks[:] = breaks[:-1]

    in_parallel("Reading words", fill, parts)
    return tokens
