"""What the Groups page opens on, and what the report draws."""

import json
import random
import re

import pandas as pd
import pytest

from tests.product.screens import Session, clickables, text_of
from wordbasket.analytics.settings.output import ColumnFilter
from wordbasket.components.protocol import Export
from wordbasket.components.shell.screen import locate, open_context
from wordbasket.storage.edits import FilterColumns, Set

AUTHORS = [("P", "the raven")] * 60 + [("Q", "the whale")] * 60 + [("P", "the ravven")] * 4
RATINGS = [("P", "van late")] * 90 + [("Q", "van kind")] * 90
RATINGS += [("P", "van kind")] * 9 + [("Q", "van late")] * 9 + [("P", "van smith")] * 5


@pytest.fixture
def opened(tmp_path):
    def session_of(rows, changes=None):
        pd.DataFrame(rows, columns=["side", "text"]).to_csv(tmp_path / "a.csv", index=False)
        session = Session(tmp_path / "projects", tmp_path / "a.csv")
        roles = {"reading.shape": "text", "reading.text": ["text"], "grouping.group": "side"}
        session.edit(Set(roles | {"words.preset": "plain"} | (changes or {})))
        return session

    return session_of


def shown(session, tab="tfidf"):
    """The terms that are drawn, all the text around them, and the figure as JSON."""
    reply = session.show("groups", tab)
    body, summary = (reply.regions[name].content for name in ("body", "summary"))
    terms = {re.split(":", tip)[0] for tip, _ in clickables(body)}
    return terms, text_of([summary, body]), str(body)


def reported(session):
    page = session.download("groups", "tfidf", Export("report")).decode()
    section = page.partition("<h2>Distinctive")[2].partition("<h2>Data")[0]
    return set(re.findall("<bdi>(.*?)</bdi>", section)), section


def test_tfidf_bars_leave_out_strays_and_zeros_and_the_export_keeps_them(opened):
    session = opened(AUTHORS)
    for terms, text, *_ in (shown(session), reported(session)):
        assert terms == {"raven", "whale"}
        assert "Words in under 5 documents of a group are left out." in text
    session.edit(Set({"figure.rare_terms": True}))
    assert shown(session)[0] == reported(session)[0] == {"raven", "whale", "ravven"}
    rows = json.loads(session.download("groups", "tfidf", Export("table", "json")))
    assert {row["term"] for row in rows if "tf_idf" in row} == {"the", "raven", "whale", "ravven"}


@pytest.mark.parametrize("changes", [{}, {"grouping.group": "none"}, {"rows.split": "sentences"}])
def test_books_of_one_row_each_lose_nothing(opened, changes):
    books = [(name, f"The {name}. " * 80) for name in ("raven", "whale", "moor")]
    terms, text, _ = shown(opened(books, changes))
    assert terms == {"raven", "whale", "moor"}
    assert "left out" not in text


def test_keyness_takes_the_place_of_tfidf_in_the_bars_the_export_and_the_filters(opened):
    session = opened(RATINGS, {"keyness.target": "Q"})
    assert shown(session)[0] == reported(session)[0] == {"late", "kind"}
    assert "tf-idf cannot tell these groups apart. It gives zero to any word" in shown(session)[1]
    session.edit(Set({"figure.tfidf_anyway": True}))
    assert shown(session)[0] == reported(session)[0] == {"smith"}
    session.edit(Set({"figure.tfidf_anyway": False}))
    screen = locate(open_context(session.workspace, session.request("groups", "tfidf")))
    assert (screen.tab.command, screen.context.settings.keyness.key_terms) == ("keyness", True)

    wanted = ColumnFilter(table="keyness", field="term", sign="~", value="la")
    session.edit(FilterColumns("keyness", ("term",), (wanted,)))
    rows = json.loads(session.download("groups", "tfidf", Export("table", "json")))
    assert [(row["term"], row["documents"]) for row in rows] == [("late", 90)]
    assert shown(session)[0] == reported(session)[0] == {"late"}


@pytest.mark.parametrize(("rows", "length"), [(600, 12), (3, 3000)])
def test_random_words_draw_no_bars(opened, rows, length):
    dice, words = random.Random(0), [f"w{n}" for n in range(900)]
    dealt = [("PQR"[n % 3], " ".join(dice.choices(words, k=length))) for n in range(rows)]
    session = opened(dealt)
    for terms, text, *_ in (shown(session), shown(session, "keyness")):
        assert not terms
        assert "No word differs between the groups by more than chance" in text
    assert reported(session) == (set(), "")
    session.edit(Set({"figure.chance_terms": True}))
    assert shown(session, "keyness")[0]


def test_a_term_from_one_row_is_marked(opened):
    others = [(f"g{n}", "van late kind") for n in range(300)] * 3
    rows = [("P", "refund " * 11), *[("P", "refund")] * 9, *others]
    session = opened(rows, {"keyness.target": "P", "figure.chance_terms": True})
    for tab in ("tfidf", "keyness"):
        terms, text, figure = shown(session, tab)
        assert "refund" in terms
        assert "Hatched: most of the uses come from a single row" in text
        assert "'shape': ['/'" in figure
    assert "In 10 documents of P<br>Most of the uses come from a single row" in figure
    assert "<bdi>refund</bdi> †" in reported(session)[1]
