"""The colours and the common layout of every figure."""

from collections.abc import Sequence
from html import escape
from typing import Any, NamedTuple

import plotly.graph_objects as go
from plotly.colors import sample_colorscale

from wordbasket.analytics.wording import shortened

FONT = "Inter, system-ui, -apple-system, 'Segoe UI', Roboto, 'Noto Sans', sans-serif"
FONT_SIZE = 12

# From Okabe and Ito's and Paul Tol's palettes, which stay apart under colour blindness.
_CATEGORIES = (
    "#3b7dd8", "#e69f00", "#009e73", "#cc79a7", "#56b4e9",
    "#d55e00", "#999933", "#aa4499", "#44aa99", "#8c8c8c",
)  # fmt: skip
SEQUENTIAL = ["#8ecae6", "#4d8fd1", "#5a4fb0", "#a23b8f", "#e0552d"]
DIVERGING = ["#d55e00", "#f0c9a0", "#d9dde3", "#a3c4ec", "#1f62c4"]


class Theme(NamedTuple):
    surface: str
    sunken: str
    text: str
    muted: str
    line: str
    edge: str
    accent: str
    strong: str  # the far end of a scale that runs from `sunken` through `accent`
    opposite: str  # for what is rarer than expected


LIGHT = Theme(
    "#ffffff",
    "#f0f2f7",
    "#1c2333",
    "#5b6478",
    "#e6e9f0",
    "#9aa3b5",
    "#3b7dd8",
    "#12356e",
    "#d55e00",
)
DARK = Theme(
    "#1c2030",
    "#252a3d",
    "#e6e9f2",
    "#a3abbf",
    "#30364a",
    "#6d7690",
    "#5b9bf0",
    "#dbeaff",
    "#f0883e",
)


def theme(dark: bool) -> Theme:
    return DARK if dark else LIGHT


def category_colour(number: int) -> str:
    """The colour of a group or community, by its number from 0."""
    return _CATEGORIES[number % len(_CATEGORIES)]


def colour_at(scale: list[str], share: float) -> str:
    """The colour at a share, from 0 to 1, of the way along a scale."""
    return str(sample_colorscale(scale, min(max(share, 0.0), 1.0))[0])


def escaped(text: object) -> str:
    """Escape text for Plotly, which would otherwise read HTML, `$maths$` and `%{fields}`."""
    return escape(str(text), quote=False).replace("$", "&#36;").replace("%{", "&#37;{")


def hover_text(text: str) -> str:
    return escaped(text).replace("\n", "<br>")


def label_axis(labels: Sequence[str], max_width: int = 28) -> dict[str, Any]:
    """An axis with labels at 0, 1, 2... Plotly's own would merge equal ones and read 007 as 7."""
    return {
        "tickvals": list(range(len(labels))),
        "ticktext": [escaped(shortened(label, max_width)) for label in labels],
        "showgrid": False,
        "zeroline": False,
    }


def figure(traces: list[Any], dark: bool, **layout: Any) -> go.Figure:
    """A figure in the light or dark theme. `layout` takes Plotly's layout properties."""
    colours = theme(dark)
    axis = {
        "gridcolor": colours.line,
        "zerolinecolor": colours.edge,
        "linecolor": colours.line,
        "automargin": True,
        "fixedrange": True,
        "title": {"font": {"size": FONT_SIZE, "color": colours.muted}, "standoff": 8},
    }
    template = {
        "font": {"family": FONT, "size": FONT_SIZE, "color": colours.text},
        "paper_bgcolor": colours.surface,
        "plot_bgcolor": colours.surface,
        "margin": {"l": 12, "r": 16, "t": 16, "b": 12},
        "hoverlabel": {
            "bgcolor": colours.surface,
            "bordercolor": colours.edge,
            "font": {"family": FONT, "color": colours.text},
            "align": "left",
        },
        "colorway": _CATEGORIES,
        "showlegend": False,
        "barcornerradius": 3,
        "xaxis": axis,
        "yaxis": axis,
    }
    return go.Figure(traces, {"template": {"layout": template}, **layout})
