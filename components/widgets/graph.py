"""Show a drawing in Cytoscape, where its nodes can be dragged and clicked."""

from typing import Any

import dash_cytoscape as cyto
from dash import html

from wordbasket.components.figures.drawing import Drawing, Edge, Node
from wordbasket.components.figures.theme import FONT, FONT_SIZE, Theme
from wordbasket.components.page import Content
from wordbasket.components.protocol import PlainAction
from wordbasket.components.widgets.basic import aria, button


def graph(drawing: Drawing, colours: Theme) -> Content:
    corners = [  # invisible nodes, which hold the viewport still while others come and go
        {"data": {"id": f"corner{x}"}, "position": {"x": x, "y": y}, "classes": "corner"}
        for x, y in ((0, 0), drawing.size)
    ]
    widget = cyto.Cytoscape(
        id="graph",
        elements=[*corners, *map(_node, drawing.nodes), *map(_edge, drawing.edges)],
        stylesheet=_stylesheet(colours, drawing.directed),
        layout={"name": "preset", "padding": 4, "canvas": drawing.size},  # refits when it changes
        clearOnUnhover=True,
        autoRefreshLayout=False,
        autounselectify=True,
        minZoom=0.15,
        maxZoom=3,
        style={"position": "absolute", "inset": 0},
    )
    description = f"A graph of {len(drawing.nodes)} nodes. The Table switch lists the same results."
    picture = html.Div(widget, role="img", **aria(label=description))
    title = "Put the dragged nodes back"
    reset = button("Reset layout", PlainAction("resetLayout"), icon_name="undo-2", title=title)
    return html.Div([picture, reset], className="graph")


def _node(node: Node) -> dict[str, Any]:
    data = {name: getattr(node, name) for name in ("key", "label", "colour", "tip", "actions")}
    data |= {"id": f"node:{node.key}", "size": 2 * node.radius}
    position = {"x": node.x, "y": node.y}
    # For `assets/nodes.js`. A rule has no label and its key is its rank, so what it opens names it.
    data |= {"automatic": position, "identity": node.key if node.label else node.actions}
    return {"data": data, "position": position}


def _edge(edge: Edge) -> dict[str, Any]:
    data = {name: getattr(edge, name) for name in ("width", "tip", "actions")}
    data["id"] = f"edge:{len(edge.source)}:{edge.source}:{edge.target}"
    data |= {"source": f"node:{edge.source}", "target": f"node:{edge.target}"}
    return {"data": data, "classes": "negative" if edge.negative else ""}


def _stylesheet(colours: Theme, directed: bool) -> list[dict[str, Any]]:
    styles = {
        "node[size]": {
            "width": "data(size)",
            "height": "data(size)",
            "background-color": "data(colour)",
            "label": "data(label)",
            "font-family": FONT.replace("'", "").replace(" -apple-system,", ""),
            "font-size": FONT_SIZE,
            "color": colours.text,
            "text-valign": "bottom",
            "text-margin-y": 2,
            "text-outline-color": colours.surface,
            "text-outline-width": 2,
        },
        "edge": {
            "width": "data(width)",
            "line-color": colours.edge,
            "opacity": 0.7,
            "overlay-padding": 6,
            "curve-style": "bezier" if directed else "straight",
            "target-arrow-shape": "triangle" if directed else "none",
            "target-arrow-color": colours.edge,
            "arrow-scale": 1.1,
        },
        ".negative": {"line-color": colours.opposite, "line-style": "dashed"},
        ".corner": {"width": 1, "height": 1, "background-opacity": 0, "events": "no"},
    }
    return [{"selector": selector, "style": style} for selector, style in styles.items()]
