"""Find runs of words that behave as one word, and the places where they stand."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wordbasket.analytics.arrays import Ints, Mask, evenly_spaced, row_of, run_starts
from wordbasket.analytics.matrix.counts import count_matrix, count_rows
from wordbasket.analytics.parallel import in_parallel, shards
from wordbasket.analytics.text.lexicon import CLAUSE
from wordbasket.analytics.text.tokens import Tokens

Phrase = tuple[int, ...]  # indices of forms, or of words

ADJACENT_SHARE = 0.9  # of the documents that hold all of a phrase's words
LEAST_DOCUMENTS = 10
LEAST_SHARE = 0.001
RARER_WORD_SHARE = 0.3  # of the uses of a pair's rarer word
TRIPLE_SHARE = 0.5  # of the uses of each of a triple's two pairs
MOST_PAIRS = 1000  # copies of a long text would otherwise make a phrase of all its pairs
SAMPLE_WORDS = 3_000_000
_SPELLING_SAMPLE = 100


class Evidence(NamedTuple):
    """For each phrase, the documents that hold it, and those that hold all of its words."""

    adjacent: Ints
    together: Ints


def find_phrases(tokens: Tokens, form_of: Ints, content: Mask) -> dict[Phrase, Phrase]:
    """The fixed phrases of two or three content words, each with its commonest spelling in words.

    The longest come first, and then the commonest.
    """
    sample = _sample(tokens)
    least = max(LEAST_DOCUMENTS, LEAST_SHARE * len(sample))
    keys, uses = _neighbours(sample, np.where(content, form_of, -1))
    pairs, counts = np.unique(keys, return_counts=True)
    first, second = pairs >> 32, pairs.astype(np.int32)
    rarer = np.minimum(uses[first], uses[second])
    likely = (counts >= least) & (counts >= RARER_WORD_SHARE * rarer) & (first != second)
    order = np.flatnonzero(likely)[np.argsort(-counts[likely], kind="stable")][:MOST_PAIRS]
    candidates: list[Phrase] = list(zip(first[order].tolist(), second[order].tolist(), strict=True))
    sample = _only(sample, np.isin(form_of, candidates))
    forms = form_of[sample.ids]
    fixed = _fixed(sample, form_of, candidates, least)
    places = dict(zip(fixed, occurrences(forms, sample.breaks, fixed), strict=True))
    triples = _fixed(sample, form_of, _triples(places), least)
    places = dict(zip(triples, occurrences(forms, sample.breaks, triples), strict=True)) | places
    return {each: _commonest(sample.ids, starts, len(each)) for each, starts in places.items()}


def weigh_phrases(tokens: Tokens, form_of: Ints, phrases: Sequence[Phrase]) -> Evidence:
    if not phrases:
        return Evidence(*np.zeros((2, 0), np.int64))
    members = [(form, number) for number, each in enumerate(phrases) for form in set(each)]
    forms, numbers = np.array(members).T
    used, columns = np.unique(forms, return_inverse=True)
    holds = csr_array((np.ones(len(forms), np.int32), (columns, numbers)))
    column_of = np.where(np.isin(form_of, used), np.searchsorted(used, form_of), -1)
    sizes = np.bincount(numbers)

    def weigh(documents: slice) -> list[Ints]:
        part = tokens.part(documents)
        places = occurrences(form_of.take(part.ids), part.breaks, phrases)
        which = np.repeat(np.arange(len(phrases)), [len(starts) for starts in places])
        keys = which << 32 | row_of(part.offsets, np.concatenate(places))
        adjacent = which[run_starts(keys)]
        lengths, present, counts = count_rows(column_of.take(part.ids), part.offsets)
        held = count_matrix(lengths, present, np.ones_like(counts), len(used)) @ holds
        whole = held.indices[held.data == sizes[held.indices]]
        return [np.bincount(each, minlength=len(phrases)) for each in (adjacent, whole)]

    return Evidence(*np.sum(in_parallel("Finding phrases", weigh, shards(tokens.offsets)), axis=0))


def occurrences(forms: Ints, breaks: Ints, phrases: Sequence[Phrase]) -> list[Ints]:
    """For each phrase, the positions where it starts, with no punctuation inside it."""
    if not phrases or not len(forms):
        return [np.zeros(0, np.int64) for _ in phrases]
    openings = np.array([phrase[:2] for phrase in phrases])
    is_second = np.zeros(max(forms.max(), openings.max()) + 2, bool)
    is_second[openings[:, 1]] = True
    at = np.flatnonzero(is_second[forms[1:]] & (breaks[1:] == 0))
    wanted, slot = np.unique(openings[:, 0] << 32 | openings[:, 1], return_inverse=True)
    keys = forms[at].astype(np.int64) << 32 | forms[at + 1]
    found = np.searchsorted(wanted, keys)
    hit = wanted.take(found, mode="clip") == keys
    order = np.argsort(found[hit], kind="stable")
    starts = at[hit][order]
    edges = np.searchsorted(found[hit][order], [slot, slot + 1]).tolist()
    return [
        _whole(starts[low:high], phrase, forms, breaks)
        for phrase, low, high in zip(phrases, *edges, strict=True)
    ]


def place_phrases(forms: Ints, breaks: Ints, phrases: Sequence[Phrase]) -> tuple[Ints, Ints]:
    """Where phrases start, and which. Of two that overlap, the earlier in `phrases` wins."""
    taken = np.zeros(len(forms), bool)
    placed = [np.zeros(0, np.int64)]
    for phrase, starts in zip(phrases, occurrences(forms, breaks, phrases), strict=True):
        if phrase[0] in phrase[1:]:  # it can overlap itself
            starts = starts[np.diff(starts, prepend=-len(phrase)) >= len(phrase)]
        covered = starts[:, None] + np.arange(len(phrase))
        free = ~taken[covered].any(axis=1)
        taken[covered[free]] = True
        placed.append(starts[free])
    numbers = np.repeat(np.arange(len(phrases)), [len(each) for each in placed[1:]])
    everywhere = np.concatenate(placed)
    order = np.argsort(everywhere)
    return everywhere[order], numbers[order]


def _neighbours(tokens: Tokens, form_of: Ints) -> tuple[Ints, Ints]:
    """A key for each two adjacent forms, and the uses of each form. -1 is no form."""

    def read(documents: slice) -> tuple[Ints, Ints]:
        part = tokens.part(documents)
        forms = form_of.take(part.ids)
        at = np.flatnonzero((forms[:-1] >= 0) & (forms[1:] >= 0) & (part.breaks[1:] == 0))
        uses = np.bincount(forms + 1, minlength=len(form_of) + 1)[1:]
        return forms[at].astype(np.int64) << 32 | forms[at + 1], uses

    keys, uses = zip(*in_parallel("Finding phrases", read, shards(tokens.offsets)), strict=True)
    return np.concatenate(keys), np.sum(uses, axis=0)


def _only(tokens: Tokens, words: Mask) -> Tokens:
    """The same documents with only these words, and a break wherever others were."""
    at = tokens.places("Finding phrases", lambda part: words.take(tokens.ids[tokens.span(part)]))
    kept = tokens.select(at, at.searchsorted(tokens.offsets))
    kept.breaks[np.diff(at, prepend=-1) > 1] = CLAUSE
    return kept


def _whole(starts: Ints, phrase: Phrase, forms: Ints, breaks: Ints) -> Ints:
    """Those starts of a phrase's first two words where the rest follows."""
    for step, form in enumerate(phrase[2:], 2):
        starts = starts[starts + step < len(forms)]
        starts = starts[(forms[starts + step] == form) & (breaks[starts + step] == 0)]
    return starts


