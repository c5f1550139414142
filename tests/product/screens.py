"""Render tabs without a browser, and find what can be clicked on them."""

import json
import re

import msgspec
import numpy as np

from wordbasket.components.pages.navigation import PAGES
from wordbasket.components.protocol import EvidencePanel, Reply, Request, to_json
from wordbasket.components.shell.downloads import prepare_download
from wordbasket.components.shell.rendering import fill_page
from wordbasket.storage.projects import Projects
from wordbasket.storage.workspace import Workspace

# Those of a file with dates, which has the tab that compares partners on the Trends page.
TABS = [
    (page, tab)
    for page in PAGES
    for tab in page.tabs
    if (page.key, tab.key) != ("network", "contrast")
]
INPUTS = {"passage": "itchy wool", "context": "it runs ", "start": "the", "what": "size"}


class Session:
    """A project, as one browser tab has it open."""

    def __init__(self, folder, path):
        self.workspace = Workspace(Projects(folder))
        self.project = self.workspace.add_path(path)

    def edit(self, *edits):
        self.workspace.edit(self.project, edits)

    def request(self, page, tab, **details):
        return Request("a", project=self.project, page=page, tab=tab, inputs=INPUTS, **details)

    def show(self, page, tab):
        reply = Reply()
        fill_page(self.workspace, self.request(page, tab), reply)
        assert reply.place.tab == tab
        return reply

    def download(self, page, tab, export):
        return prepare_download(self.workspace, self.request(page, tab, export=export), Reply())[1]


def text_of(content):
    """The words of components, in reading order."""
    match to_json(content):
        case {"props": props}:
            return text_of(props.get("children"))
        case list() | tuple() as parts:
            return "".join(map(text_of, parts))
        case other:
            return other if isinstance(other, str) else ""


def clickables(content):
    """Each thing that opens the evidence panel: what the user reads on it, and what it opens."""
    match content:
        case {"customdata": actions, "hovertext": tips}:
            pairs = zip(np.ravel(tips), np.ravel(actions), strict=True)
            content = [{"tip": tip, "actions": action} for tip, action in pairs]
        case {"actions": str(actions)} | {"data-do": actions} if "evidencePanel" in actions:
            yield content.get("tip", ""), msgspec.convert(json.loads(actions)[0], EvidencePanel)
    if isinstance(content, dict | list | tuple):
        for each in content.values() if isinstance(content, dict) else content:
            yield from clickables(each)


def numbers_in(text):
    return {
        int(each.replace(",", "")) for each in re.findall(r"(?<![\d.,])\d[\d,]*(?![\d.%])", text)
    }
