"""Learn the runs of words that behave as one word, and find the places where they stand."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from wordbasket.analytics.arrays import Ints, evenly_spaced, pair_keys, rows_at, run_starts
from wordbasket.analytics.matrix.counts import count_matrix, count_rows
from wordbasket.analytics.parallel import in_parallel, row_slices
from wordbasket.analytics.text.corpus_tokens import CorpusTokens
from wordbasket.analytics.text.forms import WordForms, without_elisions
from wordbasket.analytics.text.negation import CONTENT, word_classes
from wordbasket.analytics.text.tokens import CLAUSE, Tokens

JOINER = "_"
PhraseIds = tuple[int, ...]  # indices of forms, or of words

_ADJACENT_SHARE = 0.9  # of the documents that hold all of a phrase's words
_MIN_DOCUMENTS = 10
_MIN_SHARE = 0.001
_RARER_WORD_SHARE = 0.3  # of the uses of a pair's rarer word
_TRIPLE_SHARE = 0.5  # of the uses of each of a triple's two pairs
_MAX_PAIRS = 1000  # copies of a long text would otherwise make a phrase of all its pairs
_SAMPLE_WORDS = 3_000_000
_SPELLING_SAMPLE = 100
_STAGE = "Finding phrases"


class Phrase(NamedTuple):
    """A run of word forms that is counted as one term."""

    forms: tuple[str, ...]
    name: str
    added: bool  # by the user


def phrase_of(words: pa.Array, forms: Sequence[str], model: WordForms, *, added: bool) -> Phrase:
    """The phrase, named as it is spelt ("laid back", not "lay back") but without a plural."""
    reduced = JOINER.join(forms)
    spelt = JOINER.join(without_elisions(words, model.settings).to_pylist())
    is_plural = spelt in (f"{reduced}s", f"{reduced}es")
    return Phrase(tuple(forms), reduced if is_plural else spelt, added)


def fit_phrases(tokens: CorpusTokens, forms: WordForms) -> tuple[Phrase, ...]:
    """The fixed phrases of two or three content words: the longest first, then the commonest."""
    sample = _sample(tokens)
    min_count = max(_MIN_DOCUMENTS, _MIN_SHARE * len(sample))
    form_ids = forms.forms.indices.to_numpy()
    is_content = word_classes(forms.words, forms.settings).roles == CONTENT
    pairs = _likely_pairs(sample, np.where(is_content, form_ids, -1), min_count)

    # From here on only those pairs' words matter, with a break wherever others were.
    wanted = np.isin(form_ids, pairs)
    kept = sample.positions(_STAGE, lambda rows: wanted.take(sample.ids[sample.span(rows)]))
    sample = sample.select(kept, kept.searchsorted(sample.offsets))
    sample.breaks[np.diff(kept, prepend=-1) > 1] = CLAUSE

    def starts_of_fixed(candidates: list[PhraseIds]) -> dict[PhraseIds, Ints]:
        adjacent, together = adjacency_counts(sample, form_ids, candidates)
        passed = (adjacent >= min_count) & (adjacent >= _ADJACENT_SHARE * together)
        fixed = [candidates[number] for number in np.flatnonzero(passed)]
        return dict(zip(fixed, _starts(form_ids[sample.ids], sample.breaks, fixed), strict=True))

    starts = starts_of_fixed(pairs)
    phrases = []
    for ids, places in (starts_of_fixed(_triples(starts)) | starts).items():
        some = places[evenly_spaced(len(places), _SPELLING_SAMPLE)]
        spellings = Counter(map(tuple, sample.ids[some[:, None] + np.arange(len(ids))].tolist()))
        words = list(spellings.most_common(1)[0][0])
        reduced = forms.forms.take(words).to_pylist()
        phrases.append(phrase_of(forms.words.take(words), reduced, forms, added=False))
    return tuple(phrases)


def _sample(tokens: CorpusTokens) -> Tokens:
    """Documents that are evenly spaced through the corpus, wherever its shards were cut."""
    eligible = np.flatnonzero(tokens.lengths > 2)  # two words alone cannot help being adjacent
    size = len(eligible) * _SAMPLE_WORDS // max(int(tokens.lengths.sum()), 1)
    return tokens.take(eligible[evenly_spaced(len(eligible), size)])


def _likely_pairs(tokens: Tokens, form_ids: Ints, min_count: float) -> list[PhraseIds]:
    """The forms that are often side by side, commonest first. A word with form -1 is in none."""

    def neighbours(documents: slice) -> Ints:
        part = tokens[documents]
        forms = form_ids.take(part.ids)
        at = np.flatnonzero((forms[:-1] >= 0) & (forms[1:] >= 0) & (part.breaks[1:] == 0))
        return pair_keys(forms[at], forms[at + 1])

    keys = in_parallel(_STAGE, neighbours, row_slices(tokens.offsets))
    uses = np.bincount(tokens.ids, minlength=len(form_ids))
    totals = np.bincount(form_ids + 1, uses, len(form_ids) + 1)[1:]
    pairs, counts = np.unique(np.concatenate(keys), return_counts=True)
    first, second = pairs >> 32, pairs.astype(np.int32)
    rarer = np.minimum(totals[first], totals[second])
    likely = (counts >= min_count) & (counts >= _RARER_WORD_SHARE * rarer) & (first != second)
    order = np.flatnonzero(likely)[np.argsort(-counts[likely], kind="stable")][:_MAX_PAIRS]
    return list(zip(first[order].tolist(), second[order].tolist(), strict=True))


def _triples(starts: dict[PhraseIds, Ints]) -> list[PhraseIds]:
    """Two fixed pairs that mostly occur as one run, such as "new york" and "york city"."""
    followers = defaultdict(list)
    for (first, second), there in starts.items():
        followers[first].append((second, there))
    return [
        (*pair, third)
        for pair, here in starts.items()
        for third, there in followers[pair[1]]
        if np.isin(here + 1, there).sum() > _TRIPLE_SHARE * max(len(here), len(there))
    ]


def adjacency_counts(tokens: Tokens, form_ids: Ints, phrases: Sequence[PhraseIds]) -> Ints:
    """Two rows: the documents that hold each phrase, and those that hold all of its words."""
    if not phrases:
        return np.zeros((2, 0), np.int64)
    members = [(form, number) for number, phrase in enumerate(phrases) for form in set(phrase)]
    forms, numbers = np.array(members).T
    used, columns = np.unique(forms, return_inverse=True)
    membership = csr_array((np.ones(len(forms), np.int32), (columns, numbers)))
    column_of = np.where(np.isin(form_ids, used), np.searchsorted(used, form_ids), -1)
    sizes = np.bincount(numbers)

    def count(documents: slice) -> list[Ints]:
        part = tokens[documents]
        starts = _starts(form_ids.take(part.ids), part.breaks, phrases)
        which = np.repeat(np.arange(len(phrases)), [len(places) for places in starts])
        adjacent = which[run_starts(which << 32 | rows_at(part.offsets, np.concatenate(starts)))]
        lengths, present, counts = count_rows(column_of.take(part.ids), part.offsets)
        held = count_matrix(lengths, present, np.ones_like(counts), len(used)) @ membership
        together = held.indices[held.data == sizes[held.indices]]
        return [np.bincount(each, minlength=len(phrases)) for each in (adjacent, together)]

    totals: Ints = np.sum(in_parallel(_STAGE, count, row_slices(tokens.offsets)), axis=0)
    return totals


def place_phrases(forms: Ints, breaks: Ints, phrases: Sequence[PhraseIds]) -> tuple[Ints, Ints]:
    """Where phrases start, and which. Of two that overlap, the earlier in `phrases` wins."""
    numbers = np.full(len(forms), -1, np.int32)
    taken = np.zeros(len(forms), bool)
    for number, starts in enumerate(_starts(forms, breaks, phrases)):
        phrase = phrases[number]
        if phrase[0] in phrase[1:]:  # it can overlap itself
            starts = starts[np.diff(starts, prepend=-len(phrase)) >= len(phrase)]
        covered = starts[:, None] + np.arange(len(phrase))
        free = ~taken[covered].any(axis=1)
        taken[covered[free]], numbers[starts[free]] = True, number
    placed = np.flatnonzero(numbers >= 0)
    return placed, numbers[placed]


def _starts(forms: Ints, breaks: Ints, phrases: Sequence[PhraseIds]) -> list[Ints]:
    """For each phrase, the positions where it starts, with no punctuation inside it."""
    if not phrases or not len(forms):
        return [np.zeros(0, np.int64) for _ in phrases]
    openings = np.array([phrase[:2] for phrase in phrases])
    is_second = np.zeros(max(forms.max(), openings.max()) + 2, bool)
    is_second[openings[:, 1]] = True
    at = np.flatnonzero(is_second[forms[1:]] & (breaks[1:] == 0))
    keys = pair_keys(forms[at], forms[at + 1])
    order = np.argsort(keys, kind="stable")
    wanted = pair_keys(*openings.T)
    edges = np.searchsorted(keys[order], [wanted, wanted + 1]).tolist()
    places: list[Ints] = []
    for phrase, low, high in zip(phrases, *edges, strict=True):
        starts = at[order[low:high]]
        for step, form in enumerate(phrase[2:], 2):
            starts = starts[starts + step < len(forms)]
            starts = starts[(forms[starts + step] == form) & (breaks[starts + step] == 0)]
        places.append(starts)
    return places
