"""Scatter plots."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import plotly.graph_objects as go

from wordbasket.analytics.arrays import Floats
from wordbasket.analytics.formats import decimal
from wordbasket.analytics.text.summary import Dots
from wordbasket.analytics.wording import display_width
from wordbasket.components.figures.theme import SEQUENTIAL, escaped, figure, hover_text, theme

_CHARACTER_WIDTH, _LINE_HEIGHT, _DOT_RADIUS = 0.016, 0.032, 0.006  # as shares of the plot
_SIDES = {
    "middle right": (1, 0),
    "middle left": (-1, 0),
    "top center": (0, 1),
    "bottom center": (0, -1),
}


class Dot(NamedTuple):
    x: float
    y: float
    value: float
    tip: str
    actions: str
    label: str = ""


def rule_scatter(dots: Sequence[Dot], dark: bool) -> go.Figure:
    """Support against confidence, coloured by lift. Dragging selects a box."""
    lifts = np.log([dot.value for dot in dots])  # or one outlier would flatten all the rest
    ticks = np.unique(np.linspace(lifts.min(), lifts.max(), 5))
    key = {"tickvals": ticks, "ticktext": [decimal(lift) for lift in np.exp(ticks)]}
    marker = {
        "color": lifts,
        "colorscale": SEQUENTIAL,
        "colorbar": {"title": "Lift", "thickness": 10, "outlinewidth": 0, **key},
    }
    share = {"tickformat": "~%", "fixedrange": False}
    x = {"title": "Support", "type": "log", "dtick": "D2", **share}
    y = {"title": "Confidence", **share}
    return figure([_trace(dots, marker)], dark, dragmode="select", xaxis=x, yaxis=y)


def rate_scatter(dots: Sequence[Dot], x_title: str, y_title: str, dark: bool) -> go.Figure:
    """Two rates on log axes. The first dots are labelled, as far as their labels fit."""
    colours = theme(dark)
    rates = np.log10([(dot.x, dot.y) for dot in dots])
    margin = 0.1 + 0.08 * np.ptp(rates)
    low, high = rates.min() - margin, rates.max() + margin
    fills = [colours.accent if dot.value > 0 else colours.opposite for dot in dots]
    trace = _trace(dots, {"color": fills, "size": 6, "opacity": 0.55})
    labels, sides = _place_labels([dot.label for dot in dots], (rates - low) / (high - low))
    trace.update(mode="markers+text", text=labels, textposition=sides, textfont_size=11)
    line = {"type": "line", "line": {"color": colours.edge, "dash": "dot", "width": 1}}
    diagonal = {"x0": 0, "y0": 0, "x1": 1, "y1": 1, "xref": "paper", "yref": "paper", **line}
    axis = {"type": "log", "range": [low, high], "dtick": 1, "exponentformat": "none"}
    x, y = {"title": escaped(x_title), **axis}, {"title": escaped(y_title), **axis}
    return figure([trace], dark, shapes=[diagonal], xaxis=x, yaxis=y)


def dot_plot(dots: Dots, x_title: str, y_title: str, dark: bool) -> go.Figure:
    """A dot wherever a document (a row) holds a term (a column)."""
    names = np.array([escaped(name) for name in dots.terms.to_pylist()], object)
    marker = {"size": 2.5, "color": theme(dark).accent}
    trace = go.Scatter(
        x=dots.x, y=dots.y, mode="markers", marker=marker, hovertext=names[dots.x], hoverinfo="text"
    )
    bare = {"showticklabels": False, "showgrid": False, "zeroline": False}
    x, y = {"title": x_title, **bare}, {"title": y_title, "autorange": "reversed", **bare}
    return figure([trace], dark, xaxis=x, yaxis=y)


def _trace(dots: Sequence[Dot], marker: dict[str, object]) -> go.Scatter:
    return go.Scatter(
        x=[dot.x for dot in dots],
        y=[dot.y for dot in dots],
        mode="markers",
        marker={"size": 8, "opacity": 0.75, **marker},
        hovertext=np.array([hover_text(dot.tip) for dot in dots], object),
        hoverinfo="text",
        customdata=np.array([dot.actions for dot in dots], object),
    )


def _place_labels(labels: Sequence[str], points: Floats) -> tuple[list[str], list[str]]:
    """The texts and sides of labels that cover no dot or earlier label. Others become ""."""
    occupied = [np.concatenate([point - _DOT_RADIUS, point + _DOT_RADIUS]) for point in points]
    shown, sides = [""] * len(labels), ["middle right"] * len(labels)
    for number, (label, point) in enumerate(zip(labels, points, strict=True)):
        half = np.array([display_width(label) * _CHARACTER_WIDTH, _LINE_HEIGHT]) / 2
        for side, step in _SIDES.items():
            centre = point + np.multiply(step, half + 2 * _DOT_RADIUS)
            low, high, boxes = centre - half, centre + half, np.array(occupied)
            covers = ((boxes[:, :2] < high) & (low < boxes[:, 2:])).all(axis=1).any()
            if not covers and low.min() > 0 and high.max() < 1:
                occupied.append(np.concatenate([low, high]))
                shown[number], sides[number] = escaped(label), side
                break
    return shown, sides
