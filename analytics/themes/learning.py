"""Learn a list of words for a label that people gave to some documents."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.documents.columns import MISSING
from wordbasket.analytics.documents.labels import Labels
from wordbasket.analytics.matrix.doc_term import gather_documents
from wordbasket.analytics.progress import report
from wordbasket.analytics.reading.values import is_absent
from wordbasket.analytics.strings import name_key
from wordbasket.analytics.themes.candidates import Candidates
from wordbasket.analytics.themes.matching import Matcher

MIN_EXAMPLES, MAX_LABELS = 5, 60
_FOLDS = 5
_MAX_ENTRIES = 15
_MAX_LABELLED = 50_000  # documents that are learnt from
_MIN_GAIN = 0.001  # in F1, for another entry
_SEVERAL = re.compile(r"[;|]")


class LearntTheme(NamedTuple):
    name: str
    entries: list[str]
    examples: int  # the documents that people gave the label
    precision: float  # these three are measured on documents that the list was not learnt from
    recall: float
    f1: float


def split_labels(labels: Labels) -> dict[str, Mask]:
    """Which documents have each label, commonest first. A cell may list several, as "a; b"."""
    spellings: dict[str, str] = {}
    cells: dict[str, list[int]] = {}
    for code, name in enumerate(labels.names):
        for label in map(str.strip, _SEVERAL.split(name)):
            if label != MISSING and not is_absent(label):
                cells.setdefault(spellings.setdefault(name_key(label), label), []).append(code)
    sizes = np.bincount(labels.codes, minlength=len(labels.names))
    counts = {label: sizes[list(set(codes))].sum() for label, codes in cells.items()}
    common = sorted(counts, key=lambda label: -counts[label])[:MAX_LABELS]
    return {label: np.isin(labels.codes, cells[label]) for label in common}


def learn_themes(
    labels: dict[str, Mask], is_labelled: Mask, rows: Ints, candidates: Candidates, matcher: Matcher
) -> Iterator[LearntTheme]:
    """A theme for each label, from all its examples, with cross-validated scores.

    The documents of one of the file's `rows` are held out together.
    """
    rng = np.random.default_rng(0)
    documents = np.sort(rng.permutation(np.flatnonzero(is_labelled))[:_MAX_LABELLED])
    folds = rng.permutation(rows.max() + 1)[rows[documents]]
    folds = np.unique(folds, return_inverse=True)[1] % _FOLDS
    terms = np.flatnonzero(candidates.matrix.frequency > 1)
    labelled = replace(candidates, matrix=gather_documents(candidates.matrix, documents))
    cells = labelled.matches(terms).whole
    by_document = cells.T.tocsr()
    trainings = [*(folds != fold for fold in range(_FOLDS)), np.ones(len(folds), bool)]
    lists = {}
    for done, (label, has_label) in enumerate(labels.items()):
        report("Learning the labels", done / len(labels))
        chosen = (_choose(cells, by_document, has_label[documents], each) for each in trainings)
        lists[label] = [candidates.entries(terms[each]) for each in chosen]
    matcher.prepare(entry for each in lists.values() for entries in each for entry in entries)
    for label, (*held_out, entries) in lists.items():
        found = np.choose(folds, [matcher.has_theme(each)[documents] for each in held_out])
        wanted = labels[label][documents]
        hits = int((found & wanted).sum())
        scores = (
            hits / max(found.sum(), 1),
            hits / max(wanted.sum(), 1),
            2 * hits / max(found.sum() + wanted.sum(), 1),
        )
        yield LearntTheme(label, entries, int(labels[label].sum()), *map(float, scores))


def _choose(
    cells: csr_array[np.int32], by_document: csr_array[np.int32], wanted: Mask, training: Mask
) -> Ints:
    """Add the term that raises F1 on the training documents most, until none raises it much."""
    is_uncovered, size = training.copy(), int((wanted & training).sum())
    new_hits, new_matches = (
        cells @ each.astype(np.int32) for each in (wanted & training, training)
    )
    chosen: list[int] = []
    hits, matches, f1 = 0, 0, 0.0
    while size and cells.shape[0] and len(chosen) < _MAX_ENTRIES:
        # One standard error less, since some hits were luck. That penalises rare terms most.
        sure_hits = new_hits - np.sqrt(new_hits)
        scores = 2 * (hits + sure_hits) / (matches + new_matches + size)
        if scores[term := int(scores.argmax())] < f1 + _MIN_GAIN:
            break
        chosen.append(term)
        hits, matches = hits + new_hits[term], matches + new_matches[term]
        f1 = 2 * hits / (matches + size)
        covered = cells.indices[cells.indptr[term] : cells.indptr[term + 1]]
        covered = covered[is_uncovered[covered]]
        is_uncovered[covered] = False
        new_matches -= np.bincount(by_document[covered].indices, minlength=len(scores))
        new_hits -= np.bincount(
            by_document[covered[wanted[covered]]].indices, minlength=len(scores)
        )
    return np.array(chosen, np.int64)
