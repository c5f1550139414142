"""A new server in Chromium, and a stopwatch inside its page."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import Browser

from tests.browser.driving import Dashboard, Server

# A probe that changes once every request that the action made has been answered.
ANSWERED = """() => {
    const asked = [channels.page, channels.panel, channels.export];
    return !asked.some(each => each.inFlight) && asked.map(each => each.serial).join();
}"""

# From the next input event until PROBE gives something new and that has been painted.
_STOPWATCH = """kind => {
    const read = PROBE, before = read();
    window.lap = new Promise(done => {
        const watch = (start) => requestAnimationFrame(() => {
            const now = read();
            if (performance.now() - start > 60000) done(null);
            else if (!now || now === before) watch(start);
            else setTimeout(() => done(performance.now() - start));
        });
        addEventListener(kind, (event) => watch(event.timeStamp), { capture: true, once: true });
    });
}"""


@contextmanager
def opened(browser: Browser) -> Iterator[tuple[Any, Any, float]]:
    """The start page of a new server, that server, and the seconds until the page was usable."""
    with (
        tempfile.TemporaryDirectory() as folder,
        browser.new_context(viewport={"width": 1280, "height": 720}) as window,
    ):
        app = Dashboard(window.new_page())
        start = time.perf_counter()
        server = Server(folder)
        try:
            app.page.goto(server.url)
            app["#drop-zone"].wait_for()
            yield app, server, time.perf_counter() - start
        finally:
            server.kill()


def uploaded(app: Any, server: Any, corpus: Path) -> tuple[float, int]:
    """The seconds from an upload to the first findings, and the server's most bytes meanwhile."""
    time.sleep(2)  # the user finds the file
    start, memory, process = time.perf_counter(), 0, psutil.Process(server.process.pid)
    app["input[type=file]"].set_input_files(corpus)
    while not app.page.evaluate("document.querySelector('.ag-cell')?.textContent"):
        memory = max(memory, process.memory_info().rss)
        time.sleep(0.03)
    return time.perf_counter() - start, memory


def lap(app: Any, event: str, probe: str, act: Callable[[], object]) -> float:
    app.page.evaluate(_STOPWATCH.replace("PROBE", probe), event)
    act()
    milliseconds = app.page.evaluate("window.lap")
    assert milliseconds, "nothing changed on screen"
    return float(milliseconds) / 1000
