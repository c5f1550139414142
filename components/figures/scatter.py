"""Scatter plots."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import plotly.graph_objects as go

from wordbasket.analytics.arrays import Floats
from wordbasket.analytics.text.summary import Dots
from wordbasket.analytics.wording import display_width
from wordbasket.components.figures.theme import SEQUENTIAL, figure, literal, theme, tip
from wordbasket.components.formats import decimal

_CHARACTER, _LINE, _DOT = 0.016, 0.032, 0.006  # as shares of the plot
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
    marks = np.unique(np.linspace(lifts.min(), lifts.max(), 5))
    key = {"tickvals": marks, "ticktext": [decimal(lift) for lift in np.exp(marks)]}
    marker = {
        "color": lifts,
        "colorscale": SEQUENTIAL,
        "colorbar": {"title": "Lift", "thickness": 10, "outlinewidth": 0, **key},
    }
    share = {"tickformat": "~%", "fixedrange": False}
    return figure(
        [_trace(dots, marker)],
        dark,
        dragmode="select",
        xaxis={"title": "Support", "type": "log", "dtick": "D2", **share},
        yaxis={"title": "Confidence", **share},
    )


def rate_scatter(dots: Sequence[Dot], across: str, up: str, dark: bool) -> go.Figure:
    """Two rates on log axes. The first dots are labelled, as far as their labels fit."""
    colours = theme(dark)
    rates = np.log10([(dot.x, dot.y) for dot in dots])
    margin = 0.1 + 0.08 * np.ptp(rates)
    low, high = rates.min() - margin, rates.max() + margin
    fills = [colours.accent if dot.value > 0 else colours.opposite for dot in dots]
    trace = _trace(dots, {"color": fills, "size": 6, "opacity": 0.55})
    labels, sides = _fitting([dot.label for dot in dots], (rates - low) / (high - low))
    trace.update(mode="markers+text", text=labels, textposition=sides, textfont_size=11)
    even = {"type": "line", "x0": 0, "y0": 0, "x1": 1, "y1": 1, "xref": "paper", "yref": "paper"}
    axis = {"type": "log", "range": [low, high], "dtick": 1, "exponentformat": "none"}
    return figure(
        [trace],
        dark,
        shapes=[even | {"line": {"color": colours.edge, "dash": "dot", "width": 1}}],
        xaxis={"title": literal(across), **axis},
        yaxis={"title": literal(up), **axis},
    )


def dot_plot(dots: Dots, across: str, down: str, dark: bool) -> go.Figure:
    names = np.array([literal(name) for name in dots.terms.to_pylist()], object)
    marker = {"size": 2.5, "color": theme(dark).accent}
    trace = go.Scatter(
        x=dots.x, y=dots.y, mode="markers", marker=marker, hovertext=names[dots.x], hoverinfo="text"
    )
    bare = {"showticklabels": False, "showgrid": False, "zeroline": False}
    return figure(
        [trace],
        dark,
        xaxis={"title": across, **bare},
        yaxis={"title": down, "autorange": "reversed", **bare},
    )


def _trace(dots: Sequence[Dot], marker: dict[str, object]) -> go.Scatter:
    return go.Scatter(
        x=[dot.x for dot in dots],
        y=[dot.y for dot in dots],
        mode="markers",
        marker={"size": 8, "opacity": 0.75, **marker},
        hovertext=np.array([tip(dot.tip) for dot in dots], object),
        hoverinfo="text",
        customdata=np.array([dot.actions for dot in dots], object),
    )


def _fitting(labels: Sequence[str], places: Floats) -> tuple[list[str], list[str]]:
    """Each label on a side of its dot where it covers no dot or earlier label, or else left out."""
    taken = [np.concatenate([place - _DOT, place + _DOT]) for place in places]
    shown, sides = [""] * len(labels), ["middle right"] * len(labels)
    for number, (label, place) in enumerate(zip(labels, places, strict=True)):
        half = np.array([display_width(label) * _CHARACTER, _LINE]) / 2
        for side, step in _SIDES.items():
            centre = place + np.multiply(step, half + 2 * _DOT)
            low, high, boxes = centre - half, centre + half, np.array(taken)
            covers = ((boxes[:, :2] < high) & (low < boxes[:, 2:])).all(axis=1).any()
            if not covers and low.min() > 0 and high.max() < 1:
                taken.append(np.concatenate([low, high]))
                shown[number], sides[number] = literal(label), side
                break
    return shown, sides
