"""Keep other people and other web sites out."""

import hmac
import ipaddress
from collections.abc import Sequence
from urllib.parse import SplitResult, urlencode, urlsplit

from flask import Flask, redirect, request
from werkzeug import Response

_COOKIE = "wordbasket-token"
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Real-IP")


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def guard(server: Flask, token: str | None, script_hashes: Sequence[str]) -> None:
    """With no token, only this machine is served. With one, whoever has it."""
    policy = (
        f"default-src 'self'; script-src 'self' {' '.join(script_hashes)}; "
        "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; font-src 'self' data:; "
        "frame-ancestors 'none'; base-uri 'none'; form-action 'self'"
    )

    @server.before_request
    def check() -> Response | None:
        origin = request.headers.get("Origin")
        if not _split(f"//{request.host}").hostname:
            return _refusal("The request's Host header is not a valid address.", 400)
        if origin is not None and _split(origin).netloc != request.host:
            return _refusal("Requests from other web sites are refused.")
        return _check_token(token) if token else _check_local()

    @server.after_request
    def restrict(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = policy
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response


def _check_local() -> Response | None:
    named = _split(f"//{request.host}").hostname
    proxied = any(header in request.headers for header in _PROXY_HEADERS)
    if is_loopback(named) and is_loopback(request.remote_addr) and not proxied:
        return None
    return _refusal("This server answers only its own machine. Set WORDBASKET_TOKEN to share it.")


def _check_token(token: str) -> Response | None:
    if _same(request.args.get("token"), token):
        rest = {name: value for name, value in request.args.items() if name != "token"}
        response = redirect(f"./?{urlencode(rest)}")
        response.set_cookie(_COOKIE, token, httponly=True, samesite="Lax", secure=request.is_secure)
        return response
    if _same(request.cookies.get(_COOKIE), token):
        return None
    return _refusal("Open the link with the access token that the server printed when it started.")


def _same(given: str | None, token: str) -> bool:
    return hmac.compare_digest((given or "").encode(), token.encode())


def _split(address: str) -> SplitResult:
    """The parts of an address, which are all empty if it is malformed."""
    try:
        return urlsplit(address)
    except ValueError:
        return urlsplit("")


def _refusal(message: str, status: int = 403) -> Response:
    return Response(message, status=status, mimetype="text/plain")
