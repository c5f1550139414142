"""Settings files, Undo, marks and lists keep the user's work, and mistakes are refused."""

import json
import shlex
import shutil
from pathlib import Path

import msgspec
import pandas as pd
import pytest

import wordbasket as wb
from tests.product.screens import Session, text_of
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.options import changed
from wordbasket.analytics.settings.rules import Mark
from wordbasket.cli import main
from wordbasket.commands import COMMANDS
from wordbasket.components.actions import change
from wordbasket.components.protocol import Export, to_json
from wordbasket.components.shell.screen import locate, open_context
from wordbasket.export import provenance
from wordbasket.storage import settings_file
from wordbasket.storage.edits import Add, Adopt, Edit, Judge, Merge, Remove, Revise, Set, Undo
from wordbasket.views.effective_settings import GUESSED_THRESHOLDS, effective_value
from wordbasket.views.explain import why_missing

SAMPLES = Path(__file__).parents[2] / "sample_data"
STORED = Path(__file__).parent / "stored"
ROWS = [
    *[("Rude and boring lectures", 1.5, "hard")] * 8,
    *[("The prof was rude", 2, "easy")] * 4,
    *[("Clear slides and a helpful tutor", 5, "easy")] * 12,
    *[("Extra credit from the tutor", 4, "hard")] * 12,
]
SURVEY = pd.DataFrame(ROWS, columns=["comment", "rating", "level"])


class Project(Session):
    def __init__(self, folder, frame=SURVEY, name="survey.csv"):
        self.path = folder / name
        if frame is not None:
            frame.to_csv(self.path, index=False)
        super().__init__(folder / "projects", self.path)

    @property
    def settings(self):
        return self.workspace.projects.load(self.project).settings

    @property
    def screen(self):
        return locate(open_context(self.workspace, self.request("rules", "table")))

    def store(self, changes):
        """As an earlier release could, with no check."""
        settings = changed(self.settings, changes)
        self.workspace.projects.update(
            self.project, lambda old: msgspec.structs.replace(old, settings=settings)
        )

    def values(self, *paths):
        return {path: effective_value(self.screen.context.study, path) for path in paths}

    def saved(self, page="rules", tab="table"):
        return settings_file.load(self.download(page, tab, Export("settings")))

    def rows(self, page, tab):
        return json.loads(self.download(page, tab, Export("table", "json")))

    def terms(self):
        return {row["term"] for row in self.rows("data", "words")}

    def text(self, page, tab, region):
        return text_of(self.show(page, tab).regions[region].content)

    def press(self, actions):
        self.edit(*msgspec.json.decode(actions, type=list[Edit]))

    def button(self, page, tab, label):
        """The encoded actions of the button with this label."""
        regions = self.show(page, tab).regions.values()
        return next(buttons([each.content for each in regions], label))


def buttons(content, label):
    if isinstance(content, dict) and "data-do" in content:
        yield from [content["data-do"]] * (text_of(content["children"]) == label)
    elif isinstance(content, dict | list | tuple):
        for each in content.values() if isinstance(content, dict) else content:
            yield from buttons(each, label)


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture(scope="module")
def reviews():
    return pd.read_csv(SAMPLES / "reviews.csv").head(1500)


def test_next_months_file_gets_the_values_that_were_in_force(tmp_path, reviews):
    paths = ("reading.text", "grouping.group", "words.language", *GUESSED_THRESHOLDS)
    first = Project(tmp_path, reviews)
    later = reviews.head(150).assign(notes=reviews["review"] + " " + reviews["review"])
    second = Project(tmp_path, later.rename(columns={"notes": "comments"}), "later.csv")
    guessed = second.values(*paths)
    assert guessed["mining.support"] != first.values(*paths)["mining.support"]
    second.edit(Set({"rows.where": ["rating>=2"], "rules.lift": 2}))
    before = second.settings
    saved = first.saved("data", "words")
    assert (saved.reading.encoding, saved.arrangement.having) == (None, ())
    second.edit(Adopt(saved))
    assert second.values(*paths) == first.values(*paths)
    notice = second.text("rules", "table", "toolbar")
    assert "Row filters: removed “rating>=2”" in notice
    assert "Least lift: not set, was 2" in notice
    assert f"Support: {saved.mining.support}, was " in notice
    second.press(second.button("rules", "table", "Undo settings file"))
    assert second.settings == before


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("tea,jam\ntea,jam,milk\n" * 9, "tea,jam,soap,mop\ntea,mop\n" * 9),
        ("tea,jam\n" + "1,0\n1,1\n0,1\n" * 9, "tea,jam,mop\n" + "1,0,1\n1,1,0\n0,1,1\n" * 9),
    ],
)
def test_a_settings_file_does_not_limit_baskets_to_this_months_columns(tmp_path, first, later):
    (tmp_path / "a.csv").write_text(first)
    (tmp_path / "b.csv").write_text(later)
    old, new = Project(tmp_path, None, "a.csv"), Project(tmp_path, None, "b.csv")
    new.edit(Adopt(old.saved()))
    assert "mop" in new.terms()


