"""Choose the documents that a classifier can learn from, and say what was left out."""

from dataclasses import dataclass, replace

import numpy as np

from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.documents.columns import MISSING
from wordbasket.analytics.documents.labels import Labels
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.groups.classifier.features import FeatureMatrix, Vectorizer
from wordbasket.analytics.groups.folds import FOLDS, CopyGroups, copy_groups, stratified_sample
from wordbasket.analytics.phrases.sequences import take_documents
from wordbasket.analytics.text.word_sequence import WordSequence
from wordbasket.analytics.wording import Nouns

_MAX_CLASSES = 100
_MAX_DOCUMENTS, _MAX_WORDS = 50_000, 2_500_000
_FULL_SIZE_CLASSES = 10  # with more classes, those two limits shrink in proportion
_MIN_SAMPLE = 2_000  # long documents are truncated rather than sampled below this


@dataclass(frozen=True, eq=False)
class Dataset:
    classes: tuple[str, ...]
    documents: Ints  # their numbers in the corpus
    targets: Ints  # each one's class, as an index into `classes`
    copies: CopyGroups
    vectorizer: Vectorizer
    counts: list[FeatureMatrix]
    notes: tuple[str, ...]  # for the user, on what was left out


def build_dataset(
    text: WordSequence, numbers: Ints, rows: Ints, labels: Labels, nouns: Nouns
) -> Dataset:
    """The labelled documents, or a sample of them.

    `text` has the corpus's documents with these `numbers`. `rows` and `labels` are for them all.
    """
    total, rows, labels = len(rows), rows[numbers], replace(labels, codes=labels.codes[numbers])
    copies, noun = copy_groups(text.ids, text.offsets, rows), nouns.documents
    usable, notes = _usable_groups(labels, copies, noun)
    if len(numbers) < total:
        note = f"It starts from a random sample of {len(numbers):,} of the {total:,} {noun}."
        notes.insert(0, note)
    documents = np.flatnonzero(usable[labels.codes])
    targets = (np.cumsum(usable) - 1)[labels.codes[documents]]
    lengths = np.diff(text.offsets)[documents]
    share = min(1, _FULL_SIZE_CLASSES / int(usable.sum()))
    affordable = int(_MAX_WORDS * share / max(lengths.mean(), 1))
    size = max(_MIN_SAMPLE, min(int(_MAX_DOCUMENTS * share), affordable))
    sample, max_length = stratified_sample(targets, size), None
    if len(sample) < len(documents):
        notes.append(f"To save time, it uses a sample of {size:,} of {len(documents):,} {noun}.")
    if lengths[sample].sum() > 1.2 * _MAX_WORDS:
        max_length = _MAX_WORDS // len(sample)
        start = f"the first {max_length:,} {nouns.words} of each {nouns.document}"
        notes.append(f"To save time, it reads {start}.")
    documents, targets = documents[sample], targets[sample]
    text = take_documents(text, documents, max_length)
    classes = tuple(labels.names[group] for group in np.flatnonzero(usable))
    vectorizer = Vectorizer.fit(text, is_text=nouns.is_text)
    counts = vectorizer.transform(text)
    copies = copies[documents]
    return Dataset(classes, numbers[documents], targets, copies, vectorizer, counts, tuple(notes))


def _usable_groups(labels: Labels, copies: CopyGroups, noun: str) -> tuple[Mask, list[str]]:
    """Which groups can be both learned and tested, and notes on the others."""
    count, notes = len(labels.names), []
    sizes = np.bincount(labels.codes, minlength=count)
    rows = np.bincount(np.unique(copies.by_row * count + labels.codes) % count, minlength=count)
    labelled = np.array(labels.names) != MISSING
    usable = labelled & (sizes >= FOLDS) & (rows >= 2)
    need = f"{FOLDS} or more {noun}, from at least two different rows"
    if usable.sum() < 2:
        raise InputError(
            f"A classifier needs two groups that each have {need}, and "
            f'"{labels.column}" has {"only one" if usable.any() else "none"}. '
            "Group by another column, or add rows."
        )
    if blank := int(sizes[~labelled].sum()):
        notes.append(f'It leaves out the {noun} with no "{labels.column}": {blank:,}.')
    if rare := [labels.names[group] for group in np.flatnonzero(labelled & ~usable)]:
        listed = ", ".join(rare[:5]) + (f" and {len(rare) - 5:,} more" if len(rare) > 5 else "")
        notes.append(f"Too rare to learn, and left out: {listed}. A group needs {need}.")
    if usable.sum() > _MAX_CLASSES:
        notes.append(f"It uses the largest {_MAX_CLASSES} of the {usable.sum():,} groups.")
        usable[np.argsort(-sizes * usable, kind="stable")[_MAX_CLASSES:]] = False
    return usable, notes
