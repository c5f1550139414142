"""What the dashboard shows has its nouns filled in: baskets and items, for a file of baskets."""

import json
import re

import pytest

from tests.product import screens
from wordbasket.components.panels.dialogs import fill_panel
from wordbasket.components.protocol import Dialog, EvidencePanel, Reply, Request, to_json
from wordbasket.components.report.document import render_report
from wordbasket.components.shell.rendering import fill_page
from wordbasket.storage.projects import Projects
from wordbasket.storage.workspace import Workspace
from wordbasket.views.evidence import Subject

UNFILLED = re.compile(r"\{(?:document|word)s?\}")
INPUTS = {"panel_left": "tea", "panel_right": "scone", "passage": "tea"}
TABS = [(page.key, tab.key) for page, tab in screens.TABS if not tab.text_only]
DIALOGS = [Dialog(name, "tea") for name in ("delete", "merge", "filter", "report", "missing")]
DIALOGS += [Dialog(name, "tea") for name in ("new_theme", "add_to_theme")]
SECTIONS = [
    EvidencePanel(Subject(("tea",), ("scone",)), section)
    for section in ("documents", "counter", "counts", "groups")
]


@pytest.fixture(scope="module")
def baskets(tmp_path_factory):
    kinds = [("tea", "scone"), ("soap", "rag"), ("tea", "scone", "jam"), ("soap", "tea", "mop")]
    rows = [
        f"{n},{item},{'ab'[n % 2]},{2020 + n // 30}" for n in range(60) for item in kinds[n % 4]
    ]
    folder = tmp_path_factory.mktemp("nouns")
    (folder / "till.csv").write_text("\n".join(["receipt,item,shop,year", *rows]))
    workspace = Workspace(Projects(folder))
    return workspace, workspace.add_path(folder / "till.csv")


def shown(fill, baskets, **details):
    (workspace, project), reply = baskets, Reply()
    fill(workspace, Request("a", project=project, inputs=INPUTS, **details), reply)
    return reply, json.dumps(to_json(reply.regions))


@pytest.mark.parametrize(("page", "tab"), TABS)
def test_no_tab_shows_a_template(baskets, page, tab):
    reply, text = shown(fill_page, baskets, page=page, tab=tab)
    assert reply.place.tab == tab
    assert "60 baskets" in text
    assert not UNFILLED.findall(text)


@pytest.mark.parametrize("panel", DIALOGS + SECTIONS, ids=str)
def test_no_panel_shows_a_template_or_speaks_of_words(baskets, panel):
    _, text = shown(fill_panel, baskets, panel=panel)
    assert not UNFILLED.findall(text)
    assert not re.findall(r" (?:word|document)s?\b", text)


def test_the_measures_of_a_missing_rule_are_explained_in_baskets(baskets):
    _, text = shown(fill_panel, baskets, panel=Dialog("missing"))
    assert "The number of baskets that hold all the items." in text


def test_the_report_shows_no_template(baskets):
    workspace, project = baskets
    report = render_report(workspace.study(project, workspace.projects.load(project)))
    assert "gave 60 baskets" in report
    assert not UNFILLED.findall(report)
