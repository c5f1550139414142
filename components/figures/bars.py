"""Bar charts."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import plotly.graph_objects as go

from wordbasket.analytics.wording import display_width, shortened
from wordbasket.components.figures.theme import escaped, figure, hover_text, label_axis, theme

_BAR_HEIGHT = 18  # pixels, as are the next four
_FACET_MARGINS = 70  # a facet's title and axis
_MIN_FACET_WIDTH = 250
_CHARACTER_WIDTH = 7
_AXIS_WIDTH = 100  # with its title and the margins


class Bar(NamedTuple):
    label: str
    value: float
    tip: str = ""
    actions: str = ""  # what a click does, from `encode_actions`
    hatched: bool = False
    interval: tuple[float, float] | None = None


class Facet(NamedTuple):
    title: str
    bars: Sequence[Bar]
    colour: str


def ranked(bars: Sequence[Bar], measure: str, dark: bool) -> go.Figure:
    """Horizontal bars from the top down. Those below zero have the opposite colour."""
    colours = theme(dark)
    trace = _trace(bars, [colours.accent if bar.value >= 0 else colours.opposite for bar in bars])
    x, y = {"title": escaped(measure)}, _y_axis(bars, max(len(bars), 8))
    return figure([trace], dark, xaxis=x, yaxis=y)


def faceted(
    facets: Sequence[Facet], measure: str, dark: bool, width: int, ticks: str = ""
) -> go.Figure:
    """A grid of bar charts, each with its own order and scale, for a figure `width` pixels wide.

    `ticks` is a d3 format for the numbers on the axes.
    """
    columns = min(2 if len(facets) == 4 else 3, len(facets), max(width // _MIN_FACET_WIDTH, 1))
    rows = math.ceil(len(facets) / columns)
    slots = max(max(len(facet.bars) for facet in facets), 3)
    height = rows * (slots * _BAR_HEIGHT + _FACET_MARGINS)
    longest = max((display_width(bar.label) for facet in facets for bar in facet.bars), default=0)
    gutter = (min(longest, 20) + 2) * _CHARACTER_WIDTH / width
    traces, titles, axes = [], [], {}
    for number, (title, bars, colour) in enumerate(facets, 1):
        row, column = divmod(number - 1, columns)
        left, right = column / columns + gutter, (column + 1) / columns - 0.015
        top = 1 - row / rows - 26 / height
        traces.append(_trace(bars, colour, xaxis=f"x{number}", yaxis=f"y{number}"))
        axes[f"xaxis{number}"] = {
            "domain": [left, right],
            "anchor": f"y{number}",
            "title": {"text": measure, "standoff": 2},
            "nticks": 3,
            "tickangle": 0,
            "tickformat": ticks,
            "rangemode": "nonnegative",
            "exponentformat": "none",
            "automargin": False,
        }
        axes[f"yaxis{number}"] = _y_axis(bars, slots, 20) | {
            "domain": [top - slots * _BAR_HEIGHT / height, top],
            "anchor": f"x{number}",
            "automargin": False,
        }
        titles.append(_facet_title(title, left, top))
    margin = dict.fromkeys("lrtb", 0)
    return figure(traces, dark, height=height, annotations=titles, margin=margin, **axes)


def titled_lists(lists: Sequence[Facet], measure: str, dark: bool) -> go.Figure:
    """Several lists of bars on one axis, each under its title."""
    rows: list[Bar] = []
    traces, titles = [], []
    for title, bars, colour in (each for each in lists if each.bars):
        place = {"x": 0, "xref": "paper", "xanchor": "left", "y": len(rows), "showarrow": False}
        titles.append(place | {"text": f"<b>{title}</b>", "bgcolor": theme(dark).surface})
        traces.append(
            _trace(bars, colour).update(y=[len(rows) + 1 + at for at in range(len(bars))])
        )
        rows += [Bar("", 0), *bars]
    x, y = {"title": escaped(measure)}, _y_axis(rows, max(len(rows), 10), 34)
    return figure(traces, dark, xaxis=x, yaxis=y, annotations=titles, barmode="overlay")


def histogram(
    bars: Sequence[Bar], x_title: str, y_title: str, dark: bool, width: int, log: bool = False
) -> go.Figure:
    """Upright bars, with as many of their labels as fit in `width` pixels."""
    trace = go.Bar(
        y=[bar.value for bar in bars],
        hovertext=[hover_text(bar.tip) for bar in bars],
        hoverinfo="text",
        marker_color=theme(dark).accent,
    )
    room = (max((len(bar.label) for bar in bars), default=0) + 2) * _CHARACTER_WIDTH
    step = math.ceil(len(bars) * room / max(width - _AXIS_WIDTH, room)) or 1
    x = {"title": x_title, "tickangle": 0, **label_axis([bar.label for bar in bars])}
    x |= {name: x[name][::step] for name in ("tickvals", "ticktext")}
    y = {"title": y_title, **({"type": "log", "dtick": 1} if log else {})}
    return figure([trace], dark, bargap=0.1, xaxis=x, yaxis=y)


def _trace(bars: Sequence[Bar], colour: str | list[str], **axes: str) -> go.Bar:
    hatching = ["/" * bar.hatched for bar in bars]
    return go.Bar(
        x=[bar.value for bar in bars],
        y=list(range(len(bars))),
        orientation="h",
        marker_color=colour,
        marker_pattern={"shape": hatching, "size": 6, "solidity": 0.45} if any(hatching) else None,
        hovertext=[hover_text(bar.tip) for bar in bars],
        hoverinfo="text",
        customdata=[bar.actions for bar in bars],
        error_x=_whiskers(bars),
        **axes,
    )


def _whiskers(bars: Sequence[Bar]) -> dict[str, Any] | None:
    ends = [
        (bar.value - bar.interval[0], bar.interval[1] - bar.value) for bar in bars if bar.interval
    ]
    below, above = zip(*ends, strict=True) if ends else ((), ())
    look = {"color": "#7d869c", "thickness": 1.2, "width": 3}
    return {"array": above, "arrayminus": below, **look} if ends else None


def _y_axis(bars: Sequence[Bar], slots: int, max_width: int = 28) -> dict[str, Any]:
    axis = label_axis([bar.label for bar in bars], max_width)
    return axis | {"range": [slots - 0.5, -0.5], "ticklabelstandoff": 4}


def _facet_title(title: str, left: float, top: float) -> dict[str, Any]:
    text = f"<b>{escaped(shortened(title, 28))}</b>"
    x = {"x": left, "xref": "paper", "xanchor": "left"}
    y = {"y": top, "yref": "paper", "yanchor": "bottom"}
    return {"text": text, "font": {"size": 13}, "showarrow": False, **x, **y}
