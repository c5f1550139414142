"""The report's bars of the terms that set each group apart."""

from typing import Any

import numpy as np

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.tables.column_filters import filters_text
from wordbasket.analytics.tables.ranked_table import RankedTable
from wordbasket.components.figures.theme import category_colour
from wordbasket.components.report.section import Section
from wordbasket.study import Study
from wordbasket.views import group_bars
from wordbasket.views.arrangement import as_on_screen
from wordbasket.views.data import nouns
from wordbasket.views.groups import compared_groups, keyness_ranking

_MAX_GROUPS = 24
_BARS = 10


def groups_section(study: Study) -> Section:
    """The bars of the dashboard's overview."""
    column, rare = compared_groups(study).column, study.settings.figure.rare_terms
    if is_keyness := draws_keyness(study):
        chart = _chart(study, "keyness", "g2", keyness_ranking(study.changed(group_bars.KEY_TERMS)))
    else:
        chart = _chart(study, "tfidf", "tf_idf", group_bars.tfidf_bars(study, rare))
    if not chart["panels"] or len(compared_groups(study).names) < 2:
        raise InputError(chart["filtered"] or group_bars.no_difference(study))
    values = {
        "column": column,
        "is_keyness": is_keyness,
        "warning": "" if is_keyness else group_bars.why_not_tfidf(study),
        "left_out": "" if is_keyness or rare else group_bars.strays_note(study),
        "one_row": group_bars.ONE_ROW,
        "nouns": nouns(study),
    }
    return Section(chart | values)


def draws_keyness(study: Study) -> bool:
    """As the overview does, except that filtering the tf-idf table asks for its bars."""
    is_asked_for = any(each.table == "tfidf" for each in study.settings.columns.filters)
    return group_bars.shows_keyness(study) and not is_asked_for


def _chart(study: Study, name: str, measure: str, ranking: RankedTable) -> dict[str, Any]:
    """A panel of bars for each group, under the filters of the table called `name`."""
    names, top = compared_groups(study).names, study.settings.scoring.top or _BARS
    shown = ranking.among(as_on_screen(study, name, ranking.table))
    filled = np.flatnonzero(np.diff(shown.offsets)).tolist()

    def bars(number: int) -> list[tuple[str, float, bool]]:
        rows = shown.page(slice(number, number + 1), slice(top)).records()
        return [(row["term"], row[measure], row.get("mostly_one_row", False)) for row in rows]

    panels = [(names[n], category_colour(n), bars(n)) for n in filled[:_MAX_GROUPS]]
    return {
        "panels": panels,
        "count": len(filled),
        "has_marks": any(marked for *_, drawn in panels for *_, marked in drawn),
        "filtered": filters_text(ranking.table, name, study.settings.columns),
        "without_bars": group_bars.groups_without_bars(study, ranking),
    }
