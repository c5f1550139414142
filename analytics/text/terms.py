"""From a corpus's joined tokens to its terms: apply the edits, and count."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints, Mask, concatenated_ranges
from wordbasket.analytics.matrix.counts import Counts, TermCounts, add_counts, count_rows
from wordbasket.analytics.parallel import in_parallel, row_slices
from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.sharding.shards import Shards
from wordbasket.analytics.strings import (
    encode_together,
    fold_each,
    index_of,
    is_in,
    replace_each,
    strings,
)
from wordbasket.analytics.text.corpus_tokens import CorpusTokens, NumberedTokens, word_numbers
from wordbasket.analytics.text.edits import TermNamer
from wordbasket.analytics.text.forms import folded_list, is_stop_word
from wordbasket.analytics.text.joins import JoinedTokens, Joins
from wordbasket.analytics.text.phrases import JOINER
from wordbasket.analytics.text.tokens import Tokens


@dataclass(frozen=True, eq=False)
class TermTokens:
    """The term that each token of some documents stands for, stop words and dropped terms too.

    The terms are numbered as in their `CorpusTerms`.
    """

    tokens: Tokens
    word_numbers: Ints  # for each of tokens.words, its number among the corpus's words
    word_terms: Ints  # and its term where it stands alone
    joins: Joins
    join_terms: Ints  # the term of each of the joins
    stop: Mask  # for each term

    @cached_property
    def negations(self) -> tuple[Ints, Ints, Ints]:
        """The start, end and negator of each negation, after a sentinel of -1."""
        joins = self.joins
        rows = np.flatnonzero(joins.prefix >= 0)
        start, end, prefix = (
            np.append(-1, each[rows]) for each in (joins.start, joins.end, joins.prefix)
        )
        return start, end, prefix

    def term_ids(self, documents: slice) -> Ints:
        """Each token's term, or -1 if the token went into another."""
        span, joins = self.tokens.span(documents), self.joins
        here = slice(*np.searchsorted(joins.head, [span.start, span.stop]))
        ids = self.word_terms.take(self.tokens.ids[span])
        ids[joins.head[here] - span.start] = self.join_terms[here]
        absorbed = slice(*np.searchsorted(joins.absorbed, [span.start, span.stop]))
        ids[joins.absorbed[absorbed] - span.start] = -1
        return ids

    def scattered_term_ids(self, documents: Ints) -> tuple[Ints, Ints]:
        """The positions of the tokens of any documents, given in order, and their `term_ids`."""
        joins, offsets = self.joins, self.tokens.offsets
        start, end = offsets[documents], offsets[documents + 1]
        positions = concatenated_ranges(start, end - start)

        def inside(tokens: Ints) -> Ints:
            first, after = np.searchsorted(tokens, [start, end])
            return concatenated_ranges(first, after - first)

        ids, heads = self.word_terms.take(self.tokens.ids[positions]), inside(joins.head)
        ids[np.searchsorted(positions, joins.head[heads])] = self.join_terms[heads]
        ids[np.searchsorted(positions, joins.absorbed[inside(joins.absorbed)])] = -1
        return positions, ids

    def count(self, is_counted: Mask, *, once: bool = False) -> Counts:
        """The counts of the terms that are to be counted. With `once`, each is 0 or 1."""
        is_own = np.zeros_like(is_counted)
        is_own[self.word_terms] = is_own[self.join_terms] = True
        terms = np.flatnonzero(is_own & is_counted).astype(np.int32)
        columns = np.full(len(is_own), -1, np.int32)
        columns[terms] = np.arange(len(terms))
        own = replace(
            self, word_terms=columns[self.word_terms], join_terms=columns[self.join_terms]
        )

        def count_slice(documents: slice) -> tuple[Ints, Ints, Ints]:
            sizes, found, counts = count_rows(
                own.term_ids(documents), self.tokens[documents].offsets
            )
            return sizes, found, np.ones_like(counts) if once else counts

        slices = row_slices(self.tokens.offsets)
        return Counts.of_rows(terms, in_parallel("Counting terms", count_slice, slices))


