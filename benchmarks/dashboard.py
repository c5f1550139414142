"""Time the dashboard in Chromium, from the user's action to the repainted screen."""

import argparse
import statistics
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from benchmarks.browsing import ANSWERED, lap, opened, uploaded
from tests.browser.driving import SAMPLES, launch
from wordbasket.analytics.rules.measures import MEASURES
from wordbasket.analytics.settings.output import Display

_PAINTED = """() => {
    const rows = [...document.querySelectorAll('.ag-center-cols-container .ag-row')];
    const number = id => parseInt(byId(id).textContent.replaceAll(',', ''));
    const isCounted = Grid.api?.getDisplayedRowCount() === number('COUNT');
    const isWhole = isCounted && rows.length && rows.every(row => row.textContent);
    return isWhole && number('rule-count') + rows.map(row => row.textContent).sort().join();
}"""
_TABLE, _FINDINGS = (_PAINTED.replace("COUNT", f"{each}-count") for each in ("rule", "finding"))
_THEME = "() => byId('themes-codebook').textContent"
_GRAPH = "() => cy.elements().length"

Row = tuple[str, list[float]]  # what was timed, and the seconds that it took each time


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks dashboard", description=__doc__)
    parser.add_argument("corpus", nargs="?", type=Path, default=SAMPLES / "reviews.csv")
    parser.add_argument("--large", type=Path, help="a larger corpus, for which the upload is timed")
    given = parser.parse_args(argv)
    print("| From the action to the repainted screen | Runs | Median | 95th percentile | Longest |")
    print("|---|--:|--:|--:|--:|")
    with sync_playwright() as playwright:
        browser = launch(playwright)
        _show(_cold_starts(browser, given.corpus, runs=5))
        if given.large:
            _show(_cold_starts(browser, given.large, runs=3)[1:])
        with opened(browser) as (app, _, _):
            app.upload(given.corpus)
            for timed in (_findings, _themes, _sliders, _long_table, _network, _typing):
                _show(list(timed(app)))


def _show(rows: list[Row]) -> None:
    for name, seconds in rows:
        high = statistics.quantiles(seconds, n=20, method="inclusive")[-1]
        values = statistics.median(seconds), high, max(seconds)
        cells = (f"{1000 * value:,.0f} ms" for value in values)
        print(f"| {name} | {len(seconds)} | {' | '.join(cells)} |", flush=True)


def _cold_starts(browser: Browser, corpus: Path, runs: int) -> list[Row]:
    launches, uploads = [], []
    for _ in range(runs):
        with opened(browser) as (app, server, launched):
            launches.append(launched)
            uploads.append(uploaded(app, server, corpus))
    seconds, memory = zip(*uploads, strict=True)
    upload = f"Upload {corpus.name} to findings, in {max(memory) / 1e9:.1f} GB"
    return [("Launch to start page", launches), (upload, list(seconds))]


def _drag(app: Any, slider: str, probe: str, step: int, steps: int = 10) -> list[float]:
    """To the right and back, twice, without letting go."""
    thumb = app.page.get_by_role("slider", name=slider).bounding_box()
    x, y, mouse = thumb["x"] + thumb["width"] / 2, thumb["y"] + thumb["height"] / 2, app.page.mouse
    mouse.move(x, y)
    mouse.down()
    app.settle()
    there = [x + step * number for number in range(1, steps + 1)]
    path = 2 * [*there, *there[-2::-1], x]
    laps = [lap(app, "mousemove", probe, partial(mouse.move, to, y)) for to in path]
    mouse.up()
    app.settle()
    return laps


def _mine(app: Any, rules: int) -> str:
    """Lower the support until the table has this many rules."""
    while app.rule_count() < rules:
        app.threshold("support", f"{float(app['#support-value'].input_value()) * 0.8:.6f}")
    return f"{app.rule_count():,} rules"


