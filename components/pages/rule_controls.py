"""The sidebar and sliders of the Rules page."""

import math
from collections.abc import Iterable

from dash import html

from wordbasket.analytics.rules.filters import FILTERS, WordFilter
from wordbasket.analytics.rules.measures import MEASURES
from wordbasket.components import formats
from wordbasket.components.actions import change, open_dialog
from wordbasket.components.page import Content, Context, Slider, attempt
from wordbasket.components.widgets import group_panels
from wordbasket.components.widgets.basic import button, user_text
from wordbasket.components.widgets.controls import (
    collapsible,
    column_control,
    control,
    term_control,
    threshold,
)
from wordbasket.views.data import columns
from wordbasket.views.matrix import outcome_items
from wordbasket.views.mining import thresholds
from wordbasket.views.rule_summary import slider_curves, support_range

# The filters that have a place of their own in the sidebar. Any other goes under "More filters".
_PLACED = (
    *("mining.support", "rules.confidence", "rules.with_any", "rules.without"),
    *("rules.lift", "rules.max_lift", "rules.significant"),
    *("rules.fold", "rules.hide_redundant", "rules.min_gain", "rules.min_length"),
)
_MINERS = {"auto": "Automatic", "apriori": "Apriori (mlxtend)", "eclat": "Eclat"}


def sidebar(context: Context) -> Content:
    def controls(*paths: str) -> list[Content]:
        return [control(context, path) for path in paths]

    def pair(*paths: str, **details: str) -> Content:
        return html.Div([control(context, path, **details) for path in paths], className="fields")

    hidden = ("rules.right", "rules.not_right") if context.settings.outcome.outcome else ()
    others = [
        (term_control if isinstance(each, WordFilter) else control)(context, each.path)
        for each in FILTERS
        if each.path not in _PLACED + hidden
    ]
    measures = {name: each.label for name, each in MEASURES.items() if not each.shown_by}
    return [
        threshold(context, "mining.support"),
        threshold(context, "rules.confidence"),
        html.Div(_outcome(context), className="group"),
        *(term_control(context, path) for path in ("rules.with_any", "rules.without")),
        collapsible(
            "More filters",
            pair("rules.lift", "rules.max_lift", placeholder="Any"),
            *controls("rules.significant"),
            *others,
        ),
        collapsible(
            "Fewer rows",
            *controls("rules.fold", "rules.hide_redundant"),
            control(context, "rules.min_gain", step=0.01),
        ),
        collapsible(
            "Columns",
            control(context, "display.measures", measures, label="Measures"),
            column_control(context, "average.mean", "number", none="None"),
        ),
        collapsible(
            "Search",
            pair("rules.min_length", "mining.max_length"),
            *controls("rules.consequent_length"),
            control(context, "mining.algorithm", _MINERS),
        ),
        html.Div(button("Why is a rule missing?", open_dialog("missing"), look="link")),
    ]


def itemset_sidebar(context: Context) -> Content:
    return [
        threshold(context, "mining.support"),
        control(context, "itemsets.kind"),
        control(context, "mining.max_length"),
        control(context, "mining.algorithm", _MINERS),
    ]


def sliders(context: Context) -> dict[str, Slider]:
    """Both sliders. They are placed even when mining is refused, so that one can drag back."""
    study, noun = context.study, context.nouns.documents
    now, (low, high) = thresholds(study), support_range(study)
    share = f"{formats.percent(now.support)}: at least {formats.counted(now.min_count, noun)}"
    right = f"Right at least {formats.percent(now.confidence)} of the time"
    curves = attempt(lambda: [curve.rules for curve in slider_curves(study)], ((), ()))
    return {
        "support": Slider(now.support, low, high, share, _known(curves[0]), logarithmic=True),
        "confidence": Slider(now.confidence, 0, 1, right, _known(curves[1])),
    }


def _known(counts: Iterable[float]) -> list[float | None]:
    return [None if math.isnan(count) else int(count) for count in counts]


def _outcome(context: Context) -> list[Content]:
    kinds = "category", "number", "date"
    column = column_control(context, "outcome.outcome", *kinds, none="None")
    chosen = context.settings.outcome.outcome
    if chosen is None:
        likely = context.value("grouping.group")
        if column is None or likely in (None, "none"):
            return [column]
        label = html.Span(["Find what goes with ", user_text(likely)])
        return [column, html.Div(button(label, change({"outcome.outcome": likely}), look="link"))]
    known = attempt(lambda: columns(context.study), ())
    can_cut = any(each.name == chosen and each.kind != "category" for each in known)
    values = dict.fromkeys(
        [*attempt(lambda: outcome_items(context.study)[0], []), *context.settings.rules.right]
    )
    return [
        column,
        control(context, "outcome.outcome_cuts", placeholder=group_panels.CUT_HINT)
        if can_cut
        else None,
        control(context, "rules.right", values.keys(), label="Outcomes to show", placeholder="All"),
    ]
