"""Make sure that a cluster runs the same code as this process, or its counts could differ."""

import hashlib
import sys
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import Any

from wordbasket.analytics.errors import ExecutorError

# Those that decide what a word is, and those whose objects go between the processes.
_PACKAGES = (
    *("wordbasket", "distributed", "numpy", "pyarrow", "scipy", "icu4py", "ftfy"),
    *("rjieba", "sudachipy", "sudachidict-small", "mecab-ko"),
)
_ADVICE = "Install the same versions everywhere, and start the scheduler and the workers again."


def installed_versions() -> dict[str, str]:
    source = hashlib.sha256()
    for path in sorted(Path(str(files("wordbasket.analytics"))).rglob("*.py")):
        source.update(path.read_bytes().replace(b"\r", b""))
    versions = {name: version(name) for name in _PACKAGES}
    return {**versions, "Wordbasket's source": source.hexdigest()[:8]}


def check_versions(client: Any) -> None:
    """Raise an error that names the first process which differs, and in what."""
    reports = client.get_versions()
    for name, report in {"The scheduler": reports["scheduler"], **reports["workers"]}.items():
        theirs = ".".join(report["host"]["python"].split(".")[:2])
        _compare(name, {"Python": theirs}, {"Python": "{}.{}".format(*sys.version_info)})

    def versions_there() -> dict[str, str]:  # sent whole, so that it runs without Wordbasket
        from importlib import import_module

        try:
            return dict(import_module("wordbasket.execution.versions").installed_versions())
        except ImportError:
            return {}

    own = installed_versions()
    found = {"The scheduler": client.run_on_scheduler(versions_there), **client.run(versions_there)}
    for name, versions in found.items():
        _compare(name, versions, own)


def _compare(process: str, theirs: dict[str, str], own: dict[str, str]) -> None:
    process = process if process == "The scheduler" else f"The worker at {process}"
    for name, wanted in own.items():
        if theirs.get(name) != wanted:
            has = f"version {theirs[name]} of {name}" if name in theirs else f"no {name}"
            raise ExecutorError(f"{process} has {has}, and this is version {wanted}. {_ADVICE}")
