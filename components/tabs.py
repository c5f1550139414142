"""The strip above a result: the page's tabs, and the ways to take the result away."""

import dash_mantine_components as dmc
from dash import html

from wordbasket.components.actions import Action, export, go, on_click, panel
from wordbasket.components.page import Content, Tab
from wordbasket.components.screen import Screen
from wordbasket.components.widgets import button, choices, icon_button

TABLE_FORMATS = {"xlsx": "Excel", "json": "JSON", "parquet": "Parquet"}


def strip(screen: Screen) -> Content:
    context, page, tab = screen
    offered = {each.title: go(page.key, each.key) for each in page.offered(context.nouns.is_text)}
    as_csv = button(
        "Export CSV", export("table", "csv"), look="primary", icon_name="download", id="export-csv"
    )
    return [
        icon_button("sliders-horizontal", "Show or hide the settings", {"do": "sidebar"}),
        choices(offered, tab.title, look="tabs"),
        html.Div([as_csv if tab.table else None, _more(tab)], className="exports"),
    ]


def menu(target: Content, sections: dict[str, dict[str, Action]], **details: object) -> Content:
    items = []
    for title, entries in sections.items():
        items += [dmc.MenuLabel(title)] if entries and title else []
        items += [dmc.MenuItem(label, **on_click(action)) for label, action in entries.items()]
    content = [dmc.MenuTarget(target), dmc.MenuDropdown(items)]
    return dmc.Menu(content, shadow="md", transitionProps={"duration": 0}, **details)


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
    target = icon_button("chevron-down", "More ways to export", id="export-more")
    return menu(target, sections, position="bottom-end")
