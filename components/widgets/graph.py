"""A drawing as a graph whose nodes can be dragged and clicked."""

from typing import Any

import dash_cytoscape as cyto
from dash import html

from wordbasket.components.figures.drawing import LABEL_SIZE, Drawing
from wordbasket.components.figures.theme import FONT, Theme
from wordbasket.components.page import Content
from wordbasket.components.widgets.basic import aria


def graph(drawing: Drawing, colours: Theme) -> Content:
    """Two unseen corners hold the viewport still while nodes come and go."""
    width, height = drawing.size
    corners = [
        {"data": {"id": f"corner{x}"}, "position": {"x": x, "y": y}, "classes": "corner"}
        for x, y in ((0, 0), (width, height))
    ]
    nodes = [
        {
            "data": {
                "id": f"node:{node.key}",
                "key": node.key,
                "label": node.label,
                "size": 2 * node.radius,
                "colour": node.colour,
                "tip": node.tip,
                "actions": node.actions,
            },
            "position": {"x": node.x, "y": node.y},
        }
        for node in drawing.nodes
    ]
    edges = [
        {
            "data": {
                "id": f"edge:{len(edge.source)}:{edge.source}:{edge.target}",
                "source": f"node:{edge.source}",
                "target": f"node:{edge.target}",
                "width": edge.width,
                "tip": edge.tip,
                "actions": edge.actions,
            },
            "classes": "negative" if edge.negative else "",
        }
        for edge in drawing.edges
    ]
    widget = cyto.Cytoscape(
        id="graph",
        elements=[*corners, *nodes, *edges],
        stylesheet=_stylesheet(colours, drawing.directed),
        layout={"name": "preset", "padding": 4, "canvas": drawing.size},  # refits when it changes
        clearOnUnhover=True,
        autoRefreshLayout=False,
        autounselectify=True,
        minZoom=0.15,
        maxZoom=3,
        style={"position": "absolute", "inset": 0},
    )
    description = f"A graph of {len(drawing.nodes)} nodes. The table tabs hold the same results."
    return html.Div(widget, className="graph", role="img", **aria(label=description))


def _stylesheet(colours: Theme, directed: bool) -> list[dict[str, Any]]:
    styles = {
        "node[size]": {
            "width": "data(size)",
            "height": "data(size)",
            "background-color": "data(colour)",
            "label": "data(label)",
            "font-family": FONT.replace("'", "").replace(" -apple-system,", ""),
            "font-size": LABEL_SIZE,
            "color": colours.text,
            "text-valign": "bottom",
            "text-margin-y": 2,
            "text-outline-color": colours.surface,
            "text-outline-width": 2,
            "text-events": "yes",
        },
        "edge": {
            "width": "data(width)",
            "line-color": colours.edge,
            "opacity": 0.7,
            "curve-style": "bezier" if directed else "straight",
            "target-arrow-shape": "triangle" if directed else "none",
            "target-arrow-color": colours.edge,
            "arrow-scale": 1.1,
        },
        ".negative": {"line-color": colours.opposite, "line-style": "dashed"},
        ".corner": {"width": 1, "height": 1, "background-opacity": 0, "events": "no"},
    }
    return [{"selector": selector, "style": style} for selector, style in styles.items()]
