"""Dash callbacks. Each hands a request to a job and reports what the job has so far."""

import logging
from collections.abc import Callable
from copy import copy
from functools import partial
from typing import Any

import msgspec
from dash import ALL, ClientsideFunction, Dash, Input, Output

from wordbasket.analytics.errors import ExecutorError, InputError
from wordbasket.analytics.progress import CancelledError
from wordbasket.components.panels.dialogs import fill_panel
from wordbasket.components.protocol import Channel, Reply, Request, to_json
from wordbasket.components.shell.downloads import File, prepare_download
from wordbasket.components.shell.rendering import fill_page
from wordbasket.components.widgets.controls import SLIDERS
from wordbasket.storage.workspace import Workspace

_WORK: dict[Channel, Callable[[Workspace, Request, Reply], File | None]] = {
    "page": fill_page,
    "panel": fill_panel,
    "export": prepare_download,
    "save": lambda *_: None,  # edits that change nothing on screen
}
_PATIENCE = 0.3  # seconds that a request waits for its job before it reports progress instead
_LOG = logging.getLogger(__name__)


def register(app: Dash, workspace: Workspace) -> None:
    """Connect each channel to its work, and the widgets to their handlers in `assets/`."""

    def in_browser(handler: str, trigger: Input) -> None:
        app.clientside_callback(ClientsideFunction("wordbasket", handler), trigger)

    for channel in _WORK:
        wires = Output(f"{channel}-reply", "data"), Input(f"{channel}-request", "data")
        app.callback(*wires)(partial(_answer, workspace, channel))
        in_browser("replied", Input(f"{channel}-reply", "data"))
    ready = ClientsideFunction("wordbasket", "ready")
    app.clientside_callback(ready, Input("config", "data"), prevent_initial_call=False)
    for kind, value in {"setting": "value", "single": "value", "switch": "checked"}.items():
        in_browser("controlled", Input({kind: ALL}, value))
    in_browser("gridReady", Input({"grid": ALL}, "getRowsRequest"))
    in_browser("chartClicked", Input({"chart": ALL}, "clickData"))
    in_browser("chartSelected", Input({"chart": ALL}, "selectedData"))
    for part in ("Node", "Edge"):
        in_browser("graphTapped", Input("graph", f"tap{part}Data"))
        in_browser("graphHovered", Input("graph", f"mouseover{part}Data"))
    in_browser("dialogToggled", Input("modal", "opened"))
    for slider in SLIDERS:
        in_browser("slid", Input(f"{slider.name}-slider", "value"))


def _answer(workspace: Workspace, channel: Channel, sent: dict[str, Any]) -> Any:
    """Start the request's job, unless it is running already, and reply with what it has so far."""
    request = msgspec.convert(sent, Request)
    slot = request.browser_tab, channel
    job, refused = workspace.jobs.find(slot, request.serial), ""
    if job is None:
        refused = _save_edits(workspace, request)
        job = workspace.jobs.start(slot, request.serial, partial(_run, workspace, channel, request))
    if request.cancel:
        job.cancel()
        return to_json(Reply(request.sent, "stopped", refused=refused))
    is_done = job.wait(_PATIENCE)
    reply: Reply = copy(job.results.get("reply", Reply()))
    reply.sent, reply.refused = request.sent, refused
    reply.stage, reply.share = job.stage, job.share
    if job.cancelled or is_done:
        reply.status = "stopped" if job.cancelled else "failed" if reply.error else "done"
    known = request.digests
    reply.regions = {key: new for key, new in reply.regions.items() if new.digest != known.get(key)}
    return to_json(reply)


def _save_edits(workspace: Workspace, request: Request) -> str:
    """Save each of the request's edits. Returns why one was refused, if any was."""
    refused = ""
    for project, edit in request.edits:
        try:
            workspace.edit(project, [edit])
        except (InputError, ExecutorError) as error:
            refused = str(error)
    return refused


def _run(workspace: Workspace, channel: Channel, request: Request, results: dict[str, Any]) -> None:
    reply = results["reply"] = Reply()
    try:
        try:
            results["file"] = _WORK[channel](workspace, request, reply)
        except MemoryError:  # earlier results may be what fills the memory
            workspace.cache.forget(lambda _key: True)
            results["file"] = _WORK[channel](workspace, request, reply)
    except CancelledError:
        raise
    except (InputError, ExecutorError) as error:
        reply.error = str(error)
    except MemoryError:
        reply.error = "This needs more memory than the machine has. Try fewer rows."
    except Exception:
        _LOG.exception("A job failed")
        reply.error = "Something went wrong in Wordbasket. Its terminal shows the details."
