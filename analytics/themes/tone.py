"""Tell from the text which end of a scale of scores is the poor one."""

import numpy as np

from wordbasket.analytics.arrays import Floats, Mask
from wordbasket.analytics.matrix.doc_term import DocTermMatrix, document_scores
from wordbasket.analytics.strings import is_in, matches_regex
from wordbasket.analytics.text.edits import TermNamer
from wordbasket.analytics.text.phrases import JOINER

_MIN_DIFFERENCE = 0.2  # in the mean tone, which runs from -1 to 1
_STANDARD_ERRORS = 4


def reads_better(matrix: DocTermMatrix, namer: TermNamer, one: Mask, other: Mask) -> bool:
    """Whether one set of documents clearly has more praise, and fewer complaints and negations."""
    if min(one.sum(), other.sum()) < 2:
        return False
    tones = _tones(matrix, namer)
    difference = tones[one].mean() - tones[other].mean()
    error = np.sqrt(sum(tones[side].var() / side.sum() for side in (one, other)))
    return bool(difference > max(_MIN_DIFFERENCE, _STANDARD_ERRORS * error))


def _tones(matrix: DocTermMatrix, namer: TermNamer) -> Floats:
    """For each document: 1 if it has more words of praise than of complaint, -1 if fewer, or 0."""
    language, names = namer.language, matrix.names
    is_negated = matches_regex(names, "|".join(f"^{each}{JOINER}" for each in namer.prefixes))
    is_complaint = is_negated | is_in(names, language.complaint_words.split())
    weights = is_in(names, language.praise_words.split()).astype(np.int32) - is_complaint
    return document_scores(matrix, weights).astype(float).clip(-1, 1)
