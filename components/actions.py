"""What a click does. `assets/actions.js` carries these out, and `edits.py` the saved ones."""

from collections.abc import Mapping
from typing import Any

import msgspec

from wordbasket.views.evidence import Subject

Action = dict[str, Any]


def on_click(*actions: Action) -> dict[str, Any]:
    """Properties that make any component carry out these actions when it is clicked."""
    return {"data-do": encoded(*actions)}


def encoded(*actions: Action) -> str:
    """Actions for a chart's `customdata`, a graph's element or a table's row."""
    return msgspec.json.encode(actions).decode()


def change(changes: Mapping[str, object]) -> Action:
    """Change settings by path. A path `input.<name>` is an unsaved value instead."""
    return {"do": "set", "changes": dict(changes)}


def add(path: str, value: str) -> Action:
    return {"do": "add", "path": path, "value": value}


def remove(path: str, value: str) -> Action:
    return {"do": "remove", "path": path, "value": value}


def go(page: str, tab: str | None = None) -> Action:
    return {"do": "go", "page": page, "tab": tab}


def panel(name: str, **details: object) -> Action:
    """Open the evidence panel or a dialog."""
    return {"do": "panel", "details": {"name": name, **details}}


def evidence(subject: Subject, **details: object) -> Action:
    return panel("evidence", subject=subject, **details)


def export(what: str, kind: str = "", **details: object) -> Action:
    return {"do": "export", "details": {"what": what, "kind": kind, **details}}


def pick(purpose: str) -> Action:
    """Choose a file for one of the purposes in `assets/upload.js`."""
    return {"do": "pick", "purpose": purpose}


CLOSE: Action = {"do": "close"}
