"""Give every token its term, after the user's merges, and say which terms are left out."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.words.counting import count_terms
from wordbasket.analytics.words.forms import Forms, is_stop_word, typed_words
from wordbasket.analytics.words.joining import JOINER, Joined, typed_tokens
from wordbasket.analytics.words.language import language_of
from wordbasket.analytics.words.shards import unify
from wordbasket.analytics.words.streams import Terms
from wordbasket.analytics.words.strings import among, fold, folded, position, strings
from wordbasket.analytics.words.tokens import Tokens


@dataclass(frozen=True, eq=False)
class Namer:
    """Turns what a user types into the name of a term, before merges."""

    names: pa.Array
    keys: pa.Array  # the names, folded
    forms: Forms | None  # None for baskets

    def __call__(self, typed: str) -> str:
        typed = typed.strip()
        if (index := position(self.keys, fold(typed))) is not None:
            return str(self.names[index].as_py())
        if self.forms is None:
            return typed
        words = typed_tokens(typed, clean=False)
        as_typed = JOINER.join(words)
        if position(self.keys, as_typed) is not None:
            return as_typed
        return JOINER.join(map(self.forms.of, self._without_filler(words)))

    def _without_filler(self, words: list[str]) -> list[str]:
        """The words of "was not very helpful" that make up its term."""
        assert self.forms is not None
        language = language_of(self.forms.settings.language)
        negators = [word for word in words if word in language.prefixes]
        if not (self.forms.settings.negation and negators):
            return words
        skipped = language.stop_words.union(negators)
        return [negators[0], *(word for word in words if word not in skipped)]


@dataclass(frozen=True, eq=False)
class Coding:
    """The candidate terms, counted or not, and the one that each token stands for."""

    tokens: Tokens
    joined: Joined
    names: pa.Array  # in code-point order; some may occur nowhere
    of_word: Ints  # a word's candidate where it stands alone
    of_join: Ints
    stop: Mask  # for each candidate
    dropped: Mask
    namer: Namer
    merges: Mapping[str, str]

    @property
    def is_text(self) -> bool:
        return self.namer.forms is not None

    def codes(self, documents: slice, recode: Ints | None = None) -> Ints:
        """Each token's candidate, or `recode` of it; -1 for a token that went into another."""
        span, joins = self.tokens.span(documents), self.joined.joins
        here = slice(*np.searchsorted(joins.at, [span.start, span.stop]))
        codes = self.of_word.take(self.tokens.ids[span])
        codes[joins.at[here] - span.start] = self.of_join[here]
        if recode is not None:
            codes = recode.take(codes)
        gone = slice(*np.searchsorted(joins.absorbed, [span.start, span.stop]))
        codes[joins.absorbed[gone] - span.start] = -1
        return codes

    def extents(self, positions: Ints) -> tuple[Ints, Ints]:
        """The first token of the term at each position, and the token after its last."""
        joins = self.joined.joins
        start, end = positions.copy(), positions + 1
        if len(joins.at):
            nearest = np.minimum(np.searchsorted(joins.at, positions), len(joins.at) - 1)
            hit = joins.at[nearest] == positions
            start[hit], end[hit] = joins.start[nearest[hit]], joins.end[nearest[hit]]
        return start, end

    def find(self, typed: str) -> int | None:
        """The candidate that a typed word, phrase or item is counted as."""
        exact = position(self.names, typed)
        return position(self.names, self.name(typed)) if exact is None else exact

    def name(self, typed: str) -> str:
        return _merged(self.namer(typed), self.merges, self.joined.prefixes)


