"""Which documents hold which terms and outcomes."""

import numpy as np

from wordbasket.analytics.documents.documents import MISSING
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.matrix.doc_term import DocTermMatrix, doc_term_matrix, with_outcomes
from wordbasket.study import TERMS, Study, view
from wordbasket.views.data import labels
from wordbasket.views.words import term_counts

ITEMS = (*TERMS, "outcome")


@view(*TERMS)
def term_matrix(study: Study) -> DocTermMatrix:
    """The terms of each document."""
    found = term_counts(study)
    return doc_term_matrix(found.names, found.counts)


@view(*ITEMS)
def item_matrix(study: Study) -> DocTermMatrix:
    """The terms of each document and its outcome, named like `rating=1`, if one is chosen."""
    chosen = study.settings.outcome
    if chosen.outcome is None:
        return term_matrix(study)
    values = labels(study, chosen.outcome, chosen.outcome_cuts)
    missing = np.array([name == MISSING for name in values.names], bool)[values.codes]
    if missing.all():
        raise InputError(
            f'The column "{values.column}" is blank, so it cannot be the outcome. Choose another.',
            Fix("Use no outcome", {"outcome.outcome": None}),
        )
    names = [f"{values.column}={name}" for name in values.names]
    return with_outcomes(term_matrix(study), names, np.where(missing, -1, values.codes.astype(int)))
