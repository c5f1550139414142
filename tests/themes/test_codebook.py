"""Codebooks as settings and files, their edits, and the rows that they code."""

import random
from pathlib import Path

import pandas as pd
import pytest

import wordbasket as wb
from tests.product.screens import Session, text_of
from wordbasket.analytics.themes.codebook import Codebook
from wordbasket.cli import main
from wordbasket.components.protocol import Export
from wordbasket.storage import settings_file
from wordbasket.storage import theme_edits as edits
from wordbasket.storage.edits import Adopt, Judge, Set, Undo
from wordbasket.views.codebook import codebook
from wordbasket.views.marked_rules import mark_table

THEMES = ["Waiting=wait, queue, -waiting room", '"=A=B"=rude + staff, hot tea', "Empty="]
TEXTS = ["We waited", "", "A queue in the waiting room", "The staff were rude", "We waited", "N/A"]


@pytest.fixture
def survey(tmp_path):
    path = tmp_path / "survey.csv"
    pd.DataFrame({"text": TEXTS, "ward": list("ababab")}).to_csv(path, index=False)
    return path


@pytest.fixture
def session(tmp_path, survey):
    opened = Session(tmp_path / "projects", survey)
    opened.edit(Set({"reading.text": ["text"], "reading.shape": "text", "themes.theme": THEMES}))
    return opened


def study_in(session):
    return session.workspace.study(
        session.project, session.workspace.projects.load(session.project)
    )


def test_any_name_and_entry_survives_the_setting():
    dice = random.Random(0)

    def text():
        return "".join(dice.choices("ab =，,\"'-+", k=dice.randint(0, 6))) + "x"

    for _ in range(300):
        themes = Codebook.of(
            (text(), [text() for _ in range(dice.randint(0, 3))]) for _ in range(3)
        )
        assert Codebook.from_setting(themes.as_setting()).themes == themes.themes


@pytest.mark.parametrize("command", ["codebook", "themes"])
@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_a_saved_codebook_comes_back_whole(survey, tmp_path, command, ending):
    file, flags = tmp_path / f"book.{ending}", [f"--theme={each}" for each in THEMES]
    assert main([command, str(survey), "--text", "text", *flags, "-o", str(file)]) == 0
    corpus = wb.read(survey, text="text")
    assert corpus.codebook(codebook=file).equals(corpus.codebook(theme=THEMES))


@pytest.mark.parametrize(
    "content",
    [
        "theme,entry\nCafé,wait\nCafé,queue\n".encode(),
        "Entry;THEME;note\nwait;Café;x\n\nqueue;café;\n".encode("cp1252"),
        "theme\tentry\nCafé\twait\n\tqueue\n".encode("utf-16"),
        "theme,entry,,\nCafé,wait,queue,\n".encode(),
        'theme,entry\nCafé,"wait\nqueue"\n'.encode(),
        'My codebook\n\ntheme,entry\nCafé,"wait, queue"\n'.encode(),
    ],
)
def test_a_codebook_as_people_save_it(survey, tmp_path, content):
    (tmp_path / "book.csv").write_bytes(content)
    table = wb.read(survey, text="text", codebook=tmp_path / "book.csv").themes()
    assert table[["theme", "entries", "count"]].values.tolist() == [["Café", "wait, queue", 3]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"theme": "Waiting"}, "as NAME=ENTRIES"),
        ({"theme": "=wait"}, "needs a name"),
        (
            {"codebook": pd.DataFrame({"name": ["a"], "word": ["b"]})},
            'has the columns "name", "word"',
        ),
        (
            {"codebook": pd.DataFrame({"theme": ["", "a"], "entry": ["b", "c"]})},
            '"b" of .* no theme',
        ),
        ({"codebook": "nowhere.csv"}, "no file"),
        ({"theme": "A=wait", "in_theme": "B"}, 'no theme "B"'),
        ({"theme": "A=zebra", "in_theme": "A"}, "No document is in A"),
        ({"theme": "none"}, "has no themes"),
    ],
)
def test_mistakes_are_named(survey, options, message):
    with pytest.raises(wb.InputError, match=message):
        wb.read(survey, text="text", **options).code()


def test_an_item_with_a_comma_survives_a_codebook():
    lines = pd.DataFrame({"order": [1, 2], "item": ["bags, paper", "bags"]})
    corpus = wb.read(lines, transaction="order", item="item")
    for saved in (corpus.codebook(theme='B="bags, paper"'), corpus.themes(theme='B="bags, paper"')):
        assert corpus.code(codebook=saved).theme_B.tolist() == [1, 0]


