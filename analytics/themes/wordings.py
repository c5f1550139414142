"""How writers commonly put a theme: the commonest short stretches around its words."""

import numpy as np

from wordbasket.analytics.arrays import Ints, Mask, rows_at
from wordbasket.analytics.text.passages import Excerpt
from wordbasket.analytics.text.terms import TermTokens
from wordbasket.analytics.text.wordings import commonest_spelling
from wordbasket.analytics.themes.search import Stretches

_MAX_WORDS = 5
_ADDED = np.array(
    [(a, b) for a in range(4) for b in range(4 - a)]
)  # words before and after a match
_LENGTH_BONUS = 1.4  # a stretch that is a word longer wins with this many times fewer uses
_READ = 60  # stretches among which the few are chosen
_SPELLINGS = 8
_HASH_WEIGHTS = np.random.default_rng(0).integers(1 << 62, size=_MAX_WORDS)


def theme_wordings(
    excerpt: Excerpt, matches: Stretches, limit: int, min_documents: int = 2
) -> list[str]:
    """Stretches of two or more words that several documents share, no two with a word in common.

    One counts the more, the more of the theme's words it has.
    """
    (terms, _, spans_of), tokens = excerpt, excerpt.terms.tokens
    start, end, hashes = _stretches_around(terms, matches)
    owners = rows_at(tokens.offsets, start)
    once = np.unique(hashes + owners, return_index=True)[1]
    _, first, counts = np.unique(hashes[once], return_index=True, return_counts=True)
    examples, counts = once[first[counts >= min_documents]], counts[counts >= min_documents]
    before, after = np.unique(matches.start).searchsorted([start[examples], end[examples]])
    hits = after - before
    weights = counts * hits * _LENGTH_BONUS ** (end - start)[examples]
    chosen, said = list[str](), set[int]()
    for example in examples[np.lexsort((end[examples], start[examples], -weights))][:_READ]:
        ids = terms.word_terms[tokens.ids[start[example] : end[example]]]
        if len(chosen) < limit and said.isdisjoint(content := ids[~terms.stop[ids]].tolist()):
            said.update(content)
            same = np.flatnonzero(hashes == hashes[example])[:_SPELLINGS]
            uses = {int(owners[at]): (int(start[at]), int(end[at])) for at in same}
            chosen.append(commonest_spelling(tokens, uses, spans_of).text)
    return chosen


def _stretches_around(terms: TermTokens, matches: Stretches) -> tuple[Ints, Ints, Ints]:
    """The start, the end and a hash of each stretch around a match that could be a wording.

    That has no punctuation in it, cuts no term, and has no added stop word at either end.
    """
    tokens, firsts = terms.tokens, np.argsort(matches.start, kind="stable")
    start = (matches.start[firsts, None] - _ADDED[:, 0]).ravel()
    end = (matches.end[firsts, None] + _ADDED[:, 1]).ravel()
    is_added = np.tile(_ADDED > 0, (len(firsts), 1))
    edges = tokens.ids.take(np.column_stack([start, end - 1]), mode="clip")
    kept = (start >= 0) & (end <= len(tokens.ids)) & (end - start > 1) & (end - start <= _MAX_WORDS)
    kept &= ~(terms.stop[terms.word_terms[edges]] & is_added).any(axis=1)
    kept &= ~_cuts_a_term(terms, start) & ~_cuts_a_term(terms, end)
    start, end = start[kept], end[kept]
    positions = start[:, None] + np.arange(_MAX_WORDS)
    is_word = positions < end[:, None]
    kept = ~(tokens.breaks.take(positions, mode="clip") * is_word)[:, 1:].any(axis=1)
    hashes = ((tokens.ids.take(positions, mode="clip") + 1) * is_word) @ _HASH_WEIGHTS
    return start[kept], end[kept], hashes[kept]


def _cuts_a_term(terms: TermTokens, edges: Ints) -> Mask:
    """Which places before a token lie within a fixed phrase or a negation."""
    joins = terms.joins
    if not len(joins.start):
        return np.zeros(len(edges), bool)
    nearest = np.searchsorted(joins.start, edges) - 1
    return np.asarray((nearest >= 0) & (joins.end[nearest] > edges))