def test_undo_of_a_settings_file_keeps_later_work(project):
    project.edit(Adopt(changed(project.settings, {"rules.without": ["tutor"], "pairs.phi": 0.5})))
    project.edit(Add("rules.without", "slide"), Set({"ngrams.n": 3}), Undo())
    assert to_json(project.settings) == {"rules": {"without": ("slide",)}, "ngrams": {"n": 3}}


def test_old_and_new_undo_steps_are_taken_back_in_turn(project):
    project.project = "1" * 32
    shutil.copytree(STORED / "format-1", project.workspace.projects.folder / project.project)
    stored = project.workspace.projects.load(project.project)
    project.edit(Add("words.drop", "zzz"))
    project.edit(Undo())
    assert project.settings == stored.settings
    project.edit(Undo())
    assert project.settings.words == stored.undo[-1]


def test_a_button_accepts_each_renamed_column_everywhere(tmp_path, project):
    chosen = {"outcome.outcome": "rating", "outcome.outcome_cuts": [3], "grouping.group": "level"}
    project.edit(Set(chosen | {"rows.where": ["rating<5"], "average.mean": "rating"}))
    project.edit(Judge(("rude",), ("rating=under 3",), "actionable"))
    names = {"comment": "Your comment here", "rating": "ratings", "level": "Levels"}
    later = Project(tmp_path, SURVEY.rename(columns=names), "later.csv")
    later.edit(Adopt(project.saved()))
    later.press(later.button("rules", "table", 'Use "Your comment here"'))
    later.press(later.button("rules", "table", 'Use "ratings"'))
    later.press(later.button("groups", "tfidf", 'Use "Levels"'))
    assert later.settings.rows.where == ("ratings<5",)
    assert later.rows("groups", "tfidf")
    marked = [row for row in later.rows("rules", "table") if row["mark"] == "actionable"]
    assert [(row["consequent"], row["count"]) for row in marked] == [(["ratings=under 3"], 12)]


def test_restore_keeps_the_drops_of_another_tab(project):
    project.edit(Add("words.drop", "tutors"))
    restore = why_missing(project.screen.context.study, ("tutor",), ("clear",)).obstacles[0].fixes
    project.edit(Add("words.drop", "rude"))
    project.press(msgspec.json.encode([change(restore[0].changes)]))
    assert project.settings.words.drop == ("rude",)


@pytest.mark.parametrize(
    ("path", "entry", "other", "page", "tab", "label"),
    [
        ("rules.without", "tutor", "rude", "rules", "table", "Show"),
        ("rows.where", "rating>9", "level=easy", "rules", "table", "Remove the row filters"),
    ],
)
def test_a_button_that_clears_a_list_clears_what_was_seen(
    project, path, entry, other, page, tab, label
):
    project.edit(Add(path, entry))
    stale = project.button(page, tab, label)
    project.edit(Add(path, other))
    project.press(stale)
    assert project.values(path) == {path: (other,)}


def test_a_stale_list_box_does_not_bring_back_what_another_tab_removed(project):
    project.edit(Set({"words.drop": ["rude", "tutor"]}), Remove("words.drop", "rude"))
    project.edit(Revise("words.drop", ("rude", "tutor"), ("rude", "tutor", "clear")))
    assert project.settings.words.drop == ("tutor", "clear")


