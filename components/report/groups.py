"""The report's bars of the terms that set each group apart."""

from typing import Any

import numpy as np

from wordbasket.analytics.tables.column_filters import filters_text
from wordbasket.analytics.tables.ranked_table import RankedTable
from wordbasket.components.figures.theme import category_colour
from wordbasket.study import Study
from wordbasket.views import group_bars
from wordbasket.views.arrangement import as_on_screen
from wordbasket.views.groups import compared_groups, keyness_ranking

_MAX_GROUPS = 24
_BARS = 10


def groups_section(study: Study) -> dict[str, Any]:
    """The values for `groups.html`. Filtering the tf-idf table asks for its bars in any case."""
    column, why_not_tfidf = compared_groups(study).column, group_bars.why_not_tfidf(study)
    is_asked_for = any(each.table == "tfidf" for each in study.settings.columns.filters)
    tfidf = None
    if is_asked_for or not why_not_tfidf:
        tfidf = _chart(study, "tfidf", "tf_idf", group_bars.tfidf_bars(study, False))
    key_terms = keyness_ranking(study.changed(group_bars.KEY_TERMS))
    return {
        "column": column,
        "why_not_tfidf": why_not_tfidf,
        "tfidf": tfidf,
        "strays": group_bars.strays_note(study),
        "keyness": _chart(study, "keyness", "g2", key_terms) if len(key_terms.table) else None,
        "no_difference": group_bars.no_difference(study),
        "one_row": group_bars.ONE_ROW,
    }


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
