"""Uploads that are refused, and requests that are malformed."""

import io
import random
import zipfile

import pytest
import xlsxwriter
from werkzeug import Response
from werkzeug.test import create_environ

from wordbasket.server.app import create_app, open_workspace
from wordbasket.views import data

CALLBACK = "/_dash-update-component"
JUNK = None, 5, "x", [], {}, [[]], [{}], {"x": [1]}, 1e308, 10**30, "\ud800"


@pytest.fixture
def workspace(tmp_path):
    return open_workspace(tmp_path)


@pytest.fixture
def client(workspace):
    return create_app(workspace).server.test_client()


@pytest.fixture
def project(workspace):
    return workspace.add_stream("notes.csv", io.BytesIO(b"text\nhello there\n"))


def zipped(**members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def workbook(*cells):
    with xlsxwriter.Workbook(buffer := io.BytesIO()) as book:
        book.add_worksheet().write_column(0, 0, cells)
    return buffer.getvalue()


def callback(request, channel="page"):
    return {
        "output": f"{channel}-reply.data",
        "outputs": {"id": f"{channel}-reply", "property": "data"},
        "inputs": [{"id": f"{channel}-request", "property": "data", "value": request}],
        "changedPropIds": [f"{channel}-request.data"],
    }


PICTURE = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + random.Random(0).randbytes(9000)
UNREADABLE = {
    "empty.csv": (b"", "empty"),
    "blank.txt": (b" \n\n ", "empty"),
    "picture.png": (PICTURE, "binary"),
    "zeros.bin": (bytes(5000), "binary"),
    "short.bin": (b"\0\1\2\3", "binary"),
    "cut.pdf": (b"%PDF-1.7\n\0\1", "damaged"),
    "empty.xlsx": (workbook(), "empty"),
    "pictures.zip": (zipped(a=PICTURE, b=PICTURE), "None of the files"),
}
MENDABLE = {
    "header.csv": (b"comment,rating\n", {"reading.header": False}),
    "wide.txt": ("Très bien\nTrop cher\n".encode("utf-16-le"), {"reading.encoding": "utf-16-le"}),
    "cut.json": (b'[{"text": "hello there"}, {"te', {"reading.unit": "line"}),
    "codes.xlsx": (workbook("id", *range(1000, 1100)), {"reading.text": ("id",)}),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_a_file_that_no_options_can_read_leaves_nothing(client, workspace, name):
    content, cause = UNREADABLE[name]
    response = client.post(f"/api/projects?name={name}", data=content)
    assert (response.status_code, cause in response.json["error"]) == (400, True)
    assert (list(workspace.projects.folder.glob("*/*")), workspace.cache.size) == ([], 0)


@pytest.mark.parametrize("name", MENDABLE)
def test_a_file_that_options_can_mend_is_kept(client, workspace, name):
    content, changes = MENDABLE[name]
    project = client.post(f"/api/projects?name={name}", data=content).json["project"]
    study = workspace.study(project, workspace.projects.load(project))
    assert data.table(study.changed(changes)).cells.num_rows


def test_a_good_upload_is_read_once(client, workspace, monkeypatch):
    read_table, reads = data.read_table, []
    monkeypatch.setattr(data, "read_table", lambda *given: reads.append(1) or read_table(*given))
    project = client.post("/api/projects?name=a.csv", data=b"text\nhello there").json["project"]
    assert len(data.documents(workspace.study(project, workspace.projects.load(project)))) == 1
    assert reads == [1]


@pytest.mark.parametrize("token", [None, "secret"])
@pytest.mark.parametrize("header", ["Origin", "Host"])
@pytest.mark.parametrize("value", ["[", "[x]", "http://[", "http://[x]", "[:::::]", "a:b:c", "é"])
def test_a_malformed_address_is_refused(workspace, token, header, value):
    environment = create_environ() | {"REMOTE_ADDR": "127.0.0.1", f"HTTP_{header.upper()}": value}
    response = Response.from_app(create_app(workspace, token).server, environment)
    assert response.status_code in (400, 403)
    assert (b"Host header" if header == "Host" else b"other web sites") in response.data


@pytest.mark.parametrize("body", [b"", b"{", b"\xff\0", b"[]", b"null", b"{}", b"[" * 100_000])
def test_a_body_that_is_no_request_is_refused(client, project, body):
    for path in (CALLBACK, "/api/rows/0", f"/api/projects/{project}/settings"):
        response = client.post(path, data=body, content_type="application/json")
        assert (response.status_code, bool(response.json["error"])) == (400, True), path


@pytest.mark.parametrize("kind", ["multipart/form-data", "multipart/form-data; boundary=x"])
def test_a_broken_form_is_refused(client, workspace, kind):
    response = client.post("/api/projects", data=b"--x\r\nbroken", content_type=kind)
    assert (response.status_code, workspace.projects.identifiers()) == (400, [])


@pytest.mark.parametrize("junk", JUNK, ids=ascii)
def test_no_part_of_a_body_gives_a_server_error(client, project, junk):
    good = {"browser_tab": "a", "project": project}
    sent = [(CALLBACK, callback(good, "save") | {part: junk}) for part in (*callback(0), "state")]
    edits = (
        {"do": "set", "changes": {"words.drop": junk}},
        {"do": "set", "changes": {"no.such": junk}},
        {"do": "add", "path": "mining.support", "value": junk},
    )
    for serial, part in enumerate(
        [
            *({name: junk} for name in ("project", "tab", "width", "shown", "edits", "export")),
            *({"thresholds": {path: junk}} for path in ("mining.support", "words", "no.such")),
            *({"edits": [[project, edit]]} for edit in edits),
        ],
        start=1,
    ):
        request = good | {"serial": serial} | part
        sent += [(CALLBACK, callback(request, "save")), ("/api/rows/0", request)]
    for path, body in sent:
        assert client.post(path, json=body).status_code in (200, 400), body


@pytest.mark.parametrize(
    "path", ["/_dash-component-suites/no/such.js", "/assets/%00", "/api/downloads/a/1"]
)
def test_what_is_not_there_is_not_found(client, path):
    assert client.get(path).status_code == 404
