"""Settings for how results are shown: sorting and filtering, columns, and the report."""

from typing import Annotated

from msgspec import Meta

from wordbasket.analytics.settings.section import Names, SettingsSection, about


class Arrangement(SettingsSection, frozen=True):
    sort: Annotated[
        Names, about("Sorted by", "A field to sort by, as FIELD or, largest first, FIELD:desc.")
    ] = ()
    having: Annotated[
        Names,
        about("Column filters", "Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT."),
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
        about("Top rules", "How many of the leading rules to list, besides the marked ones."),
    ] = 15
    quotes: Annotated[
        Annotated[int, Meta(ge=0, le=20)],
        about("Quotes for each rule", "Quotes put the original text in the report."),
    ] = 0