class TermCoder(NamedTuple):
    """All that is needed to give any documents of one corpus their terms."""

    word_terms: Ints  # for each of the corpus's words
    base_terms: Ints  # for each of JoinedTokens.bases
    negation_keys: Ints
    negation_terms: Ints  # for each of those
    stop: Mask

    def code(self, numbered: NumberedTokens, joins: Joins) -> TermTokens:
        join_terms = self.base_terms[joins.base]
        negations = np.searchsorted(self.negation_keys, joins.negation_keys())
        join_terms[joins.prefix >= 0] = self.negation_terms[negations]
        word_terms = self.word_terms.take(numbered.numbers)
        return TermTokens(*numbered, word_terms, joins, join_terms, self.stop)


@dataclass(frozen=True, eq=False)
class CorpusTerms:
    """The terms of a corpus, and the `TermTokens` of each of its shards."""

    joined: JoinedTokens
    names: pa.Array  # in code-point order; some may occur nowhere
    dropped: Mask  # for each term
    coder: TermCoder
    namer: TermNamer
    merges: Mapping[str, str]
    shards: Shards[TermTokens]

    @property
    def tokens(self) -> CorpusTokens:
        return self.joined.tokens

    @property
    def word_terms(self) -> Ints:
        """For each of the corpus's words, its term where it stands alone."""
        return self.coder.word_terms

    @property
    def stop(self) -> Mask:
        return self.coder.stop

    def of(self, tokens: Tokens) -> TermTokens:
        """The terms of any of the corpus's own documents."""
        numbered = NumberedTokens(tokens, word_numbers(self.tokens.words, tokens))
        return self.coder.code(numbered, self.joined.joiner.find(numbered))

    def count(self, settings: Words) -> TermCounts:
        """The counts of all but stop words and dropped terms, within the limits on documents."""
        # A basket holds an item once, even if two were merged into it.
        count = partial(
            TermTokens.count, is_counted=~(self.stop | self.dropped), once=not self.namer.is_text
        )
        limits = settings.min_documents, document_limit(settings, len(self.tokens))
        terms, counts = add_counts(self.shards.map(count), *limits)
        return TermCounts(**vars(counts), names=self.names.take(terms).cast(pa.string()))

    def find(self, typed: str) -> int | None:
        """The index of the term that a typed word, phrase or item is counted as."""
        exact = index_of(self.names, self.namer.fold(typed) if self.namer.is_text else typed)
        return index_of(self.names, self.name(typed)) if exact is None else exact

    def name(self, typed: str) -> str:
        """The name that it would be counted under, whether the corpus holds it or not."""
        return self.namer.renamed(self.namer.names([typed])[typed], self.merges)


def assign_terms(
    joined: JoinedTokens,
    namer: TermNamer,
    merges: Mapping[str, str],
    drops: Collection[str],
    settings: Words,
) -> CorpusTerms:
    """Name each form, phrase and negation, after the merges, and mark those that are left out."""
    bases, keys = replace_each(joined.bases, merges), joined.negation_keys
    prefixes, negated_bases = strings(namer.prefixes).take(keys >> 32), keys.astype(np.int32)
    joiner = pa.scalar(JOINER, bases.type)
    negations = pc.binary_join_element_wise(prefixes, bases.take(negated_bases), joiner)
    names, (base_terms, negation_terms) = encode_together(
        [bases, replace_each(negations, merges)], ordered=True
    )
    lowered = names if namer.is_text else fold_each(names)
    stop = is_stop_word(lowered, settings)
    stop[negation_terms[stop[base_terms[negated_bases]]]] = True  # the negation of a stop word
    stop &= ~is_in(lowered, folded_list(settings.restore, settings))
    word_terms = base_terms.take(joined.joiner.form_ids)
    coder = TermCoder(word_terms, base_terms, keys, negation_terms, stop)
    shards = joined.tokens.shards.map(coder.code, joined.joins)
    return CorpusTerms(joined, names, is_in(lowered, drops), coder, namer, merges, shards)


def document_limit(settings: Words, total: int) -> int:
    """`max_share` as a number of documents: 0.29 of 100 is exactly 29."""
    return int(Fraction(str(settings.max_share)) * total)
