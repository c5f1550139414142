"""Uploads, downloads and the rows of a scrolling table, which bypass Dash's callbacks."""

import io

import msgspec
from flask import Blueprint, Response, abort, request, send_file
from werkzeug.exceptions import RequestEntityTooLarge

from wordbasket.analytics.errors import InputError
from wordbasket.components.protocol import GridRows, Receipt, Request
from wordbasket.components.shell.screen import locate, open_context
from wordbasket.components.widgets import grid
from wordbasket.runner import word_list
from wordbasket.storage import settings_file
from wordbasket.storage.edits import Adopt, Set
from wordbasket.storage.samples import SAMPLES
from wordbasket.storage.workspace import TOO_LARGE, Workspace, copying

_SMALL_FILE_BYTES = 16 << 20


def routes(workspace: Workspace) -> Blueprint:
    api = Blueprint("api", __name__, url_prefix="/api")

    @api.post("/projects")
    def upload() -> Response:
        name = " ".join(request.args.get("name", "").split())[:200] or "Upload"
        if request.mimetype != "multipart/form-data":
            return _json(Receipt(workspace.add_stream(name, request.stream)))
        files = ((file.filename or "file", file.read()) for file in request.files.getlist("file"))
        return _json(Receipt(workspace.add_files(name, files)))

    @api.post("/samples/<name>")
    def sample(name: str) -> Response:
        chosen = SAMPLES.get(name) or abort(404)
        return _json(Receipt(workspace.add_path(chosen.path, chosen.settings)))

    @api.delete("/projects/<identifier>")
    def delete(identifier: str) -> Response:
        workspace.delete(identifier)
        return _json(Receipt())

    @api.post("/projects/<identifier>/settings")
    def adopt_settings(identifier: str) -> Response:
        workspace.edit(identifier, [Adopt(settings_file.load(_small_body()))])
        return _json(Receipt(identifier))

    @api.post("/projects/<identifier>/stopwords")
    def adopt_stop_list(identifier: str) -> Response:
        workspace.edit(identifier, [Set({"words.stopwords": word_list(_small_body())})])
        return _json(Receipt(identifier))

    @api.post("/projects/<identifier>/unlabelled")
    def hold_unlabelled(identifier: str) -> Response:
        return _json(Receipt(upload=workspace.projects.hold(identifier, copying(request.stream))))

    @api.post("/rows/<int:start>")
    def rows(start: int) -> Response:
        asked = msgspec.json.decode(request.get_data(), type=Request)
        screen = locate(open_context(workspace, asked))
        return _json(grid.block(screen.tab, screen.table(), screen.context.settings.columns, start))

    @api.get("/downloads/<browser_tab>/<int:serial>")
    def download(browser_tab: str, serial: int) -> Response:
        job = workspace.jobs.find((browser_tab, "export"), serial) or abort(404)
        name, data = job.results.pop("file", None) or abort(404)
        response = send_file(io.BytesIO(data), as_attachment=True, download_name=name)
        response.cache_control.no_store = True
        return response

    @api.errorhandler(InputError)
    def mistake(error: InputError) -> Response:
        return _json(Receipt(error=str(error)), 400)

    @api.errorhandler(RequestEntityTooLarge)
    def too_large(_error: RequestEntityTooLarge) -> Response:
        return _json(Receipt(error=TOO_LARGE), 413)

    return api


def _json(answer: Receipt | GridRows, status: int = 200) -> Response:
    return Response(msgspec.json.encode(answer), status, mimetype="application/json")


def _small_body() -> bytes:
    if (request.content_length or 0) > _SMALL_FILE_BYTES:
        raise InputError("This file is too large to be a settings file or a stop list.")
    return request.get_data()
