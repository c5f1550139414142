"""Find the content word that each negator applies to."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.strings import among, matching, strings
from wordbasket.analytics.text.forms import is_function_word, without_elisions
from wordbasket.analytics.text.language import language_of
from wordbasket.analytics.text.tokens import Tokens

FUNCTION, CONTENT, NEGATOR, CLAUSE_WORD = range(4)
_OPENER_REACH = 4  # "ne le lui donne pas"


@dataclass(frozen=True, eq=False)
class Grammar:
    """The part that each word of a corpus plays. It follows the language, not the stop list."""

    roles: Ints
    prefixes: tuple[str, ...]
    prefix: Ints  # for each negator, an index into prefixes
    opener: Mask
    needs_opener: Mask
    negates: str


class Negations(NamedTuple):
    """Positions of negators, and of the words that they join."""

    negators: Ints
    targets: Ints


def grammar_of(words: pa.Array, settings: Words) -> Grammar:
    language = language_of(settings.language)
    bare = without_elisions(words, settings)
    prefixes = tuple(language.negators)
    numbers = pa.array([prefixes.index(each) for each in language.prefixes.values()], pa.int8())
    prefix = numbers.take(pc.index_in(bare, strings(language.prefixes))).fill_null(-1).to_numpy()
    passed_over = is_function_word(bare, language) | among(bare, language.degree_words.split())
    roles = np.select(
        [prefix >= 0, among(bare, language.clause_words.split()), passed_over],
        [NEGATOR, CLAUSE_WORD, FUNCTION],
        CONTENT,
    )
    openers = "|".join(f"^{o}" if o.endswith("'") else f"^{o}$" for o in language.openers.split())
    return Grammar(
        roles.astype(np.uint8),
        prefixes,
        prefix,
        matching(words, openers),
        among(bare, language.needs_opener.split()),
        language.negates,
    )


def find_negations(tokens: Tokens, roles: Ints, grammar: Grammar) -> Negations:
    """`roles` has an entry for each token, in which a phrase is one content word."""
    negators = np.flatnonzero(roles == NEGATOR)
    opened = _opened(tokens, negators, grammar)
    idle = grammar.needs_opener[tokens.ids[negators]] & ~opened
    halts = (roles != FUNCTION) | (tokens.breaks > 0)
    halts[negators[idle]] = tokens.breaks[negators[idle]] > 0
    negators, opened = negators[~idle], opened[~idle]

    stops = np.flatnonzero(halts)
    here = np.searchsorted(stops, negators)
    after, before = stops.take(here + 1, mode="clip"), stops.take(here - 1, mode="clip")
    forward = (roles[after] == CONTENT) & (tokens.breaks[after] == 0)
    forward &= grammar.negates != "previous"
    backward = (roles[before] == CONTENT) & (tokens.breaks[negators] == 0)
    # In "ne recommande pas cet hôtel" the negated word is the one inside the pair.
    backward &= (opened & (before == negators - 1)) | (~forward & (grammar.negates != "next"))
    joined = forward | backward
    targets, first = np.unique(np.where(backward, before, after)[joined], return_index=True)
    return Negations(negators[joined][first], targets)


def _opened(tokens: Tokens, negators: Ints, grammar: Grammar) -> Mask:
    """Which negators have an opener shortly before them in their clause."""
    opened = np.zeros(len(negators), bool)
    in_clause = np.ones(len(negators), bool)
    for step in range(_OPENER_REACH):
        in_clause &= tokens.breaks.take(negators - step, mode="clip") == 0
        opened |= in_clause & grammar.opener[tokens.ids.take(negators - step - 1, mode="clip")]
    return opened
