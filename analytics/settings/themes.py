"""Settings for themes, and for the scores that they are set against."""

from typing import Annotated, Literal

from wordbasket.analytics.settings.section import Names, Positive, SettingsSection, about


class Themes(SettingsSection, frozen=True):
    theme: Annotated[
        Names,
        about(
            "Themes",
            'A theme, as "Waiting=wait, call back, long + time, -waiting room"; or none. '
            "With no theme given, themes are suggested.",
        ),
    ] = ()
    codebook: Annotated[  # `runner.configured` reads it into `theme`, so it is never stored
        str | None, about("Codebook", "A file of themes, with the columns theme and entry.")
    ] = None


class Items(SettingsSection, frozen=True):
    items: Annotated[
        Literal["words", "themes"],
        about("Count", "Whether rules and pairs are made of single terms or of whole themes."),
    ] = "words"


class ThemeTable(SettingsSection, frozen=True):
    by_group: Annotated[
        bool, about("By group", "Give each theme's share of each group, with its interval.")
    ] = False
    learn: Annotated[
        str | None,
        about(
            "Coded column",
            "A column of people's own labels, some perhaps blank, to learn a theme for each from.",
        ),
    ] = None


class Scores(SettingsSection, frozen=True):
    poor: Annotated[
        Names,
        about("Poor scores", "A row filter that picks the poor {documents}, such as rating<=2."),
    ] = ()
    no_score: Annotated[
        Names,
        about(
            "Codes for no answer",
            "Values in the column of scores that mean no answer, such as 99; or none.",
        ),
    ] = ()


class Drivers(SettingsSection, frozen=True):
    top: Annotated[Positive, about("Most themes", "The most themes to list.")] = 15
    adjust: Annotated[
        str | None,
        about(
            "Allow for",
            "Compare {documents} only within each value of this column, such as a service; "
            "none for no column.",
        ),
    ] = None
