"""The strip above a result: the page's tabs, and the ways to take the result away."""

from dash import html

from wordbasket.components.actions import Action, export, go, panel
from wordbasket.components.page import Content, Tab
from wordbasket.components.screen import Screen
from wordbasket.components.widgets.basic import (
    TABLE_FORMATS,
    button,
    choices,
    icon,
    icon_button,
    menu,
)


def strip(screen: Screen) -> Content:
    context, page, tab = screen
    offered = {each.title: go(page.key, each.key) for each in page.offered(context)}
    as_csv = button(
        "Export CSV", export("table", "csv"), look="primary", icon_name="download", id="export-csv"
    )
    return [
        icon_button("sliders-horizontal", "Show or hide the settings", {"do": "sidebar"}),
        choices(offered, tab.title, look="tabs"),
        html.Div([as_csv if tab.table else None, _more(tab)], className="exports"),
    ]


def _more(tab: Tab) -> Content:
    tables = {label: export("table", kind) for kind, label in TABLE_FORMATS.items()}
    pictures: dict[str, Action] = {}
    if tab.charts:
        pictures = {kind.upper(): {"do": "picture", "kind": kind} for kind in ("png", "svg")}
    if tab.drawing:
        pictures = {"PNG": {"do": "picture", "kind": "png"}, "SVG": export("graph", "svg")}
        pictures["GraphML"] = export("graph", "graphml")
    sections = {
        "Table as": tables if tab.table else {},
        "Figure as": pictures,
        "Reproduce": {"Command and Python": panel("code")},
    }
    face = html.Span(["More", icon("chevron-down")], id="export-more", className="face")
    return menu(face, sections, "bottom-end", title="Other formats, pictures and code")
