"""Build the actions that clicks carry out, and attach them to components."""

from collections.abc import Mapping
from typing import Any

import msgspec

from wordbasket.analytics.settings.held import HELD
from wordbasket.components import protocol
from wordbasket.storage.edits import Add, Edit, Remove, Set
from wordbasket.views.evidence import Subject

Action = protocol.BrowserAction | Edit

CLOSE = protocol.PlainAction("closePanel")
add, remove, go, pick = Add, Remove, protocol.GoTo, protocol.PickFile


def on_click(*actions: Action) -> dict[str, Any]:
    """Properties that make any component carry out these actions when it is clicked."""
    return {"data-do": encode_actions(*actions)}


def encode_actions(*actions: Action) -> str:
    """Actions as JSON, for a chart's `customdata`, a graph's element or a table's row."""
    return msgspec.json.encode(actions).decode()


def change(changes: Mapping[str, object]) -> Action:
    """Change settings by path. A path `input.<name>` is an unsaved value instead.

    A threshold that is set to None starts from the data again, so its held guess goes too.
    """
    released = [held for path, held in HELD.items() if path in changes and changes[path] is None]
    return Set({**changes, **dict.fromkeys(released)})


def open_dialog(name: str, term: str = "") -> Action:
    """Open one of the dialogs in `panels/dialogs.py`."""
    return protocol.Dialog(name, term)


def open_evidence(subject: Subject) -> Action:
    """Open the evidence panel on the documents behind a word, a rule or a phrase."""
    return protocol.EvidencePanel(subject)


def open_terms(*terms: str) -> Action:
    """Open the evidence panel on the documents that hold all of these terms."""
    return open_evidence(Subject(left=terms))


def export(what: str, kind: str = "", **details: object) -> Action:
    """Download a file. The arguments are the fields of `protocol.Export`."""
    return msgspec.convert({"what": what, "kind": kind, **details}, protocol.Export)