def test_marks_follow_merges_both_ways(project):
    def marked():
        rows = project.rows("rules", "table")
        return {(*r["antecedent"], *r["consequent"]) for r in rows if r["mark"] == "trivial"}

    project.edit(Judge(("prof",), ("rude",), "trivial"), Merge("prof", "teacher"))
    assert marked() == {("teacher", "rude")}
    project.edit(Judge(("teacher",), ("rude",), None))
    assert project.settings.rules.marks == ()
    project.edit(Judge(("teacher",), ("rude",), "trivial"), Undo())
    assert marked() == {("prof", "rude")}


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize(
    "later", [{"outcome.outcome": None}, {"outcome.outcome": "level"}, {"outcome.outcome_cuts": 5}]
)
def test_a_mark_is_listed_and_reported_under_its_own_outcome(project, later, is_old):
    if is_old:
        mark = Mark(antecedent=("rude",), consequent=("rating=under 3",), verdict="actionable")
        project.store({"rules.marks": [mark]})
    else:
        project.edit(Set({"outcome.outcome": "rating", "outcome.outcome_cuts": [3]}))
        project.edit(Judge(("rude",), ("rating=under 3",), "actionable"))
    project.edit(Set(later | {"mining.support": 0.9}))
    (row,) = project.rows("rules", "marks")
    assert (row["count"], row["lift"]) == (12, 3)
    assert row["status"] == "It was marked with the outcome rating, cut at 3."
    report = project.download("rules", "table", Export("report")).decode()
    assert "Of the 12 comments with rude, 100% also have rating=under 3" in report
    project.edit(Add("rows.where", "rating>3"))
    assert "is in no" not in project.download("rules", "table", Export("report")).decode()
    project.press(project.show("rules", "marks").rows.rows[0].buttons["Remove"])
    assert project.settings.rules.marks == ()


def test_word_edits_move_no_threshold_until_it_is_reset(tmp_path, reviews):
    project = Project(tmp_path, reviews)
    start = project.values(*GUESSED_THRESHOLDS)
    common = [row["term"] for row in project.rows("data", "words")[:40]]
    fresh = Project(tmp_path, reviews, "same.csv")
    fresh.store({"words.drop": common})
    guessed = fresh.values(*GUESSED_THRESHOLDS)
    assert guessed["mining.support"] != start["mining.support"]
    project.edit(*(Add("words.drop", term) for term in common))
    assert project.values(*GUESSED_THRESHOLDS) == start
    assert project.saved().pairs.phi == start["pairs.phi"]
    project.edit(change(dict.fromkeys(GUESSED_THRESHOLDS)))
    assert project.values(*GUESSED_THRESHOLDS) == guessed


def test_an_outcome_gets_its_own_thresholds_after_a_word_edit(tmp_path, reviews):
    edited, fresh = Project(tmp_path, reviews), Project(tmp_path, reviews, "same.csv")
    edited.edit(Add("words.drop", "dress"), Set({"outcome.outcome": "rating"}))
    fresh.store({"words.drop": "dress", "outcome.outcome": "rating"})
    assert edited.rows("rules", "table") == fresh.rows("rules", "table")


@pytest.fixture
def workbook(tmp_path):
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        both = SURVEY.assign(title="Short title here")
        pd.concat([both, both]).to_excel(book, sheet_name="May", index=False)
        both.drop(columns="level").to_excel(book, sheet_name="June", index=False)
    return tmp_path / "book.xlsx"


def test_another_sheet_keeps_the_chosen_columns_that_it_has(workbook):
    project = Project(workbook.parent, None, workbook.name)
    chosen = {"reading.text": "title", "grouping.group": "level", "outcome.outcome": "rating"}
    project.edit(Set(chosen | {"rows.where": ["level=easy", "rating>1"]}))
    project.edit(Set({"reading.sheet": "June"}))
    assert to_json(project.settings) == {
        "reading": {"text": ("title",), "sheet": "June"},
        "rows": {"where": ("rating>1",)},
        "outcome": {"outcome": "rating"},
    }


@pytest.mark.parametrize(
    ("name", "entry", "message"),
    [
        ("merge", "tutor", "TERM=NAME"),
        ("merge", "tutor=", "TERM=NAME"),
        ("merge", "tutor=The", "is a stop word"),
        ("merge", "tutor=slides", "is dropped"),
        ("add_phrase", "tutor", "two words"),
    ],
)
def test_an_unusable_word_edit_is_refused(project, name, entry, message):
    project.edit(Add("words.drop", "slide"))
    with pytest.raises(InputError, match=message):
        project.edit(Revise(f"words.{name}", (), (entry,)))
    assert "tutor" in project.terms()
    with pytest.raises(InputError, match=message):
        wb.read(project.path, drop="slide").terms(**{name: entry})


