"""Say what became of a word that a user types."""

from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from wordbasket.analytics.arrays import rows_holding
from wordbasket.analytics.errors import Fix
from wordbasket.analytics.matrix.counts import Counts
from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.strings import fold, position, strings
from wordbasket.analytics.text.coding import TermTokens
from wordbasket.analytics.text.edits import typed_words
from wordbasket.analytics.text.passages import term_positions
from wordbasket.analytics.text.phrases import JOINER
from wordbasket.analytics.text.tokens import tokenize
from wordbasket.analytics.text.vocabulary import DROPPED, STATUSES, STOP_WORD, TOO_RARE, statuses
from wordbasket.analytics.wording import Nouns

_MAX_SUGGESTIONS = 5
_Reason = tuple[str, Fix]


class Lookup(NamedTuple):
    typed: str
    term: int | None  # an index into Counts.names; None if it is not counted
    reason: str  # which setting renames or hides it; empty if it is counted as typed
    fixes: tuple[Fix, ...] = ()


def look_up(typed: str, terms: TermTokens, counts: Counts, settings: Words, nouns: Nouns) -> Lookup:
    """The counted term for a typed word, phrase or item, or else why there is none."""
    typed = typed.strip()
    if (term := terms.find(typed)) is None:
        why = _why_no_term(typed, terms, settings)
    else:
        name = terms.names[term].as_py()
        renamed = _why_renamed(typed, name, terms, settings)
        if (column := position(counts.names, name)) is not None:
            return Lookup(typed, column, renamed)
        if documents := rows_holding(terms.tokens.offsets, term_positions(terms, term)):
            reason, fix = _why_left_out(term, documents, terms, settings, nouns)
            return Lookup(typed, None, f"{renamed} {reason}".strip(), (fix,))
        why = _why_never_alone(typed, term, terms, settings)
    if why:
        return Lookup(typed, None, why[0], why[1:])
    reason = f'"{typed}" is in no {nouns.document}.'
    if not nouns.is_text:
        alike = terms.names.filter(pc.match_substring(terms.names, typed, ignore_case=True))
        quoted = ", ".join(f'"{name}"' for name in alike[:_MAX_SUGGESTIONS].to_pylist())
        reason += f" Items like it: {quoted}." if quoted else ""
    return Lookup(typed, None, reason)


def _why_renamed(typed: str, name: str, terms: TermTokens, settings: Words) -> str:
    if fold(typed) == fold(name):
        return ""
    if terms.namer.names([typed])[typed] != name:
        cause = "you merged them"
    elif JOINER in name:
        is_negation = terms.namer.split_negation(name)[0]
        cause = "negations are joined" if is_negation else "phrases are joined"
    elif settings.forms == "written":
        return f'"{typed}" is counted as "{name}".'
    else:
        cause = f"word forms are merged into {settings.forms}"
    return f'"{typed}" is counted as "{name}", because {cause}.'


def _why_left_out(
    term: int, documents: int, terms: TermTokens, settings: Words, nouns: Nouns
) -> _Reason:
    name = terms.names[term].as_py()
    status = STATUSES[statuses(terms, np.array([term]), np.array([documents]), settings)[0]]
    if status == DROPPED:
        rest = tuple(typed for typed in settings.drop if terms.find(typed) != term)
        return f'You dropped "{name}".', Fix(f'Count "{name}" again', {"words.drop": rest})
    if status == STOP_WORD:
        fix = Fix(f'Restore "{name}"', {"words.restore": (*settings.restore, name)})
        return f'"{name}" is a stop word.', fix
    spread = f'"{name}" is in {documents:,} of the {len(terms.tokens):,} {nouns.documents}'
    if status == TOO_RARE:
        fix = Fix(f"Lower the minimum to {documents:,}", {"words.min_documents": documents})
        return f"{spread}, below the minimum of {settings.min_documents:,}.", fix
    fix = Fix("Remove the largest share", {"words.max_share": 1.0})
    return f"{spread}, above the largest share of {settings.max_share:g}.", fix


def _why_never_alone(typed: str, term: int, terms: TermTokens, settings: Words) -> _Reason | None:
    joins = terms.joined.joins
    joined = np.concatenate([joins.head, joins.absorbed])
    places = joined[terms.of_word[terms.tokens.ids[joined]] == term]
    if not len(places):
        return None
    join = int(np.argmax((joins.start <= places[0]) & (places[0] < joins.end)))
    whole = terms.names[terms.join_terms[join]].as_py()
    reason = f'"{typed}" only occurs inside joined terms, such as "{whole}".'
    if joins.base[join] < terms.joined.n_forms:
        return reason, Fix("Stop joining negations", {"words.negation": False})
    phrase = terms.joined.bases[joins.base[join]].as_py()
    split = (*settings.split_phrase, phrase)
    return reason, Fix(f'Split "{phrase}"', {"words.split_phrase": split})


def _why_no_term(typed: str, terms: TermTokens, settings: Words) -> _Reason | None:
    words = typed_words(typed) if terms.namer.is_text else []
    if settings.clean and words and not len(tokenize(strings([typed]), clean=True).ids):
        reason = f'"{typed}" is not counted, because links, @names and bare numbers are dropped.'
        return reason, Fix("Keep links and numbers", {"words.clean": False})
    if len(words) < 2 or any(terms.find(word) is None for word in words):
        return None
    phrase = " ".join(words)
    prefix, base = terms.namer.split_negation(terms.name(typed))
    if phrase in settings.add_phrase or (prefix and terms.find(base) is not None):
        return None
    fix = Fix(f'Join "{phrase}"', {"words.add_phrase": (*settings.add_phrase, phrase)})
    return f'"{typed}" is not one term: its words are counted separately.', fix
