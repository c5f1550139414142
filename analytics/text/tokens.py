"""Every word of a corpus, in order, as an integer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa

from wordbasket.analytics.arrays import Ints, Mask, offsets_of, ranges
from wordbasket.analytics.parallel import in_parallel, shards
from wordbasket.analytics.strings import unify
from wordbasket.analytics.text.chunks import Chunks, split
from wordbasket.analytics.text.lexicon import CLAUSE, DOCUMENT, SENTENCE, Lexicon, read_chunks


@dataclass(frozen=True, eq=False)
class Tokens:
    """The words of text, or the items of baskets."""

    words: pa.Array  # in code-point order
    ids: Ints
    offsets: Ints  # document d is ids[offsets[d] : offsets[d + 1]]
    breaks: Ints  # for each token: 0, or the CLAUSE, SENTENCE or DOCUMENT that it starts
    capital: Mask  # for each token

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def span(self, documents: slice) -> slice:
        """The tokens of a run of documents."""
        return slice(int(self.offsets[documents.start]), int(self.offsets[documents.stop]))

    def part(self, documents: slice) -> Self:
        offsets = self.offsets[documents.start : documents.stop + 1]
        return self.select(self.span(documents), offsets - offsets[0])

    def take(self, documents: Ints) -> Self:
        lengths = np.diff(self.offsets)[documents]
        return self.select(ranges(self.offsets[documents], lengths), offsets_of(lengths))

    def where(self, chosen: Mask) -> Self:
        lengths = np.diff(self.offsets)
        return self.select(np.repeat(chosen, lengths), offsets_of(lengths[chosen]))

    def places(self, stage: str, test: Callable[[slice], Mask]) -> Ints:
        """The positions of the tokens that pass a test, which is given a run of documents."""

        def found(documents: slice) -> Ints:
            return np.flatnonzero(test(documents)) + int(self.offsets[documents.start])

        return np.concatenate(in_parallel(stage, found, shards(self.offsets)))

    def select(self, at: slice | Ints | Mask, offsets: Ints) -> Self:
        return type(self)(self.words, self.ids[at], offsets, self.breaks[at], self.capital[at])


def tokenise(texts: pa.Array | pa.ChunkedArray, *, clean: bool) -> Tokens:
    chunks = split(texts)
    return text_tokens(chunks, read_chunks(chunks.names, clean=clean))


def text_tokens(chunks: Chunks, lexicon: Lexicon) -> Tokens:
    parts = shards(chunks.offsets)

    def measure(documents: slice) -> Ints:
        offsets = chunks.offsets[documents.start : documents.stop + 1]
        sizes = lexicon.sizes.take(chunks.ids[offsets[0] : offsets[-1]])
        lengths: Ints = np.diff(offsets_of(sizes)[offsets - offsets[0]])
        return lengths

    offsets = offsets_of(np.concatenate(in_parallel("Reading words", measure, parts)))
    ids, breaks, capital = (np.empty(offsets[-1], kind) for kind in (np.int32, np.uint8, bool))
    tokens = Tokens(lexicon.words, ids, offsets, breaks, capital)

    def fill(documents: slice) -> None:
        own = chunks.ids[chunks.offsets[documents.start] : chunks.offsets[documents.stop]]
        _expand(own, lexicon, tokens.part(documents))

    in_parallel("Reading words", fill, parts)
    return tokens


def _expand(chunk_ids: Ints, lexicon: Lexicon, out: Tokens) -> None:
    sizes = lexicon.sizes.take(chunk_ids)
    slots = ranges(lexicon.offsets.take(chunk_ids), sizes)
    lexicon.word.take(slots, out=out.ids, mode="clip")
    lexicon.capital.take(slots, out=out.capital, mode="clip")
    breaks = np.append(lexicon.before.take(slots), np.uint8(0))
    after, following = lexicon.after.take(chunk_ids), np.cumsum(sizes)
    for level in (CLAUSE, SENTENCE):
        at = following[after == level]
        breaks[at] = np.maximum(breaks[at], level)
    breaks[out.offsets] = DOCUMENT
    out.breaks[:] = breaks[:-1]


def basket_tokens(baskets: pa.ChunkedArray) -> Tokens:
    lists = baskets.cast(pa.large_list(pa.large_string())).combine_chunks()
    items, (ids,) = unify([lists.flatten()], ordered=True)
    offsets = offsets_of(lists.value_lengths().fill_null(0).to_numpy())
    breaks = np.full(len(ids), DOCUMENT, np.uint8)
    return Tokens(items, ids, offsets, breaks, np.zeros(len(ids), bool))
