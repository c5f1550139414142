"""The start page: a drop zone, the samples and this browser's recent projects."""

from collections.abc import Iterator, Sequence

from dash import html

from wordbasket.analytics.errors import InputError
from wordbasket.components.actions import Action, on_click, open_dialog, pick
from wordbasket.components.page import Content
from wordbasket.components.protocol import OpenProject, OpenSample
from wordbasket.components.widgets.basic import button, icon, note, row, user_text
from wordbasket.storage.samples import SAMPLES
from wordbasket.storage.workspace import Workspace

_ICONS = {
    "reviews": "star",
    "austen": "book-open",
    "speeches": "clock",
    "baskets": "shopping-basket",
}


def start_page(workspace: Workspace, recent: Sequence[str]) -> Content:
    samples = [
        _tile(_ICONS[key], sample.title, sample.summary, OpenSample(key))
        for key, sample in SAMPLES.items()
    ]
    projects = list(_recent(workspace, recent))
    lead = (
        "Bring comments, reviews, books or receipts. See the patterns in them, "
        "and read the text behind each one."
    )
    content = [
        html.H1("Find the words that go together"),
        html.P(lead, className="lead"),
        _drop_zone(),
        _section("Recent projects", projects) if projects else None,
        _section("Or try a sample", samples),
        html.P([icon("lock"), "Your files stay on this machine."], className="private"),
    ]
    return html.Main(content)


def _drop_zone() -> Content:
    kinds = note("CSV, Excel, JSON, Parquet, text, Word, PDF, HTML, subtitles, a zip or a folder")
    buttons = row(
        button("Choose files", pick("corpus"), look="primary"),
        button("Choose a folder", pick("folder"), icon_name="folder-open"),
        button("Paste text", open_dialog("paste"), icon_name="clipboard-paste"),
    )
    title = html.Strong("Drop a file here")
    return html.Div([icon("upload"), title, kinds, buttons], id="drop-zone")


def _recent(workspace: Workspace, identifiers: Sequence[str]) -> Iterator[Content]:
    for identifier in identifiers:
        try:
            project = workspace.projects.load(identifier)
        except InputError:
            continue
        added = f"Added {project.created.astimezone():%d %b %Y, %H:%M}"
        yield _tile("clock", project.name, added, OpenProject(identifier))


def _section(title: str, tiles: list[Content]) -> Content:
    return html.Section([html.H2(title), html.Div(tiles, className="tiles")])


def _tile(icon_name: str, title: str, summary: str, action: Action) -> Content:
    content = [icon(icon_name), html.Strong(user_text(title)), note(summary)]
    return html.Button(content, className="tile", **on_click(action))
