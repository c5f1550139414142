"""Bar charts."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import plotly.graph_objects as go

from wordbasket.analytics.wording import display_width, shortened
from wordbasket.components.figures.theme import category, figure, literal, theme, ticks, tip

_BAR = 18  # pixels
_PANEL_EXTRA = 70  # its title and its axis
_CHARACTER = 7
_PANEL_WIDTH = 250  # at the least


class Bar(NamedTuple):
    label: str
    value: float
    tip: str = ""
    actions: str = ""


class Panel(NamedTuple):
    title: str
    bars: Sequence[Bar]
    colour: int


def ranked(bars: Sequence[Bar], measure: str, dark: bool) -> go.Figure:
    """Horizontal bars from the top down. Those below zero have the opposite colour."""
    colours = theme(dark)
    fills = [colours.accent if bar.value >= 0 else colours.opposite for bar in bars]
    return figure(
        [_trace(bars, fills)],
        dark,
        xaxis={"title": literal(measure)},
        yaxis=_labels(bars, max(len(bars), 8)),
    )


def panels(shown: Sequence[Panel], measure: str, dark: bool, width: int) -> go.Figure:
    """A panel a group, each with its own order and scale."""
    across = min(2 if len(shown) == 4 else 3, len(shown), max(width // _PANEL_WIDTH, 1))
    down = math.ceil(len(shown) / across)
    slots = max(max(len(panel.bars) for panel in shown), 3)
    height = down * (slots * _BAR + _PANEL_EXTRA)
    longest = max((display_width(bar.label) for panel in shown for bar in panel.bars), default=0)
    gutter = (min(longest, 20) + 2) * _CHARACTER / width
    traces, titles, axes = [], [], {}
    for place, panel in enumerate(shown):
        down_by, across_by = divmod(place, across)
        left, right = across_by / across + gutter, (across_by + 1) / across - 0.015
        top = 1 - down_by / down - 26 / height
        bottom = top - slots * _BAR / height
        x, y = f"x{place + 1}", f"y{place + 1}"
        traces.append(_trace(panel.bars, category(panel.colour), xaxis=x, yaxis=y))
        axes[f"xaxis{place + 1}"] = {
            "domain": [left, right],
            "anchor": y,
            "title": {"text": measure, "standoff": 2},
            "nticks": 3,
            "tickangle": 0,
            "rangemode": "nonnegative",
            "exponentformat": "none",
            "automargin": False,
        }
        axes[f"yaxis{place + 1}"] = _labels(panel.bars, slots, 20) | {
            "domain": [bottom, top],
            "anchor": x,
            "automargin": False,
        }
        titles.append(_title(panel.title, left, top))
    margin = dict.fromkeys("lrtb", 0)
    return figure(traces, dark, height=height, annotations=titles, margin=margin, **axes)


def histogram(
    bars: Sequence[Bar], across: str, up: str, dark: bool, log: bool = False
) -> go.Figure:
    trace = go.Bar(
        y=[bar.value for bar in bars],
        hovertext=[tip(bar.tip) for bar in bars],
        hoverinfo="text",
        marker_color=theme(dark).accent,
    )
    every = math.ceil(len(bars) / 12) or 1
    labels = ticks([bar.label for bar in bars])
    labels |= {name: labels[name][::every] for name in ("tickvals", "ticktext")}
    upright = {"title": up, **({"type": "log", "dtick": 1} if log else {})}
    return figure([trace], dark, bargap=0.1, xaxis={"title": across, **labels}, yaxis=upright)


def _trace(bars: Sequence[Bar], colour: str | list[str], **axes: str) -> go.Bar:
    return go.Bar(
        x=[bar.value for bar in bars],
        y=list(range(len(bars))),
        orientation="h",
        marker_color=colour,
        hovertext=[tip(bar.tip) for bar in bars],
        hoverinfo="text",
        customdata=[bar.actions for bar in bars],
        **axes,
    )


def _labels(bars: Sequence[Bar], slots: int, longest: int = 28) -> dict[str, Any]:
    labels = ticks([bar.label for bar in bars], longest)
    return labels | {"range": [slots - 0.5, -0.5], "ticklabelstandoff": 4}


def _title(text: str, left: float, top: float) -> dict[str, Any]:
    return {
        "text": f"<b>{literal(shortened(text, 28))}</b>",
        "font": {"size": 13},
        "showarrow": False,
        **{"x": left, "xref": "paper", "xanchor": "left"},
        **{"y": top, "yref": "paper", "yanchor": "bottom"},
    }
