"""The header: the project, its pages, N and the active row filters."""

import re

from dash import html

from wordbasket.components import formats
from wordbasket.components.actions import export, go, on_click, panel, pick, remove
from wordbasket.components.context import Context, attempt
from wordbasket.components.navigation import PAGES
from wordbasket.components.page import Content
from wordbasket.components.screen import Screen
from wordbasket.components.widgets.basic import (
    aria,
    button,
    choices,
    icon,
    icon_button,
    menu,
    user_text,
)
from wordbasket.views.data import describe, documents, warnings


def bare() -> Content:
    return html.Div([_brand(), html.Div(_theme_switch(), className="end")], className="top")


def full(screen: Screen) -> Content:
    context = screen.context
    pages = {page.title: go(page.key) for page in PAGES if page.offered(context)}
    undo = button("Undo word edit", {"do": "undo"}, look="quiet", icon_name="undo-2")
    end = [
        html.Span(id="saved"),
        undo if context.project.undo else None,
        button("Report", panel("report"), icon_name="file-text"),
        _theme_switch(),
    ]
    top = [
        _brand(),
        html.Nav(choices(pages, screen.page.title, look="pages"), **aria(label="Pages")),
        html.Div(end, className="end"),
    ]
    return [html.Div(top, className="top"), html.Div(_corpus(context), className="corpus")]


def _brand() -> Content:
    content: Content = [html.Img(src="assets/logo.svg", alt=""), "Wordbasket"]
    return html.Button(content, className="brand", title="Start page", **on_click({"do": "open"}))


def _theme_switch() -> Content:
    return icon_button("moon", "Switch between light and dark", {"do": "theme"}, id="theme-switch")


def _corpus(context: Context) -> list[Content]:
    study = context.study
    total = formats.counted(attempt(lambda: len(documents(study)), 0), context.nouns.documents)
    filters = [
        button(
            [user_text(condition), icon("x")],
            remove("rows.where", condition),
            look="chip on",
            title="Remove this filter",
        )
        for condition in context.settings.rows.where
    ]
    how = attempt(lambda: describe(study), "Nothing is left to analyse.")
    how = re.sub(r"^Read [\d,]+ \w+", f"Read {total}", how)  # in the user's own noun
    troubled = bool(attempt(lambda: warnings(study), ()))
    return [
        _project_menu(context.project.name),
        html.Span(total, id="document-count"),
        *filters,
        button("Filter rows", panel("filter"), look="chip", icon_name="funnel"),
        html.Span(how, id="how-read", title=how),
        button("Some rows need a look", go("data"), look="link warning") if troubled else None,
        button("Change", go("data"), look="link", **aria(label="Change how the file is read")),
    ]


def _project_menu(name: str) -> Content:
    face = html.Span([user_text(name), icon("chevron-down")], id="project", className="face")
    sections = {
        "Project": {"Rename": panel("rename"), "Delete": panel("delete")},
        "Settings": {"Save to a file": export("settings"), "Apply a file": pick("settings")},
    }
    return html.H1(menu(face, sections, "bottom-start", "quiet"))
