"""Settings for n-grams, prediction and generation."""

from typing import Annotated, Literal

from msgspec import Meta

from wordbasket.analytics.settings.section import Natural, Positive, SettingsSection, about

UpToFive = Annotated[int, Meta(ge=1, le=5)]


class Ngrams(SettingsSection, frozen=True):
    n: Annotated[UpToFive, about("Words in a phrase", "The length of the n-grams.")] = 2
    min_count: Annotated[
        Positive, about("Minimum count", "The fewest times that an n-gram must occur.")
    ] = 2
    hide_stopwords: Annotated[
        bool, about("Hide stop-word phrases", "Hide n-grams made only of stop words.")
    ] = False
    by_group: Annotated[bool, about("Compare groups", "Count the n-grams of each group apart.")] = (
        False
    )


class Follows(SettingsSection, frozen=True):
    weight: Annotated[
        Literal["count", "probability"],
        about("Arrows by", "How often one word follows another, or the chance that it does."),
    ] = "count"
    threshold: Annotated[
        Annotated[float, Meta(ge=0)], about("Threshold", "The least weight of an arrow.")
    ] = 0.0
    window: Annotated[
        UpToFive, about("Window", "How many following words count; nearer ones weigh more.")
    ] = 1
    idf: Annotated[
        bool, about("Play down common words", "Weigh each word by how few documents hold it.")
    ] = False
    hide_stopwords: Annotated[
        bool, about("Hide stop-word pairs", "Hide pairs in which both words are stop words.")
    ] = False


class Prediction(SettingsSection, frozen=True):
    top: Annotated[Positive, about("Suggestions", "How many words to suggest.")] = 5


class Generation(SettingsSection, frozen=True):
    length: Annotated[
        Annotated[int, Meta(ge=1, le=1000)], about("Length", "The most words to add.")
    ] = 20
    greedy: Annotated[
        bool, about("Greedy", "Always take the commonest follower of the last word.")
    ] = False
    seed: Annotated[Natural, about("Seed", "The same seed gives the same sentence.")] = 0
    temperature: Annotated[
        Annotated[float, Meta(ge=0.05, le=5)],
        about("Temperature", "Lower is more predictable, higher more surprising."),
    ] = 0.8
    like: Annotated[
        str | None, about("Write like", "The one group to learn from; all if not given.")
    ] = None
