"""A `Drawing` as a picture that stands alone, with its key: as SVG, or as a Plotly figure."""

import math
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from html import escape

import plotly.graph_objects as go

from wordbasket.analytics.wording import display_width
from wordbasket.components.figures.drawing import ColourKey, Drawing, Edge, Node
from wordbasket.components.figures.theme import (
    FONT,
    FONT_SIZE,
    Theme,
    escaped,
    figure,
    hover_text,
    theme,
)

_LETTER_WIDTH = 0.62 * FONT_SIZE  # pixels, as are the next four
_MARGIN, _LINE_HEIGHT, _RAMP_WIDTH, _MIN_WIDTH = 10, 18, 120, 420


def svg(drawing: Drawing, colours: Theme) -> str:
    """The drawing as an SVG image that is cropped to it."""
    nodes = {node.key: node for node in drawing.nodes}
    left, top, width, height = _bounds(drawing.nodes)
    lines = _caption_lines(drawing, width)
    key = "".join(_key_svg(lines, drawing.key, left + _MARGIN, top + height))
    height += (len(lines) + bool(drawing.key)) * _LINE_HEIGHT + _MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}" '
        f'width="{width}" height="{height}" font-family="{FONT}" font-size="{FONT_SIZE}">',
        '<marker id="arrow" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="9" markerHeight="9" '
        'markerUnits="userSpaceOnUse" orient="auto">'
        f'<path d="M0 0L8 4L0 8z" fill="{colours.edge}"/></marker>',
        f'<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{colours.surface}"/>',
        *(_edge_svg(edge, nodes, drawing.directed, colours) for edge in drawing.edges),
        *(_node_svg(node, colours) for node in drawing.nodes),
        f'<g class="key" fill="{colours.muted}">{key}</g>',
        "</svg>",
    ]
    return "\n".join(parts)


def plotly_figure(drawing: Drawing, dark: bool) -> go.Figure:
    """The drawing at its own height, with the same places, colours and tooltips."""
    nodes, colours = {node.key: node for node in drawing.nodes}, theme(dark)
    left, top, width, height = _bounds(drawing.nodes)
    by_look = defaultdict[tuple[float, bool], list[Edge]](list)
    for edge in drawing.edges:
        by_look[round(edge.width, 1), edge.negative].append(edge)
    traces = [_edge_trace(edges, nodes, drawing.directed, colours) for edges in by_look.values()]
    traces.append(_node_trace(drawing.nodes))
    traces += [_key_trace(drawing.key)] if drawing.key else []
    lines = _caption_lines(drawing, width)
    caption: dict[str, object] = {
        "text": "<br>".join(map(escaped, lines)),
        "font": {"color": colours.muted},
    }
    caption |= {"x": 0, "xref": "paper", "xanchor": "left", "align": "left", "showarrow": False}
    caption |= {"y": 0, "yref": "paper", "yanchor": "top"}
    margin = {"l": 0, "t": 0, "r": 90 * bool(drawing.key), "b": len(lines) * _LINE_HEIGHT + _MARGIN}
    return figure(
        traces,
        dark,
        height=height + margin["b"],
        margin=margin,
        annotations=[caption],
        xaxis={"visible": False, "range": [left, left + width]},
        yaxis={"visible": False, "range": [top + height, top]},
    )


def _bounds(nodes: Sequence[Node]) -> tuple[int, int, int, int]:
    """The left, top, width and height of the nodes with their labels."""
    spans = [(n.x, max(n.radius, display_width(n.label) * _LETTER_WIDTH / 2)) for n in nodes]
    left = min((x - half_width for x, half_width in spans), default=0) - _MARGIN
    right = max((x + half_width for x, half_width in spans), default=1) + _MARGIN
    top = min((node.y - node.radius for node in nodes), default=0) - _MARGIN
    bottom = max((node.y + node.radius for node in nodes), default=1) + _LINE_HEIGHT + _MARGIN
    spare = max(_MIN_WIDTH - (right - left), 0)
    return round(left - spare / 2), round(top), round(right - left + spare), round(bottom - top)


def _caption_lines(drawing: Drawing, width: int) -> list[str]:
    return textwrap.wrap(drawing.caption, int(width / _LETTER_WIDTH))


def _ends(edge: Edge, nodes: Mapping[str, Node]) -> tuple[float, float, float, float]:
    """From the centre of its source to the rim of its target: x and y of each."""
    start, end = nodes[edge.source], nodes[edge.target]
    to_rim = 1 - end.radius / max(math.dist((start.x, start.y), (end.x, end.y)), end.radius)
    x, y = start.x + (end.x - start.x) * to_rim, start.y + (end.y - start.y) * to_rim
    return start.x, start.y, x, y


