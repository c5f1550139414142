"""Cut long texts into sentences, paragraphs, passages or runs of words."""

from collections.abc import Iterator
from functools import partial
from operator import itemgetter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from icu4py.breakers import WordBreaker

from wordbasket.analytics.arrays import Ints, dictionary_encode, lists_of, run_starts
from wordbasket.analytics.documents.passage_splitting import passages_of
from wordbasket.analytics.parallel import in_parallel
from wordbasket.analytics.settings.reading import Rows
from wordbasket.analytics.sharding.column import ShardedColumn
from wordbasket.analytics.strings import (
    PARAGRAPH_BREAK,
    byte_offsets,
    matches_regex,
    strings_from_buffer,
)
from wordbasket.analytics.text.sentences import UNSPACED_LETTER, sentence_ends

_LETTER_OR_DIGIT = r"[\p{L}\p{N}]"
_STAGE = "Splitting the rows"
_STEP_BYTES = 2 << 20


def split_texts(texts: ShardedColumn, rows: Rows) -> tuple[ShardedColumn, Ints]:
    """The pieces, and the text that each came from. Every text gives at least one."""
    has_break = partial(matches_regex, pattern=PARAGRAPH_BREAK)
    has_blank_lines = rows.split == "paragraphs" and bool(texts.where(has_break).any())
    split = texts.shards.map(partial(_split_shard, rows, has_blank_lines)).kept(_STAGE)
    owners = list(split.results(_STAGE, itemgetter(1)))
    pieces = split.map(itemgetter(0)).with_sizes(map(len, owners))
    return ShardedColumn(pieces), texts.shards.renumbered(owners)


def _split_shard(
    rows: Rows, has_blank_lines: bool, texts: pa.ChunkedArray
) -> tuple[pa.ChunkedArray, Ints]:
    if not len(texts):
        return texts, np.zeros(0, np.int64)

    def split_part(part: pa.Array) -> tuple[pa.Array, Ints]:
        if rows.split == "words":
            return _pieces_with_words(_runs(part, rows.split_words))
        if rows.split == "sentences":
            return _pieces_with_words(_sentences(part))
        if rows.split == "passages":
            passages = map(passages_of, _sentences(part).to_pylist())
            return _pieces_with_words(pa.array(passages, pa.list_(pa.string())))
        pattern = PARAGRAPH_BREAK if has_blank_lines else "\n"
        return _pieces_with_words(pc.split_pattern_regex(part, pattern))

    parts = list(_parts(texts))
    pieces, sizes = zip(*in_parallel(_STAGE, split_part, parts), strict=True)
    owners = np.repeat(np.arange(len(texts)), np.concatenate(sizes))
    return pa.chunked_array(pieces, pa.string()), owners


def _parts(texts: pa.ChunkedArray) -> Iterator[pa.Array]:
    for chunk in texts.chunks:
        step = max(1, len(chunk) * _STEP_BYTES // max(chunk.nbytes, 1))
        yield from (chunk.slice(start, step) for start in range(0, len(chunk), step))


def _pieces_with_words(lists: pa.Array) -> tuple[pa.Array, Ints]:
    """The pieces that hold a word (at least one for each text), and how many each text has."""
    pieces = pc.utf8_trim_whitespace(lists.flatten())
    owners = pc.list_parent_indices(lists).to_numpy()
    kept = matches_regex(pieces, _LETTER_OR_DIGIT)
    is_wordless = np.bincount(owners[kept], minlength=len(lists)) == 0
    kept = kept | (is_wordless[owners] & run_starts(owners))
    return pieces.filter(kept), np.bincount(owners[kept])


def _sentences(texts: pa.Array) -> pa.Array:
    texts = texts.cast(pa.large_string())
    starts = byte_offsets(texts)
    ends = starts[0] + sentence_ends(texts)
    edges = np.sort(np.append(starts, ends))
    sentences = strings_from_buffer(texts.buffers()[2], edges).cast(pa.string())
    return lists_of(sentences, np.diff(np.searchsorted(ends, starts, side="right")) + 1)


def _runs(texts: pa.Array, length: int) -> pa.Array:
    """Each text as a list of runs of `length` words."""
    if matches_regex(texts, UNSPACED_LETTER).any():
        segments = [list(WordBreaker(text, "en")) or [""] for text in texts.to_pylist()]
        lists, joiner = pa.array(segments, pa.list_(pa.string())), ""
    else:
        lists, joiner = pc.utf8_split_whitespace(texts), " "
    tokens, owners = lists.flatten(), pc.list_parent_indices(lists).to_numpy()
    distinct, codes = dictionary_encode(tokens)
    is_word = matches_regex(distinct, _LETTER_OR_DIGIT)[codes]
    firsts = lists.offsets.to_numpy()[:-1]
    before: Ints = np.cumsum(is_word) - is_word
    place: Ints = before - before[firsts][owners]
    opens = is_word & (place % length == 0) & (place > 0)
    opens[firsts] = True
    starts = np.flatnonzero(opens)
    runs = pc.binary_join(lists_of(tokens, np.diff(starts, append=len(tokens))), joiner)
    return lists_of(runs, np.bincount(owners[starts], minlength=len(texts)))
