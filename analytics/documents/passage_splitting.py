"""Tell which texts are long, and join their sentences into passages of about 50 to 100 words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc
from icu4py.breakers import WordBreaker

from wordbasket.analytics.arrays import evenly_spaced
from wordbasket.analytics.sharding.column import ShardedColumn

_FEWEST, _MOST = 50, 100  # words in a usual passage
_SHORT_END = 25  # fewer words at the end of a paragraph or a text stay with those before them
_LONGEST_SENTENCE = 120  # words; a longer one is cut
# Where to cut it, the best place first: after a clause, a comma or a line.
_CUTS = tuple(map(re.compile, (r"(?<=[;:]\s)|(?<=[；：])", r"(?<=[,،]\s)|(?<=[，、])", r"(?<=\n)")))
_SPACED_WORD_LENGTH = 12  # characters; with fewer spaces than this gives, spaces do not mark words
_HAS_LETTER_OR_DIGIT = re.compile(r"[^\W_]").search
_RANKED_TEXTS, _SAMPLED_TEXTS, _SAMPLED_CHARACTERS = 200_000, 101, 12_000


class _Piece(NamedTuple):
    """A sentence, or part of a very long one, with the white space after it."""

    text: str
    words: int

    @property
    def ends_paragraph(self) -> bool:
        return "\n" in self.text[len(self.text.rstrip()) :]


def median_words(texts: ShardedColumn) -> float:
    """The median number of words in the texts that are not empty, in any script.

    Many texts are sampled evenly by length, and a very long one is judged by its start.
    """
    sizes = texts.shards.per_row("Reading the rows", lambda own: pc.binary_length(own).to_numpy())
    filled = np.flatnonzero(sizes)
    filled = filled[evenly_spaced(len(filled), _RANKED_TEXTS)]
    places = np.linspace(0, len(filled) - 1, min(len(filled), _SAMPLED_TEXTS)).astype(int)
    sample = texts.take(filled[np.argsort(sizes[filled])[places]]).to_pylist()
    words = [
        len(_word_starts(text[:_SAMPLED_CHARACTERS])) * max(len(text) / _SAMPLED_CHARACTERS, 1)
        for text in sample
    ]
    return float(np.median(words))


def passages_of(sentences: Iterable[str]) -> list[str]:
    """One text's sentences as passages, which end with a paragraph where they can."""
    pieces = [piece for sentence in sentences for piece in _pieces(sentence, _CUTS)]
    in_text = sum(piece.words for piece in pieces)
    passages: list[list[str]] = [[]]
    size = 0
    for paragraph in _paragraphs(pieces):
        in_paragraph = sum(piece.words for piece in paragraph)
        for place, (text, words) in enumerate(paragraph):
            is_full = size + words > _MOST and in_paragraph >= _SHORT_END
            if size >= _FEWEST and in_text >= _SHORT_END and (place == 0 or is_full):
                passages.append([])
                size = 0
            passages[-1].append(text)
            size, in_paragraph, in_text = size + words, in_paragraph - words, in_text - words
    return ["".join(passage) for passage in passages]


def _paragraphs(pieces: list[_Piece]) -> Iterator[list[_Piece]]:
    ends = [place + 1 for place, piece in enumerate(pieces) if piece.ends_paragraph]
    return (pieces[start:end] for start, end in pairwise([0, *ends, len(pieces)]))


def _pieces(text: str, cuts: Sequence[re.Pattern[str]]) -> Iterator[_Piece]:
    """The text, split if too long: by each of `cuts` in turn, and at last into runs of words."""
    words = len(text.split())
    if len(text) > words * _SPACED_WORD_LENGTH:
        words = len(_word_starts(text))
    if words <= _LONGEST_SENTENCE:
        yield _Piece(text, words)
    elif cuts:
        for part in cuts[0].split(text):
            yield from _pieces(part, cuts[1:])
    else:
        starts = _word_starts(text)
        edges = [0, *starts[_SHORT_END::_SHORT_END], len(text)]
        for run, (start, end) in enumerate(pairwise(edges)):
            yield _Piece(text[start:end], min(_SHORT_END, len(starts) - run * _SHORT_END))


def _word_starts(text: str) -> list[int]:
    """Where each of ICU's words starts."""
    starts, place = [], 0
    for segment in WordBreaker(text, "en"):
        if _HAS_LETTER_OR_DIGIT(segment):
            starts.append(place)
        place += len(segment)
    return starts
