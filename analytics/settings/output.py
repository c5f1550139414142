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


class Figure(SettingsSection, frozen=True):
    bars: Annotated[
        Annotated[int, Meta(ge=1, le=100)] | None,
        about("Bars for each group", "How many bars a panel has."),
    ] = None
    rank_page: Annotated[Positive, about("Page of ranks", "2 draws each panel's next bars.")] = 1
    group_page: Annotated[Positive, about("Page of groups", "2 draws the next panels.")] = 1
    rare_terms: Annotated[
        bool, about("Rare {words}", "Draw {words} that very few {documents} of a group use.")
    ] = False
    chance_terms: Annotated[
        bool, about("Chance differences", "Draw differences that are not significant.")
    ] = False
    tfidf_anyway: Annotated[
        bool, about("tf-idf anyway", "Show tf-idf even where it cannot tell the groups apart.")
    ] = False
    drawn_rules: Annotated[
        Literal["15", "30", "60", "quartiles"],
        about("Rules drawn", "The leading rules, or the best of each quartile of lift."),
    ] = "30"
    arrows: Annotated[
        Annotated[int, Meta(ge=1, le=500)], about("Most arrows", "The strongest are drawn.")
    ] = 50


REPORT_SECTIONS = {
    "summary": "Summary",
    "themes": "Themes",
    "drivers": "Drivers",
    "trends": "Trends",
    "findings": "Findings",
    "network": "Network",
    "groups": "Groups",
    "ledger": "Ledger",
    "methods": "Methods",
}


class Report(SettingsSection, frozen=True):
    title: Annotated[str | None, about("Title", "The report's heading.")] = None
    section: Annotated[
        Names, about("Sections", f"Include only these, of: {', '.join(REPORT_SECTIONS)}.")
    ] = ()
    top_rules: Annotated[
        Annotated[int, Meta(ge=0, le=500)],
        about("Top findings", "How many findings or rules to list, besides the marked ones."),
    ] = 15
    quotes: Annotated[
        Annotated[int, Meta(ge=0, le=20)],
        about("Quotes for each finding", "Quotes put the original text in the report."),
    ] = 0
    pin_quote: Annotated[
        Names, about("Pinned quotes", "The number of a row to quote, under a finding that it has.")
    ] = ()
    exclude_quote: Annotated[
        Names, about("Excluded quotes", "The number of a row that is never quoted.")
    ] = ()
    mask: Annotated[
        bool, about("Mask contact details", "Hide emails, phone numbers and long digit strings.")
    ] = True
