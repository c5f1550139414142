"""Keys to a graph's colours."""

from dash import html

from wordbasket.components.page import Content
from wordbasket.components.widgets import note, user_text


def colour_key(title: str, scale: list[str], low: str, high: str) -> Content:
    ramp = html.I(style={"background": f"linear-gradient(to right, {', '.join(scale)})"})
    return html.Span([note(user_text(title)), note(low), ramp, note(high)], className="key aside")
