"""Say what became of a word that a user types."""

from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from wordbasket.analytics.arrays import rows_holding
from wordbasket.analytics.errors import Fix
from wordbasket.analytics.matrix.counts import Counts
from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.strings import fold, position, strings
from wordbasket.analytics.text.coding import Coding
from wordbasket.analytics.text.joining import JOINER, typed_tokens
from wordbasket.analytics.text.passages import occurrences
from wordbasket.analytics.text.tokens import tokenise
from wordbasket.analytics.text.vocabulary import DROPPED, STATUSES, STOP_WORD, TOO_RARE, statuses

_ALIKE = 5

_Answer = tuple[str, tuple[Fix, ...]]


class Lookup(NamedTuple):
    typed: str
    term: int | None  # an index into Terms.names; None if it is not counted
    reason: str  # which setting renames or hides it; empty if it is counted as typed
    fixes: tuple[Fix, ...] = ()


def look_up(typed: str, coding: Coding, terms: Counts, settings: Words) -> Lookup:
    typed = typed.strip()
    candidate = coding.find(typed)
    if candidate is None:
        return Lookup(typed, None, *_absent(typed, coding, settings))
    name = coding.names[candidate].as_py()
    renamed = _renamed(typed, name, coding, settings)
    if (term := position(terms.names, name)) is not None:
        return Lookup(typed, term, renamed)
    documents = rows_holding(coding.tokens.offsets, occurrences(coding, [candidate]))
    if not documents:
        return Lookup(typed, None, *_always_joined(typed, candidate, coding, settings))
    reason, fixes = _hidden(candidate, documents, coding, settings)
    return Lookup(typed, None, f"{renamed} {reason}".strip(), fixes)


def _renamed(typed: str, name: str, coding: Coding, settings: Words) -> str:
    if fold(typed) == fold(name):
        return ""
    if coding.namer([typed])[typed] != name:
        cause = "you merged them"
    elif JOINER in name:
        negated = name.partition(JOINER)[0] in coding.joined.prefixes
        cause = "negations are joined" if negated else "phrases are joined"
    elif settings.forms == "written":
        return f'"{typed}" is counted as "{name}".'
    else:
        cause = f"word forms are merged into {settings.forms}"
    return f'"{typed}" is counted as "{name}", because {cause}.'


def _hidden(candidate: int, documents: int, coding: Coding, settings: Words) -> _Answer:
    name = coding.names[candidate].as_py()
    status = STATUSES[statuses(coding, np.array([candidate]), np.array([documents]), settings)[0]]
    if status == DROPPED:
        rest = tuple(each for each in settings.drop if coding.find(each) != candidate)
        return f'You dropped "{name}".', (Fix(f'Count "{name}" again', {"words.drop": rest}),)
    if status == STOP_WORD:
        fix = Fix(f'Restore "{name}"', {"words.restore": (*settings.restore, name)})
        return f'"{name}" is a stop word.', (fix,)
    noun = "documents" if coding.is_text else "baskets"
    found = f'"{name}" is in {documents:,} of the {len(coding.tokens):,} {noun}'
    if status == TOO_RARE:
        fix = Fix(f"Lower the minimum to {documents:,}", {"words.min_documents": documents})
        return f"{found}, below the minimum of {settings.min_documents:,}.", (fix,)
    fix = Fix("Remove the largest share", {"words.max_share": 1.0})
    return f"{found}, above the largest share of {settings.max_share:g}.", (fix,)


def _always_joined(typed: str, candidate: int, coding: Coding, settings: Words) -> _Answer:
    """A word that is in the text, but never on its own."""
    joins = coding.joined.joins
    used = np.concatenate([joins.at, joins.absorbed])
    places = used[coding.of_word[coding.tokens.ids[used]] == candidate]
    if not len(places):
        return _nowhere(typed, coding)
    join = int(np.argmax((joins.start <= places[0]) & (places[0] < joins.end)))
    whole = coding.names[coding.of_join[join]].as_py()
    reason = f'"{typed}" only occurs inside joined terms, such as "{whole}".'
    if joins.unit[join] < len(coding.joined.units) - len(coding.joined.phrases):
        return reason, (Fix("Stop joining negations", {"words.negation": False}),)
    phrase = coding.joined.units[joins.unit[join]].as_py()
    split_up = (*settings.split_phrase, phrase)
    return reason, (Fix(f'Split "{phrase}"', {"words.split_phrase": split_up}),)


def _absent(typed: str, coding: Coding, settings: Words) -> _Answer:
    if not coding.is_text:
        return _nowhere(typed, coding)
    words = typed_tokens(typed)
    if settings.clean and words and not len(tokenise(strings([typed]), clean=True).ids):
        reason = f'"{typed}" is not counted, because links, @names and bare numbers are dropped.'
        return reason, (Fix("Keep links and numbers", {"words.clean": False}),)
    if len(words) < 2 or any(coding.find(word) is None for word in words):
        return _nowhere(typed, coding)
    phrase = " ".join(words)
    prefix, _, rest = coding.name(typed).partition(JOINER)
    negates_a_term = prefix in coding.joined.prefixes and coding.find(rest) is not None
    if phrase in settings.add_phrase or (settings.negation and negates_a_term):
        return _nowhere(typed, coding)
    fix = Fix(f'Join "{phrase}"', {"words.add_phrase": (*settings.add_phrase, phrase)})
    return f'"{typed}" is not one term: its words are counted separately.', (fix,)


def _nowhere(typed: str, coding: Coding) -> _Answer:
    if coding.is_text:
        return f'"{typed}" is in no document.', ()
    holding = pc.match_substring(coding.names, typed, ignore_case=True)
    alike = ", ".join(f'"{name}"' for name in coding.names.filter(holding)[:_ALIKE].to_pylist())
    return f'"{typed}" is in no basket.' + (f" Items like it: {alike}." if alike else ""), ()
