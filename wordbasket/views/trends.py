"""A theme, word or rule over time."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from wordbasket.analytics import formulas
from wordbasket.analytics.arrays import Mask
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.matrix.doc_term import listed_rows
from wordbasket.analytics.matrix.strata import Strata
from wordbasket.analytics.settings.section import Names
from wordbasket.analytics.strings import name_key
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.themes.codebook import UNCODED, is_exclusion
from wordbasket.analytics.trends.shares import period_shares
from wordbasket.analytics.wording import listed
from wordbasket.study import Study, view
from wordbasket.views import sources
from wordbasket.views.codebook import codebook, is_suggested, matcher
from wordbasket.views.data import nouns
from wordbasket.views.evidence import EVIDENCE, Subject, TypedWords, split_side, subject_documents
from wordbasket.views.groups import compared_groups
from wordbasket.views.periods import mix_column, periods
from wordbasket.views.vocabulary import lookup
from wordbasket.views.words import term_matrix

_MAX_POINTS = 500_000  # periods times groups
THIN_PERIOD = 30  # documents, below which a period's share says little


def followed(study: Study, what: TypedWords) -> Subject:
    """What typed names stand for: each a theme, or else words as in an entry of one."""
    if not (parts := split_side(what)):
        raise InputError(f"Give a theme or at least one {nouns(study).word}.")
    whole = " + ".join(parts)
    is_item = not nouns(study).is_text and lookup(study, whole).term is not None
    if is_item or (len(parts) > 1 and _theme_named(study, whole)):
        parts = (whole,)
    elif is_exclusion(whole):
        raise InputError(
            f"Start with what a {nouns(study).document} must have, as in wait + -room."
        )
    elif any(map(is_exclusion, parts)):
        return Subject(entry=whole)
    themes, entries = [], []
    for part in parts:
        if theme := _theme_named(study, part):
            themes.append(theme)
        elif len(matcher(study).entry_documents(part)):
            entries.append(part)
        else:
            word, some = lookup(study, part), listed(list(codebook(study).themes)[:3] or ["none"])
            reason = word.reason or f'No {nouns(study).document} has "{part}".'
            raise InputError(f"{reason} Nor is it a theme, such as {some}.", *word.fixes)
    return Subject(themes=tuple(themes), entry=" + ".join(entries))


def trend_table(study: Study, what: TypedWords) -> LazyTable:
    """A row for each period, or for each group and period."""
    return subject_trend(study, followed(study, what))


@view(*EVIDENCE, "trend_lines")
def subject_trend(study: Study, subject: Subject) -> LazyTable:
    """The `trend_table` of something that is known already."""
    found = periods(study)
    by_item = listed_rows([subject_documents(study, subject)], len(found.codes))
    strata, mix = Strata(found.codes, len(found.names)), sources.codes(study, mix_column(study))
    names, members = _lines(study)
    lines = [period_shares(by_item, strata.only(each), mix) for each in members]
    total, count, share, adjusted = (
        np.concatenate(each, axis=None) for each in zip(*lines, strict=True)
    )
    low, high = formulas.wilson(count, total)
    line, period = np.divmod(np.arange(len(count)), strata.size)
    columns = {
        **({"group": pa.array(names).take(line)} if names else {}),
        "period": pa.array(found.names).take(period),
        "documents": total,
        "count": count,
        "share": share,
        "low": low,
        "high": high,
        "adjusted_share": adjusted,
    }
    return LazyTable.of(columns)


def _lines(study: Study) -> tuple[Names, Iterator[Mask]]:
    """The groups' names, if each has a line, and the documents of each line."""
    if not study.settings.trend_lines.by_group:
        return (), iter([periods(study).codes >= 0])
    one_line = Fix("Draw one line", {"trend_lines.by_group": None})
    try:
        groups = compared_groups(study)
    except InputError as error:
        raise InputError(str(error), *error.fixes, one_line) from None
    if len(groups.names) * max(len(periods(study).names), 250) > _MAX_POINTS:
        raise InputError(
            f'"{groups.column}" has {len(groups.names):,} groups, which is too many to follow over '
            "these periods. Group by another column, or choose a longer period.",
            one_line,
        )
    return groups.names, (groups.codes == number for number in range(len(groups.names)))


def _theme_named(study: Study, typed: str) -> str | None:
    """A theme's name in any letter case. But a term's own spelling means the term."""
    is_term = term_matrix(study).find(typed) is not None
    if is_term and is_suggested(study):  # which then need not be suggested at all
        return None
    names = [*codebook(study).themes, UNCODED]
    alike = (name for name in names if not is_term and name_key(name) == name_key(typed))
    return typed if typed in names else next(alike, None)