@pytest.mark.parametrize("entry", ["tutor", "tutor=the"])
def test_a_stored_bad_merge_opens_and_can_be_mended(project, entry):
    project.store({"words.merge": [entry, "prof=teacher"]})
    assert {"tutor", "teacher"} <= project.terms()
    assert "An edit is not applied" in project.text("rules", "table", "header")
    project.edit(Merge("rude", "impolite"))
    project.press(project.button("data", "words", "Remove it"))
    assert project.settings.words.merge == ("prof=teacher", "rude=impolite")


def test_a_phrase_can_be_split_and_added_in_turn(project):
    for _ in range(2):
        project.edit(Add("words.split_phrase", "extra_credit"))
        assert "extra_credit" not in project.terms()
        project.edit(Add("words.add_phrase", "Extra credits"))
        assert project.terms() & {"extra_credit", "extra_credits"}
    corpus = wb.read(project.path, split_phrase="extra credit")
    assert "extra_credit" in set(corpus.terms(add_phrase="extra credit")["term"])


@pytest.mark.parametrize(
    ("option", "content", "message"),
    [
        ("--stopwords", b" \n\n", "This file is empty"),
        ("--stopwords", b"\x89PNG\0\0\0\1\0\0", "This file is not text"),
        *(
            ("--settings", content, "not a Wordbasket settings file, or it is damaged. Choose")
            for content in (b"", b"\x89PNG\xff", b"a,b\n1,2", b'{"a": 1}', b"[1]", b"[" * 9999)
        ),
    ],
)
def test_a_wrong_file_gets_a_plain_message(project, capsys, option, content, message):
    (wrong := project.path.with_name("wrong")).write_bytes(content)
    assert main(["terms", str(project.path), option, str(wrong)]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("file", "options"),
    [
        *(("survey.csv", each) for each in ("--sheet May", "--keep-returns", "--split-words 9")),
        ("survey.csv", "--item level --shape text"),
        ("survey.csv", "--text comment --item level"),
        *(("book.xlsx", each) for each in ("--separator ;", "--encoding utf-8", "--unit line")),
        *(("baskets.csv", each) for each in ("--negation", "--forms stems", "--language en")),
        *(("baskets.csv", each) for each in ("--split sentences", "--stopwords default")),
    ],
)
def test_an_option_that_cannot_apply_is_refused(project, workbook, capsys, file, options):
    workbook.with_name("baskets.csv").write_text("tea,jam\ntea,jam,milk\n" * 9)
    assert main(["terms", str(workbook.with_name(file)), *options.split()]) == 2
    name = options.split()[0].removeprefix("--").replace("-", "_")
    assert f"{name} needs " in capsys.readouterr().err


def test_stored_values_that_cannot_apply_block_nothing(tmp_path, monkeypatch, capsys):
    (tmp_path / "baskets.csv").write_text("tea,jam\ntea,jam,milk\n" * 9)
    project = Project(tmp_path, None, "baskets.csv")
    idle = {"words.negation": True, "reading.sheet": "May", "rows.split": "words"}
    project.store(idle | {"words.merge": "tea", "outcome.outcome_cuts": 3})
    monkeypatch.chdir(tmp_path)
    study = project.screen.arranged_context().study
    offered = shlex.split(provenance.command_line(study, COMMANDS["rules"], ()))[1:]
    Path("saved.json").write_bytes(project.download("rules", "table", Export("settings")))
    for arguments in (offered, ["rules", "baskets.csv", "--settings", "saved.json"]):
        assert main([*arguments, "--format", "json"]) == 0
        assert json.loads(capsys.readouterr().out) == project.rows("rules", "table")


def test_the_notice_of_a_settings_file_says_what_was_not_applied(project):
    project.edit(Adopt(changed(Settings(), {"words.merge": ["rude boring"]})))
    notice = text_of(project.show("rules", "table").regions["toolbar"].content)
    assert 'Not applied: Write the merge "rude boring" as TERM=NAME' in notice


def test_an_added_phrase_that_is_in_no_document_is_named(project):
    project.edit(Add("words.add_phrase", "purple zebra"))
    summary = text_of(project.show("data", "phrases").regions["summary"].content)
    assert 'The added phrase "purple zebra" is in no ' in summary


def test_a_mark_whose_sides_were_merged_says_so(project):
    project.edit(Judge(("rude",), ("boring",), "trivial"), Merge("rude", "boring"))
    status = project.show("rules", "marks").rows.rows[0].cells["status"]
    assert status == 'Its two sides were merged into "boring".'
