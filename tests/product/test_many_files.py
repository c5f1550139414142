"""More files than a process may hold open, which on macOS is 256."""

import io

import pytest
from werkzeug.test import EnvironBuilder

from tests.helpers import study_of
from wordbasket.server.app import open_workspace
from wordbasket.server.uploads import UploadRequest
from wordbasket.views import data

resource = pytest.importorskip("resource")


@pytest.fixture(autouse=True)
def _few_open_files():
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))
    yield
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


def test_a_folder_is_read_and_stored(tmp_path):
    (folder := tmp_path / "texts").mkdir()
    for number in range(3000):
        (folder / f"{number}.txt").write_text(f"The mill stood by river {number}")
    workspace = open_workspace(tmp_path / "data")
    stored = workspace.add_path(folder)
    for study in (study_of(folder), workspace.study(stored, workspace.projects.load(stored))):
        assert len(data.documents(study)) == 3000


def test_an_upload_of_large_files_keeps_each_apart():
    contents = [b"", *(b"%04d " % number * 110_000 for number in range(300))]
    files = [(io.BytesIO(content), "a.txt") for content in contents]
    environ = EnvironBuilder(method="POST", data={"file": files}).get_environ()
    with environ["wsgi.input"], UploadRequest(environ) as request:
        received = zip(request.files.getlist("file"), contents, strict=True)
        assert all(file.read() == content for file, content in received)
