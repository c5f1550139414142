"""Write a Plotly figure as a page that needs no network, or as JSON."""

from typing import Any

_CONFIG = {
    "displaylogo": False,
    "showSendToCloud": False,
    "toImageButtonOptions": {"format": "svg"},
}


def figure_bytes(figure: Any, kind: str | None) -> bytes:
    text = figure.to_json() if kind == "json" else figure.to_html(_CONFIG, include_plotlyjs=True)
    return str(text).encode()
