"""A table as the user has sorted and filtered it, for every view that shows its rows."""

from wordbasket.analytics.settings.output import Arrangement
from wordbasket.analytics.tables.column_filters import as_arrangement
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.tables.sorting import sort_and_filter
from wordbasket.study import Study


def arrangement(study: Study, name: str, table: LazyTable) -> Arrangement:
    """What is saved for the table called `name`, with the `sort` and `having` that were given."""
    saved, given = as_arrangement(table, name, study.settings.columns), study.settings.arrangement
    having = dict.fromkeys(given.having + saved.having)
    return Arrangement(sort=given.sort or saved.sort, having=tuple(having))


def as_on_screen(study: Study, name: str, table: LazyTable) -> LazyTable:
    """The table called `name` under its saved sort and filters, for a view that is built on it."""
    return sort_and_filter(table, as_arrangement(table, name, study.settings.columns))
