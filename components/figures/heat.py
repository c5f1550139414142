"""Heat maps."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import plotly.graph_objects as go

from wordbasket.components.figures.theme import SEQUENTIAL, figure, ticks, tip

_ROW = 15  # the fewest pixels in which a label is readable


class Cell(NamedTuple):
    value: float
    tip: str
    actions: str
    text: str = ""


class Axis(NamedTuple):
    labels: Sequence[str]
    title: str = ""


def heat(
    cells: Mapping[tuple[int, int], Cell],
    down: Axis,
    across: Axis,
    measure: str,
    dark: bool,
    **look: Any,
) -> go.Figure:
    """`cells` is by row and column, and the others stay blank."""

    def layer(part: Any, blank: object) -> list[list[Any]]:
        return [
            [part(cells[y, x]) if (y, x) in cells else blank for x in range(len(across.labels))]
            for y in range(len(down.labels))
        ]

    trace = go.Heatmap(
        z=layer(lambda cell: cell.value, None),
        hovertext=layer(lambda cell: tip(cell.tip), ""),
        customdata=layer(lambda cell: cell.actions, ""),
        text=layer(lambda cell: cell.text, ""),
        texttemplate="%{text}" if any(cell.text for cell in cells.values()) else None,
        hoverinfo="text",
        hoverongaps=False,
        xgap=1,
        ygap=1,
        colorbar={"title": measure, "thickness": 10, "outlinewidth": 0},
        **{"colorscale": SEQUENTIAL, **look},
    )
    lines = {"showgrid": len(cells) < len(down.labels) * len(across.labels) / 2}
    tall = len(down.labels) * _ROW + 110
    return figure(
        [trace],
        dark,
        height=tall if tall > 480 else None,
        xaxis={"title": across.title, **ticks(across.labels, 20), **lines},
        yaxis={"title": down.title, "autorange": "reversed", **ticks(down.labels, 34), **lines},
    )
