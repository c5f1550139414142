"""Whole books: passages for rules and pairs, whole rows for the rest, and no refusal."""

from importlib.resources import files

import pandas as pd
import pytest

import wordbasket as wb
from tests.product.screens import Session, text_of
from wordbasket.commands import COMMANDS
from wordbasket.components.pages.navigation import PAGES
from wordbasket.components.protocol import Export
from wordbasket.runner import run
from wordbasket.storage import settings_file
from wordbasket.storage.edits import Add
from wordbasket.views.long_rows import with_passages
from wordbasket.views.mining import thresholds
from wordbasket.views.network import pair_summary
from wordbasket.views.rule_summary import rule_summary


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    austen = pd.read_csv(files("wordbasket.sample_data") / "austen.csv")
    texts = austen.groupby("book").text.agg(lambda each: "\n\n".join(each[:150]))[:3]
    path = tmp_path_factory.mktemp("books") / "books.csv"
    texts.to_csv(path)
    return path


@pytest.mark.parametrize(
    ("name", "arguments", "split"),
    [
        *((name, (), "passages") for name in ("rules", "findings", "itemsets", "pairs", "nodes")),
        ("documents", ("young",), "passages"),
        ("partners", ("young",), "passages"),
        ("breakdown", ("young", "man"), "passages"),
        *((name, (), "none") for name in ("terms", "tfidf", "keyness", "ngrams")),
    ],
)
def test_each_command_counts_its_own_documents(books, name, arguments, split):
    method = getattr(wb.read(books, group="book"), name)
    default = method(*arguments)
    assert len(default)
    pd.testing.assert_frame_equal(default, method(*arguments, split=split))


def test_a_page_and_its_commands_agree_on_passages():
    for page in PAGES:
        commands = [COMMANDS[tab.command] for tab in page.tabs if tab.command]
        assert {each.uses_passages for each in commands} == {page.uses_passages}


def test_the_report_and_a_settings_file_hold_for_every_page(books, tmp_path):
    session, corpus = Session(tmp_path, books), wb.read(books)
    split = with_passages(corpus._study)
    total = f"{len(wb.read(books, split='passages')):,} passages"
    session.edit(Add("words.drop", "young"))
    stored = session.workspace.projects.load(session.project).settings
    assert stored.held.support == thresholds(split).support
    for page, tab in (("rules", "table"), ("data", "rows")):
        saved = settings_file.load(session.download(page, tab, Export("settings")))
        assert (saved.rows.split, saved.mining.support) == (None, stored.held.support)
        report = session.download(page, tab, Export("report")).decode()
        assert total in report.partition('id="methods"')[2]
        assert "Read 3 documents" in report
        header = text_of(session.show(page, tab).regions["header"].content)
        assert (total if page == "rules" else "3 documents") in header


@pytest.mark.parametrize("case", ["whole", "plain", "copies", "wide"])
def test_no_command_refuses_its_own_thresholds(books, case):
    baskets = [",".join(f"{kind}{n}" for n in range(700)) for kind in "ab"] * 50
    source, options = {
        "whole": (books, {"split": "none"}),
        "plain": (books, {"preset": "plain"}),
        "copies": (pd.read_csv(books).iloc[[0, 0, 1]], {"split": "none", "text": "text"}),
        "wide": (pd.DataFrame({"items": baskets}), {"shape": "baskets", "split": "none"}),
    }[case]
    study = wb.read(source, **options)._study
    for name in ("rules", "findings", "itemsets", "pairs", "nodes"):
        assert len(run(study, COMMANDS[name])) < 5000
    assert "either no rules or tens of thousands" in run(study, COMMANDS["report"])
    assert "Remove duplicates" in rule_summary(study).why_empty.message
    assert "Remove duplicates" in pair_summary(study).message
    assert len(run(study.changed({"pairs.significant": False}), COMMANDS["pairs"])) < 5000
