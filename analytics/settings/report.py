"""Settings for the HTML report."""

from typing import Annotated

from msgspec import Meta

from wordbasket.analytics.settings.section import Section, about


class Report(Section, frozen=True):
    top_rules: Annotated[
        Annotated[int, Meta(ge=0, le=500)],
        about("Top rules", "How many of the leading rules to list, besides the marked ones."),
    ] = 15
    quotes: Annotated[
        Annotated[int, Meta(ge=0, le=20)],
        about("Quotes for each rule", "Quotes put the original text in the report."),
    ] = 0