def _findings(app: Any) -> Iterator[Row]:
    app.page.wait_for_timeout(3000)  # the user reads the first screen
    yield "Findings: support slider, from the start", _drag(app, "Support", _FINDINGS, -4)
    yield "Findings: confidence slider, from the start", _drag(app, "Confidence", _FINDINGS, 12)
    app.switch("Hide redundant rules").threshold("confidence", 0)
    app["#sidebar"].evaluate("sidebar => sidebar.scrollTop = 0")
    mined = _mine(app, 100_000)
    yield f"Findings: support slider, from {mined}", _drag(app, "Support", _FINDINGS, 5)
    yield f"Findings: confidence slider, from {mined}", _drag(app, "Confidence", _FINDINGS, 12)


def _themes(app: Any) -> Iterator[Row]:
    """Each edit until the counts, the wordings and the suggested additions are all drawn."""
    laps: dict[str, list[float]] = {"open one": [], "add an entry": [], "remove an entry": []}
    targets = (
        ".theme-list b >> nth={}",
        ".additions .chip >> nth=0",
        ".entry > :last-child >> nth=0",
    )
    app.go("Themes")
    for place in range(1, 11):
        for seconds, target in zip(laps.values(), targets, strict=True):
            click = partial(app[target.format(place)].dispatch_event, "click")
            seconds.append(lap(app, "click", _THEME, click))
            app.settle()
    yield from ((f"Themes: {work}", seconds) for work, seconds in laps.items())


def _sliders(app: Any) -> Iterator[Row]:
    mined = _mine(app.go("Rules", "Rules"), 100_000)
    yield f"Support slider, from {mined}", _drag(app, "Support", _TABLE, 5)
    yield f"Confidence slider, from {mined}", _drag(app, "Confidence", _TABLE, 12)


def _long_table(app: Any) -> Iterator[Row]:
    mined = _mine(app.threshold("confidence", 0), 1_000_000)
    yield f"Sort {mined}, by each column both ways", list(_sorts(app))
    app[".ag-body-viewport"].hover()
    wheel = app.page.mouse.wheel
    yield (
        f"Scroll {mined}",
        [lap(app, "wheel", _TABLE, lambda: wheel(0, 900_000)) for _ in range(10)],
    )
    app.click("Best")[".ag-body-viewport"].evaluate("rows => rows.scrollTop = 0")
    yield f"Filter {mined} by each switch, on and off", list(_switches(app.settle()))
    box, laps = app.settle().control("Without"), []
    for _ in range(10):
        box.fill(app.cell(0, "consequent").inner_text())
        laps.append(lap(app, "keydown", _TABLE, lambda: box.press("Enter")))
        app.settle()
    yield f"Filter {mined} by a word", laps


def _sorts(app: Any) -> Iterator[float]:
    offered = {name: each.label for name, each in MEASURES.items() if not each.shown_by}
    for name, label in offered.items():
        if name not in Display().measures:
            app.choose("Measures", label)
    for name in sorted([*offered, "antecedent", "consequent"]):
        app.page.evaluate("name => Grid.api.ensureColumnVisible(name)", name)
        header = app.settle()[f'.ag-header-cell[col-id="{name}"] .ag-header-cell-text']
        yield from (lap(app, "click", _TABLE, header.click) for _ in range(2))


def _switches(app: Any) -> Iterator[float]:
    for label in ("Significant only", "Hide redundant rules", "Fold mirror rules"):
        for _ in range(2):
            click = partial(app.control(label).evaluate, "input => input.click()")
            yield lap(app, "click", _TABLE, click)
            app.settle()


def _network(app: Any) -> Iterator[Row]:
    app.go("Network").enter("Most links", "200").threshold("phi", 0)
    phi = 0.0
    while "strongest" in app["#summary"].inner_text():
        app.threshold("phi", phi := round(phi + 0.01, 2))
    yield f"Phi slider, from {app['#result-count'].inner_text()}", _drag(app, "Phi", _GRAPH, 9, 5)


def _typing(app: Any) -> Iterator[Row]:
    box = app.go("Phrases", "Next word").control("Start typing")
    box.focus()
    press = app.page.keyboard.press
    keys = "i really like the way that this one is "
    yield (
        "A keystroke in next-word prediction",
        [lap(app, "keydown", ANSWERED, partial(press, key)) for key in keys],
    )
