"""Heat maps."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import plotly.graph_objects as go

from wordbasket.components.figures.theme import SEQUENTIAL, figure, hover_text, label_axis

_MIN_ROW_HEIGHT = 15  # the fewest pixels in which a label is readable


class Cell(NamedTuple):
    value: float
    tip: str
    actions: str
    text: str = ""


class Axis(NamedTuple):
    labels: Sequence[str]
    title: str = ""


def heatmap(
    cells: Mapping[tuple[int, int], Cell],
    y_axis: Axis,
    x_axis: Axis,
    measure: str,
    dark: bool,
    **style: Any,
) -> go.Figure:
    """`cells` is keyed by row and column; others stay blank. `style` goes to `go.Heatmap`."""
    rows, columns = range(len(y_axis.labels)), range(len(x_axis.labels))

    def layer(read: Callable[[Cell], object], blank: object = "") -> list[list[object]]:
        return [[read(cells[y, x]) if (y, x) in cells else blank for x in columns] for y in rows]

    trace = go.Heatmap(
        z=layer(lambda cell: cell.value, None),
        hovertext=layer(lambda cell: hover_text(cell.tip)),
        customdata=layer(lambda cell: cell.actions),
        text=layer(lambda cell: cell.text),
        texttemplate="%{text}" if any(cell.text for cell in cells.values()) else None,
        hoverinfo="text",
        hoverongaps=False,
        xgap=1,
        ygap=1,
        colorbar={"title": measure, "thickness": 10, "outlinewidth": 0},
        **{"colorscale": SEQUENTIAL, **style},
    )
    grid = {"showgrid": len(cells) < len(rows) * len(columns) / 2}
    x = {"title": x_axis.title, **label_axis(x_axis.labels, 20), **grid}
    y = {"title": y_axis.title, **label_axis(y_axis.labels, 34), **grid, "autorange": "reversed"}
    height = len(rows) * _MIN_ROW_HEIGHT + 110
    return figure([trace], dark, height=height if height > 480 else None, xaxis=x, yaxis=y)
