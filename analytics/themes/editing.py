"""Advice for someone who edits a theme: what to add, where to split, and what is left uncoded."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wordbasket.analytics import formulas
from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.matrix.doc_term import document_lists, frequency_among
from wordbasket.analytics.strings import contains_text, prefix_range
from wordbasket.analytics.themes.candidates import Candidates
from wordbasket.analytics.themes.matching import Matcher

_OF_EACH_KIND = 2  # negations, and terms that are spelt alike
_MIN_STEM = 4  # letters
_HAN = re.compile("[\u3400-\u9fff]")
_MIN_G2 = 6.6
_MAX_ENTRIES_READ = 30


class Addition(NamedTuple):
    entry: str
    new_documents: Ints


def suggest_additions(
    entries: Sequence[str], matcher: Matcher, candidates: Candidates, limit: int
) -> list[Addition]:
    """Entries that would add documents: similar spellings, negations, then collocates."""
    has_theme = matcher.has_theme(entries)
    can_add = ~has_theme & ~matcher.has_any(entries, excluding=True)
    included = matcher.including(entries)[:_MAX_ENTRIES_READ]
    kinds = (
        [negated for entry in included for negated in matcher.reader.negations(entry)],
        candidates.entries(_spelt_alike(included, candidates)),
        candidates.entries(_partners(has_theme, candidates)[: 2 * limit]),
    )
    matcher.prepare(entry for kind in kinds for entry in kind)
    fewest = max(has_theme.sum() // 80, 1)

    def additions(proposed: list[str]) -> Iterator[Addition]:
        for entry in proposed:
            matches = matcher.entry_documents(entry)
            if len(new := matches[can_add[matches]]) >= fewest:
                yield Addition(entry, new)

    negations, alike, partners = map(additions, kinds)
    variants = [
        each
        for kind in (alike, negations)
        for each in sorted(kind, key=lambda each: -len(each.new_documents))[:_OF_EACH_KIND]
    ]
    return list({each.entry: each for each in (*variants, *partners)}.values())[:limit]


def suggest_split(entries: Sequence[str], matcher: Matcher) -> list[str]:
    """The entries that have least to do with the first, by a spectral cut of their overlaps."""
    entries = matcher.including(entries)
    if len(entries) < 3:
        return entries[1:]
    matcher.prepare(entries)
    cells = document_lists(
        [matcher.entry_documents(each) for each in entries], len(matcher.terms.tokens)
    )
    both, sizes = (cells @ cells.T).toarray(), np.diff(cells.indptr)
    phi = np.nan_to_num(formulas.phi(both, sizes[:, None], sizes, cells.shape[1]))
    weights = np.maximum(phi, 1e-6) * ~np.eye(len(entries), dtype=bool)
    degrees = np.sqrt(weights.sum(axis=1))
    side = np.linalg.eigh(weights / np.outer(degrees, degrees))[1][:, -2] > 0
    return [entry for entry, own in zip(entries, side, strict=True) if own != side[0]]


def commonest_terms(candidates: Candidates, among: Mask, limit: int) -> list[tuple[str, int]]:
    """The terms, other than filler, that most of these documents hold, each with their number."""
    counts = frequency_among(candidates.matrix, among) * candidates.is_topical
    top = np.argsort(-counts, kind="stable")[: min(limit, np.count_nonzero(counts))]
    names = candidates.matrix.names.take(top).to_pylist()
    return list(zip(names, counts[top].tolist(), strict=True))


def _partners(has_theme: Mask, candidates: Candidates) -> Ints:
    """The terms that belong to the theme's documents most, beyond what length explains."""
    matrix, size = candidates.matrix, int(has_theme.sum())
    both = frequency_among(matrix, has_theme)
    is_small = matrix.frequency - both <= max(2 * size, 20)  # a commoner word would drown the theme
    terms = np.flatnonzero(
        candidates.is_topical & (both > 1) & (both < matrix.frequency) & is_small
    )
    in_bands = np.bincount(matrix.bands[has_theme], minlength=len(matrix.band_sizes))
    lift = formulas.adjusted_lift(
        both[terms], matrix.band_frequency(terms), in_bands, matrix.band_sizes
    )
    strength = np.where(lift > 1, formulas.adjusted_g2(both[terms], lift), 0)
    order = np.argsort(-strength * np.log(lift), kind="stable")
    return terms[order[strength[order] > _MIN_G2]]


def _spelt_alike(entries: Sequence[str], candidates: Candidates) -> Ints:
    """The commonest terms that start with an entry, or the items that share its last word."""
    names = candidates.matrix.names
    is_alike = np.zeros(len(names), bool)
    for entry in entries:
        stem = entry.lower() if candidates.is_text else entry.split()[-1]
        is_long = len(stem) >= _MIN_STEM
        if _HAN.search(stem) or (is_long and not candidates.is_text):  # it may be inside a name
            is_alike |= contains_text(names, stem)
        elif is_long:
            prefix = stem.removesuffix("e") if len(stem) > _MIN_STEM else stem
            is_alike[prefix_range(names, prefix)] = True
    terms = np.flatnonzero(is_alike & candidates.is_topical)
    order = np.argsort(-candidates.matrix.frequency[terms], kind="stable")
    return terms[order[: len(entries) + 10]]
