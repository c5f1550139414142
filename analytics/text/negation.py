"""Find the content word that each negator applies to."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.strings import is_in, matches_rare, matches_regex, strings
from wordbasket.analytics.text.forms import without_elisions
from wordbasket.analytics.text.language import language_of
from wordbasket.analytics.text.tokenizer import EMOJI
from wordbasket.analytics.text.tokens import CLAUSE, Tokens

FUNCTION, CONTENT, NEGATOR, CLAUSE_WORD = range(4)
# Negators that follow their word, whatever the others of the corpus do: Japanese, and Korean verbs.
_TRAILING = r"^(?:\p{Hiragana}+|無い|않다|못하다|아니다|없다|말다)$"
_OPENER_REACH = 4  # the most words from an opener to its negator: "ne le lui donne pas"


class WordClasses(NamedTuple):
    """The class of each word of a vocabulary. It follows the language, not the stop list."""

    roles: Ints  # FUNCTION, CONTENT, NEGATOR or CLAUSE_WORD
    prefix: Ints  # for a negator, an index into the language's negators; otherwise -1
    opener: Mask  # it is like the "ne" of "ne ... pas"
    needs_opener: Mask
    trailing: Mask  # it negates the word before it
    subject: Mask  # it is a pronoun that stands beside the finite verb
    starts_object: Mask  # it is a definite noun or a demonstrative
    takes_object: Mask  # it is a verb such as "like", so the word after its negator is an object


def word_classes(words: pa.Array, settings: Words) -> WordClasses:
    language = language_of(settings.language)
    bare = without_elisions(words, settings)
    prefixes = tuple(language.negators)
    numbers = pa.array([prefixes.index(each) for each in language.prefixes.values()], pa.int8())
    prefix = numbers.take(pc.index_in(bare, strings(language.prefixes))).fill_null(-1).to_numpy()
    passed_over = language.is_function_word(bare) | is_in(bare, language.degree_words.split())
    ends_clause = is_in(bare, language.clause_words.split())
    ends_clause |= matches_rare(bare, f"^{EMOJI}", "❤😀")  # every emoji starts like one of these
    roles = np.select(
        [prefix >= 0, ends_clause, passed_over],
        [NEGATOR, CLAUSE_WORD, FUNCTION],
        CONTENT,
    )
    openers = "|".join(f"^{o}" if o.endswith("'") else f"^{o}$" for o in language.openers.split())
    needs_opener = is_in(bare, language.needs_opener.split())
    opener, trailing = matches_regex(words, openers), prefix >= 0
    trailing[trailing] = matches_regex(bare.filter(trailing), _TRAILING)
    subject = is_in(bare, language.subjects.split())
    starts_object = matches_regex(bare, language.object_pattern)
    takes_object = is_in(bare, language.object_verbs.split())
    grammar = opener, needs_opener, trailing, subject, starts_object, takes_object
    return WordClasses(roles.astype(np.uint8), prefix, *grammar)


def find_negations(
    tokens: Tokens, roles: Ints, classes: WordClasses, negates: str
) -> tuple[Ints, Ints]:
    """The positions of negators, and of the words that they join. `roles` is for each token."""
    negators = np.flatnonzero(roles == NEGATOR)
    opened = _opened(tokens, negators, classes)
    inactive = classes.needs_opener[tokens.ids[negators]] & ~opened
    ends_search = (roles != FUNCTION) | (tokens.breaks >= CLAUSE)
    ends_search[negators[inactive]] = tokens.breaks[negators[inactive]] >= CLAUSE
    negators, opened = negators[~inactive], opened[~inactive]

    stops = np.flatnonzero(ends_search)
    here = np.searchsorted(stops, negators)
    after, before = stops.take(here + 1, mode="clip"), stops.take(here - 1, mode="clip")
    forward = (roles[after] == CONTENT) & (tokens.breaks[after] < CLAUSE)
    trailing = classes.trailing[tokens.ids[negators]]
    forward &= ~trailing & (negates != "previous")
    backward = (roles[before] == CONTENT) & (tokens.breaks[negators] < CLAUSE)
    # In "ne recommande pas cet hôtel" the negated word is the one inside the pair.
    backward &= (opened & (before == negators - 1)) | trailing | (~forward & (negates != "next"))
    verbs = _finite_verbs(tokens, roles, negators, classes)
    # The verb is negated in "ich empfehle das Hotel nicht" and in "jag gillar inte maten".
    before_object = classes.starts_object[tokens.ids.take(negators + 1, mode="clip")]
    before_object |= classes.takes_object[tokens.ids[negators - 1]]
    # With a noun as the subject, the verb is next to the negator: "personalen hjälpte inte oss".
    follows_verb = (before == negators - 1) & (roles[before] == CONTENT) & before_object
    verbs = np.where(follows_verb & (tokens.breaks[negators] < CLAUSE), before, verbs)
    is_plain = classes.prefix[tokens.ids[negators]] == 0
    to_verb = (verbs >= 0) & is_plain & (~forward | before_object)
    joined = forward | backward | to_verb
    chosen = np.select([to_verb, backward], [verbs, before], after)
    targets, first = np.unique(chosen[joined], return_index=True)
    return negators[joined][first], targets


def _finite_verbs(tokens: Tokens, roles: Ints, negators: Ints, classes: WordClasses) -> Ints:
    """For each negator, the content word beside a subject earlier in its clause, or -1."""
    if not classes.subject.any():
        return np.full(len(negators), -1)
    is_subject, starts_clause = classes.subject[tokens.ids], tokens.breaks >= CLAUSE
    stops = np.flatnonzero(is_subject | starts_clause | (roles == CLAUSE_WORD))
    subjects = stops[np.searchsorted(stops, negators, side="right") - 1]
    inverted = ~starts_clause[subjects] & (roles[subjects - 1] == CONTENT)  # "leider mag ich"
    verbs = np.where(inverted, subjects - 1, subjects + 1)
    return np.where(is_subject[subjects] & (roles.take(verbs, mode="clip") == CONTENT), verbs, -1)


def _opened(tokens: Tokens, negators: Ints, classes: WordClasses) -> Mask:
    """Which negators have an opener shortly before them in their clause."""
    opened = np.zeros(len(negators), bool)
    in_clause = np.ones(len(negators), bool)
    for step in range(_OPENER_REACH):
        in_clause &= tokens.breaks.take(negators - step, mode="clip") < CLAUSE
        opened |= in_clause & classes.opener[tokens.ids.take(negators - step - 1, mode="clip")]
    return opened