def code_tokens(
    tokens: Tokens, forms: Forms, joined: Joined, settings: Words, *, is_text: bool
) -> Coding:
    joins, units, prefixes = joined.joins, joined.units, joined.prefixes
    negated = joins.prefix >= 0
    keys = joins.prefix[negated].astype(np.int64) << 32 | joins.unit[negated]
    distinct, numbers = np.unique(keys, return_inverse=True)
    bases, leads = distinct.astype(np.int32), strings(prefixes).take(distinct >> 32)

    def with_negations(names: pa.Array) -> pa.Array:
        joiner = pa.scalar(JOINER, names.type)
        return pa.concat_arrays(
            [names, pc.binary_join_element_wise(leads, names.take(bases), joiner)]
        )

    raw = with_negations(units)
    namer = Namer(raw, raw, forms) if is_text else Namer(raw, folded(raw), None)
    merges = _merges(settings.merge, namer)
    renamed = _renamed(with_negations(_renamed(units, merges)), merges)
    names, (candidate,) = unify([renamed], ordered=True)
    entry = joins.unit.copy()
    entry[negated] = len(units) + numbers

    lowered = names if is_text else folded(names)
    stop = is_stop_word(lowered, settings)
    stop[candidate[len(units) :][stop[candidate[bases]]]] = True  # the negation of a stop word
    stop &= ~among(lowered, typed_words(settings.restore))
    listed = set(lowered.filter(among(lowered, typed_words(settings.drop))).to_pylist())
    others = [namer(typed) for typed in typed_words(settings.drop) if typed not in listed]
    dropped = among(lowered, listed) | among(names, others)
    of_word = candidate.take(forms.of_word)
    return Coding(tokens, joined, names, of_word, candidate[entry], stop, dropped, namer, merges)


def most_documents(settings: Words, total: int) -> int:
    """The largest share as a number of documents: 0.29 of 100 is exactly 29."""
    return int(Fraction(str(settings.max_share)) * total)


def count_candidates(coding: Coding, wanted: Mask, least: int, most: int) -> tuple[Terms, Ints]:
    """The wanted candidates found in `least` to `most` documents, and their numbers."""
    recode = np.where(wanted, np.arange(len(wanted), dtype=np.int32), -1)
    counts, chosen, documents = count_terms(
        lambda part: coding.codes(part, recode),
        coding.tokens.offsets,
        len(wanted),
        lambda found: (found >= least) & (found <= most),
    )
    if not coding.is_text:
        counts.data[:] = 1  # a basket holds an item once, even if two were merged into it
    return Terms(coding.names.take(chosen).cast(pa.string()), counts, documents), chosen


def _merges(typed: tuple[str, ...], namer: Namer) -> dict[str, str]:
    """Each merged term's last name: with a=b and b=c, a is counted as c."""
    merges: dict[str, str] = {}
    coined: dict[str, str] = {}  # names that are not in the corpus, by their folded spelling

    def name(side: str) -> str:
        if position(namer.names, known := namer(side)) is not None:
            return known
        return coined.setdefault(fold(side), side if namer.forms is None else fold(side))

    for entry in typed:
        term, target = map(name, _sides(entry, namer))
        target = merges.get(target, target)
        if term != target:
            merges = {old: target if new == term else new for old, new in merges.items()}
            merges[term] = target
    return merges


def _sides(entry: str, namer: Namer) -> tuple[str, str]:
    """The two sides of TERM=NAME. An item may itself hold "=", so a known term decides."""
    signs = [place for place, character in enumerate(entry) if character == "="]
    ways = [(entry[:place].strip(), entry[place + 1 :].strip()) for place in signs]
    ways = [way for way in ways if all(way)]
    if not ways:
        raise InputError(f'Write the merge "{entry}" as TERM=NAME, such as prof=professor.')
    return next((way for way in ways if position(namer.keys, fold(way[0])) is not None), ways[0])


def _renamed(names: pa.Array, merges: Mapping[str, str]) -> pa.Array:
    return pc.coalesce(strings(merges.values()).take(pc.index_in(names, strings(merges))), names)


def _merged(name: str, merges: Mapping[str, str], prefixes: tuple[str, ...]) -> str:
    prefix, _, rest = name.partition(JOINER)
    if prefix in prefixes and rest in merges:
        name = prefix + JOINER + merges[rest]
    return merges.get(name, name)
