"""Which documents have poor scores, and the themes that go with them."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from wordbasket.analytics import formats
from wordbasket.analytics.arrays import Mask
from wordbasket.analytics.conditions import parse_condition
from wordbasket.analytics.documents.adjustment import guess_for_scores
from wordbasket.analytics.documents.filters import row_mask
from wordbasket.analytics.documents.scores import guess_poor, has_score
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.matrix.doc_term import document_lists
from wordbasket.analytics.matrix.strata import Strata
from wordbasket.analytics.settings.section import Names
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.themes.drivers import driver_table
from wordbasket.analytics.wording import counted
from wordbasket.study import DOCUMENTS, TABLE, Study, view
from wordbasket.views import sources
from wordbasket.views.codebook import THEMES, documents_by_theme
from wordbasket.views.data import documents, encoded_column, nouns, score_column, table
from wordbasket.views.words import term_matrix

_GUESS_POOR = Fix("Guess the poor scores", {"scores.poor": None})


@view(*THEMES, "scores", "drivers")
def drivers(study: Study) -> LazyTable:
    """The themes with the largest excess of poor scores, or lack of them; the worst first."""
    (is_scored, is_poor), matrix = scored_documents(study), term_matrix(study)
    strata = Strata.crossing(is_scored, matrix.bands, sources.codes(study, adjusted_for(study)))
    themes = documents_by_theme(study)
    by_theme = document_lists(list(themes.values()), matrix.total)
    return driver_table(list(themes), by_theme, strata, is_poor, study.settings.drivers.top)


@view(*TABLE, "scores")
def poor_filters(study: Study) -> Names:
    """The row filters that pick the poor scores: the user's, or else the guess, if there is one."""
    if study.settings.scores.poor or (column := score_column(study)) is None:
        return study.settings.scores.poor
    return guess_poor(encoded_column(study, column))


@view(*DOCUMENTS, "scores")
def scored_documents(study: Study) -> tuple[Mask, Mask]:
    """Which documents have a score, and which a poor one. It is an error unless both occur."""
    file_table, rows, filters = table(study), documents(study).rows, poor_filters(study)
    if not filters:
        column = score_column(study)
        lack = f'It is not clear which values of "{column}" are poor.'
        lack = lack if column else "No column seems to hold scores."
        raise InputError(f"{lack} Say which {nouns(study).documents} are poor, as in rating<=2.")
    read = partial(encoded_column, study)
    try:
        names = {parse_condition(text, file_table.accepted_names).column for text in filters}
        is_scored = np.logical_and.reduce([has_score(read(name))[rows] for name in names])
        is_poor = row_mask(file_table, filters, read)[rows] & is_scored
    except InputError as error:
        raise InputError(str(error), _GUESS_POOR) from None
    if is_poor.sum() in (0, is_scored.sum()):
        raise InputError(
            f"{'Every' if is_poor.any() else 'No'} {nouns(study).document} with a score has "
            f"{' or '.join(filters)}, so there is nothing to compare. Change which scores are "
            "poor, or remove a row filter."
        )
    return is_scored, is_poor


@view(*DOCUMENTS, "scores", "drivers.adjust")
def adjusted_for(study: Study) -> str | None:
    """The column within whose values documents are compared: the user's, or else the guess."""
    if (given := study.settings.drivers.adjust) is not None:
        return sources.chosen(study, given, "drivers.adjust")
    return guess_for_scores(sources.candidates(study), *scored_documents(study))


def scoring_sentence(study: Study) -> str:
    """How many documents are poor, and how many are left out."""
    (is_scored, is_poor), noun = scored_documents(study), nouns(study).documents
    scored, poor, others = int(is_scored.sum()), int(is_poor.sum()), int((~is_scored).sum())
    share = formats.percent(poor / scored)
    sentence = f"{poor:,} of the {counted(scored, noun)} with a score are poor ({share})."
    return f"{sentence} Left out: {others:,} with no score." if others else sentence


def driver_remarks(study: Study) -> Iterator[str]:
    """Lines for the command line."""
    yield f"Poor means {' or '.join(poor_filters(study))}. {scoring_sentence(study)}"
    if study.settings.drivers.adjust is None:
        yield f"Assumed --adjust {adjusted_for(study) or 'none'}"
    if (unlisted := len(documents_by_theme(study)) - len(drivers(study))) > 0:
        yield f"{counted(unlisted, 'weaker themes')} left out. --top lists more."
