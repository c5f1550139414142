"""Join phrases and negations: the places where several words are counted as one term."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.words.chunks import split
from wordbasket.analytics.words.fixed_phrases import Phrase, find_phrases, place_phrases
from wordbasket.analytics.words.forms import Forms
from wordbasket.analytics.words.lexicon import read_chunks
from wordbasket.analytics.words.negation import CONTENT, FUNCTION, find_negations, grammar_of
from wordbasket.analytics.words.shards import in_parallel, ranges, shards
from wordbasket.analytics.words.strings import fold, positions, strings
from wordbasket.analytics.words.tokens import Tokens, text_tokens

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
    """Units are the forms, followed by the phrases."""

    units: pa.Array
    phrases: tuple[Phrase, ...]
    added: int  # the user's own phrases come first
    prefixes: tuple[str, ...]
    joins: Joins


def typed_tokens(typed: str, *, clean: bool) -> list[str]:
    """The words of what a user typed, where an underscore is a space."""
    chunks = split(strings([typed.replace(JOINER, " ")]))
    tokens = text_tokens(chunks, read_chunks(chunks.names, clean=clean))
    return list(tokens.words.take(tokens.ids).to_pylist())


def join_words(tokens: Tokens, forms: Forms, settings: Words) -> Joined:
    if not (settings.phrases or settings.negation or settings.add_phrase):
        return Joined(forms.names, (), 0, (), Joins(*np.zeros((6, 0), np.int64)))
    grammar = grammar_of(tokens.words, settings)
    added = _added(forms, settings)
    content = grammar.roles == CONTENT
    found = find_phrases(tokens, forms.of_word, content) if settings.phrases else []
    split_up = {name for typed in settings.split_phrase for name in _readings(typed, forms)}
    named = {each: JOINER.join(forms.names.take(list(each)).to_pylist()) for each in added + found}
    phrases = tuple(each for each, name in named.items() if name not in split_up)
    lengths = np.array([len(phrase) for phrase in phrases], np.int64)

    def join(documents: slice) -> Joins:
        part = tokens.part(documents)
        units = forms.of_word.take(part.ids)
        heads, numbers = place_phrases(units, part.breaks, phrases)
        inner = ranges(heads + 1, lengths[numbers] - 1)
        units[heads] = len(forms.names) + numbers
        negators = targets = np.zeros(0, np.int64)
        if settings.negation:
            roles = grammar.roles.take(part.ids)
            roles[heads], roles[inner] = CONTENT, FUNCTION
            negators, targets = find_negations(part, roles, grammar)
        at = np.sort(np.concatenate([heads, targets[units[targets] < len(forms.names)]]))
        start, end, prefix = at.copy(), at + 1, np.full(len(at), -1, np.int8)
        end[np.searchsorted(at, heads)] = heads + lengths[numbers]
        negated = np.searchsorted(at, targets)
        start[negated] = np.minimum(targets, negators)
        end[negated] = np.maximum(end[negated], negators + 1)
        prefix[negated] = grammar.prefix[part.ids[negators]]
        absorbed = np.sort(np.concatenate([inner, negators]))
        first = tokens.offsets[documents.start]
        return Joins(at + first, start + first, end + first, units[at], prefix, absorbed + first)

    parts = in_parallel("Joining words", join, shards(tokens.offsets))
    return Joined(
        units=pa.concat_arrays([forms.names, strings([named[each] for each in phrases])]),
        phrases=phrases,
        added=len(set(added) & set(phrases)),
        prefixes=grammar.prefixes,
        joins=Joins(*map(np.concatenate, zip(*parts, strict=True))),
    )


def _added(forms: Forms, settings: Words) -> list[Phrase]:
    """The user's phrases whose words the corpus holds, longest first."""
    phrases = []
    for typed in settings.add_phrase:
        words = typed_tokens(typed, clean=False)
        if len(words) < 2:
            raise InputError(f'The added phrase "{typed}" needs at least two words.')
        if phrase := positions(forms.names, map(forms.of, words)):
            phrases.append(phrase)
    return sorted(phrases, key=len, reverse=True)


def _readings(typed: str, forms: Forms) -> list[str]:
    """A phrase may be typed as its term or as its words."""
    words = typed_tokens(typed, clean=False)
    return [fold(typed.strip()), JOINER.join(words), JOINER.join(map(forms.of, words))]
