"""The table that goes with a chart, which is also the way to use that chart from the keyboard."""

from dataclasses import replace

from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import counted
from wordbasket.components.page import Context, Result, Tab
from wordbasket.components.widgets.basic import empty, headline


def as_table(tab: Tab, rows_are: str, hint: str = "") -> Tab:
    """The tab with its table in place of its chart. `rows_are` is a plural, such as "scores"."""

    def result(context: Context, rows: LazyTable) -> Result:
        summary = headline(counted(len(rows), context.nouns.fill(rows_are)), hint or None)
        return Result(summary, None if len(rows) else empty("There are none."))

    key = f"{tab.key}-table"
    return replace(tab, key=key, view="Table", result=result, grid=True, drawing=None, charts=())
