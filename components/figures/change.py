"""Charts of change: shares over time, and shares on two sides."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import plotly.graph_objects as go
from plotly.colors import hex_to_rgb

from wordbasket.analytics.wording import shortened
from wordbasket.components.figures.theme import escaped, figure, hover_text, label_axis, theme

_TICK_WIDTH = 95  # pixels
_LEGEND = {
    "orientation": "h",
    "x": 0,
    "y": 1,
    "yanchor": "bottom",
    "itemclick": False,
    "itemdoubleclick": False,
}


class Point(NamedTuple):
    share: float | None  # None where the period has no documents
    low: float | None
    high: float | None
    adjusted: float | None
    is_thin: bool  # it rests on few documents, and so must not set the scale
    tip: str
    actions: str


class Line(NamedTuple):
    name: str
    points: Sequence[Point]
    colour: str


def over_time(
    periods: Sequence[str],
    lines: Sequence[Line],
    measure: str,
    adjusted_name: str,
    dark: bool,
    width: int,
) -> go.Figure:
    """Lines with their intervals and, if those have a name, the adjusted lines dashed."""
    traces: list[go.Scatter] = []
    for name, points, colour in lines:
        known = [(x, point) for x, point in enumerate(points) if point.share is not None]
        x, own = [x for x, _ in known], [point for _, point in known]
        band = [*(each.high for each in own), *(each.low for each in own[::-1])]
        fill = "rgba({}, {}, {}, {})".format(*hex_to_rgb(colour), 0.16 if len(lines) < 3 else 0.06)
        traces.append(
            go.Scatter(
                x=x + x[::-1],
                y=band,
                fill="toself",
                fillcolor=fill,
                mode="none",
                hoverinfo="skip",
                showlegend=False,
            )
        )
        traces.append(_line(x, own, shortened(name, 40), colour, theme(dark).surface))
        if adjusted_name:
            traces.append(
                go.Scatter(
                    x=x,
                    y=[each.adjusted for each in own],
                    name=escaped(adjusted_name),
                    mode="lines",
                    line={
                        "color": colour if len(lines) > 1 else theme(dark).opposite,
                        "dash": "dash",
                        "width": 2,
                    },
                    hoverinfo="skip",
                    showlegend=name == lines[-1].name,
                )
            )
    x_axis, step = label_axis(periods), math.ceil(len(periods) / max(width // _TICK_WIDTH, 2))
    x_axis |= {name: x_axis[name][::step] for name in ("tickvals", "ticktext")}
    y_axis = {"title": escaped(measure), "tickformat": ".1~%", "range": [0, 1.06 * _top(lines)]}
    return figure(traces, dark, xaxis=x_axis, yaxis=y_axis, showlegend=True, legend=_LEGEND)


def _line(x: list[int], points: list[Point], name: str, colour: str, hollow: str) -> go.Scatter:
    fills = [hollow if each.is_thin else colour for each in points]
    return go.Scatter(
        x=x,
        y=[each.share for each in points],
        name=escaped(name),
        mode="lines+markers",
        line={"color": colour, "width": 2},
        marker={
            "color": fills,
            "size": 8 if len(x) < 80 else 4,
            "line": {"color": colour, "width": 1.5},
        },
        hovertext=[hover_text(each.tip) for each in points],
        hoverinfo="text",
        customdata=[each.actions for each in points],
    )


def _top(lines: Sequence[Line]) -> float:
    points = [each for line in lines for each in line.points if each.share is not None]
    full = [each for each in points if not each.is_thin] or points
    return max(max(each.high or 0, each.adjusted or 0) for each in full) or 1


class Shift(NamedTuple):
    label: str
    start: float
    end: float
    tip: str
    actions: str


def shifts(rows: Sequence[Shift], sides: tuple[str, str], measure: str, dark: bool) -> go.Figure:
    """A row for each item, from the top down, with a dot for each of its two shares."""
    colours, places = theme(dark), list(range(len(rows)))
    links = go.Scatter(
        x=[x for row in rows for x in (row.start, row.end, None)],
        y=[y for place in places for y in (place, place, None)],
        mode="lines",
        line={"color": colours.edge, "width": 2},
        hoverinfo="skip",
        showlegend=False,
    )
    common: dict[str, Any] = {
        "y": places,
        "mode": "markers",
        "hovertext": [hover_text(row.tip) for row in rows],
        "hoverinfo": "text",
        "customdata": [row.actions for row in rows],
        "cliponaxis": False,
    }
    hollow = {"color": colours.surface, "size": 9, "line": {"color": colours.muted, "width": 1.5}}
    first, second = (escaped(shortened(side, 30)) for side in sides)
    starts = go.Scatter(x=[row.start for row in rows], name=first, marker=hollow, **common)
    ends = go.Scatter(
        x=[row.end for row in rows],
        name=second,
        marker={"color": colours.accent, "size": 11},
        **common,
    )
    x = {"title": escaped(measure), "tickformat": ".1~%", "rangemode": "tozero"}
    y = label_axis([row.label for row in rows], 26) | {
        "range": [max(len(rows), 10) - 0.5, -0.5],
        "ticklabelstandoff": 6,
    }
    return figure([links, starts, ends], dark, xaxis=x, yaxis=y, showlegend=True, legend=_LEGEND)
