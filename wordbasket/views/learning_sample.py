"""The documents that the classifier and next-word prediction learn from, in one process."""

import numpy as np

from wordbasket.analytics.arrays import Ints, random_sample
from wordbasket.study import TERMS, Study, view
from wordbasket.views.data import documents, nouns
from wordbasket.views.words import running_text, term_tokens

_MAX_WORDS = 20_000_000


@view(*TERMS)
def learning_sample(study: Study) -> Ints:
    """All the documents or, in a very large corpus, a random sample of them."""
    return sample_among(study, np.arange(len(documents(study))))


def sample_among(study: Study, numbers: Ints) -> Ints:
    """These documents, or as many of them as have about `_MAX_WORDS`."""
    tokens = running_text(study).tokens if documents(study).is_text else term_tokens(study).tokens
    words = int(tokens.lengths[numbers].sum())
    if words <= _MAX_WORDS:
        return numbers
    return numbers[random_sample(len(numbers), max(len(numbers) * _MAX_WORDS // words, 1))]


def sample_remarks(study: Study) -> list[str]:
    """A sentence, if only a sample is learnt from."""
    size, total = len(learning_sample(study)), len(documents(study))
    sample = f"a random sample of {size:,} of the {total:,} {nouns(study).documents}"
    return [f"The model learns from {sample}."] * (size < total)
