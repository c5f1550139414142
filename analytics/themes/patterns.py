"""Find a word or phrase among the tokens.

A word matches in any of its forms, and inside a fixed phrase too, because which phrases are fixed
differs from file to file. A negated use is another term, and needs an entry such as "not helpful".
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product, starmap
from typing import NamedTuple

import numpy as np

from wordbasket.analytics.arrays import Ints, concatenated_ranges, rows_at, stable_order
from wordbasket.analytics.conditions import matches_wildcards
from wordbasket.analytics.strings import name_key, strings
from wordbasket.analytics.text.edits import typed_words
from wordbasket.analytics.text.language import language_of
from wordbasket.analytics.text.negation import CONTENT, word_classes
from wordbasket.analytics.text.phrases import JOINER
from wordbasket.analytics.text.terms import TermTokens
from wordbasket.analytics.themes.literals import is_literal

_WILDCARD = re.compile(r"(?=.*\*)(?=.*(\w\w|[\u3400-\u9fff]))[^-].*")  # such as grad*
_AFFIRMED = -1


class Stretches(NamedTuple):
    """Runs of tokens: the position of the first of each, and the position after its last."""

    start: Ints
    end: Ints


class _Pattern(NamedTuple):
    """Adjacent tokens, by the term that each has when it stands alone."""

    terms: tuple[int, ...]
    negator: int | None = _AFFIRMED  # its number in the language; None if that does not matter


@dataclass(frozen=True, eq=False)
class PartFinder:
    """Reads the parts of entries, each a typed word or phrase, and finds them in one corpus."""

    terms: TermTokens
    _patterns: dict[str, tuple[_Pattern, ...]] = field(default_factory=dict, init=False)

    def uses(
        self, parts: set[str], documents: Ints | None = None
    ) -> Iterator[tuple[str, Stretches]]:
        """Each part with its uses in some documents, or in all."""
        if not parts:
            return
        tokens, word_terms = self.terms.tokens, self.terms.word_terms
        anchors = [self._anchor(each) for part in parts for each in self._patterns_of(part)]
        is_wanted = np.isin(word_terms, [term for _, term in anchors])
        if documents is None:
            hits = tokens.positions(
                "Coding", lambda rows: is_wanted.take(tokens.ids[tokens.span(rows)])
            )
        else:
            starts = tokens.offsets[documents]
            hits = concatenated_ranges(starts, tokens.offsets[documents + 1] - starts)
            hits = hits[is_wanted[tokens.ids[hits]]]
        hits = hits[stable_order(word_terms[tokens.ids[hits]])]
        hit_terms = word_terms[tokens.ids[hits]]
        for part in parts:
            found = [Stretches(hits[:0], hits[:0])]
            for pattern in self._patterns_of(part):
                place, term = self._anchor(pattern)
                low, high = hit_terms.searchsorted(np.array([term, term + 1], hit_terms.dtype))
                found.append(self._checked(pattern, hits[low:high] - place))
                found += self._merged_phrases(pattern, documents)
            yield part, Stretches(*map(np.concatenate, zip(*found, strict=True)))

    def negations(self, part: str) -> Iterator[str]:
        """The parts that match a word or phrase where it is negated: "never call back"."""
        affirmed = [each for each in self._patterns_of(part) if each.negator == _AFFIRMED]
        for number, prefix in enumerate(self.terms.namer.prefixes if affirmed else ()):
            negated = tuple(each._replace(negator=number) for each in affirmed)
            self._patterns.setdefault(f"{prefix} {part}", negated)
            yield f"{prefix} {part}"

    def contains(self, part: str, inner: str) -> bool:
        """Whether a match of one part has a match of the other within it."""
        pairs = product(self._patterns_of(part), self._patterns_of(inner))
        return name_key(part) == name_key(inner) or any(starmap(_contains, pairs))

    def term_names(self, part: str) -> Iterator[str]:
        """The terms of a part's words, negated if they are. A literal part is its own term."""
        if self.is_literal(part):
            yield name_key(part)
        for terms, negator in self._patterns_of(part):
            is_negated = negator is not None and negator != _AFFIRMED
            prefix = self.terms.namer.prefixes[negator or 0] + JOINER if is_negated else ""
            yield from (prefix + word for word in self.terms.names.take(list(terms)).to_pylist())

    def is_literal(self, part: str) -> bool:
        """Whether it has a number or a sign that was left out of the tokens."""
        return bool(self.terms.namer.forms.settings.clean) and is_literal(part)

    def _patterns_of(self, part: str) -> tuple[_Pattern, ...]:
        if part not in self._patterns:
            self._patterns[part] = tuple(dict.fromkeys(self._read_patterns(part)))
        return self._patterns[part]

    def _read_patterns(self, part: str) -> Iterator[_Pattern]:
        """The part's words, and also the one term that a merge may have made of them."""
        terms, settings = self.terms, self.terms.namer.forms.settings
        words = typed_words(part, settings) if terms.namer.is_text else [part]
        if _WILDCARD.fullmatch(part) and (terms.namer.is_text or terms.find(part) is None):
            alike = terms.word_terms[matches_wildcards(terms.tokens.words, part)]
            yield from (_Pattern((term,)) for term in np.unique(alike).tolist())
            return
        if not words or self.is_literal(part):
            return
        if (len(words) == 1 or terms.merges) and (whole := terms.find(part)) is not None:
            yield _Pattern((whole,), None if words[0] in self._negators else _AFFIRMED)
        if len(words) == 1:
            return
        negator: int | None = _AFFIRMED
        if not self._negators.isdisjoint(words):
            words, negator = self._without_negator(words)
        if None not in (ids := [terms.find(word) for word in words]):
            yield _Pattern(tuple(each for each in ids if each is not None), negator)

    def _without_negator(self, words: list[str]) -> tuple[list[str], int | None]:
        """The words that are negated, and by what. A negator among them is matched as written."""
        classes = word_classes(strings(words), self.terms.namer.forms.settings)
        content = np.flatnonzero(classes.roles == CONTENT)
        negators = np.flatnonzero(classes.prefix >= 0)
        if len(negators) != 1 or not len(content) or content[0] < negators[0] < content[-1]:
            return words, None
        end = len(words) if negators[0] < content[0] else content[-1] + 1
        return words[content[0] : end], int(classes.prefix[negators[0]])

    def _anchor(self, pattern: _Pattern) -> tuple[int, int]:
        """The place and the term of the word to look for first: no stop word, as those abound."""
        return min(enumerate(pattern.terms), key=lambda each: self.terms.stop[each[1]])

    def _checked(self, pattern: _Pattern, starts: Ints) -> Stretches:
        """The runs from those of the `starts` at which the whole pattern stands."""
        tokens, size = self.terms.tokens, len(pattern.terms)
        if size > 1:
            starts = starts[(starts >= 0) & (starts + size <= len(tokens.ids))]
            for step, term in enumerate(pattern.terms):
                is_same = self.terms.word_terms[tokens.ids[starts + step]] == term
                starts = starts[is_same & ((tokens.breaks[starts + step] == 0) | (step == 0))]
        if pattern.negator is None:
            return Stretches(starts, starts + size)
        first, after, negators = self._negations
        nearest = np.searchsorted(first, starts + size) - 1
        is_negated = after[nearest] > starts
        kept = np.where(is_negated, negators[nearest], _AFFIRMED) == pattern.negator
        starts, nearest = starts[kept], nearest[kept]
        if pattern.negator == _AFFIRMED:
            return Stretches(starts, starts + size)
        return Stretches(
            np.minimum(starts, first[nearest]), np.maximum(starts + size, after[nearest])
        )

    def _merged_phrases(self, pattern: _Pattern, documents: Ints | None) -> list[Stretches]:
        """The phrases and negations that the user merged into a pattern's one term."""
        if not self.terms.merges or len(pattern.terms) > 1 or pattern.negator != _AFFIRMED:
            return []
        joins = self.terms.joined.joins
        rows = np.flatnonzero(self.terms.join_terms == pattern.terms[0])
        if documents is not None:
            rows = rows[np.isin(rows_at(self.terms.tokens.offsets, joins.head[rows]), documents)]
        return [Stretches(joins.start[rows], joins.end[rows])]

    @cached_property
    def _negations(self) -> tuple[Ints, Ints, Ints]:
        """The start, end and negator of each negation, after an empty one that precedes all."""
        joins = self.terms.joined.joins
        rows = np.flatnonzero(joins.prefix >= 0)
        start, end, prefix = (
            np.append(-1, each[rows]) for each in (joins.start, joins.end, joins.prefix)
        )
        return start, end, prefix

    @cached_property
    def _negators(self) -> frozenset[str]:
        """The words that negate, if negations are joined."""
        namer = self.terms.namer
        return frozenset(
            language_of(namer.forms.settings.language).prefixes if namer.prefixes else ()
        )


def _contains(pattern: _Pattern, inner: _Pattern) -> bool:
    size = len(inner.terms)
    runs = (pattern.terms[at : at + size] for at in range(len(pattern.terms)))
    return pattern.negator == inner.negator and inner.terms in runs
