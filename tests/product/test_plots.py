"""`plot` gives the dashboard's own figures, and the objects of other libraries."""

import json
import shlex
from pathlib import Path

import networkx as nx
import pandas as pd
import plotly.io
import pytest
from sklearn.naive_bayes import MultinomialNB

import wordbasket as wb
from tests.product.screens import TABS, Session, text_of
from wordbasket.analytics.settings.output import ColumnFilter
from wordbasket.charts import CHARTS
from wordbasket.cli import main
from wordbasket.components.figures.pictures import plotly_figure
from wordbasket.components.pages import groups
from wordbasket.components.panels.dialogs import fill_panel
from wordbasket.components.plots import WIDTH
from wordbasket.components.protocol import Dialog, Export, Reply
from wordbasket.components.shell.rendering import fill_page
from wordbasket.components.shell.screen import locate, open_context
from wordbasket.storage.edits import FilterColumns, Set
from wordbasket.storage.samples import SAMPLES

CHARTED = [(page.key, tab) for page, tab in TABS if tab.charts] + [("groups", groups.KEY_TERMS)]
TEXTS = pd.DataFrame({"text": ["red hat hat", "red hat", "blue <b>", "blue cap"], "g": [*"aabb"]})


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    path = tmp_path_factory.mktemp("plots") / "reviews.csv"
    rows = pd.read_csv(SAMPLES["reviews"].path, nrows=900)
    rows.assign(year=2020 + rows.index % 2 + 2 * (rows.department == "Dresses")).to_csv(
        path, index=False
    )
    session = Session(path.parent / "projects", path)
    session.path = path
    changes = {"figure.bars": 5, "figure.arrows": 12, "figure.drawn_rules": "15", "pairs.phi": 0.2}
    changes |= {"grouping.group": "department", "trends.adjust": "none", "trends.since": "2022"}
    wanted = ColumnFilter(table="pairs", field="count", sign=">=", value=12)
    session.edit(Set(changes), FilterColumns("pairs", (), (wanted,)))
    return session


def figures_in(content):
    match content:
        case {"figure": figure}:
            return [figure]
        case dict() | list() | tuple():
            parts = content.values() if isinstance(content, dict) else content
            return [figure for each in parts for figure in figures_in(each)]
    return []


def marks(figure):
    """What a figure draws, without a click's actions or a title."""
    plain = json.loads(plotly.io.to_json(figure))
    layout = {**plain["layout"], "title": None, "margin": None}
    return [{**trace, "customdata": None} for trace in plain["data"]], layout


def test_every_chart_is_on_one_tab_and_has_a_table_beside_it():
    assert sorted(name for _, tab in CHARTED for name in tab.charts) == sorted(CHARTS)
    with_table = {(page.key, tab.title) for page, tab in TABS if tab.grid or tab.view == "Edit"}
    assert {(page, tab.title) for page, tab in CHARTED} <= with_table
    assert len({(page.key, tab.title) for page, tab in TABS if not tab.is_extra}) == 15


@pytest.mark.parametrize(
    ("page", "tab"), CHARTED, ids=lambda each: getattr(each, "charts", [each])[0]
)
def test_the_recipe_of_a_chart_draws_what_is_on_screen(session, page, tab, monkeypatch):
    monkeypatch.chdir(session.path.parent)
    is_keyness = tab is groups.KEY_TERMS
    monkeypatch.setattr("wordbasket.views.group_bars.shows_keyness", lambda _study: is_keyness)
    fill_page(session.workspace, session.request(page, tab.key, width=WIDTH), shown := Reply())
    on_screen = figures_in(shown.regions["body"].content)
    if tab.drawing:
        screen = locate(open_context(session.workspace, session.request(page, tab.key)))
        on_screen = [plotly_figure(tab.drawing(screen.context, screen.rows()), dark=False)]
    Path("wordbasket-settings.json").write_bytes(
        session.download(page, tab.key, Export("settings"))
    )
    fill_panel(
        session.workspace, session.request(page, tab.key, panel=Dialog("code")), reply := Reply()
    )
    *_, lines, _, python = map(text_of, reply.regions["dialog"].content)
    exec(python, names := {})
    for name, line, expected in zip(tab.charts, lines.splitlines(), on_screen, strict=False):
        assert marks(names[name]) == marks(expected)
        assert main([*shlex.split(line)[1:], "-o", "figure.json"]) == 0
        assert marks(json.loads(Path("figure.json").read_text())) == marks(expected)
    assert len(on_screen) == len(tab.charts)


def test_a_figure_is_written_as_a_page_that_loads_nothing(tmp_path, capsys):
    TEXTS.to_csv(path := tmp_path / "t.csv", index=False)
    assert main(["plot", str(path), "top_terms", "-o", str(tmp_path / "f.html")]) == 0
    assert "<script src" not in (page := (tmp_path / "f.html").read_text("utf-8"))
    assert '"ticktext":["hat","blue","red"' in page
    assert main(["plot", str(path), "top_terms", "-o", str(tmp_path / "f.png")]) == 2
    assert "written as .html or .json" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (["netwrk"], {}, "network"),
        (["network", "hat"], {}, "not about one word"),
        (["network"], {"support": 0.1}, 'no option "support"'),
        (["probabilities"], {"group": "g"}, "Give a passage"),
        (["top_terms"], {"having": "count>9"}, "No row passes"),
    ],
)
def test_what_cannot_be_drawn_says_why(arguments, options, message):
    with pytest.raises(wb.InputError, match=message):
        wb.read(TEXTS, text="text").plot(*arguments, **options)


def test_the_matrix_and_the_graph_go_to_other_libraries():
    corpus = wb.read(TEXTS, text="text", preset="plain", stopwords="none")
    matrix, names = corpus.matrix(min_documents=2)
    assert (names, matrix.toarray().tolist()) == (
        ["blue", "hat", "red"],
        [[0, 2, 1], [0, 1, 1], [1, 0, 0], [1, 0, 0]],
    )
    assert "".join(MultinomialNB().fit(matrix, TEXTS.g).predict(matrix)) == "aabb"
    matrix.data[:] = 0  # the caller's own copy
    assert corpus.matrix(min_documents=2)[0].sum() == 7
    graph = corpus.graph(phi=0.9, min_count=2)
    assert dict(graph.nodes(data="documents")) == {"hat": 2, "red": 2}
    assert nx.get_edge_attributes(graph, "phi") == {("hat", "red"): 1}


def test_a_notebook_shows_a_summary_in_which_text_stays_text():
    shown = wb.read(pd.DataFrame({"<i>": ["<b>;tea", "tea;jam"]}), shape="baskets")._repr_html_()
    assert "2 baskets, with 3 different items" in shown
    assert "tea (2), &lt;b&gt; (1)" in shown
    assert "<i>" not in shown


def test_under_a_focus_the_strongest_phi_is_said_to_be_that_words(session):
    session.edit(Set({"pairs.focus": "store"}))
    rows = json.loads(session.download("network", "pairs", Export("table", "json")))
    own = max(row["phi"] for row in rows if "store" in (row["item1"], row["item2"]))
    note = session.show("network", "pairs").sliders["phi"].note
    session.edit(Set({"pairs.focus": None}))
    assert note == f"The strongest with store is {own:.2f}"


def test_a_figure_says_what_it_is_about(session):
    assert wb.read(session.path).plot("partners", "store").layout.title.text == "Partners of store"


def test_a_graphs_picture_has_its_key(session):
    assert b"Lift</text>" in session.download("rules", "graph", Export("graph", "svg"))
    assert b"Size is frequency" in session.download("network", "graph", Export("graph", "svg"))
