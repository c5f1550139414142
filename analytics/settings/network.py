"""Settings for pairs and the word network."""

from typing import Annotated, Literal

from msgspec import Meta

from wordbasket.analytics.settings.section import Names, Natural, SettingsSection, about


class PairSettings(SettingsSection, frozen=True):
    phi: Annotated[
        Annotated[float, Meta(ge=-1, le=1)] | None,
        about("Phi", "The least correlation between two {words}: 0 is chance, 1 always together."),
    ] = None
    min_count: Annotated[
        Natural | None,
        about("Minimum count", "The fewest {documents} that must hold both {words}."),
    ] = None
    significant: Annotated[
        bool | None,
        about(
            "Significant only",
            "Keep pairs that chance and {document} length do not explain. "
            "On unless a threshold is given.",
        ),
    ] = None
    negative: Annotated[
        bool,
        about(
            "Negative correlations",
            "Also keep pairs that avoid each other, if chance would give them the minimum count.",
        ),
    ] = False
    focus: Annotated[str | None, about("Focus on", "Keep only this {word} and its neighbours.")] = (
        None
    )
    without: Annotated[Names, about("Without", "Hide pairs with one of these.")] = ()


class NetworkSettings(SettingsSection, frozen=True):
    edges_by: Annotated[
        Literal["phi", "count", "jaccard", "adjusted_lift"],
        about("Links by", "The measure that picks the strongest links and sets their width."),
    ] = "phi"
    max_edges: Annotated[
        Annotated[int, Meta(ge=1, le=2000)], about("Most links", "The most links to draw.")
    ] = 100
