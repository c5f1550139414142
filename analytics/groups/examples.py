"""Choose the documents that a classifier can learn from, and say what was left out."""

from dataclasses import dataclass

import numpy as np

from wordbasket.analytics.arrays import Ints, Mask
from wordbasket.analytics.documents.documents import MISSING, Labels
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.groups.features import Block, Columns
from wordbasket.analytics.groups.folds import FOLDS, CopyGroups, copy_groups, stratified
from wordbasket.analytics.matrix.counts import Counts
from wordbasket.analytics.phrases.grams import excerpt
from wordbasket.analytics.text.word_sequence import WordSequence

MOST_CLASSES = 100
MOST_DOCUMENTS = 50_000
MOST_WORDS = 2_500_000
_EASY_CLASSES = 10  # beyond this many, the limits shrink in step
_FEWEST_SAMPLED = 2_000  # long documents are cut short sooner than sampled further


@dataclass(frozen=True, eq=False)
class Examples:
    names: tuple[str, ...]
    documents: Ints
    classes: Ints  # an index into names for each of those documents
    kin: CopyGroups
    columns: Columns
    counts: list[Block]
    notes: tuple[str, ...]


def examples(text: WordSequence, rows: Ints, labels: Labels, *, is_text: bool) -> Examples:
    noun = "documents" if is_text else "baskets"
    kin = copy_groups(text.ids, text.offsets, rows)
    usable, notes = _usable(labels, kin, noun)
    documents = np.flatnonzero(usable[labels.codes])
    classes = (np.cumsum(usable) - 1)[labels.codes[documents]]
    lengths = np.diff(text.offsets)[documents]
    share = min(1, _EASY_CLASSES / int(usable.sum()))
    affordable = int(MOST_WORDS * share / max(lengths.mean(), 1))
    size = max(_FEWEST_SAMPLED, min(int(MOST_DOCUMENTS * share), affordable))
    sample = stratified(classes, size)
    if len(sample) < len(documents):
        notes.append(f"To save time, it uses a sample of {size:,} of {len(documents):,} {noun}.")
    longest = None
    if lengths[sample].sum() > 1.2 * MOST_WORDS:
        longest = MOST_WORDS // len(sample)
        notes.append(f"To save time, it reads the first {longest:,} words of each document.")
    text = excerpt(text, documents[sample], longest)
    columns = Columns.of(text, is_text=is_text)
    return Examples(
        names=tuple(labels.names[group] for group in np.flatnonzero(usable)),
        documents=documents[sample],
        classes=classes[sample],
        kin=kin[documents[sample]],
        columns=columns,
        counts=columns.count(text),
        notes=tuple(notes),
    )


def as_running(baskets: Counts) -> WordSequence:
    """Baskets in the form of text, with a break before every item."""
    items, offsets = baskets.counts.indices, baskets.counts.indptr.astype(np.int64)
    starts, stop = np.ones(len(items), bool), np.zeros(len(baskets.names), bool)
    return WordSequence(baskets.names, items, offsets, starts, stop)


def _usable(labels: Labels, kin: CopyGroups, noun: str) -> tuple[Mask, list[str]]:
    """The groups that can be both learned and tested."""
    count, notes = len(labels.names), []
    sizes = np.bincount(labels.codes, minlength=count)
    families = np.bincount(np.unique(kin.families * count + labels.codes) % count, minlength=count)
    labelled = np.array(labels.names) != MISSING
    usable = labelled & (sizes >= FOLDS) & (families >= 2)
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
    if usable.sum() > MOST_CLASSES:
        notes.append(f"It uses the largest {MOST_CLASSES} of the {usable.sum():,} groups.")
        usable[np.argsort(-sizes * usable, kind="stable")[MOST_CLASSES:]] = False
    return usable, notes
