"""Settings that only change what the dashboard shows."""

from typing import Annotated

from wordbasket.analytics.settings.section import Names, Section, about


class Display(Section, frozen=True):
    measures: Annotated[Names, about("Columns", "The measures that the rule table shows.")] = (
        "count",
        "support",
        "confidence",
        "lift",
        "adjusted_lift",
    )
