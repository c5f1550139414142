"""From a batch's tokens to its terms: join phrases and negations, apply the edits, and count."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints, Mask, concatenated_ranges
from wordbasket.analytics.matrix.counts import Counts, count_matrix, count_rows
from wordbasket.analytics.parallel import in_parallel, shards
from wordbasket.analytics.settings.words import Words
from wordbasket.analytics.strings import (
    encode_together,
    fold_each,
    index_of,
    is_in,
    replace_each,
    strings,
)
from wordbasket.analytics.text.edits import TermNamer
from wordbasket.analytics.text.forms import WordForms, folded_list, is_stop_word
from wordbasket.analytics.text.language import language_of
from wordbasket.analytics.text.negation import CONTENT, FUNCTION, find_negations, word_classes
from wordbasket.analytics.text.phrases import JOINER, Phrase, PhraseIds, place_phrases
from wordbasket.analytics.text.tokens import Tokens


class Joins(NamedTuple):
    """The runs of tokens that are one term: phrases and negations, in order of position."""

    head: Ints  # the token that is counted for the run
    start: Ints
    end: Ints
    base: Ints  # the term without its negation, as an index into JoinedTokens.bases
    prefix: Ints  # an index into the language's negators, or -1 for a phrase that is not negated
    absorbed: Ints  # all other tokens that went into a term


class JoinedTokens(NamedTuple):
    """A batch's tokens with their forms, phrases and negations, before merges and drops."""

    tokens: Tokens
    bases: pa.Array  # the names of the forms, and then of the phrases
    form_ids: Ints  # for each of tokens.words, an index into bases
    phrases: Mapping[PhraseIds, Phrase]  # those whose forms the batch holds
    joins: Joins

    @property
    def n_forms(self) -> int:
        return len(self.bases) - len(self.phrases)


def join_tokens(tokens: Tokens, word_forms: WordForms, phrases: Sequence[Phrase]) -> JoinedTokens:
    """Give each word its form, and then find the phrases and the negations."""
    settings, encoded = word_forms.settings, word_forms.transform(tokens.words)
    forms, form_ids = encoded.dictionary, encoded.indices.to_numpy()
    if not (phrases or settings.negation):
        return JoinedTokens(tokens, forms, form_ids, {}, Joins(*np.zeros((6, 0), np.int64)))
    used = np.flatnonzero(is_in(forms, [form for phrase in phrases for form in phrase.forms]))
    ids = dict(zip(forms.take(used).to_pylist(), used.tolist(), strict=True))
    present = {tuple(ids[f] for f in p.forms): p for p in phrases if ids.keys() >= set(p.forms)}
    sizes = np.array([len(phrase) for phrase in present], np.int64)
    classes, negates = word_classes(tokens.words, settings), language_of(settings.language).negates

    def join(documents: slice) -> Joins:
        part = tokens[documents]
        bases = form_ids.take(part.ids)
        starts, numbers = place_phrases(bases, part.breaks, list(present))
        inner = concatenated_ranges(starts + 1, sizes[numbers] - 1)
        bases[starts] = len(forms) + numbers
        negators = targets = starts[:0]
        if settings.negation:
            roles = classes.roles.take(part.ids)
            roles[starts], roles[inner] = CONTENT, FUNCTION  # a phrase is one content word
            negators, targets = find_negations(part, roles, classes, negates)
        head = np.sort(np.append(starts, targets[bases[targets] < len(forms)]))
        start, end, prefix = head.copy(), head + 1, np.full(len(head), -1, np.int8)
        end[np.searchsorted(head, starts)] = starts + sizes[numbers]
        negated = np.searchsorted(head, targets)
        start[negated] = np.minimum(targets, negators)
        end[negated] = np.maximum(end[negated], negators + 1)
        prefix[negated] = classes.prefix[part.ids[negators]]
        absorbed, first = np.sort(np.append(inner, negators)), tokens.offsets[documents.start]
        start, end, absorbed = start + first, end + first, absorbed + first
        return Joins(head + first, start, end, bases[head], prefix, absorbed)

    parts = in_parallel("Joining words", join, shards(tokens.offsets))
    bases = pa.concat_arrays([forms, strings([phrase.name for phrase in present.values()])])
    joins = Joins(*map(np.concatenate, zip(*parts, strict=True)))
    return JoinedTokens(tokens, bases, form_ids, present, joins)


