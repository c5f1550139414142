"""Scatter plots."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import plotly.graph_objects as go

from wordbasket.analytics.arrays import Floats
from wordbasket.analytics.words.summary import Dots
from wordbasket.components.figures.theme import SEQUENTIAL, figure, literal, theme, tip

_LABEL_CELL = 0.019, 0.042  # a character's width and a line's height, as shares of the plot
_MOST_LABELS = 40


class Dot(NamedTuple):
    x: float
    y: float
    value: float
    tip: str
    actions: str
    label: str = ""


def rule_scatter(dots: Sequence[Dot], dark: bool) -> go.Figure:
    """Support against confidence, coloured by lift. Dragging selects a box."""
    lifts = [dot.value for dot in dots]
    marker = {
        "color": lifts,
        "cmax": float(np.quantile(lifts, 0.95)),  # so that one outlier does not flatten the rest
        "cmin": min(lifts),
        "colorscale": SEQUENTIAL,
        "colorbar": {"title": "Lift", "thickness": 10, "outlinewidth": 0},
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
    low, high = rates.min() - 0.15, rates.max() + 0.1 + 0.12 * np.ptp(rates)
    fills = [colours.accent if dot.value > 0 else colours.opposite for dot in dots]
    trace = _trace(dots, {"color": fills, "size": 6, "opacity": 0.55})
    labels = _fitting([dot.label for dot in dots], (rates - low) / (high - low))
    trace.update(mode="markers+text", text=labels, textposition="middle right", textfont_size=11)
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


def _fitting(labels: Sequence[str], places: Floats) -> list[str]:
    """The labels, with those that would cover an earlier one left out."""
    taken: list[tuple[float, float, float]] = []
    shown = []
    for label, (x, y) in zip(labels, places, strict=True):
        end = x + (len(label) + 1) * _LABEL_CELL[0]
        clashes = any(
            x < to and at < end and abs(y - line) < _LABEL_CELL[1] for at, to, line in taken
        )
        fits = len(taken) < _MOST_LABELS and not clashes
        taken += [(x, end, y)] if fits else []
        shown.append(literal(label) if fits else "")
    return shown
