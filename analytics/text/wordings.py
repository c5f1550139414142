"""How writers commonly put some terms together: "willing to help" for willing and help."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from wordbasket.analytics.arrays import Ints, offsets_of, rows_at
from wordbasket.analytics.text.passages import Excerpt, TokenSpans, term_extents
from wordbasket.analytics.text.terms import TermTokens
from wordbasket.analytics.text.tokens import CLAUSE, SENTENCE, Tokens

_MAX_GAP = 3  # words between one term and the next
_MIN_SHARE = 1 / 3  # of the documents, that must have the terms so close
_SPELLINGS = 20  # documents that are read to choose among spellings of the same words

_MAX_NEIGHBOURS = 3  # words that are added on each side of a single term

Uses = dict[int, tuple[int, int]]  # by document: a stretch's first token, and the one after it


class Wording(NamedTuple):
    text: str = ""
    shared_by: int = 0  # at least so many documents have this text, in some letter case


def commonest_wording(excerpt: Excerpt, wanted: Sequence[int]) -> Wording:
    """The commonest stretch of a sentence with the `wanted` terms close together, as written.

    The documents all hold the terms. The wording is blank if few of them have such a stretch.
    """
    (terms, documents, spans_of), tokens = excerpt, excerpt.terms.tokens
    starts, ends = _stretches(terms, wanted, documents)
    owners = rows_at(tokens.offsets, starts)
    if not len(owners) or len(np.unique(owners)) < _MIN_SHARE * len(documents):
        return Wording()
    uses: defaultdict[bytes, Uses] = defaultdict(dict)
    for owner, start, end in zip(owners.tolist(), starts.tolist(), ends.tolist(), strict=True):
        uses[tokens.ids[start:end].tobytes()][owner] = start, end
    commonest = uses[max(uses, key=lambda words: (len(uses[words]), -len(words)))]
    if len(wanted) == 1:
        commonest = _with_usual_neighbours(terms, commonest, _MIN_SHARE * len(documents))
    return commonest_spelling(tokens, commonest, spans_of)


def commonest_spelling(
    tokens: Tokens, uses: Uses, spans_of: Callable[[Ints], TokenSpans]
) -> Wording:
    """How a few of these uses of the same words are written."""
    read = np.array(list(uses)[:_SPELLINGS])
    shift = offsets_of(tokens.offsets[read + 1] - tokens.offsets[read])[:-1] - tokens.offsets[read]
    first, after = np.array([uses[each] for each in read.tolist()]).T + shift
    spans = spans_of(read)
    written = [
        text[a:b] for text, (a, b) in zip(spans.texts, spans.marks(first, after), strict=True)
    ]
    spellings = Counter(written)
    text = max(spellings, key=lambda each: (spellings[each], each.islower()))
    return Wording(text, sum(each.lower() == text.lower() for each in written))


def _with_usual_neighbours(terms: TermTokens, uses: Uses, min_documents: float) -> Uses:
    """One term's stretch, grown by the words that `min_documents` share: "avoid at all costs".

    It neither starts nor ends with an added stop word.
    """
    tokens = terms.tokens
    for before, after in ((0, 1), (1, 0)):
        grown = uses
        for _ in range(_MAX_NEIGHBOURS):
            longer: defaultdict[int, Uses] = defaultdict(dict)  # by the added word
            for owner, (start, end) in grown.items():
                edge = start if before else end
                if edge < len(tokens.ids) and tokens.breaks[edge] < CLAUSE:
                    longer[tokens.ids[edge - before]][owner] = start - before, end + after
            word = max(longer, key=lambda each: len(longer[each]), default=0)
            if len(grown := longer[word]) < max(min_documents, 2):
                break
            uses = uses if terms.stop[terms.word_terms[word]] else grown
    return uses


def _stretches(terms: TermTokens, wanted: Sequence[int], documents: Ints) -> tuple[Ints, Ints]:
    """The first token, and the one after the last, of each run with every wanted term once."""
    positions, ids = terms.scattered_term_ids(documents)
    hits = np.flatnonzero(np.isin(ids, wanted, kind="sort"))
    if len(hits) < len(wanted):
        return hits[:0], hits[:0]
    sentence_starts = np.flatnonzero(terms.tokens.breaks[positions] >= SENTENCE)
    sentences = np.searchsorted(sentence_starts, hits, side="right")
    runs = sliding_window_view(np.arange(len(hits)), len(wanted))
    term, sentence = ids[hits][runs], sentences[runs]
    start, end = (each[runs] for each in term_extents(terms, positions[hits]))
    has_all = (np.sort(term, axis=1) == sorted(wanted)).all(axis=1)
    is_close = (start[:, 1:] - end[:, :-1] <= _MAX_GAP).all(axis=1)
    kept = has_all & is_close & (sentence[:, 0] == sentence[:, -1])
    return start[kept].min(axis=1), end[kept].max(axis=1)
