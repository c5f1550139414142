"""Put a server on 127.0.0.1 under load, for a bounded time, and report how it held up.

Each simulated user drags the sliders of a project of their own. Meanwhile one more keeps
mining too deep, and another uploads a large file and analyses it.
"""

import argparse
import http.client
import itertools
import json
import random
import statistics
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import msgspec
import pandas as pd
import psutil

from tests.browser.driving import SAMPLES, Server
from wordbasket.components.protocol import Reply, Request
from wordbasket.storage.edits import Edit, Set

_PAUSE = 0.1  # between a user's slider steps, in seconds


class User:
    """Sends what a browser tab sends."""

    def __init__(self, port: int, name: str, data: bytes) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
        self.name, self.serials = name, itertools.count()
        self.project = self._post(f"/api/projects?name={name}.csv", data)["project"]
        self.digests: dict[str, str] = {}

    def ask(
        self, support: float | None, confidence: float | None, until: float, *edits: Edit
    ) -> Reply:
        """The finished reply, or else the last one before the time `until`."""
        request = Request(self.name, next(self.serials), project=self.project, digests=self.digests)
        request.thresholds = {"mining.support": support, "rules.confidence": confidence}
        request.edits = [(self.project, edit) for edit in edits]
        call = {
            "output": "page-reply.data",
            "outputs": {"id": "page-reply", "property": "data"},
            "inputs": [{"id": "page-request", "property": "data", "value": request}],
        }
        while True:
            answer = self._post("/_dash-update-component", msgspec.json.encode(call))
            reply = msgspec.convert(answer["response"]["page-reply"]["data"], Reply)
            assert not reply.error, reply.error
            self.digests |= {name: region.digest for name, region in reply.regions.items()}
            if reply.status != "working" or time.monotonic() > until:
                return reply

    def _post(self, path: str, body: bytes) -> Any:
        self.connection.request("POST", path, body, {"Content-Type": "application/json"})
        response = self.connection.getresponse()
        assert response.status == 200, f"{path} gave {response.status}"
        return json.load(response)


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks load", description=__doc__)
    parser.add_argument("--users", type=int, default=10)
    parser.add_argument("--seconds", type=int, default=120)
    parser.add_argument("--upload-mb", type=int, default=200)
    parser.add_argument("--cache-mb", default="1024")
    given = parser.parse_args(argv)
    reviews = pd.read_csv(SAMPLES / "reviews.csv")[["review", "rating"]]
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder, "--cache-mb", given.cache_mb)
        try:
            _run(server, reviews, given)
        finally:
            logged = server.kill()
    assert not logged, logged


def _run(server: Any, reviews: pd.DataFrame, given: argparse.Namespace) -> None:
    users = [_own_project(server.port, reviews, number) for number in range(given.users)]
    plain = reviews.to_csv(index=False).encode()
    large = plain + plain.partition(b"\n")[2] * (given.upload_mb * 10**6 // len(plain))
    process, end = psutil.Process(server.process.pid), time.monotonic() + given.seconds
    with ThreadPoolExecutor(given.users + 2) as pool:
        drags = [pool.submit(_drag, user, end) for user in users]
        deep = pool.submit(_mine_too_deep, User(server.port, "deep", plain), end)
        upload = pool.submit(_upload, server.port, large, end)
        memory = []
        while time.monotonic() < end:
            memory.append(process.memory_info().rss / 1e9)
            time.sleep(1)
    laps = [1000 * lap for drag in drags for lap in drag.result()]
    median, high = statistics.median(laps), statistics.quantiles(laps, n=20)[-1]
    quarters = [max(memory[len(memory) * n // 4 : len(memory) * (n + 1) // 4]) for n in range(4)]
    print(f"Slider steps: {len(laps):,}, with no error and nobody else's data")
    print(
        f"Latency: median {median:.0f} ms, 95th percentile {high:.0f} ms, most {max(laps):,.0f} ms"
    )
    print(f"Deep jobs: {deep.result()}")
    print(f"Upload of {len(large) / 1e6:.0f} MB: {upload.result()}")
    print("Peak memory in each quarter of the run:", ", ".join(f"{gb:.1f} GB" for gb in quarters))


def _own_project(port: int, reviews: pd.DataFrame, number: int) -> User:
    """Its strongest rule is between two words that no other project has."""
    name = f"user{number}"
    texts = reviews.review.where(
        reviews.index % 3 > 0, f"{name}a. " + reviews.review + f". {name}b"
    )
    user = User(port, name, reviews.assign(review=texts).to_csv(index=False).encode())
    user.ask(None, None, until=time.monotonic() + 60)
    return user


def _drag(user: User, end: float) -> list[float]:
    dice, laps = random.Random(user.name), []
    support, confidence = 0.02, 0.4
    while (start := time.monotonic()) < end:
        support = min(max(support * dice.uniform(0.85, 1.18), 0.004), 0.2)
        confidence = min(max(confidence + dice.uniform(-0.05, 0.05), 0), 0.95)
        reply = user.ask(float(f"{support:.2g}"), round(confidence, 2), until=start + 60)
        laps.append(time.monotonic() - start)
        assert reply.rows
        assert reply.rows.rows[0].cells["antecedent"][:-1] == user.name
        assert "user" not in repr(reply.rows).replace(user.name, "")
        time.sleep(_PAUSE)
    return laps


def _mine_too_deep(user: User, end: float) -> str:
    """At a support of one document, with a new max length each time so that none is cached."""
    refused = 0
    for length in range(5, 1000):
        reply = user.ask(0.0001, 0.5, end, Set({"mining.max_length": length}))
        if time.monotonic() > end:
            break
        assert reply.rows is None
        refused += 1
    return f"{refused} refused"


def _upload(port: int, data: bytes, end: float) -> str:
    start = time.monotonic()
    user = User(port, "large", data)
    stored = time.monotonic() - start
    is_done = user.ask(None, None, until=end).status == "done"
    rules = f"rules after {time.monotonic() - start:.0f} s" if is_done else "still being analysed"
    return f"stored after {stored:.1f} s, {rules}"
