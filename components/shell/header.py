"""The bars above a result: the pages, the project with N and its row filters, and the tabs."""

import dash_mantine_components as dmc
from dash import html

from wordbasket.analytics.wording import counted
from wordbasket.charts import CHARTS
from wordbasket.components.actions import Action, export, go, on_click, open_dialog, pick, remove
from wordbasket.components.page import Content, Context, Tab, attempt
from wordbasket.components.pages.navigation import PAGES
from wordbasket.components.protocol import OpenProject, PlainAction, SavePicture
from wordbasket.components.shell.screen import Screen
from wordbasket.components.shell.undo import undo_button
from wordbasket.components.widgets import basic
from wordbasket.components.widgets.basic import aria, button, choices, icon, menu, user_text
from wordbasket.views.data import describe, documents, warnings
from wordbasket.views.language import language_notices
from wordbasket.views.words import unusable_edits

_HOME, _SIDEBAR = OpenProject(None), PlainAction("toggleSidebar")


def start_header() -> Content:
    """The header of the start page."""
    return html.Div([_brand(), html.Div(_theme_switch(), className="end")], className="top")


def project_header(screen: Screen) -> Content:
    """The header of an open project."""
    context = screen.context
    pages = {page.title: go(page.key) for page in PAGES if page.offered(context)}
    end = [
        html.Span(id="saved"),
        undo_button(context),
        button("Report", open_dialog("report"), icon_name="file-text"),
        _theme_switch(),
    ]
    top = [
        _brand(),
        html.Nav(choices(pages, screen.page.title, look="pages"), **aria(label="Pages")),
        html.Div(end, className="end"),
    ]
    return [html.Div(top, className="top"), html.Div(_corpus(context), className="corpus")]


def tabs(screen: Screen) -> Content:
    """The page's tabs, the switch between the views of the open one, and its exports."""
    context, page, tab = screen
    offered = page.offered(context)
    usual: dict[str, Action] = {}
    extra: dict[str, Action] = {}
    for each in offered:
        listed = extra if each.is_extra and each.title != tab.title else usual
        listed.setdefault(each.title, go(page.key, each.key))
    views = {each.view: go(page.key, each.key) for each in offered if each.title == tab.title}
    more = html.Span(["More", icon("chevron-down")], id="more-tabs", className="face")
    as_csv = button(
        "Export CSV", export("table", "csv"), look="primary", icon_name="download", id="export-csv"
    )
    end = [
        choices(views, tab.view, look="choices views") if len(views) > 1 else None,
        as_csv if tab.table else None,
        _more_exports(tab),
    ]
    return [
        basic.icon_button("sliders-horizontal", "Show or hide the settings", _SIDEBAR),
        choices(usual, tab.title, look="tabs"),
        menu(more, {"": extra}, "bottom-start", "quiet more-tabs") if extra else None,
        html.Div(end, className="exports"),
    ]


def _more_exports(tab: Tab) -> Content:
    tables = {label: export("table", kind) for kind, label in basic.TABLE_FORMATS.items()}
    pictures: dict[str, Action] = {"PNG": SavePicture("png"), "SVG": SavePicture("svg")}
    if tab.drawing:
        pictures = {label: export("graph", label.lower()) for label in ("PNG", "SVG", "GraphML")}
    code = {"Command and Python": open_dialog("code")}
    sections = {
        "Table": tables if tab.table else {},
        "Figure": pictures if tab.charts else {},
        "Reproduce": code if tab.command or CHARTS.keys() & tab.charts else {},
    }
    face = html.Span(["Save as", icon("chevron-down")], id="export-more", className="face")
    title = "Other formats, pictures and code"
    return menu(face, sections, "bottom-end", title=title) if any(sections.values()) else None


def _brand() -> Content:
    content: Content = [html.Img(src="assets/logo.svg", alt=""), "Wordbasket"]
    return html.Button(content, className="brand", title="Start page", **on_click(_HOME))


def _theme_switch() -> Content:
    look = {"className": "button quiet square", "unstyled": True, "id": "theme-switch"}
    label = aria(label="Switch between light and dark")
    return dmc.ColorSchemeToggle(lightIcon=icon("moon"), darkIcon=icon("sun"), **look, **label)


def _corpus(context: Context) -> list[Content]:
    study = context.study
    total = counted(attempt(lambda: len(documents(study)), 0), context.nouns.documents)
    chip = {"look": "chip on", "title": "Remove this filter"}
    filters = [
        button([user_text(condition), icon("x")], remove("rows.where", condition), **chip)
        for condition in context.settings.rows.where
    ]
    filters += [
        button(["Theme: ", user_text(name), icon("x")], remove("rows.in_theme", name), **chip)
        for name in context.settings.rows.in_theme
    ]
    how = attempt(lambda: describe(study), "Nothing is left to analyse.")
    troubled = bool(attempt(lambda: warnings(study), ()))
    languages = [
        button(notice.title, go("data", "words"), look="link warning", title=notice.message)
        for notice in attempt(lambda: language_notices(study), ())
    ]
    unusable = button("An edit is not applied", go("data", "words"), look="link warning")
    has_unusable_edit = attempt(lambda: len(unusable_edits(study)), 0)
    return [
        _project_menu(context.project.name),
        html.Span(total, id="document-count"),
        *filters,
        button("Filter rows", open_dialog("filter"), look="chip", icon_name="funnel"),
        html.Span(how, id="how-read", title=how),
        *languages,
        unusable if has_unusable_edit else None,
        button("Some rows need a look", go("data"), look="link warning") if troubled else None,
        button("Change", go("data"), look="link", **aria(label="Change how the file is read")),
    ]


def _project_menu(name: str) -> Content:
    face = html.Span([user_text(name), icon("chevron-down")], id="project", className="face")
    sections = {
        "Project": {"Rename": open_dialog("rename"), "Delete": open_dialog("delete")},
        "Settings": {"Save to a file": export("settings"), "Apply a file": pick("settings")},
    }
    return html.H1(menu(face, sections, "bottom-start", "quiet"))
