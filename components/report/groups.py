"""The report's bars of the terms that set each group apart."""

from typing import Any

from wordbasket.analytics.tables.column_filters import filters_text
from wordbasket.components.figures.theme import category_colour
from wordbasket.study import Study
from wordbasket.views.arrangement import as_on_screen
from wordbasket.views.groups import compared_groups, keyness_ranking, tfidf_ranking

_MAX_GROUPS = 24
_BARS = 10


def groups_section(study: Study) -> dict[str, Any]:
    """The values for `groups.html`."""
    labels, top = compared_groups(study), study.settings.scoring.top or _BARS
    columns = study.settings.columns
    has_filter = any(each.table == "keyness" for each in columns.filters)
    every = {"keyness.target": None, "keyness.reference": None}
    keyness = keyness_ranking(study.changed({"scoring.top": None if has_filter else top, **every}))
    tables = {"tf_idf": ("tfidf", tfidf_ranking(study)), "g2": ("keyness", keyness)}
    rankings = {
        measure: ranking.among(as_on_screen(study, name, ranking.table))
        for measure, (name, ranking) in tables.items()
    }
    filtered = {
        key: filters_text(each.table, name, columns) for key, (name, each) in tables.items()
    }

    def bars(measure: str, number: int) -> list[tuple[str, float]]:
        rows = rankings[measure].page(slice(number, number + 1), slice(top)).records()
        return [(row["term"], row[measure]) for row in rows if row[measure] > 0]

    panels = {
        measure: [
            (name, category_colour(n), bars(measure, n))
            for n, name in enumerate(labels.names[:_MAX_GROUPS])
        ]
        for measure in rankings
    }
    return {
        "column": labels.column,
        "count": len(labels.names),
        "panels": panels,
        "filtered": filtered,
    }