def _sample(tokens: Tokens) -> Tokens:
    """Evenly spaced documents. Two words alone cannot help being adjacent, so they are left out."""
    lengths = np.diff(tokens.offsets)
    telling = np.flatnonzero(lengths > 2)
    most = len(telling) * SAMPLE_WORDS // max(len(tokens.ids), 1)
    chosen = np.zeros(len(tokens), bool)
    chosen[telling[evenly_spaced(len(telling), most)]] = True
    return tokens.where(chosen)


def _commonest(ids: Ints, starts: Ints, length: int) -> Phrase:
    some = starts[evenly_spaced(len(starts), _SPELLING_SAMPLE)]
    spellings = ids[some[:, None] + np.arange(length)].tolist()
    return Counter(map(tuple, spellings)).most_common(1)[0][0]


def _fixed(tokens: Tokens, form_of: Ints, phrases: list[Phrase], least: float) -> list[Phrase]:
    adjacent, together = weigh_phrases(tokens, form_of, phrases)
    passed = (adjacent >= least) & (adjacent >= ADJACENT_SHARE * together)
    return [phrase for phrase, keep in zip(phrases, passed, strict=True) if keep]


def _triples(places: dict[Phrase, Ints]) -> list[Phrase]:
    """Two fixed pairs that mostly occur as one run, such as "new york" and "york city"."""
    followers = defaultdict(list)
    for (first, second), there in places.items():
        followers[first].append((second, there))
    return [
        (*pair, third)
        for pair, here in places.items()
        for third, there in followers[pair[1]]
        if np.isin(here + 1, there).sum() > TRIPLE_SHARE * max(len(here), len(there))
    ]