def _xml(text: str) -> str:
    return escape(re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", text))


def _edge_svg(edge: Edge, nodes: Mapping[str, Node], directed: bool, colours: Theme) -> str:
    path = "M{:.1f} {:.1f}L{:.1f} {:.1f}".format(*_ends(edge, nodes))
    colour = colours.opposite if edge.negative else colours.edge
    dashes = ' stroke-dasharray="5 4"' if edge.negative else ""
    arrow = ' marker-end="url(#arrow)"' if directed else ""
    return (
        f'<path d="{path}" stroke="{colour}"{dashes} '
        f'stroke-width="{edge.width:.1f}" stroke-opacity="0.7"{arrow}/>'
    )


def _node_svg(node: Node, colours: Theme) -> str:
    return (
        f'<circle cx="{node.x:.1f}" cy="{node.y:.1f}" r="{node.radius:.1f}" fill="{node.colour}"/>'
        f'<text x="{node.x:.1f}" y="{node.y + node.radius + FONT_SIZE + 1:.1f}" '
        f'text-anchor="middle" fill="{colours.text}" stroke="{colours.surface}" stroke-width="3" '
        f'paint-order="stroke">{_xml(node.label)}</text>'
    )


def _key_svg(lines: list[str], key: ColourKey | None, x: float, y: float) -> Iterator[str]:
    for line in lines:
        yield f'<text x="{x}" y="{(y := y + _LINE_HEIGHT)}">{_xml(line)}</text>'
    if key:
        y, ramp, last = y + _LINE_HEIGHT, x + _LETTER_WIDTH * (len(key.low) + 1), len(key.scale) - 1
        stops = (f'<stop offset="{n / last}" stop-color="{c}"/>' for n, c in enumerate(key.scale))
        yield f'<linearGradient id="ramp">{"".join(stops)}</linearGradient>'
        yield f'<text x="{x}" y="{y}">{_xml(key.low)}</text>'
        yield f'<rect x="{ramp}" y="{y - 9}" width="{_RAMP_WIDTH}" height="9" fill="url(#ramp)"/>'
        after = _xml(f"{key.high} · {key.title}")
        yield f'<text x="{ramp + _RAMP_WIDTH + 6}" y="{y}">{after}</text>'


def _edge_trace(
    edges: Sequence[Edge], nodes: Mapping[str, Node], directed: bool, colours: Theme
) -> go.Scatter:
    """Edges that look alike."""
    ends, first = [_ends(edge, nodes) for edge in edges], edges[0]
    colour = colours.opposite if first.negative else colours.edge
    heads = {"symbol": "arrow", "angleref": "previous", "size": [0, 10, 0] * len(edges)}
    return go.Scatter(
        x=[x for each in ends for x in (*each[::2], None)],
        y=[y for each in ends for y in (*each[1::2], None)],
        mode="lines+markers" if directed else "lines",
        line={"color": colour, "width": first.width, "dash": "dash" if first.negative else "solid"},
        marker={**heads, "color": colour, "opacity": 1, "line_width": 0} if directed else None,
        opacity=0.7,
        hoverinfo="skip",
    )


def _node_trace(nodes: Sequence[Node]) -> go.Scatter:
    sizes, colours = [2 * node.radius for node in nodes], [node.colour for node in nodes]
    return go.Scatter(
        x=[node.x for node in nodes],
        y=[node.y for node in nodes],
        mode="markers+text",
        marker={"size": sizes, "color": colours, "opacity": 1, "line_width": 0},
        text=[escaped(node.label) for node in nodes],
        textposition="bottom center",
        hovertext=[hover_text(node.tip) for node in nodes],
        hoverinfo="text",
    )


def _key_trace(key: ColourKey) -> go.Scatter:
    """A trace with no points, for the sake of its colour bar."""
    bar: dict[str, object] = {
        "title": {"text": escaped(key.title), "side": "right"},
        "thickness": 10,
        "len": 0.6,
    }
    bar |= {"tickvals": [0, 1], "ticktext": [key.low, key.high], "outlinewidth": 0}
    marker = {"color": [0], "cmin": 0, "cmax": 1, "colorscale": list(key.scale), "colorbar": bar}
    return go.Scatter(x=[None], y=[None], mode="markers", marker=marker, hoverinfo="skip")
