"""Find the project, page, tab and table that a request is about."""

from dataclasses import replace
from typing import NamedTuple

import msgspec
import numpy as np

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings.output import Arrangement
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.tables.sorting import sort_and_filter
from wordbasket.components.fields import field
from wordbasket.components.page import Context, Page, Tab, TabTable
from wordbasket.components.pages.navigation import PAGES
from wordbasket.components.protocol import Dialog, Request
from wordbasket.storage.workspace import Workspace
from wordbasket.views.applicability import without_inapplicable
from wordbasket.views.arrangement import arrangement
from wordbasket.views.held_thresholds import with_held_pair_thresholds
from wordbasket.views.long_rows import is_split_by_default


class Screen(NamedTuple):
    context: Context
    page: Page
    tab: Tab

    @property
    def dialog_term(self) -> str:
        """The term or the theme that the open dialog is about."""
        panel = self.context.request.panel
        return panel.term if isinstance(panel, Dialog) else ""

    def table(self) -> TabTable:
        """The tab's table, sorted and filtered as the user asked."""
        if self.tab.table is None:
            raise InputError("This view has no table.")
        request, study = self.context.request, self.context.study
        table = self.tab.table(self.context)
        table = table._replace(fields=table.fields or list(map(field, table.rows.columns)))
        asked = arrangement(study, self.tab.table_name, table.rows)
        if asked == Arrangement():
            return table
        inputs = [each for each in request.inputs.items() if not each[0].startswith("panel_")]
        key = study.key, self.tab.table, study.settings, repr(inputs)
        return table._replace(rows=study.cache.get(key, lambda: sort_and_filter(table.rows, asked)))

    def rows(self) -> LazyTable:
        """The rows of its `table`, or none if it has no table."""
        return self.table().rows if self.tab.table else LazyTable({}, np.arange(0))

    def arranged_context(self) -> Context:
        """To say how a table was made: with its sort and filters, and only settings that apply."""
        study = without_inapplicable(self.context.study)
        asked = (
            arrangement(study, self.tab.table_name, self.table().rows)
            if self.tab.table
            else Arrangement()
        )
        changes = {f"arrangement.{name}": v for name, v in msgspec.structs.asdict(asked).items()}
        return replace(self.context, study=study.changed(changes))


def open_context(workspace: Workspace, request: Request) -> Context:
    """With the settings on screen if the request has them, or else the saved ones."""
    project = workspace.projects.load(request.project or "")
    study = workspace.study(request.project or "", project)
    if request.shown:
        return Context(request, project, replace(study, settings=request.shown))
    return Context(request, project, study.changed(request.thresholds))


def on_page(context: Context) -> tuple[Context, Page]:
    """The page asked for, or else the Rules page, and the context with that page's documents."""
    pages = {page.key: page for page in PAGES if page.offered(context)}
    page = pages.get(context.request.page or context.project.page, pages["rules"])
    return for_page(context, page), page


def for_page(context: Context, page: Page) -> Context:
    """With the documents and the items that this page counts."""
    if page.uses_passages and is_split_by_default(context.study):
        context = context.overruling({"rows.split": "passages"})
    is_asked = (tab.key == context.request.tab for tab in page.offered(context) if tab.terms_only)
    if not page.uses_items or any(is_asked):
        context = context.overruling({"items.items": None})
    return context


def locate(context: Context) -> Screen:
    """The page and tab asked for, or else the Rules page and the first tab on offer."""
    context, page = on_page(context)
    tabs = page.offered(context)
    return at_tab(context, page, next((t for t in tabs if t.key == context.request.tab), tabs[0]))


def at_tab(context: Context, page: Page, tab: Tab) -> Screen:
    """The screen of a tab, with the tab's own settings. `context` is from `for_page`."""
    export = context.request.export
    overrides = {} if export and export.what == "settings" else tab.overrides(context)
    study = with_held_pair_thresholds(context.study).changed(overrides)
    return Screen(replace(context, study=study, tab=tab.key), page, tab)
