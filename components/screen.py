"""Find the project, page, tab and table that a request is about."""

from dataclasses import replace
from typing import NamedTuple

import msgspec

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings.output import Arrangement
from wordbasket.analytics.tables.sorting import sort_and_filter
from wordbasket.components.context import Context, GridState, Request
from wordbasket.components.navigation import PAGES
from wordbasket.components.page import Page, Tab, TabTable
from wordbasket.components.widgets.grid import arrangement
from wordbasket.storage.workspace import Workspace


class Screen(NamedTuple):
    context: Context
    page: Page
    tab: Tab

    def table(self) -> tuple[TabTable, Arrangement]:
        """The tab's table as the grid has it sorted and filtered."""
        if self.tab.table is None:
            raise InputError("This view has no table.")
        request, study = self.context.request, self.context.study
        table = self.tab.table(self.context)
        asked = arrangement(table, request.grids.get(self.tab.command, GridState()))
        assumed = study.settings.arrangement
        whole = Arrangement(sort=asked.sort or assumed.sort, having=assumed.having + asked.having)
        if whole == Arrangement():
            return table, whole
        key = study.key, self.tab.table, study.settings, self.tab.arguments(self.context), whole
        listing = study.cache.get(key, lambda: sort_and_filter(table.listing, whole))
        return table._replace(listing=listing), whole

    def arranged_context(self) -> Context:
        """With the grid's sort and filters among the settings, to say how a table was made."""
        asked = self.table()[1] if self.tab.table else Arrangement()
        changes = {f"arrangement.{name}": v for name, v in msgspec.structs.asdict(asked).items()}
        return replace(self.context, study=self.context.study.changed(changes))


def open_context(workspace: Workspace, request: Request) -> Context:
    project = workspace.projects.load(request.project or "")
    study = workspace.study(request.project or "", project)
    if request.shown:
        return Context(request, project, replace(study, settings=request.shown))
    return Context(request, project, study.changed(request.thresholds))


def locate(context: Context) -> Screen:
    """Falls back to the first page and tab on offer, so that an old bookmark still opens."""
    pages = {page.key: page for page in PAGES if page.offered(context)}
    page = pages.get(context.request.page or context.project.page, pages["rules"])
    tabs = page.offered(context)
    tab = next((each for each in tabs if each.key == context.request.tab), tabs[0])
    return Screen(replace(context, study=context.study.changed(tab.assuming(context))), page, tab)
