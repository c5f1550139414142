"""The `serve` and `projects` commands."""

import argparse
import errno
import logging
import os
import secrets
import socket
import sys
import threading
import webbrowser
from urllib.parse import urlencode

from wordbasket.analytics.errors import InputError
from wordbasket.cli.parser import cluster_options

DEFAULT_PORT = 8050
_THREADS = 32  # a request waits on its job for a moment at most, so these are mostly idle


def serve(given: argparse.Namespace) -> None:
    from waitress.server import create_server

    from wordbasket.analytics.reading.limits import MAX_FILE_BYTES
    from wordbasket.analytics.reading.locations import locate
    from wordbasket.runner import load_settings
    from wordbasket.server.app import create_app, open_workspace, warm_up_soon
    from wordbasket.server.guard import is_loopback

    if given.settings and not given.file:
        raise InputError("--settings needs a FILE to apply them to.")
    if (cluster := cluster_options(given)).is_given and not given.file:
        raise InputError("A cluster needs a FILE to work on. Uploaded files stay in memory.")
    if given.cache_mb is not None and given.cache_mb < 1:
        raise InputError("--cache-mb must be 1 or more.")
    listener = _listen(given.host, given.port)
    workspace = open_workspace(given.data_dir, given.cache_mb, cluster)
    token = os.environ.get("WORDBASKET_TOKEN")
    if not token and not is_loopback(given.host):
        token = secrets.token_urlsafe(24)
    query = {"token": token} if token else {}
    if given.file:
        query["project"] = workspace.add_location(locate(given.file), load_settings(given.settings))
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        create_app(workspace, token).server,
        sockets=[listener],
        threads=_THREADS,
        max_request_body_size=MAX_FILE_BYTES,
        recv_bytes=1 << 20,
        clear_untrusted_proxy_headers=False,  # the guard must see that a proxy is in front
    )
    address = _address(given.host, listener.getsockname()[1], query)
    print(f"Wordbasket is running at {address}\nPress Ctrl-C to stop.", file=sys.stderr, flush=True)
    if not given.no_browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    warm_up_soon()
    server.run()


def projects(given: argparse.Namespace) -> None:
    import pyarrow as pa

    from wordbasket.analytics.tables.lazy_table import LazyTable
    from wordbasket.export.destination import standard_output
    from wordbasket.export.tables import write_table
    from wordbasket.storage.projects import Projects

    stored, rows = Projects(given.data_dir), []
    for identifier in stored.identifiers():
        try:
            project = stored.load(identifier)
            name, created = project.name, f"{project.created.astimezone():%Y-%m-%d %H:%M}"
        except InputError as error:
            name, created = f"({error})", ""
        link = _address("127.0.0.1", given.port or DEFAULT_PORT, {"project": identifier})
        rows.append((name, created, link, str(stored.folder / identifier)))
    names = "name", "created", "link", "folder"
    columns = {name: pa.array([row[at] for row in rows], "string") for at, name in enumerate(names)}
    with standard_output() as file:
        write_table(LazyTable.of(columns), "csv", {}, file, byte_order_mark=False)


def _listen(host: str, port: int | None) -> socket.socket:
    """On the port asked for, or else on the first free one from the default up."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in range(DEFAULT_PORT, DEFAULT_PORT + 50) if port is None else [port]:
        try:
            return socket.create_server((host, candidate), family=family)
        except OverflowError:
            raise InputError("The port must be a number from 0 to 65535.") from None
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise InputError(f"Cannot listen on {host}: {error.strerror}") from None
    raise InputError(f"Port {port or DEFAULT_PORT} is in use. Choose another with --port.")


def _address(host: str, port: int, query: dict[str, str]) -> str:
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    shown = f"[{shown}]" if ":" in shown else shown
    return f"http://{shown}:{port}/" + (f"?{urlencode(query)}" if query else "")
