"""Dash callbacks. Each hands a request to a job and reports what the job has so far."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec
from dash import ALL, ClientsideFunction, Dash, Input, Output

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.progress import CancelledError
from wordbasket.components.context import Request
from wordbasket.components.panels import routing
from wordbasket.components.shell import downloads, rendering
from wordbasket.storage.workspace import Workspace

Work = Callable[[Workspace, Request, dict[str, Any]], None]

_WORK: dict[str, Work] = {
    "page": rendering.render,
    "panel": routing.render,
    "export": downloads.prepare,
    "save": lambda *_: None,  # edits that change nothing on screen
}
_PATIENCE = 0.3  # seconds that a request waits for its job before it reports progress instead
_LOG = logging.getLogger(__name__)


def register(app: Dash, workspace: Workspace) -> None:
    def in_browser(function: str, *inputs: Input) -> None:
        app.clientside_callback(
            ClientsideFunction("wordbasket", function), *inputs, prevent_initial_call=True
        )

    for channel in _WORK:
        app.callback(
            Output(f"{channel}-reply", "data"),
            Input(f"{channel}-request", "data"),
            prevent_initial_call=True,
        )(partial(answer, workspace, channel))
        in_browser("replied", Input(f"{channel}-reply", "data"))
    app.clientside_callback(ClientsideFunction("wordbasket", "ready"), Input("theme", "id"))
    for kind, value in {"setting": "value", "single": "value", "switch": "checked"}.items():
        in_browser("controlled", Input({kind: ALL}, value))
    in_browser("gridReady", Input({"grid": ALL}, "getRowsRequest"))
    in_browser("chartClicked", Input({"chart": ALL}, "clickData"))
    in_browser("chartSelected", Input({"chart": ALL}, "selectedData"))
    for part in ("Node", "Edge"):
        in_browser("graphTapped", Input("graph", f"tap{part}Data"))
        in_browser("graphHovered", Input("graph", f"mouseover{part}Data"))
    in_browser("dialogToggled", Input("modal", "opened"))
    for name in ("support", "confidence", "phi"):
        in_browser("slid", Input(f"{name}-slider", "value"))
        in_browser("typed", Input(f"{name}-value", "value"))


def answer(workspace: Workspace, channel: str, sent: dict[str, Any]) -> dict[str, Any]:
    """Start the request's job, unless this is the browser asking after it again."""
    request = msgspec.convert(sent, Request)
    slot = request.browser_tab, channel
    reply: dict[str, Any] = {"channel": channel, "serial": request.serial, "sent": sent.get("sent")}
    job = workspace.jobs.find(slot, request.serial)
    if job is None:
        reply |= _save(workspace, request)
        work = partial(_guarded, _WORK[channel], workspace, request)
        job = workspace.jobs.start(slot, request.serial, work)
    if request.cancel:
        job.cancel()
        return reply | {"status": "stopped"}
    done = job.wait(_PATIENCE)
    results = job.results.copy()
    results.pop("file", None)
    results["regions"] = {
        name: region
        for name, region in results.get("regions", {}).copy().items()
        if region["digest"] != request.digests.get(name)
    }
    status = "stopped" if job.cancelled else "done" if done else "working"
    return reply | results | {"status": status, "stage": job.stage, "share": job.share}


def _save(workspace: Workspace, request: Request) -> dict[str, Any]:
    """A refused edit does not take the others with it."""
    outcome = {}
    for project, edit in request.edits:
        try:
            workspace.edit(project, [edit])
        except InputError as error:
            outcome["refused"] = str(error)
    return outcome


def _guarded(work: Work, workspace: Workspace, request: Request, results: dict[str, Any]) -> None:
    try:
        work(workspace, request, results)
    except CancelledError:
        raise
    except InputError as error:
        results["error"] = str(error)
    except MemoryError:
        results["error"] = "This needs more memory than the machine has. Try fewer rows."
    except Exception:
        _LOG.exception("A job failed")
        results["error"] = "Something went wrong in Wordbasket. Its terminal shows the details."
