"""Give every token its term, after the user's merges, and say which terms are left out."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.strings import among, fold, folded, position, replaced, strings, unify
from wordbasket.analytics.text.forms import Forms, is_stop_word, typed_words
from wordbasket.analytics.text.joining import JOINER, Joined
from wordbasket.analytics.text.naming import Namer, read_merges
from wordbasket.analytics.text.tokens import Tokens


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
        return self.namer.is_text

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
        exact = position(self.names, fold(typed) if self.is_text else typed)
        return position(self.names, self.name(typed)) if exact is None else exact

    def name(self, typed: str) -> str:
        """The name that it would be counted under, whether the corpus holds it or not."""
        return self.namer.renamed(self.namer([typed])[typed], self.merges)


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
    namer = Namer(raw, raw if is_text else folded(raw), forms, joined, is_text)
    merges = read_merges(settings.merge, namer)
    renamed = replaced(with_negations(replaced(units, merges)), merges)
    names, (candidate,) = unify([renamed], ordered=True)
    entry = joins.unit.copy()
    entry[negated] = len(units) + numbers

    lowered = names if is_text else folded(names)
    stop = is_stop_word(lowered, settings)
    stop[candidate[len(units) :][stop[candidate[bases]]]] = True  # the negation of a stop word
    stop &= ~among(lowered, typed_words(settings.restore))
    listed = set(lowered.filter(among(lowered, typed_words(settings.drop))).to_pylist())
    others = namer(typed for typed in typed_words(settings.drop) if typed not in listed)
    dropped = among(lowered, listed) | among(names, others.values())
    of_word = candidate.take(forms.of_word)
    return Coding(tokens, joined, names, of_word, candidate[entry], stop, dropped, namer, merges)


def most_documents(settings: Words, total: int) -> int:
    """The largest share as a number of documents: 0.29 of 100 is exactly 29."""
    return int(Fraction(str(settings.max_share)) * total)
