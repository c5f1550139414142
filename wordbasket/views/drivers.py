"""Which documents have poor scores, and the themes that go with them."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import numpy as np

from wordbasket.analytics import formats
from wordbasket.analytics.arrays import Mask
from wordbasket.analytics.conditions import COMPARISONS, Condition, parse_condition
from wordbasket.analytics.documents.adjustment import guess_for_scores
from wordbasket.analytics.documents.filters import row_mask
from wordbasket.analytics.documents.scores import guess_poor, has_score, mirrored_cut
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.matrix.doc_term import listed_rows
from wordbasket.analytics.matrix.strata import Strata
from wordbasket.analytics.settings.section import Names
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.themes.drivers import driver_table
from wordbasket.analytics.themes.tone import reads_better
from wordbasket.analytics.wording import counted
from wordbasket.study import TERMS, Study, view
from wordbasket.views import sources
from wordbasket.views.codebook import THEMES, documents_by_theme
from wordbasket.views.data import documents, encoded_column, nouns, score_column, table
from wordbasket.views.words import term_matrix, term_tokens

_GUESS_POOR = Fix("Guess the poor scores", {"scores.poor": None})


@view(*THEMES, "scores", "drivers")
def drivers(study: Study) -> LazyTable:
    """The themes with the largest excess of poor scores, or lack of them; the worst first."""
    (is_scored, is_poor), matrix = scored_documents(study), term_matrix(study)
    strata = Strata.crossing(is_scored, matrix.bands, sources.codes(study, adjusted_for(study)))
    themes = documents_by_theme(study)
    by_theme = listed_rows(list(themes.values()), matrix.total)
    return driver_table(list(themes), by_theme, strata, is_poor, study.settings.drivers.top)


@view(*TERMS, "scores")
def poor_filters(study: Study) -> Names:
    """The row filters that pick the poor scores: the user's, or else the guess, if there is one."""
    if study.settings.scores.poor or (name := score_column(study)) is None:
        return study.settings.scores.poor
    return guessed_poor(study, name)


def guessed_poor(study: Study, name: str) -> Names:
    """The lower half of a column's scale, unless the text clearly reads better there."""
    column = encoded_column(study, name)
    filters, rows = guess_poor(column), documents(study).rows
    if not filters or column.numbers is None or not documents(study).is_text:
        return filters
    is_low = row_mask(table(study), filters, lambda _: column)[rows]
    is_scored = has_score(column)[rows]
    is_downward = reads_better(
        term_matrix(study), term_tokens(study).namer, is_low, is_scored & ~is_low
    )
    return mirrored_cut(column, filters[0]) if is_downward else filters


def poor_cut(study: Study) -> Condition | None:
    """The comparison that picks the poor scores, such as rating<3, if a single one does."""
    with suppress(InputError, ValueError):  # a column that the file lacks, or not just one filter
        (cut,) = (
            parse_condition(each, table(study).accepted_names) for each in poor_filters(study)
        )
        return cut if cut.operator in COMPARISONS else None
    return None


def runs_downwards(study: Study) -> bool:
    """Whether the high scores are the poor ones."""
    return (cut := poor_cut(study)) is not None and cut.operator.startswith(">")


@view(*TERMS, "scores")
def scored_documents(study: Study) -> tuple[Mask, Mask]:
    """Which documents have a score, and which a poor one. It is an error unless both occur."""
    file_table, rows, filters = table(study), documents(study).rows, poor_filters(study)
    if not filters:
        column = score_column(study)
        lack = f'It is not clear which values of "{column}" are poor.'
        lack = lack if column else "No column seems to hold scores."
        raise InputError(f"{lack} Choose the score and its poor values, such as rating<=2.")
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
            f"{_in_words(filters)}, so there is nothing to compare. Change which scores are "
            "poor, or remove a row filter."
        )
    return is_scored, is_poor


@view(*TERMS, "scores", "drivers.adjust")
def adjusted_for(study: Study) -> str | None:
    """The column within whose values documents are compared: the user's, or else the guess."""
    if (given := study.settings.drivers.adjust) is not None:
        column = sources.chosen(study, given, "drivers.adjust")
        if column and column == score_column(study):
            raise InputError(
                f'"{column}" is the score itself, so allowing for it would leave nothing to find.',
                Fix("Guess the column to allow for", {"drivers.adjust": None}),
            )
        return column
    return guess_for_scores(sources.candidates(study), *scored_documents(study))


def _in_words(filters: Names) -> str:
    """As row filters combine: values are alternatives, and any other conditions must all hold."""
    are_values = not any(sign in text for text in filters for sign in "<>!~")
    return (" or " if are_values else " and ").join(filters)


def scoring_sentence(study: Study) -> str:
    """Which documents are poor, how many, and how many are left out."""
    (is_scored, is_poor), noun = scored_documents(study), nouns(study).documents
    scored, poor, others = int(is_scored.sum()), int(is_poor.sum()), int((~is_scored).sum())
    share = formats.percent(poor / scored)
    sentence = f"{poor:,} of the {counted(scored, noun)} with a score are poor ({share})."
    sentence = f"Poor means {_in_words(poor_filters(study))}. {sentence}"
    return f"{sentence} Left out: {others:,} with no score." if others else sentence


def driver_remarks(study: Study) -> Iterator[str]:
    """Lines for the command line."""
    yield scoring_sentence(study)
    if study.settings.drivers.adjust is None:
        yield f"Assumed --adjust {adjusted_for(study) or 'none'}"
    if (unlisted := len(documents_by_theme(study)) - len(drivers(study))) > 0:
        yield f"{counted(unlisted, 'weaker themes')} left out. --top lists more."
