"""Join phrases and negations: the places where several words are counted as one term."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wordbasket.analytics.arrays import Ints, ranges
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.parallel import in_parallel, shards
from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.strings import fold, positions, strings
from wordbasket.analytics.text.fixed_phrases import Phrase, find_phrases, place_phrases
from wordbasket.analytics.text.forms import Forms, without_elisions
from wordbasket.analytics.text.lexicon import words_in
from wordbasket.analytics.text.negation import (
    CONTENT,
    FUNCTION,
    Grammar,
    find_negations,
    grammar_of,
)
from wordbasket.analytics.text.tokens import Tokens

JOINER = "_"


class Joins(NamedTuple):
    """Runs of tokens that are one term, in order of `at`."""

    at: Ints  # the token that carries the term
    start: Ints
    end: Ints
    unit: Ints
    prefix: Ints  # an index into the prefixes, or -1 for a phrase that is not negated
    absorbed: Ints  # all other tokens that went into a term, in order


@dataclass(frozen=True, eq=False)
class Joined:
    units: pa.Array  # the forms, followed by the phrases
    phrases: tuple[Phrase, ...]
    added: int  # the user's own phrases come first
    aliases: Mapping[str, str]  # each phrase's name, by its forms joined
    prefixes: tuple[str, ...]
    joins: Joins


def typed_tokens(typed: str) -> list[str]:
    """The words of what a user typed, where an underscore is a space."""
    return words_in(typed.replace(JOINER, " "))


def join_words(tokens: Tokens, forms: Forms, settings: Words) -> Joined:
    if not (settings.phrases or settings.negation or settings.add_phrase):
        return Joined(forms.names, (), 0, {}, (), Joins(*np.zeros((6, 0), np.int64)))
    grammar = grammar_of(tokens.words, settings)
    added = _added(forms, settings)
    found = (
        find_phrases(tokens, forms.of_word, grammar.roles == CONTENT) if settings.phrases else {}
    )
    spelt = {each: tokens.words.take(list(words)) for each, words in found.items()}
    split_up = {name for typed in settings.split_phrase for name in _readings(typed, forms)}
    both = {each: _names(each, words, forms) for each, words in (added | spelt | added).items()}
    kept = {each: names for each, names in both.items() if split_up.isdisjoint(names)}
    phrases = tuple(kept)

    def join(documents: slice) -> Joins:
        joins = _join(tokens.part(documents), forms, phrases, grammar, settings)
        for places in (joins.at, joins.start, joins.end, joins.absorbed):
            places += tokens.offsets[documents.start]
        return joins

    parts = in_parallel("Joining words", join, shards(tokens.offsets))
    return Joined(
        units=pa.concat_arrays([forms.names, strings([name for _, name in kept.values()])]),
        phrases=phrases,
        added=len(added.keys() & kept.keys()),
        aliases=dict(kept.values()),
        prefixes=grammar.prefixes,
        joins=Joins(*map(np.concatenate, zip(*parts, strict=True))),
    )


def _join(
    tokens: Tokens, forms: Forms, phrases: tuple[Phrase, ...], grammar: Grammar, settings: Words
) -> Joins:
    units = forms.of_word.take(tokens.ids)
    heads, numbers = place_phrases(units, tokens.breaks, phrases)
    lengths = np.array([len(phrase) for phrase in phrases], np.int64)[numbers]
    inner = ranges(heads + 1, lengths - 1)
    units[heads] = len(forms.names) + numbers
    negators = targets = heads[:0]
    if settings.negation:
        roles = grammar.roles.take(tokens.ids)
        roles[heads], roles[inner] = CONTENT, FUNCTION
        negators, targets = find_negations(tokens, roles, grammar)

    at = np.sort(np.concatenate([heads, targets[units[targets] < len(forms.names)]]))
    start, end, prefix = at.copy(), at + 1, np.full(len(at), -1, np.int8)
    end[np.searchsorted(at, heads)] = heads + lengths
    negated = np.searchsorted(at, targets)
    start[negated] = np.minimum(targets, negators)
    end[negated] = np.maximum(end[negated], negators + 1)
    prefix[negated] = grammar.prefix[tokens.ids[negators]]
    return Joins(at, start, end, units[at], prefix, np.sort(np.concatenate([inner, negators])))


def _names(phrase: Phrase, spelling: pa.Array, forms: Forms) -> tuple[str, str]:
    """Its forms joined, and its name: as spelt ("laid back" is no "lay back"), less a plural."""
    reduced = JOINER.join(forms.names.take(list(phrase)).to_pylist())
    spelt = JOINER.join(without_elisions(spelling, forms.settings).to_pylist())
    return reduced, reduced if spelt in (f"{reduced}s", f"{reduced}es") else spelt


def _added(forms: Forms, settings: Words) -> dict[Phrase, pa.Array]:
    """The user's phrases whose words the corpus holds, longest first, with their spellings."""
    typed = {text: typed_tokens(text) for text in settings.add_phrase}
    form_of = forms.of(word for words in typed.values() for word in words)
    phrases = {}
    for text, words in sorted(typed.items(), key=lambda each: -len(each[1])):
        if len(words) < 2:
            raise InputError(f'The added phrase "{text}" needs at least two words.')
        if phrase := positions(forms.names, map(form_of.__getitem__, words)):
            phrases[phrase] = strings(words)
    return phrases


def _readings(typed: str, forms: Forms) -> list[str]:
    """A phrase may be typed as its term or as its words."""
    words = typed_tokens(typed)
    form_of = forms.of(words)
    return [fold(typed.strip()), JOINER.join(words), JOINER.join(form_of[w] for w in words)]
