"""Find the themes that go together merely because the same words put documents in both."""

from collections.abc import Iterator
from itertools import combinations

from wordbasket.analytics.themes.codebook import Codebook
from wordbasket.analytics.themes.matching import Matcher


def implied_pairs(codebook: Codebook, matcher: Matcher) -> Iterator[tuple[str, str]]:
    """Each two themes that owe most of their common documents to entries that match both."""
    included = {name: matcher.including(entries) for name, entries in codebook.themes.items()}
    words = {name: matcher.term_names(entries) for name, entries in included.items()}
    for one, other in combinations(included, 2):
        if words[one].isdisjoint(words[other]):
            continue
        shared = [
            entry
            for own, others in ((one, other), (other, one))
            for entry in included[own]
            if any(matcher.implies(entry, each) for each in included[others])
        ]
        both = matcher.has_theme(codebook.themes[one]) & matcher.has_theme(codebook.themes[other])
        if 2 * (both & matcher.has_any(shared)).sum() > both.sum():
            yield one, other
