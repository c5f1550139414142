"""The sidebar and sliders of the Rules page."""

import math
from collections.abc import Iterable

from dash import html

from wordbasket.analytics.measures import CATALOGUE
from wordbasket.components import formats
from wordbasket.components.actions import change, panel
from wordbasket.components.context import Context, attempt
from wordbasket.components.page import Content, Slider
from wordbasket.components.widgets import group_panels
from wordbasket.components.widgets.basic import button, user_text
from wordbasket.components.widgets.controls import (
    column_control,
    control,
    folded,
    term_control,
    threshold,
)
from wordbasket.views.data import columns
from wordbasket.views.evidence import outcomes
from wordbasket.views.mining import thresholds
from wordbasket.views.rule_summary import rule_summary, support_range

MEASURES = {
    name: measure.label
    for name, measure in CATALOGUE.items()
    if name not in ("jaccard", "mean", "reverse_confidence")
}
_MINERS = {"auto": "Automatic", "apriori": "Apriori (mlxtend)", "eclat": "Eclat"}


def sidebar(context: Context) -> Content:
    def rules(*names: str) -> list[Content]:
        return [control(context, f"rules.{name}") for name in names]

    def terms(*names: str) -> list[Content]:
        return [term_control(context, f"rules.{name}") for name in names]

    has_outcome = context.settings.outcome.outcome is not None
    sides = ("left", "not_left") if has_outcome else ("left", "right", "not_left", "not_right")
    mean = column_control(context, "average.mean", "number", none="None")
    return [
        threshold(context, "mining.support"),
        threshold(context, "rules.confidence"),
        html.Div(_outcome(context), className="group"),
        *terms("with_any", "without"),
        folded(
            "More filters",
            _pair(
                *(control(context, f"rules.{n}", placeholder="Any") for n in ("lift", "max_lift"))
            ),
            *rules("significant"),
            *terms(*sides),
            *rules("marked"),
        ),
        folded(
            "Fewer rows",
            *rules("fold", "hide_redundant"),
            control(context, "rules.min_gain", step=0.01),
        ),
        folded("Columns", control(context, "display.measures", MEASURES, label="Measures"), mean),
        folded(
            "Search",
            _pair(*rules("min_length"), control(context, "mining.max_length")),
            *rules("consequent_length"),
            control(context, "mining.algorithm", _MINERS),
        ),
        html.Div(button("Why is a rule missing?", panel("missing"), look="link")),
    ]


def itemset_sidebar(context: Context) -> Content:
    return [
        threshold(context, "mining.support"),
        control(context, "itemsets.kind"),
        control(context, "mining.max_length"),
        control(context, "mining.algorithm", _MINERS),
    ]


def sliders(context: Context) -> dict[str, Slider]:
    """They are placed even when mining is refused, so that the user can drag back."""
    study, noun = context.study, context.nouns.documents
    now, summary = thresholds(study), attempt(lambda: rule_summary(study), None)
    low, high = support_range(study)
    share = f"{formats.percent(now.support)}: at least {formats.counted(now.count, noun)}"
    right = f"Right at least {formats.percent(now.confidence)} of the time"
    curves = (summary.by_support.rules, summary.by_confidence.rules) if summary else ((), ())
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
        [*attempt(lambda: outcomes(context.study), []), *context.settings.rules.right]
    )
    return [
        column,
        control(context, "outcome.outcome_cuts", placeholder=group_panels.CUT_HINT)
        if can_cut
        else None,
        control(context, "rules.right", values.keys(), label="Outcomes to show", placeholder="All"),
    ]


def _pair(*controls: Content) -> Content:
    return html.Div(list(controls), className="fields")
