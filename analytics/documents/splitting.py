"""Cut long texts into sentences, paragraphs or runs of words."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from icu4py.breakers import WordBreaker

from wordbasket.analytics.arrays import Ints, as_mask, run_starts
from wordbasket.analytics.progress import report
from wordbasket.analytics.reading.cells import encoded, lists_of
from wordbasket.analytics.reading.prose import PARAGRAPH_BREAK
from wordbasket.analytics.settings.reading import Rows

_CUT = "\x1e"
_HELD = "\x1d"  # stands between a mark and the space after it where no sentence ends
_CLOSERS = "\"'”’»)\\]」』）"
_SHORT_FORMS = r"mrs?|ms|dr|prof|st|sra?|jr|mme|mlle|vs|cf|e\.g|i\.e|z\.b|bzw|nr|fig|vol"
_ABBREVIATION = rf"\b((?i:{_SHORT_FORMS})|[A-HJ-Z])\.(\s)"
_SPEECH = rf"([.!?…][{_CLOSERS}]+)(\s+\p{{Ll}})"
_SENTENCE_END = rf"([.!?…؟।]+[{_CLOSERS}]*\s|[。！？]+[{_CLOSERS}]*|{PARAGRAPH_BREAK})"
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}]"
_WORDY = r"[\p{L}\p{N}]"
_STEP_BYTES = 2 << 20


def split(texts: pa.ChunkedArray, rows: Rows) -> tuple[pa.ChunkedArray, Ints]:
    """The pieces, and the text that each came from. Every text gives at least one."""
    has_gaps = rows.split == "paragraphs" and _any(texts, PARAGRAPH_BREAK)
    pieces, owners, done = [], [], 0
    for part in _parts(texts):
        report("Splitting the rows", done / len(texts))
        if rows.split == "words":
            lists = _runs(part, rows.split_words)
        elif rows.split == "sentences":
            lists = _sentences(part)
        else:
            lists = pc.split_pattern_regex(part, PARAGRAPH_BREAK if has_gaps else "\n")
        found, owner = _worth_keeping(lists)
        pieces.append(found)
        owners.append(owner + done)
        done += len(part)
    return pa.chunked_array(pieces, pa.string()), np.concatenate(owners)


def _parts(texts: pa.ChunkedArray) -> Iterator[pa.Array]:
    for chunk in texts.chunks:
        step = max(1, len(chunk) * _STEP_BYTES // max(chunk.nbytes, 1))
        yield from (chunk.slice(start, step) for start in range(0, len(chunk), step))


def _any(texts: pa.Array | pa.ChunkedArray, pattern: str) -> bool:
    return bool(pc.any(pc.match_substring_regex(texts, pattern)).as_py())


def _worth_keeping(lists: pa.Array) -> tuple[pa.Array, Ints]:
    """Pieces that hold a word, and the first piece of each text that has none."""
    pieces = pc.utf8_trim_whitespace(lists.flatten())
    owners = pc.list_parent_indices(lists).to_numpy()
    kept = as_mask(pc.match_substring_regex(pieces, _WORDY))
    is_wordless = np.bincount(owners[kept], minlength=len(lists)) == 0
    kept = kept | (is_wordless[owners] & run_starts(owners))
    return pieces.filter(kept), owners[kept]


def _sentences(texts: pa.Array) -> pa.Array:
    held = pc.replace_substring_regex(texts, _ABBREVIATION, rf"\1.{_HELD}\2")
    held = pc.replace_substring_regex(held, _SPEECH, rf"\1{_HELD}\2")
    marked = pc.replace_substring_regex(held, _SENTENCE_END, rf"\0{_CUT}")
    return pc.split_pattern(pc.replace_substring(marked, _HELD, ""), _CUT)


def _runs(texts: pa.Array, length: int) -> pa.Array:
    if _any(texts, _UNSPACED):
        segments = [list(WordBreaker(text, "en")) or [""] for text in texts.to_pylist()]
        lists, joiner = pa.array(segments, pa.list_(pa.string())), ""
    else:
        lists, joiner = pc.utf8_split_whitespace(texts), " "
    tokens, owners = lists.flatten(), pc.list_parent_indices(lists).to_numpy()
    distinct, codes = encoded(tokens)
    is_word = as_mask(pc.match_substring_regex(distinct, _WORDY))[codes]
    firsts = lists.offsets.to_numpy()[:-1]
    before: Ints = np.cumsum(is_word) - is_word
    place: Ints = before - before[firsts][owners]
    opens = is_word & (place % length == 0) & (place > 0)
    opens[firsts] = True
    starts = np.flatnonzero(opens)
    runs = pc.binary_join(lists_of(tokens, np.diff(starts, append=len(tokens))), joiner)
    return lists_of(runs, np.bincount(owners[starts], minlength=len(texts)))
