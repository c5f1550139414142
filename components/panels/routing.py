"""Fill the evidence panel or a dialog."""

from typing import Any

from wordbasket.analytics.errors import InputError
from wordbasket.components.actions import CLOSE
from wordbasket.components.context import Request
from wordbasket.components.panels import dialogs, evidence
from wordbasket.components.regions import publish
from wordbasket.components.screen import locate, open_context
from wordbasket.components.widgets.basic import button, empty
from wordbasket.storage.workspace import Workspace


def render(workspace: Workspace, request: Request, results: dict[str, Any]) -> None:
    name = request.details.get("name")
    if name is None:
        return  # closed before its turn came
    try:
        if name == "evidence":
            publish(results, panel=evidence.panel(open_context(workspace, request)))
        elif name == "paste":
            results["title"] = "Paste text"
            publish(results, dialog=dialogs.paste())
        else:
            results["title"], content = dialogs.DIALOGS[name]
            publish(results, dialog=content(locate(open_context(workspace, request))))
    except InputError as error:
        region = "panel" if name == "evidence" else "dialog"
        publish(results, **{region: empty(str(error), error.fixes, button("Close", CLOSE))})
