"""Downloads and the rows of a scrolling table, which bypass Dash's callbacks."""

import io
import os

import msgspec
from flask import Blueprint, Response, abort, request, send_file

from wordbasket.components.protocol import Request
from wordbasket.components.shell.screen import locate, open_context
from wordbasket.components.widgets import grid
from wordbasket.storage.workspace import Workspace


def json_response(body: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(body), status, mimetype="application/json")


def result_routes(workspace: Workspace) -> Blueprint:
    api = Blueprint("results", __name__)

    @api.post("/rows/<int:start>")
    def rows(start: int) -> Response:
        asked = msgspec.json.decode(request.get_data(), type=Request)
        screen = locate(open_context(workspace, asked))
        block = grid.block(screen.tab, screen.table(), screen.context.settings.columns, start)
        return json_response(block)

    @api.get("/downloads/<browser_tab>/<int:serial>")
    def download(browser_tab: str, serial: int) -> Response:
        job = workspace.jobs.find((browser_tab, "export"), serial) or abort(404)
        name, content = job.results.pop("file", None) or abort(404)
        file = io.BytesIO(content) if isinstance(content, bytes) else content
        size = file.seek(0, os.SEEK_END)
        file.seek(0)
        response = send_file(file, as_attachment=True, download_name=name)  # which closes it
        response.content_length = size
        response.cache_control.no_store = True
        return response

    return api
