"""The sidebar and sliders of the Rules page."""

import math
from collections.abc import Iterable

from dash import html

from wordbasket.analytics import formats
from wordbasket.analytics.rules.filters import FILTERS, WordFilter
from wordbasket.analytics.rules.measures import MEASURES
from wordbasket.analytics.wording import counted
from wordbasket.components.actions import change, open_dialog
from wordbasket.components.page import Content, Context, attempt
from wordbasket.components.protocol import Slider
from wordbasket.components.widgets import group_panels
from wordbasket.components.widgets.basic import button, user_text
from wordbasket.components.widgets.controls import (
    collapsible,
    column_control,
    control,
    item_choice,
    term_control,
    threshold,
)
from wordbasket.views.matrix import outcome_items
from wordbasket.views.mining import thresholds
from wordbasket.views.rule_summary import slider_curves, support_range

# The filters that have a place of their own in the sidebar. Any other goes under "More filters".
_PLACED_FILTERS = (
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

    hidden: tuple[str, ...] = (
        ("rules.right", "rules.not_right") if context.settings.outcome.outcome else ()
    )
    hidden += () if context.nouns.counts_themes else ("rules.hide_implied",)
    others = [
        (term_control if isinstance(each, WordFilter) else control)(context, each.path)
        for each in FILTERS
        if each.path not in _PLACED_FILTERS + hidden
    ]
    measures = {name: each.label for name, each in MEASURES.items() if not each.shown_by}
    return [
        item_choice(context),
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
        item_choice(context),
        threshold(context, "mining.support"),
        control(context, "itemsets.kind"),
        control(context, "mining.max_length"),
        control(context, "mining.algorithm", _MINERS),
    ]


def sliders(context: Context) -> dict[str, Slider]:
    """The support and confidence sliders. If mining is refused, they come without curves."""
    study, noun = context.study, context.nouns.documents
    now, (low, high) = thresholds(study), support_range(study)
    share = f"{formats.percent(now.support)}: at least {counted(now.min_count, noun)}"
    right = f"Right at least {formats.percent(now.confidence)} of the time"
    curves = attempt(lambda: [curve.rules for curve in slider_curves(study)], ((), ()))
    return {
        "support": Slider(now.support, low, high, share, _nan_as_none(curves[0]), logarithmic=True),
        "confidence": Slider(now.confidence, 0, 1, right, _nan_as_none(curves[1])),
    }


def _nan_as_none(counts: Iterable[float]) -> list[float | None]:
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
    can_cut = any(each.name == chosen and each.kind != "category" for each in context.columns)
    outcomes = attempt(lambda: outcome_items(context.study)[0], [])
    values = dict.fromkeys([*outcomes, *context.settings.rules.right]).keys()
    cuts = control(context, "outcome.outcome_cuts", placeholder=group_panels.CUT_HINT)
    only = control(context, "rules.right", values, label="Outcomes to show", placeholder="All")
    return [column, cuts if can_cut else None, only]
