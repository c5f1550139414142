"""Several servers on one data folder, and a disk that behaves as Windows' or is read-only."""

import errno
import io
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from filelock import FileLock, Timeout
from msgspec.structs import replace

from wordbasket.analytics.errors import InputError
from wordbasket.server.app import create_app, open_workspace
from wordbasket.storage import projects
from wordbasket.storage.edits import Rename

WRITER = """
import pathlib, sys
from wordbasket.storage.edits import Add
from wordbasket.storage.projects import Projects
from wordbasket.storage.workspace import Workspace
folder, project, prefix = sys.argv[1:]
workspace = Workspace(Projects(pathlib.Path(folder)))
print(flush=True)
sys.stdin.read()
for n in range(40):
    workspace.edit(project, [Add("words.drop", f"{prefix}{n}")])
"""


@pytest.fixture
def workspace(tmp_path):
    return open_workspace(tmp_path)


@pytest.fixture
def project(workspace):
    return workspace.add_stream("notes.csv", io.BytesIO(b"text\nhello there\n"))


def denied(*_arguments, **_keywords):
    raise PermissionError(errno.EACCES, "Permission denied")


def test_two_processes_keep_every_edit(workspace, project, tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    command = [sys.executable, "-c", WRITER, tmp_path, project]
    with (
        subprocess.Popen([*command, "a"], **pipes) as first,
        subprocess.Popen([*command, "b"], **pipes) as second,
    ):
        for writer in (first, second):
            writer.stdout.readline()
        for writer in (first, second):
            writer.stdin.close()
    assert (first.returncode, second.returncode) == (0, 0)
    dropped = workspace.projects.load(project).settings.words.drop
    assert sorted(dropped) == sorted(f"{prefix}{n}" for prefix in "ab" for n in range(40))


def test_a_project_is_read_only_under_the_lock(workspace, project, monkeypatch):
    read_bytes, reads = Path.read_bytes, []

    def checked(path):
        if path.name == "project.json":
            with pytest.raises(Timeout):
                FileLock(workspace.projects.folder / ".lock").acquire(blocking=False)
            reads.append(path)
        return read_bytes(path)

    monkeypatch.setattr(Path, "read_bytes", checked)
    workspace.edit(project, [Rename("new")])
    assert workspace.projects.load(project).name == "new"
    assert reads


def test_a_slow_edit_lets_another_pass_and_keeps_it(workspace, project):
    def slow(old):
        other = threading.Thread(target=workspace.edit, args=(project, [Rename("other")]))
        other.start()
        other.join()
        return replace(old, page="network")

    saved = workspace.projects.update(project, slow)
    assert (saved.name, saved.page) == ("other", "network")


def test_a_stopped_server_that_holds_the_lock_is_named(project, tmp_path, monkeypatch):
    monkeypatch.setattr(projects, "_LOCK_SECONDS", 0)
    with FileLock(tmp_path / "projects/.lock"), pytest.raises(InputError, match="Another"):
        projects.Projects(tmp_path).load(project)


@pytest.mark.parametrize("step", ["rename", "replace"])
def test_saving_and_deleting_wait_for_a_file_that_is_open(workspace, project, monkeypatch, step):
    real = getattr(Path, step)
    attempts = iter([denied, denied, real])
    monkeypatch.setattr(Path, step, lambda *paths: next(attempts)(*paths))
    assert workspace.edit(project, [Rename("new")]).name == "new"
    workspace.delete(project)
    assert list(workspace.projects.folder.glob("*/*")) == []


@pytest.mark.parametrize("step", [(Path, "rename"), (shutil, "rmtree"), (os, "open")])
def test_a_read_only_project_is_not_deleted_and_still_opens(workspace, project, monkeypatch, step):
    client = create_app(workspace).server.test_client()
    monkeypatch.setattr(projects, "_IN_USE_SECONDS", 0)
    monkeypatch.setattr(*step, denied)
    response = client.delete(f"/api/projects/{project}")
    name = workspace.projects.load(project).name
    monkeypatch.undo()
    assert (response.status_code, name) == (400, "notes.csv")
    assert "could not be deleted: Permission denied" in response.json["error"]
