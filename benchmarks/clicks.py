"""Time every feature through the dashboard, the first time that it is asked for."""

import argparse
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from benchmarks import cases, tables
from benchmarks.browsing import ANSWERED, lap, opened, uploaded
from benchmarks.features import copies
from tests.browser.driving import launch
from wordbasket.components.pages.navigation import PAGES
from wordbasket.components.widgets.basic import TABLE_FORMATS

Row = tuple[str, float]


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks clicks", description=__doc__)
    parser.add_argument("corpora", nargs="*", type=Path, help="of text with a column of groups")
    corpora = parser.parse_args(argv).corpora or [cases.samples().small]
    with sync_playwright() as playwright:
        browser = launch(playwright)
        columns = [dict(_features(browser, corpus)) for corpus in corpora]
    tables.heading("Every feature, by a click", "Work", *(corpus.name for corpus in corpora))
    for work in columns[0]:
        tables.row(work, *(tables.duration(column[work]) for column in columns))


def _features(browser: Browser, corpus: Path) -> Iterator[Row]:
    with TemporaryDirectory() as scratch:
        for kind, copy in copies(corpus, Path(scratch)):
            with opened(browser) as (app, server, _):
                yield f"Upload {kind} to findings", uploaded(app, server, copy)[0]
    with opened(browser) as (app, _, _):
        app.upload(corpus)
        for steps in (_rules, _tabs, _typed, _exports, _edits):
            yield from steps(app)


def _clicked(app: Any, work: str, target: Any) -> Row:
    seconds = lap(app, "click", ANSWERED, partial(target.dispatch_event, "click"))
    app.settle()
    return work, seconds


def _named(app: Any, name: str, within: str = "body", role: str = "button") -> Any:
    return app[within].get_by_role(role, name=name, exact=True).first


def _rules(app: Any) -> Iterator[Row]:
    app.go("Rules", "Rules")
    yield _clicked(app, "Show redundant rules", app.control("Hide redundant rules"))
    header = app['.ag-header-cell[col-id="adjusted_lift"] .ag-header-cell-text']
    yield _clicked(app, "Sort by adjusted lift", header)
    yield _clicked(app, "Evidence for a rule", app.click("Best").cell(0, "antecedent"))
    app.click("Close", "#drawer")


def _tabs(app: Any) -> Iterator[Row]:
    for page in PAGES:
        if not _named(app, page.title, "nav").count():
            continue
        yield _clicked(app, f"{page.title}: {page.tabs[0].title}", _named(app, page.title, "nav"))
        for tab in page.tabs[1:]:
            if not tab.key.endswith("-table"):  # which has the rows of its chart
                seconds = lap(app, "click", ANSWERED, partial(_open, app, page.key, tab.key))
                if app.settle().page.evaluate("state.tab") == tab.key:
                    yield f"{page.title}: {tab.title} ({tab.key})", seconds


def _open(app: Any, page: str, tab: str) -> None:
    """As a click on its button does, wherever that is."""
    app.page.evaluate(
        "place => { document.body.click(); Page.go(place); }", {"page": page, "tab": tab}
    )


def _typed(app: Any) -> Iterator[Row]:
    box = app.go("Groups", "Classify new").control("Paste a passage")
    passage = "It was a dark night, and the old house stood empty."
    yield "Classify a passage", lap(app, "input", ANSWERED, partial(box.fill, passage))


def _exports(app: Any) -> Iterator[Row]:
    _open(app, "groups", "tfidf-table")
    app.settle()
    yield _clicked(app, "Export all tf-idf as CSV", app["#export-csv"])
    for label in TABLE_FORMATS.values():
        item = _named(app.click("Save as"), label, role="menuitem")
        yield _clicked(app, f"Export all tf-idf as {label}", item)
    yield _clicked(app, "Report", _named(app.click("Report"), "Download report"))


def _edits(app: Any) -> Iterator[Row]:
    yield _clicked(app, "Drop a word", _named(app.go("Data", "Vocabulary"), "Drop"))
    yield _clicked(app, "The findings after that", _named(app, "Rules", "nav"))
