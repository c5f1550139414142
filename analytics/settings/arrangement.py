"""Settings that sort and filter any finished table."""

from typing import Annotated

from wordbasket.analytics.settings.section import Names, Section, about


class Arrangement(Section, frozen=True):
    sort: Annotated[
        Names, about("Sorted by", "A field to sort by, as FIELD or, largest first, FIELD:desc.")
    ] = ()
    having: Annotated[
        Names,
        about("Column filters", "Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT."),
    ] = ()
