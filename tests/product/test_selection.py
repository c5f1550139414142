"""Every view of a table shows the rows that its column filters leave, and opens what it counted."""

import json
import random
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import wordbasket as wb
from tests.product.screens import TABS, Session, clickables, numbers_in, text_of
from wordbasket.analytics import formats
from wordbasket.analytics.settings.output import ColumnFilter, Columns, ColumnSort
from wordbasket.analytics.tables.column_filters import as_arrangement
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.tables.sorting import sort_and_filter
from wordbasket.components.panels import evidence
from wordbasket.components.protocol import Export
from wordbasket.components.shell.screen import locate, open_context
from wordbasket.storage.edits import FilterColumns, Judge, Set, SortRows
from wordbasket.views.evidence import explanation_record

REVIEWS = Path(__file__).parents[2] / "sample_data" / "reviews.csv"
WITH_GRID = {tab.table_name for _, tab in TABS if tab.grid}
OTHERS = {"code", "coverage", "features", "attribute", "themes"}  # with no count to filter by
FILTERABLE = [(page.key, tab.key) for page, tab in TABS if tab.table_name in WITH_GRID - OTHERS]


@pytest.fixture(scope="module")
def reviews(tmp_path_factory):
    path = tmp_path_factory.mktemp("selection") / "reviews.csv"
    rows = pd.read_csv(REVIEWS).head(900)
    years = 2020 + rows.index % 2 + 2 * (rows.department == "Dresses")
    rows.assign(year=years).to_csv(path, index=False)
    session = Session(path.parent / "projects", path)
    session.edit(
        Set({"trends.adjust": "none", "trends.since": "2022", "theme_table.learn": "class"})
    )
    session.edit(*(Judge((word,), ("dress",), "trivial") for word in ("small", "love", "wear")))
    return session


@pytest.fixture
def session(reviews):
    before = reviews.workspace.projects.load(reviews.project)
    yield reviews
    reviews.workspace.projects.update(reviews.project, lambda _: before)


def only(table, field, sign, value, **details):
    wanted = ColumnFilter(table=table, field=field, sign=sign, value=value, **details)
    return FilterColumns(table, (field,), (wanted,))


def drawn(reply):
    return {panel.subject for _, panel in clickables(reply.regions["body"].content)}


def exported(session, page, tab):
    return json.loads(session.download(page, tab, Export("table", "json")))


@pytest.mark.parametrize(("page", "tab"), FILTERABLE)
def test_a_column_filter_reaches_the_figure_the_rows_and_the_export(session, page, tab):
    every, before = exported(session, page, tab), session.show(page, tab)
    screen = locate(open_context(session.workspace, session.request(page, tab)))
    field = next(name for name in ("count", "documents", "row", "later_count") if name in every[0])
    limit = sorted(row[field] for row in every[:6])[0 if len(every) > 6 else -2]
    limit = min(limit, max(row[field] for row in every) - 1)
    session.edit(only(screen.tab.table_name, field, "<=", limit))
    kept, after = [row for row in every if row[field] <= limit], session.show(page, tab)
    assert exported(session, page, tab) == kept != every
    assert f"is at most {limit}" in text_of(after.regions["summary"].content)
    assert after.rows.total == len(kept) if screen.tab.grid else after.rows is None
    assert drawn(after) != drawn(before) or not drawn(before)
    if tab != "heat":  # whose cells are all the pairs among the network's words
        for label, panel in clickables(after.regions["body"].content):
            is_node = bool(screen.tab.drawing) and not (panel.subject.right or "→" in label)
            assert is_node or min(numbers_in(label)) <= limit, label

    session.edit(only(screen.tab.table_name, field, "<=", -1))
    assert not drawn(session.show(page, tab))
    assert exported(session, page, tab) == []


