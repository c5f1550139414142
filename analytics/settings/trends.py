"""Settings for change over time."""

from typing import Annotated, Literal

from wordbasket.analytics.settings.section import SettingsSection, about

PeriodUnit = Literal["day", "week", "month", "quarter", "year", "decade"]


class Trends(SettingsSection, frozen=True):
    date: Annotated[str | None, about("Date column", "The column of dates, or of years.")] = None
    period: Annotated[PeriodUnit | None, about("Period", "The stretch of time for each point.")] = (
        None
    )
    adjust: Annotated[
        str | None,
        about(
            "Allow for the mix of",
            "A column, such as a service, whose changing mix is not to pass for a trend; "
            "none for no column.",
        ),
    ] = None
    since: Annotated[
        str | None,
        about(
            "Later starts with",
            "The first of the later periods, such as 2024-Q3. If not given, the earlier and the "
            "later periods hold about as many {documents}.",
        ),
    ] = None


class TrendLines(SettingsSection, frozen=True):
    by_group: Annotated[bool, about("A line for each group", "Follow each group apart.")] = False


class Contrast(SettingsSection, frozen=True):
    between: Annotated[
        Literal["periods", "groups"] | None,
        about(
            "Between",
            "Compare the later periods with the earlier, or one group with another. If not "
            "given: periods, unless a group is named or there are no dates.",
        ),
    ] = None
