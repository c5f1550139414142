"""Find the runs of tokens that are counted as one term: fixed phrases and negations."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wordbasket.analytics.arrays import Ints, concatenated_ranges, pair_keys
from wordbasket.analytics.parallel import in_parallel, row_slices
from wordbasket.analytics.sharding.shards import Shards
from wordbasket.analytics.strings import is_in, strings
from wordbasket.analytics.text.corpus_tokens import CorpusTokens, NumberedTokens
from wordbasket.analytics.text.forms import WordForms
from wordbasket.analytics.text.language import language_of
from wordbasket.analytics.text.negation import (
    CONTENT,
    FUNCTION,
    WordClasses,
    find_negations,
    word_classes,
)
from wordbasket.analytics.text.phrases import Phrase, PhraseIds, place_phrases

_STAGE = "Joining words"


class Joins(NamedTuple):
    """The runs of tokens that are one term, in order of position."""

    head: Ints  # the token that is counted for the run
    start: Ints
    end: Ints
    base: Ints  # the term without its negation, as an index into JoinedTokens.bases
    prefix: Ints  # an index into the language's negators, or -1 for a phrase that is not negated
    absorbed: Ints  # all other tokens that went into a term

    def negation_keys(self) -> Ints:
        """For each negation, one number for its prefix and its base."""
        is_negated = self.prefix >= 0
        return pair_keys(self.prefix[is_negated], self.base[is_negated])


class Joiner(NamedTuple):
    """All that is needed to find the joins in any documents of one corpus."""

    form_ids: Ints  # for each of the corpus's words, an index into JoinedTokens.bases
    n_forms: int
    phrases: list[PhraseIds]
    classes: WordClasses | None  # of the corpus's words, if negations are joined
    negates: str

    def find(self, numbered: NumberedTokens) -> Joins:
        tokens, numbers = numbered
        if not (self.phrases or self.classes):
            return Joins(*np.zeros((6, 0), np.int64))
        form_ids = self.form_ids.take(numbers)
        classes = self.classes and WordClasses._make(each.take(numbers) for each in self.classes)
        sizes = np.array([len(phrase) for phrase in self.phrases], np.int64)

        def join(documents: slice) -> Joins:
            part = tokens[documents]
            bases = form_ids.take(part.ids)
            starts, phrases = place_phrases(bases, part.breaks, self.phrases)
            inner = concatenated_ranges(starts + 1, sizes[phrases] - 1)
            bases[starts] = self.n_forms + phrases
            negators = targets = prefixes = starts[:0]
            if classes:
                roles = classes.roles.take(part.ids)
                roles[starts], roles[inner] = CONTENT, FUNCTION  # a phrase is one content word
                negators, targets = find_negations(part, roles, classes, self.negates)
                prefixes = classes.prefix[part.ids[negators]]
            head = np.sort(np.append(starts, targets[bases[targets] < self.n_forms]))
            start, end, prefix = head.copy(), head + 1, np.full(len(head), -1, np.int8)
            end[np.searchsorted(head, starts)] = starts + sizes[phrases]
            negated = np.searchsorted(head, targets)
            start[negated] = np.minimum(targets, negators)
            end[negated] = np.maximum(end[negated], negators + 1)
            prefix[negated] = prefixes
            absorbed, first = np.sort(np.append(inner, negators)), tokens.offsets[documents.start]
            start, end, absorbed = start + first, end + first, absorbed + first
            return Joins(head + first, start, end, bases[head], prefix, absorbed)

        parts = in_parallel(_STAGE, join, row_slices(tokens.offsets))
        return Joins(*map(np.concatenate, zip(*parts, strict=True)))


@dataclass(frozen=True, eq=False)
class JoinedTokens:
    """A corpus's tokens with their forms, phrases and negations, before merges and drops."""

    tokens: CorpusTokens
    bases: pa.Array  # the names of the forms, and then of the phrases
    phrases: Mapping[PhraseIds, Phrase]  # those whose forms the corpus holds
    joiner: Joiner
    joins: Shards[Joins]
    negation_keys: Ints  # those that occur, in order


def join_tokens(
    tokens: CorpusTokens, word_forms: WordForms, phrases: Sequence[Phrase]
) -> JoinedTokens:
    """Give each word its form, and then find the phrases and the negations."""
    settings, encoded = word_forms.settings, word_forms.transform(tokens.words)
    forms, form_ids = encoded.dictionary, encoded.indices.to_numpy()
    used = np.flatnonzero(is_in(forms, [form for phrase in phrases for form in phrase.forms]))
    ids = dict(zip(forms.take(used).to_pylist(), used.tolist(), strict=True))
    present = {tuple(ids[f] for f in p.forms): p for p in phrases if ids.keys() >= set(p.forms)}
    classes = word_classes(tokens.words, settings) if settings.negation else None
    joiner = Joiner(
        form_ids, len(forms), list(present), classes, language_of(settings.language).negates
    )
    joins = tokens.shards.map(joiner.find).kept(_STAGE)
    keys = np.unique(joins.per_row(_STAGE, lambda own: np.unique(own.negation_keys())))
    bases = pa.concat_arrays([forms, strings([phrase.name for phrase in present.values()])])
    return JoinedTokens(tokens, bases, present, joiner, joins, keys)