def test_the_report_and_a_settings_file_follow_the_table(session, tmp_path):
    by_lift = ColumnSort(table="rules", field="lift", descending=True)
    session.edit(only("rules", "consequent", "~", "size"), SortRows("rules", (by_lift,)))
    session.edit(only("pairs", "item1", "~", "wool"), only("tfidf", "term", "~", "ee"))
    rules = exported(session, "rules", "table")
    report = session.download("rules", "table", Export("report")).decode()
    section = report.partition('id="rules"')[2].partition("</table>")[0]
    titles = [" + ".join(r["antecedent"]) + " ⇒ " + r["consequent"][0] for r in rules[:15]]
    assert re.findall(r'<th dir="ltr">(.*?)</th>', section) == titles
    assert f"of {len(rules)} rules, by falling lift. Only rows where consequent contains" in section
    pairs = exported(session, "network", "pairs")
    assert f"{len(pairs)} of {len(pairs)} pair" in report or "No pair is left" in report
    tfidf = report[report.index("<b>tf-idf") : report.index("<h2>Data")]
    assert {"ee" in term for term in re.findall("<bdi>(.*?)</bdi>", tfidf)} == {True}

    (tmp_path / "s.json").write_bytes(session.download("rules", "table", Export("settings")))
    source = session.workspace.projects.folder / session.project / "original"
    listed = wb.read(source, settings=tmp_path / "s.json").rules()
    assert list(listed.lift) == [rule["lift"] for rule in rules]


def test_a_missing_rule_is_blamed_on_its_column_filter_or_on_the_budget(session):
    def reasons():
        study = open_context(session.workspace, session.request("rules", "table")).study
        return explanation_record(study, "true", "size")["hidden_by"]

    assert reasons() == []
    session.edit(only("rules", "lift", ">=", 500, label="Lift"))
    assert reasons() == ["The table only has rows where Lift is at least 500."]
    session.edit(FilterColumns("rules"), Set({"mining.support": 0, "mining.max_length": 10}))
    assert reasons()[0].startswith("There is no table. A support of 1 review")


@pytest.mark.parametrize(("shown_as", "unit"), [("number", 1), ("share", 100)])
def test_number_filters_agree_with_what_is_shown(shown_as, unit):
    dice, text = random.Random(0), formats.NUMBER_FORMATS[shown_as]
    values = [dice.randint(0, 400) / dice.choice([200, 400, 4000, 3 * unit]) for _ in range(600)]
    table = LazyTable.of({"x": np.array(values)})
    shown = np.array([float(re.sub("[,%]", "", text(value))) for value in values])
    for typed in dice.sample(shown.tolist(), 60):
        for sign, kept in {"=": shown == typed, ">=": shown >= typed, "<=": shown <= typed}.items():
            columns = Columns(filters=only("t", "x", sign, typed, shown_as=shown_as).filters)
            found = sort_and_filter(table, as_arrangement(table, "t", columns))
            assert found.rows.tolist() == np.flatnonzero(kept).tolist(), (sign, typed)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"keyness.target": "1", "keyness.reference": "5", "follows.window": 3},
        {"grouping.group": "none", "outcome.outcome": "recommended"},
        {"scoring.bigrams": True, "words.drop": ["size"], "rows.split": "sentences"},
    ],
    ids=str,
)
@pytest.mark.parametrize(("page", "tab"), [(page.key, tab.key) for page, tab in TABS])
def test_a_click_opens_the_number_that_was_clicked(session, page, tab, changes):
    session.edit(Set(changes))
    reply = session.show(page, tab)
    things = list(clickables(reply.regions["body"].content))
    for row in reply.rows.rows if reply.rows else ():
        things += clickables({"tip": " ".join(row.cells.values()), "actions": row.opens})
    context = open_context(session.workspace, session.request(page, tab))
    for label, asked in random.Random(0).sample(things, min(len(things), 8)):
        head = evidence.panel(context, asked)[0].children
        sentence, tabs = text_of(head[1]), text_of(head[-1].children[asked.section == "counter"])
        uses = [int(n.replace(",", "")) for n in re.findall(r"Used ([\d,]+) time", sentence)]
        documents = int(tabs.split()[-1].replace(",", ""))
        if tab.startswith(("telling", "passage", "predict", "generate")) or not numbers_in(label):
            assert documents or tab.startswith("passage"), (
                label
            )  # a weight or a word, with no count on it
        elif asked.subject.is_compared:
            assert set(uses) <= numbers_in(label), (label, sentence)
        else:
            assert {*uses, documents} & numbers_in(label), (label, sentence)
            assert min(uses, default=documents) >= documents
