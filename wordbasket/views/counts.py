"""Which documents hold which terms and outcomes."""

import numpy as np

from wordbasket.analytics.counts import Presence, presence_of, with_outcomes
from wordbasket.analytics.documents.documents import MISSING
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.study import TERMS, Study, view
from wordbasket.views.data import labels
from wordbasket.views.words import terms

ITEMS = (*TERMS, "outcome")


@view(*TERMS)
def presence(study: Study) -> Presence:
    """The terms of each document."""
    found = terms(study)
    return presence_of(found.names, found.counts)


@view(*ITEMS)
def items(study: Study) -> Presence:
    """The terms of each document and its outcome, named like `rating=1`, if one is chosen."""
    chosen = study.settings.outcome
    if chosen.outcome is None:
        return presence(study)
    values = labels(study, chosen.outcome, chosen.outcome_cuts)
    missing = np.array([name == MISSING for name in values.names], bool)[values.codes]
    if missing.all():
        raise InputError(
            f'The column "{values.column}" is blank, so it cannot be the outcome. Choose another.',
            Fix("Use no outcome", {"outcome.outcome": None}),
        )
    names = [f"{values.column}={name}" for name in values.names]
    return with_outcomes(presence(study), names, np.where(missing, -1, values.codes.astype(int)))
