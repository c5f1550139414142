"""Settings for how results are shown: sorting and filtering, columns, and the report."""

from typing import Annotated, Literal

from msgspec import Meta

from wordbasket.analytics.settings.section import Names, Positive, SettingsSection, about

ShownAs = Literal["number", "share", "probability"]


class Arrangement(SettingsSection, frozen=True):
    sort: Annotated[
        Names, about("Sorted by", "A field to sort by, as FIELD or, largest first, FIELD:desc.")
    ] = ()
    having: Annotated[
        Names,
        about("Column filters", "Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT."),
    ] = ()


class ColumnFilter(SettingsSection, frozen=True):
    """A filter in a column's header. A number is as it was typed, in the unit that is shown."""

    table: str  # the name of its command
    field: str
    sign: Literal["~", "!~", ">=", "<=", "="]
    value: str | float
    label: str = ""  # of the column
    shown_as: ShownAs = "number"
    scale: Positive = 1  # the number shown is this many times the value


class ColumnSort(SettingsSection, frozen=True):
    table: str
    field: str
    descending: bool


class Columns(SettingsSection, frozen=True):
    """What is set in the headers of the dashboard's tables. Every view of a table follows it."""

    filters: Annotated[
        tuple[ColumnFilter, ...], about("Column filters", "The filters in the tables' headers.")
    ] = ()
    sorts: Annotated[
        tuple[ColumnSort, ...], about("Sort order", "The columns that the tables are sorted by.")
    ] = ()


class Display(SettingsSection, frozen=True):
    measures: Annotated[Names, about("Columns", "The measures that the rule table shows.")] = (
        "count",
        "support",
        "confidence",
        "lift",
        "adjusted_lift",
    )


class Report(SettingsSection, frozen=True):
    top_rules: Annotated[
        Annotated[int, Meta(ge=0, le=500)],
        about("Top findings", "How many findings or rules to list, besides the marked ones."),
    ] = 15
    quotes: Annotated[
        Annotated[int, Meta(ge=0, le=20)],
        about("Quotes for each rule", "Quotes put the original text in the report."),
    ] = 0
