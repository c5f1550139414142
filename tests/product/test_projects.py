import errno
import io
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import msgspec
import pytest

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.options import changed
from wordbasket.storage import settings_file
from wordbasket.storage.edits import Add, Adopt, Judge, Merge, Remove, Rename, Revise, Set, Undo
from wordbasket.storage.projects import Projects
from wordbasket.storage.workspace import Workspace
from wordbasket.views.data import inspect
from wordbasket.views.rules import rule_table

STORED = Path(__file__).parent / "stored"


@pytest.fixture
def workspace(tmp_path):
    return Workspace(Projects(tmp_path))


@pytest.fixture
def project(workspace):
    return workspace.add_stream("../../notes.csv", io.BytesIO(b"text\nhello there\n"))


def chosen(settings):
    """The settings that are stored, by path."""
    sections = msgspec.to_builtins(settings).items()
    return {f"{name}.{key}": value for name, values in sections for key, value in values.items()}


def files(folder):
    """Every file but the lock, which all the projects share."""
    paths = set(filter(Path.is_file, folder.rglob("*"))) - {folder / "projects" / ".lock"}
    return sorted(path.relative_to(folder).as_posix() for path in paths)


def test_a_project_is_its_bytes_and_one_json_file_whatever_the_file_is_called(project, tmp_path):
    assert files(tmp_path) == [f"projects/{project}/original", f"projects/{project}/project.json"]
    assert (tmp_path / "projects" / project / "original").read_bytes() == b"text\nhello there\n"


def test_a_folders_hidden_files_are_not_stored(workspace, tmp_path):
    (tmp_path / "texts" / ".git").mkdir(parents=True)
    (tmp_path / "texts" / ".git" / "config").write_text("private")
    with pytest.raises(InputError, match="empty"):
        workspace.add_path(tmp_path / "texts")
    (tmp_path / "texts" / "a.txt").write_text("hello")
    stored = workspace.projects.folder / workspace.add_path(tmp_path / "texts") / "original"
    with zipfile.ZipFile(stored) as archive:
        assert archive.namelist() == ["a.txt"]


def test_a_settings_file_keeps_what_parts_the_items():
    settings = changed(Settings(), {"reading.item_separator": "/"})
    assert settings_file.load(settings_file.dump(settings)) == settings


def test_edits_survive_a_restart(workspace, project, tmp_path):
    workspace.edit(project, [Rename(" Spring  term "), Set({"mining.support": 0.02})])
    workspace.edit(project, [Merge("prof", "professor"), Judge(("b", "a"), ("c",), "trivial")])
    stored = Projects(tmp_path).load(project)
    assert stored.name == "Spring term"
    assert chosen(msgspec.structs.replace(stored.settings, held=Settings().held)) == {
        "mining.support": 0.02,
        "words.merge": ("prof=professor",),
        "rules.marks": ({"antecedent": ("a", "b"), "consequent": ("c",), "verdict": "trivial"},),
    }


def test_undo_takes_back_word_edits_alone(workspace, project):
    edits = [Add("words.drop", "a"), Add("words.drop", "b"), Remove("words.drop", "a")]
    workspace.edit(project, [*edits, Set({"pairs.phi": 0.3})])
    dropped = [workspace.edit(project, [Undo()]).settings.words.drop for _ in range(4)]
    assert dropped == [("a", "b"), ("a",), (), ()]
    assert workspace.projects.load(project).settings.pairs.phi == 0.3


def test_settings_that_a_change_outdates_go_back_to_being_guessed(workspace, project):
    workspace.edit(project, [Set({"grouping.group": "age", "grouping.group_cuts": ["30"]})])
    assert workspace.edit(project, [Set({"grouping.group": "age"})]).settings.grouping.group_cuts
    assert not workspace.edit(
        project, [Set({"grouping.group": "sex"})]
    ).settings.grouping.group_cuts


def test_a_list_keeps_what_another_tab_added(workspace, project):
    workspace.edit(project, [Revise("rules.without", (), ("a",))])
    workspace.edit(project, [Revise("rules.without", ("a",), ("a", "hour"))])
    stale = Revise("rules.without", ("a",), ("bag",))
    assert workspace.edit(project, [stale]).settings.rules.without == ("hour", "bag")


