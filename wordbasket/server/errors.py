"""Answer a request that cannot be carried out with a 4xx status and a message."""

import logging

import msgspec
from dash.exceptions import DashException, DependencyException
from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from wordbasket.analytics.errors import InputError
from wordbasket.components.protocol import Receipt
from wordbasket.server.results import json_response

# Dash does not validate a callback's body, so one of the wrong form fails as any of these.
_WRONG_FORM = AttributeError, DashException, LookupError, RecursionError, TypeError, ValueError
_DASH_CALLBACK = "/_dash-update-component"
_BAD_BODY = "The body of this request is not what Wordbasket expects. Reload the page."
_LOG = logging.getLogger(__name__)


def answer_errors(server: Flask) -> None:
    """Register the handlers for every route, Dash's included. Each answers with a `Receipt`."""

    @server.errorhandler(HTTPException)
    def refused(error: HTTPException) -> Response:
        response = _receipt(error.description or error.name, error.code or 400)
        response.headers.extend(each for each in error.get_headers() if each[0] != "Content-Type")
        return response

    @server.errorhandler(InputError)
    def mistake(error: InputError) -> Response:
        return _receipt(str(error), 400)

    @server.errorhandler(DependencyException)
    def unknown_script(_error: DependencyException) -> Response:
        return _receipt("There is no such script. Reload the page.", 404)

    @server.errorhandler(msgspec.DecodeError)
    def invalid_body(error: msgspec.DecodeError) -> Response:
        return _receipt(f"{_BAD_BODY} {error}", 400)

    def unusable_body(error: Exception) -> Response:
        if not (request.path.endswith(_DASH_CALLBACK) or isinstance(error, RecursionError)):
            raise error
        _LOG.warning("A request to %s failed", request.path, exc_info=error)
        return _receipt(_BAD_BODY, 400)

    for kind in _WRONG_FORM:
        server.register_error_handler(kind, unusable_body)


def _receipt(message: str, status: int) -> Response:
    return json_response(Receipt(error=message.encode(errors="replace").decode()), status)