@dataclass(frozen=True, eq=False)
class TermTokens:
    """The term that each token of a batch stands for, stop words and dropped terms included."""

    joined: JoinedTokens
    names: pa.Array  # the terms, in code-point order; some may occur nowhere
    word_terms: Ints  # for each of tokens.words, its term where it stands alone
    join_terms: Ints  # the term of each of the joins
    stop: Mask  # for each term
    dropped: Mask
    namer: TermNamer
    merges: Mapping[str, str]

    @property
    def tokens(self) -> Tokens:
        return self.joined.tokens

    def term_ids(self, documents: slice) -> Ints:
        """Each token's term, or -1 if the token went into another."""
        span, joins = self.tokens.span(documents), self.joined.joins
        here = slice(*np.searchsorted(joins.head, [span.start, span.stop]))
        ids = self.word_terms.take(self.tokens.ids[span])
        ids[joins.head[here] - span.start] = self.join_terms[here]
        absorbed = slice(*np.searchsorted(joins.absorbed, [span.start, span.stop]))
        ids[joins.absorbed[absorbed] - span.start] = -1
        return ids

    def scattered_term_ids(self, documents: Ints) -> tuple[Ints, Ints]:
        """The positions of the tokens of any documents, given in order, and their `term_ids`."""
        joins, (start, end) = (
            self.joined.joins,
            self.tokens.offsets[np.stack([documents, documents + 1])],
        )
        positions = concatenated_ranges(start, end - start)

        def inside(tokens: Ints) -> Ints:
            first, after = np.searchsorted(tokens, [start, end])
            return concatenated_ranges(first, after - first)

        ids, heads = self.word_terms.take(self.tokens.ids[positions]), inside(joins.head)
        ids[np.searchsorted(positions, joins.head[heads])] = self.join_terms[heads]
        ids[np.searchsorted(positions, joins.absorbed[inside(joins.absorbed)])] = -1
        return positions, ids

    def count(self) -> Counts:
        """The counts of all but stop words and dropped terms, before any limit on documents."""
        ids = np.where(self.stop | self.dropped, -1, np.arange(len(self.names), dtype=np.int32))
        counted = replace(self, word_terms=ids[self.word_terms], join_terms=ids[self.join_terms])

        def count_shard(documents: slice) -> Counts:
            rows = count_rows(counted.term_ids(documents), self.tokens[documents].offsets)
            matrix = count_matrix(*rows, len(self.names))
            if not self.namer.is_text:
                matrix.data[:] = 1  # a basket holds an item once, even if two were merged into it
            return Counts(self.names, matrix)

        return Counts.merge(in_parallel("Counting terms", count_shard, shards(self.tokens.offsets)))

    def find(self, typed: str) -> int | None:
        """The index of the term that a typed word, phrase or item is counted as."""
        exact = index_of(self.names, self.namer.fold(typed) if self.namer.is_text else typed)
        return index_of(self.names, self.name(typed)) if exact is None else exact

    def name(self, typed: str) -> str:
        """The name that it would be counted under, whether the batch holds it or not."""
        return self.namer.renamed(self.namer.names([typed])[typed], self.merges)


def assign_terms(
    joined: JoinedTokens,
    namer: TermNamer,
    merges: Mapping[str, str],
    drops: Collection[str],
    settings: Words,
) -> TermTokens:
    """Name each form, phrase and negation, after the merges, and mark those that are left out."""
    joins, bases = joined.joins, replace_each(joined.bases, merges)
    negated = joins.prefix >= 0
    keys = joins.prefix[negated].astype(np.int64) << 32 | joins.base[negated]
    keys, numbers = np.unique(keys, return_inverse=True)
    prefixes, negated_bases = strings(namer.prefixes).take(keys >> 32), keys.astype(np.int32)
    joiner = pa.scalar(JOINER, bases.type)
    negations = pc.binary_join_element_wise(prefixes, bases.take(negated_bases), joiner)
    names, (base_terms, negation_terms) = encode_together(
        [bases, replace_each(negations, merges)], ordered=True
    )
    join_terms = base_terms[joins.base]
    join_terms[negated] = negation_terms[numbers]

    lowered = names if namer.is_text else fold_each(names)
    stop = is_stop_word(lowered, settings)
    stop[negation_terms[stop[base_terms[negated_bases]]]] = True  # the negation of a stop word
    stop &= ~is_in(lowered, folded_list(settings.restore, settings))
    word_terms, dropped = base_terms.take(joined.form_ids), is_in(lowered, drops)
    return TermTokens(joined, names, word_terms, join_terms, stop, dropped, namer, merges)


def document_limit(settings: Words, total: int) -> int:
    """`max_share` as a number of documents: 0.29 of 100 is exactly 29."""
    return int(Fraction(str(settings.max_share)) * total)
