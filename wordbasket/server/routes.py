"""The routes under /api: uploads and deletions, with those of `results.py`."""

import io

from flask import Blueprint, Response, abort, request
from werkzeug.exceptions import RequestEntityTooLarge

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading.table import Source
from wordbasket.components.protocol import Receipt
from wordbasket.runner import word_list
from wordbasket.server.results import json_response, result_routes
from wordbasket.storage import settings_file
from wordbasket.storage.edits import Adopt, Set
from wordbasket.storage.samples import SAMPLES
from wordbasket.storage.theme_edits import ReplaceThemes
from wordbasket.storage.workspace import TOO_LARGE, Workspace, copying
from wordbasket.views.codebook import codebook_setting

_SMALL_FILE_BYTES = 16 << 20


def routes(workspace: Workspace) -> Blueprint:
    api = Blueprint("api", __name__, url_prefix="/api")
    api.register_blueprint(result_routes(workspace))

    @api.post("/projects")
    def upload() -> Response:
        name = " ".join(request.args.get("name", "").split())[:200] or "Upload"
        if request.mimetype != "multipart/form-data":
            return json_response(Receipt(workspace.add_stream(name, request.stream)))
        files = ((file.filename or "file", file.read()) for file in request.files.getlist("file"))
        return json_response(Receipt(workspace.add_files(name, files)))

    @api.post("/samples/<name>")
    def sample(name: str) -> Response:
        chosen = SAMPLES.get(name) or abort(404)
        return json_response(Receipt(workspace.add_path(chosen.path, chosen.settings)))

    @api.delete("/projects/<identifier>")
    def delete(identifier: str) -> Response:
        workspace.delete(identifier)
        return json_response(Receipt())

    @api.post("/projects/<identifier>/settings")
    def adopt_settings(identifier: str) -> Response:
        workspace.edit(identifier, [Adopt(settings_file.load(_small_body()))])
        return json_response(Receipt(identifier))

    @api.post("/projects/<identifier>/stopwords")
    def adopt_stop_list(identifier: str) -> Response:
        workspace.edit(identifier, [Set({"words.stopwords": word_list(_small_body())})])
        return json_response(Receipt(identifier))

    @api.post("/projects/<identifier>/codebook")
    def adopt_codebook(identifier: str) -> Response:
        study = workspace.study(identifier, workspace.projects.load(identifier))
        upload = workspace.projects.hold(identifier, copying(io.BytesIO(_small_body())))
        with workspace.projects.taken(identifier, upload) as path:
            lines = codebook_setting(study, Source(path, request.args.get("name", "")[:200]))
        workspace.edit(identifier, [ReplaceThemes(lines)])
        return json_response(Receipt(identifier))

    @api.post("/projects/<identifier>/unlabelled")
    def hold_unlabelled(identifier: str) -> Response:
        return json_response(
            Receipt(upload=workspace.projects.hold(identifier, copying(request.stream)))
        )

    @api.errorhandler(RequestEntityTooLarge)
    def too_large(_error: RequestEntityTooLarge) -> Response:
        return json_response(Receipt(error=TOO_LARGE), 413)

    return api


def _small_body() -> bytes:
    if (request.content_length or 0) > _SMALL_FILE_BYTES:
        raise InputError("This file is too large to be a settings file, a stop list or a codebook.")
    return request.get_data()
