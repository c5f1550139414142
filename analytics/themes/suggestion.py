"""Suggest themes: communities of frequent words that meet more often than length explains."""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from wordbasket.analytics import formulas
from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.matrix.doc_term import (
    DocTermMatrix,
    cooccurrences,
    count_bits,
    packed_documents,
)
from wordbasket.analytics.progress import report
from wordbasket.analytics.themes.candidates import Candidates
from wordbasket.analytics.themes.codebook import Codebook

_MIN_THEMES, _MAX_THEMES = 10, 30
_VOCABULARY = 600  # the commonest terms, of which those that are no filler are clustered
_MIN_DOCUMENTS = 3
_MIN_G2 = 10  # for two words to count as linked
_PARTNERS = 10  # links that each word brings to the graph
_RESOLUTION = 3
_MAX_ENTRIES = 10
_MIN_CENTRALITY = 0.2  # of a theme's most central word
_MAX_IN_PHRASES = 0.5  # a word's further documents in fixed phrases, for each of its own
_COMMON_SHARE = 0.15  # of the documents; a commoner word may head a theme, but would drown another
_SIZE_WEIGHT = 0.1
_LEFT_OVER = 10  # common words that no community took, which may head themes of their own
_MIN_HEAD_SHARE = 0.02
_NEAR_BEST = 0.6  # of its best phi, for a partner to join such a word
_MAX_SHARE = 0.3  # of the documents, for a word or a theme


class _Theme(NamedTuple):
    terms: Ints  # the most central first
    strength: float  # its terms' centralities, and a little for each of its documents


def suggest_themes(candidates: Candidates, without_copies: DocTermMatrix) -> Codebook:
    """The best communities, largest first. A common word that none of them has heads its own."""
    report("Suggesting themes")
    frequency, total = without_copies.frequency, without_copies.total
    usable = np.flatnonzero(frequency >= min(_MIN_DOCUMENTS, total // 10 + 1))
    usable = usable[np.argsort(-frequency[usable], kind="stable")]
    is_too_common = frequency[usable] > _MAX_SHARE * total
    terms, too_common = (
        each[candidates.is_topical[each]]
        for each in (usable[~is_too_common][:_VOCABULARY], usable[is_too_common])
    )
    phi = _significant_phi(without_copies, terms)

    def core(members: Ints) -> _Theme:
        return _core(candidates, terms[members], phi[np.ix_(members, members)], frequency)

    themes = [theme for theme in map(core, _communities(phi)) if len(theme.terms) > 1]
    themes = _strongest(themes)
    is_free = ~np.isin(terms, np.concatenate([terms[:0], *(theme.terms for theme in themes)]))
    shares = frequency[terms] / total
    could_head = is_free & (shares >= _MIN_HEAD_SHARE)
    if candidates.is_text:
        could_head &= shares <= _COMMON_SHARE
    for head in np.flatnonzero(could_head)[:_LEFT_OVER]:
        if is_free[head]:
            partners = np.flatnonzero(is_free & (phi[head] > _NEAR_BEST * phi[head].max()))
            themes.append(core(np.append(head, partners)))
            is_free &= ~np.isin(terms, themes[-1].terms)
    lists = [theme.terms for theme in _strongest(themes)]
    lists += list(np.append(terms[is_free], too_common)[: max(_MIN_THEMES - len(lists), 0), None])
    lists.sort(
        key=lambda each: -count_bits(reduce(or_, packed_documents(candidates.matches(each))))
    )
    return Codebook.of((theme_name(each), each) for each in map(candidates.entries, lists))


def theme_name(entries: Sequence[str]) -> str:
    """A name from the first two entries of which neither holds the other: "Bag & lose"."""
    first = entries[0]
    second = next((each for each in entries if each not in first and first not in each), None)
    name = (first if second is None else f"{first} & {second}")[:100]
    return name[0].upper() + name[1:]


def _strongest(themes: list[_Theme]) -> list[_Theme]:
    themes = [each for each in themes if len(each.terms)]
    return sorted(themes, key=lambda each: -each.strength)[:_MAX_THEMES]


def _significant_phi(matrix: DocTermMatrix, terms: Ints) -> Floats:
    """Terms by terms: phi within the length bands, or 0 where that is negative or may be chance."""
    both, in_bands = cooccurrences(matrix, terms), matrix.band_frequency(terms)
    shares = in_bands / np.maximum(matrix.band_sizes, 1)
    expected, spread = shares @ in_bands.T, np.sqrt((in_bands * (1 - shares)).sum(axis=1))
    one, other = np.nonzero((both > expected) & ~np.eye(len(terms), dtype=bool))
    both, expected, phi = both[one, other], expected[one, other], np.zeros(expected.shape)
    is_linked = formulas.adjusted_g2(both, both / expected) > _MIN_G2
    # Rounded, so that ties fall the same way on every machine.
    phi[one, other] = np.round(is_linked * (both - expected) / (spread[one] * spread[other]), 9)
    return phi


def _communities(phi: Floats) -> list[Ints]:
    """Louvain's communities of two or more, in the graph of each term's best partners."""
    import networkx as nx

    best = np.argsort(-phi, axis=1, kind="stable")[:, :_PARTNERS].tolist()
    links = [(one, other, phi[one, other]) for one, others in enumerate(best) for other in others]
    graph: nx.Graph[int] = nx.Graph()
    graph.add_weighted_edges_from((one, other, float(w)) for one, other, w in links if w > 0)
    found = nx.community.louvain_communities(graph, resolution=_RESOLUTION, seed=0)
    alone = [each for each in nx.connected_components(graph) if len(each) <= _MAX_ENTRIES]
    # At this resolution Louvain takes even a lone pair apart, when the graph is small.
    found = [each for each in found if not any(each <= whole for whole in alone)] + alone
    return [np.array(sorted(members)) for members in found if len(members) > 1]


def _core(candidates: Candidates, terms: Ints, phi: Floats, frequency: Ints) -> _Theme:
    """A community's central terms, as many as keep the theme within `_MAX_SHARE`."""
    weights = np.sqrt(frequency[terms])
    values, vectors = np.linalg.eigh(phi * np.outer(weights, weights))
    centrality = np.round(np.abs(vectors[:, -1]) * values[-1], 6)
    order = np.argsort(-centrality, kind="stable")[:_MAX_ENTRIES]
    order = order[centrality[order] >= _MIN_CENTRALITY * centrality.max()]
    matrix, central = candidates.matrix, terms[order]
    in_community = reduce(or_, packed_documents(matrix.rows(central)))
    covered, kept = np.zeros_like(in_community), list[int]()
    for place, matches in zip(order, packed_documents(candidates.matches(central)), strict=True):
        own = matrix.frequency[terms[place]]
        in_other_phrases = count_bits(matches & ~in_community) > _MAX_IN_PHRASES * own
        share, joint_share = (
            count_bits(each) / matrix.total for each in (matches, covered | matches)
        )
        is_too_common = bool(kept) and (share > _COMMON_SHARE or joint_share > _MAX_SHARE)
        if not (in_other_phrases or is_too_common):
            covered |= matches
            kept.append(place)
    return _Theme(terms[kept], float(centrality[kept].sum() + _SIZE_WEIGHT * count_bits(covered)))