def test_a_refused_value_changes_nothing(workspace, project):
    with pytest.raises(InputError, match="support must be a number from 0 to 1"):
        workspace.edit(project, [Rename("new"), Set({"mining.support": 5})])
    assert workspace.projects.load(project).name == "../../notes.csv"


def test_a_full_disk_gives_a_message_and_leaves_the_old_state(
    workspace, project, tmp_path, monkeypatch
):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = files(tmp_path), workspace.projects.load(project)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        workspace.edit(project, [Add("words.drop", "a")])
    with pytest.raises(InputError, match="No space left"):
        workspace.add_stream("more.csv", io.BytesIO(b"more"))
    assert (files(tmp_path), workspace.projects.load(project)) == before


def test_a_killed_writer_loses_nothing_that_it_reported_saved(project, tmp_path):
    script = (
        "import sys, pathlib\n"
        "from wordbasket.storage.edits import Rename\n"
        "from wordbasket.storage.projects import Projects\n"
        "from wordbasket.storage.workspace import Workspace\n"
        "workspace = Workspace(Projects(pathlib.Path(sys.argv[1])))\n"
        "for n in range(100_000):\n"
        "    workspace.edit(sys.argv[2], [Rename(str(n))])\n"
        "    print(n, flush=True)\n"
    )
    command = [sys.executable, "-c", script, tmp_path, project]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as writer:
        saved = [int(writer.stdout.readline()) for _ in range(25)]
        writer.kill()
        saved += map(int, writer.stdout)
    assert int(Projects(tmp_path).load(project).name) in (saved[-1], saved[-1] + 1)


def test_deleting_removes_the_files_and_the_cached_text(workspace, project, tmp_path):
    inspect(workspace.study(project, workspace.projects.load(project)))
    assert workspace.cache.size
    workspace.delete(project)
    assert (files(tmp_path), workspace.cache.size) == ([], 0)


@pytest.mark.parametrize("identifier", ["", ".", "..", "../projects", "0" * 32])
def test_only_a_real_id_opens_a_project(workspace, project, identifier):
    with pytest.raises(InputError, match="not here"):
        workspace.delete(identifier)
    assert workspace.projects.identifiers() == [project]


def test_a_settings_file_carries_roles_and_words_but_not_one_files_layout(workspace, project):
    last_term = {"reading.separator": ";", "reading.text": ("q1",), "words.drop": ("class",)}
    loaded = settings_file.load(settings_file.dump(changed(Settings(), last_term)))
    workspace.edit(project, [Set({"reading.encoding": "cp1252"}), Judge(("a",), ("b",), "trivial")])
    adopted = chosen(workspace.edit(project, [Adopt(loaded)]).settings)
    assert len(adopted.pop("rules.marks")) == 1
    assert adopted == {
        "reading.encoding": "cp1252",
        "reading.text": ("q1",),
        "words.drop": ("class",),
    }


@pytest.mark.parametrize(
    ("data", "message"),
    [(b'{"format": 99, "new": 1}', "newer Wordbasket"), (b"a,b", "not a Wordbasket settings file")],
)
def test_a_file_that_is_no_settings_file_is_named(data, message):
    with pytest.raises(InputError, match=message):
        settings_file.load(data)


def test_a_project_of_format_1_opens_whole(workspace, tmp_path):
    identifier = "1" * 32
    shutil.copytree(STORED / "format-1", tmp_path / "projects" / identifier)
    project = workspace.projects.load(identifier)
    assert (project.name, project.page, len(project.undo)) == ("Spring survey", "network", 3)
    assert (
        settings_file.encode_versioned(project)
        == (STORED / "format-1" / "project.json").read_bytes()
    )
    rules = rule_table(workspace.study(identifier, project))
    assert rules.select("antecedent", "consequent", "count", "mark").records()[1] == {
        "antecedent": ["rude"],
        "consequent": ["rating=1"],
        "count": 3,
        "mark": "actionable",
    }


def test_a_settings_file_of_format_1_with_every_setting_opens_whole():
    data = (STORED / "settings-format-1.json").read_bytes()
    assert settings_file.dump(settings_file.load(data)) == data
