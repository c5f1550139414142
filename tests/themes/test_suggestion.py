"""Suggested and learnt themes, suggested additions, and themes as the items of rules."""

import random
from pathlib import Path

import pandas as pd
import pytest

import wordbasket as wb
from tests.helpers import study_of
from tests.product.screens import Session
from wordbasket.storage.edits import Set
from wordbasket.storage.theme_edits import AddEntries
from wordbasket.views import theme_editing
from wordbasket.views.codebook import codebook

SAMPLES = Path(__file__).parents[2] / "sample_data"
TOPICS = {
    "parking": ["car", "garage", "ticket", "barrier"],
    "food": ["soup", "lunch", "menu", "bread"],
    "staff": ["nurse", "doctor", "porter", "surgeon"],
    "noise": ["snore", "alarm", "racket", "earplug"],
    "bill": ["invoice", "refund", "fee", "payment"],
}


@pytest.fixture(scope="module")
def planted():
    dice = random.Random(0)
    labels = dice.choices(list(TOPICS), k=600)
    filler = ["thing", "really", "get", "people", "said", "anyway"]
    texts = [". ".join(dice.sample(TOPICS[each], 2) + dice.sample(filler, 2)) for each in labels]
    return pd.DataFrame({"text": texts, "label": labels})


def read(table, **options):
    return wb.read(
        table, text="text", shape="text", language="en", keep_boilerplate=True, **options
    )


def test_planted_topics_are_found_without_filler(planted):
    found = [set(each.split(", ")) for each in read(planted).themes().entries]
    assert sorted(map(sorted, found)) == sorted(map(sorted, TOPICS.values()))


@pytest.mark.parametrize("sample", ["reviews", "speeches", "baskets", "austen"])
def test_a_sample_gets_ten_to_thirty_modest_themes_whatever_its_order(sample):
    themes = wb.read(SAMPLES / f"{sample}.csv").themes()
    assert 10 <= len(themes) <= 30
    assert themes.share.max() <= 0.31
    entries = ", ".join(themes.entries).split(", ")
    assert len(entries) == len(set(entries))
    assert not {"thing", "get", "make", "one", "like"} & set(entries)
    if sample == "speeches":
        shuffled = pd.read_csv(SAMPLES / "speeches.csv").sample(frac=1, random_state=0)
        assert wb.read(shuffled).themes().entries.tolist() == themes.entries.tolist()


@pytest.mark.parametrize("texts", [["Tea"], ["the", "and so"], ["tea and jam", "jam", "soap"]])
def test_a_tiny_file_gets_what_themes_it_can(texts):
    words = {word for text in texts for word in text.lower().split()} - {"the", "and", "so"}
    assert set(read(pd.DataFrame({"text": texts})).themes().entries) == words


def test_wordings_are_in_the_text():
    corpus = wb.read(SAMPLES / "reviews.csv")
    (wordings,) = corpus.themes(theme="Size=run, large, small").wordings
    reviews = pd.read_csv(SAMPLES / "reviews.csv").review
    assert wordings[0] == "runs large"
    assert all(reviews.str.contains(each, regex=False).sum() > 1 for each in wordings)


def test_suggestions_follow_the_data_until_the_first_edit(planted, tmp_path):
    planted.to_csv(tmp_path / "a.csv", index=False)
    session = Session(tmp_path / "projects", tmp_path / "a.csv")

    def themes():
        project = session.workspace.projects.load(session.project)
        return codebook(session.workspace.study(session.project, project)).themes

    every = themes()
    session.edit(Set({"rows.where": ["label!=food"]}))
    assert len(themes()) < len(every)
    session.edit(Set({"rows.where": []}), AddEntries(next(iter(every)), "tea"))
    session.edit(Set({"rows.where": ["label!=food"]}))
    assert list(themes()) == list(every)


def test_additions_count_only_new_documents_and_a_split_parts_topics(planted):
    study = study_of(planted.to_dict("list"), {"rows.keep_boilerplate": True})
    found = {each.entry: each for each in theme_editing.additions(study, ("soup", "-menu"))}
    has = planted.text.str.contains
    assert set(found) == {"lunch", "bread"}
    assert found["lunch"].new_documents == (has("lunch") & ~has("soup") & ~has("menu")).sum()
    assert [each.text for each in found["lunch"].example if each.marked] == ["lunch"]
    assert theme_editing.split_proposal(study, ("soup", "car", "menu", "garage")) == [
        "car",
        "garage",
    ]


def test_the_negation_of_an_entry_is_suggested_and_the_rest_is_listed():
    texts = [
        "They call back",
        "They never called back",
        "They never call back",
        "Cold soup",
        "Soup",
    ]
    study = study_of(texts, {"themes.theme": "T=call back", "words.language": "en"})
    assert theme_editing.additions(study, ("call back",))[0][:2] == ("never call back", 2)
    assert ("soup", 2) in theme_editing.uncoded_terms(study)


def test_learnt_lists_code_the_unlabelled_rows(planted):
    partly = planted.assign(label=planted.label.where(planted.index % 2 == 0, ""))
    partly.loc[1, "label"] = f"{planted.label[1].upper()}; odd"
    learnt = read(partly).themes(learn="label")
    assert set(learnt.theme) == set(TOPICS)
    assert (learnt.precision.min(), learnt.examples.sum()) == (1, 301)
    assert learnt.recall.min() > 0.9
    coded = read(partly).code(codebook=learnt)
    assert (coded.theme_food == (planted.label == "food")).all()


def test_random_labels_score_no_better_than_guessing_on_held_out_rows():
    reviews, dice = pd.read_csv(SAMPLES / "reviews.csv").head(400), random.Random(0)
    table = pd.DataFrame({"text": reviews.review, "label": dice.choices("abcdefghij", k=400)})
    assert read(table).themes(learn="label").precision.mean() < 0.14


def test_shares_of_groups_by_hand():
    table = pd.DataFrame({"text": ["tea"] * 3 + ["jam"] * 11, "ward": ["a"] * 10 + ["b"] * 4})
    rows = read(table, group="ward").themes(theme="T=tea", by_group=True).round(3)
    fields = ["group", "documents", "count", "share", "low", "high"]
    assert rows[fields].values.tolist() == [
        ["a", 10, 3, 0.3, 0.108, 0.603],
        ["b", 4, 0, 0, 0, 0.49],
    ]


def test_rules_of_themes_leave_out_what_the_entries_imply():
    texts = ["We wait for the nurse"] * 30 + ["The waiting room"] * 20 + ["Cold soup"] * 50
    themes = ["Wait=wait", "Room=waiting room, lobby", "Staff=nurse", "Food=soup"]
    corpus, asked = read(pd.DataFrame({"text": texts}), theme=themes), {"items": "themes"}
    rules = corpus.rules(**asked, support=0.1, confidence=0.1)
    sides = {(*rule.antecedent, *rule.consequent): rule.count for rule in rules.itertuples()}
    assert sides == {("Staff", "Wait"): 30, ("Wait", "Staff"): 30}
    assert len(corpus.rules(**asked, support=0.1, confidence=0.1, hide_implied=False)) == 4
    pairs = corpus.pairs(**asked, phi=0, min_count=1)
    assert pairs[["item1", "item2", "count"]].values.tolist() == [["Staff", "Wait", 30]]
    assert "follows from the entries" in corpus.explain("room", "wait", **asked)["hidden_by"][-1]
    assert len(corpus.documents("staff + wait", **asked)) == 30
