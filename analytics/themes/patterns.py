"""Read a typed word or phrase as the patterns of tokens that match it.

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

from wordbasket.analytics.conditions import matches_wildcards
from wordbasket.analytics.strings import name_key, strings
from wordbasket.analytics.text.edits import typed_words
from wordbasket.analytics.text.negation import CONTENT, word_classes
from wordbasket.analytics.text.phrases import JOINER
from wordbasket.analytics.text.terms import CorpusTerms
from wordbasket.analytics.themes.literals import is_literal

_WILDCARD = re.compile(r"(?=.*\*)(?=.*(\w\w|[\u3400-\u9fff]))[^-].*")  # such as grad*
AFFIRMED = -1


class Pattern(NamedTuple):
    """Adjacent tokens, by the term that each has when it stands alone."""

    terms: tuple[int, ...]
    negator: int | None = AFFIRMED  # its number in the language; None if that does not matter


@dataclass(frozen=True, eq=False)
class PartReader:
    """Reads the parts of entries, each a typed word or phrase, for one corpus."""

    terms: CorpusTerms
    _patterns: dict[str, tuple[Pattern, ...]] = field(default_factory=dict, init=False)

    def negations(self, part: str) -> Iterator[str]:
        """The parts that match a word or phrase where it is negated: "never call back"."""
        affirmed = [each for each in self.patterns_of(part) if each.negator == AFFIRMED]
        for number, prefix in enumerate(self.terms.namer.prefixes if affirmed else ()):
            negated = tuple(each._replace(negator=number) for each in affirmed)
            self._patterns.setdefault(f"{prefix} {part}", negated)
            yield f"{prefix} {part}"

    def contains(self, part: str, inner: str) -> bool:
        """Whether a match of one part has a match of the other within it."""
        pairs = product(self.patterns_of(part), self.patterns_of(inner))
        return name_key(part) == name_key(inner) or any(starmap(_contains, pairs))

    def term_names(self, part: str) -> Iterator[str]:
        """The terms of a part's words, negated if they are. A literal part is its own term."""
        if self.is_literal(part):
            yield name_key(part)
        for terms, negator in self.patterns_of(part):
            is_negated = negator is not None and negator != AFFIRMED
            prefix = self.terms.namer.prefixes[negator or 0] + JOINER if is_negated else ""
            yield from (prefix + word for word in self.terms.names.take(list(terms)).to_pylist())

    def is_literal(self, part: str) -> bool:
        """Whether it has a number or a sign that was left out of the tokens."""
        return bool(self.terms.namer.settings.clean) and is_literal(part)

    def patterns_of(self, part: str) -> tuple[Pattern, ...]:
        if part not in self._patterns:
            self._patterns[part] = tuple(dict.fromkeys(self._read_patterns(part)))
        return self._patterns[part]

    def _read_patterns(self, part: str) -> Iterator[Pattern]:
        """The part's words, and also the one term that a merge may have made of them."""
        terms, settings = self.terms, self.terms.namer.settings
        words = typed_words(part, settings) if terms.namer.is_text else [part]
        if _WILDCARD.fullmatch(part) and (terms.namer.is_text or terms.find(part) is None):
            alike = terms.word_terms[matches_wildcards(terms.tokens.words, part)]
            yield from (Pattern((term,)) for term in np.unique(alike).tolist())
            return
        if not words or self.is_literal(part):
            return
        if (len(words) == 1 or terms.merges) and (whole := terms.find(part)) is not None:
            yield Pattern((whole,), None if words[0] in self._negators else AFFIRMED)
        if len(words) == 1:
            return
        negator: int | None = AFFIRMED
        if not self._negators.isdisjoint(words):
            words, negator = self._without_negator(words)
        if None not in (ids := [terms.find(word) for word in words]):
            yield Pattern(tuple(each for each in ids if each is not None), negator)

    def _without_negator(self, words: list[str]) -> tuple[list[str], int | None]:
        """The words that are negated, and by what. A negator among them is matched as written."""
        classes = word_classes(strings(words), self.terms.namer.settings)
        content = np.flatnonzero(classes.roles == CONTENT)
        negators = np.flatnonzero(classes.prefix >= 0)
        if len(negators) != 1 or not len(content) or content[0] < negators[0] < content[-1]:
            return words, None
        end = len(words) if negators[0] < content[0] else content[-1] + 1
        return words[content[0] : end], int(classes.prefix[negators[0]])

    @cached_property
    def _negators(self) -> frozenset[str]:
        """The words that negate, if negations are joined."""
        namer = self.terms.namer
        return frozenset(namer.language.prefixes if namer.prefixes else ())


def _contains(pattern: Pattern, inner: Pattern) -> bool:
    size = len(inner.terms)
    runs = (pattern.terms[at : at + size] for at in range(len(pattern.terms)))
    return pattern.negator == inner.negator and inner.terms in runs
