"""Millions of comments to rules by command: on a local cluster, without one, and in Spark."""

import hashlib
import subprocess
import sys
import time
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks import pipeline, tables
from benchmarks.cases import Cases
from benchmarks.scale import grow

_BYTES_EACH = 275
_COMPARED, _LARGEST = 4_000_000, 12_000_000
_CLUSTER = "--cluster", "local", "--workers", "2", "--worker-mb", "1200"
_SPARK_PATIENCE = 11  # times our time, after which it is stopped
_WITHOUT_SHARDS = (  # the command as it runs on small input
    "import sys; from wordbasket.execution import choice; from wordbasket.cli import main; "
    "choice._IN_MEMORY_BYTES = float('inf'); sys.exit(main())"
)


class Usage(NamedTuple):
    seconds: float
    total_bytes: int  # the peak of all its processes together
    child_bytes: int  # the peak of the largest one that it started
    is_finished: bool


def run(cases: Cases, _turns: int, scratch: Path) -> None:
    columns = "Documents", "MB", "Where", "Time", "Peak MB in all", "Largest worker, MB", "Rules"
    tables.heading(f"On a cluster, grown from {cases.text.name}", *columns)
    path, output = scratch / "grown.csv", scratch / "rules.csv"
    job = "rules", path, "--support", pipeline.SUPPORT, "--confidence", pipeline.CONFIDENCE

    def show(documents: int, where: str, usage: Usage, rules: object) -> None:
        tables.row(
            f"{documents:,}",
            f"{path.stat().st_size / 1e6:,.0f}",
            where,
            ("" if usage.is_finished else "stopped after ") + tables.duration(usage.seconds),
            f"{usage.total_bytes / 1e6:,.0f}",
            f"{usage.child_bytes / 1e6:,.0f}" if where == "Cluster" else "",
            rules,
        )

    for documents in (_LARGEST // 10, _LARGEST, _COMPARED):
        grow(cases.text.path, documents, path, _BYTES_EACH)
        ways: dict[str, tuple[object, ...]] = {"Cluster": ("-m", "wordbasket", *job, *_CLUSTER)}
        if documents == _COMPARED:
            ways["No cluster"] = "-m", "wordbasket", *job
            ways["All in memory"] = "-c", _WITHOUT_SHARDS, *job
        usages, answers = {}, set()
        for where, arguments in ways.items():
            usages[where] = measure(*arguments, "-o", output)
            rules = output.read_bytes()
            answers.add(hashlib.sha256(rules).digest())
            show(documents, where, usages[where], f"{len(rules.splitlines()) - 1:,}")
        if len(answers) > 1:
            raise tables.DisagreementError("The rules depend on where they were mined.")
    if find_spec("pyspark"):
        patience = _SPARK_PATIENCE * usages["Cluster"].seconds
        usage = measure("-m", "benchmarks.spark", path, output, patience=patience)
        show(_COMPARED, "PySpark", usage, output.read_text() if usage.is_finished else "")


def measure(*arguments: object, patience: float = float("inf")) -> Usage:
    """Run Python, and watch the resident memory of its process and of all that it starts."""
    start, total, largest = time.perf_counter(), 0, 0
    process = psutil.Popen([sys.executable, *map(str, arguments)], stderr=subprocess.DEVNULL)
    while process.poll() is None and time.perf_counter() - start < patience:
        with suppress(psutil.NoSuchProcess):
            children = [each.memory_info().rss for each in process.children(recursive=True)]
            total = max(total, process.memory_info().rss + sum(children))
            largest = max([largest, *children])
        time.sleep(0.1)
    usage = Usage(time.perf_counter() - start, total, largest, process.poll() is not None)
    if not usage.is_finished:
        for each in (*process.children(recursive=True), process):
            each.kill()
        process.wait()
    elif process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return usage