def test_every_row_is_coded_and_no_column_is_lost(survey, tmp_path):
    corpus = wb.read(survey, text="text", theme=THEMES[0])
    assert corpus.code().columns.tolist() == ["text", "ward", "theme_Waiting"]
    assert corpus.code(drop_duplicates=True).theme_Waiting.tolist() == [1, 0, 0, 0, 1, 0]
    assert corpus.code(where="ward=a").theme_Waiting.tolist() == [1, 0, 1]
    assert corpus.code(in_theme="waiting").text.tolist() == ["We waited"] * 2
    again = wb.read(corpus.code(), text="text", theme="Waiting=queue").code()
    assert again["theme_Waiting (2)"].tolist() == list("100010")
    assert again.theme_Waiting.tolist() == [0, 0, 1, 0, 0, 0]


def test_a_row_has_the_themes_of_all_its_parts_whatever_the_filter():
    table = pd.DataFrame({"text": ["Long wait. Rude staff.", "Rude porter."]})
    corpus = wb.read(table, text="text", split="sentences", theme=["W=wait", "R=rude"])
    assert corpus.code(in_theme="W")[["theme_W", "theme_R"]].values.tolist() == [[1, 1]]


def test_a_filter_by_theme_keeps_the_ledger_and_follows_word_edits(survey):
    corpus = wb.read(survey, text="text", theme="T=wait", in_theme="T")
    ledger = corpus.inspect()
    assert [ledger[line] for line in ("rows", "blank", "filtered", "used")] == [6, 2, 1, 3]
    assert corpus.inspect(merge="staff=wait")["used"] == 4
    assert corpus.terms(merge="staff=wait").set_index("term").documents["wait"] == 4
    assert corpus.documents("rude", in_theme="(uncoded)").row.tolist() == [4]


def test_an_idle_entry_is_named(survey, session, capsys):
    assert main(["themes", str(survey), "--text", "text", "--theme", "T=wait, zebra"]) == 0
    assert 'In T, nothing matches "zebra".\nUncoded: 1 document (25%)' in capsys.readouterr().err
    session.edit(edits.AddEntries("Waiting", "zebra"))
    body = text_of(session.show("themes", "codebook").regions["body"].content)
    assert "zebramatches nothing" in body
    assert "-waiting roomrules out 1" in body


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (edits.AddEntries("Empty", " Tea ,tea, jam"), {"Empty": ("Tea", "jam")}),
        (edits.RemoveEntry("Waiting", "queue"), {"Waiting": ("wait", "-waiting room")}),
        (edits.NewTheme("Staff"), {"Staff": ("staff",)}),
        (edits.NewTheme("Parking"), {"Parking": ()}),
        (edits.DeleteTheme("Empty"), {"Empty": None}),
        (edits.RenameTheme("Empty", "EMPTY"), {"Empty": None, "EMPTY": ()}),
        (edits.MergeThemes("=A=B", "Empty"), {"=A=B": None, "Empty": ("rude + staff", "hot tea")}),
        (
            edits.SplitTheme("Waiting", ("queue",)),
            {"Waiting": ("wait", "-waiting room"), "Queue": ("queue", "-waiting room")},
        ),
    ],
)
def test_each_edit_is_saved_and_undone(session, edit, expected):
    before = dict(codebook(study_in(session)).themes)
    session.edit(edit)
    after = {name: each for name, each in (before | expected).items() if each is not None}
    assert codebook(study_in(session)).themes == after
    session.edit(Undo())
    assert codebook(study_in(session)).themes == before


def test_a_name_that_is_taken_is_refused(session):
    for edit in (edits.RenameTheme("Empty", "waiting"), edits.NewTheme("WAITING")):
        with pytest.raises(wb.InputError, match="already"):
            session.edit(edit)


def test_filters_and_marks_follow_their_themes(session):
    session.edit(edits.FilterByTheme(theme="Waiting"), Set({"items.items": "themes"}))
    session.edit(Judge(("Waiting",), ("Empty",), "trivial"), edits.RenameTheme("Waiting", "Delay"))
    settings = study_in(session).settings
    assert (settings.rows.in_theme, settings.rules.marks[0].antecedent) == (("Delay",), ("Delay",))
    (status,) = mark_table(study_in(session).changed({"items.items": None})).values("status")
    assert status == "It was marked among the rules of themes."
    session.edit(edits.DeleteTheme("Delay"))
    assert study_in(session).settings.rows.in_theme == ()
    session.edit(Undo())
    assert study_in(session).settings.rows.in_theme == ("Delay",)


def test_a_settings_file_carries_the_codebook_and_an_older_one_leaves_it(session, survey, tmp_path):
    (tmp_path / "s.json").write_bytes(session.download("themes", "codebook", Export("settings")))
    assert wb.read(survey, settings=tmp_path / "s.json").themes().theme[0] == "Waiting"
    old = Path(__file__).parents[1] / "product/stored/settings-format-1.json"
    session.edit(Adopt(settings_file.load(old.read_bytes())))
    assert study_in(session).settings.themes.theme == tuple(THEMES)
