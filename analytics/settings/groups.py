"""Settings for comparing and classifying groups."""

from typing import Annotated, Literal

from msgspec import Meta

from wordbasket.analytics.settings.section import Positive, SettingsSection, about


class Scoring(SettingsSection, frozen=True):
    top: Annotated[
        Positive | None, about("Top", "How many {words} to list for each group; all if not given.")
    ] = None
    bigrams: Annotated[bool, about("Bigrams", "Score pairs of adjacent words.")] = False
    hide_names: Annotated[
        bool, about("Hide probable names", "Hide words that are capitalised in mid-sentence.")
    ] = False


class Keyness(SettingsSection, frozen=True):
    target: Annotated[
        str | None, about("Compare", "The group to describe; each in turn if not given.")
    ] = None
    reference: Annotated[
        str | None, about("Against", "The group to compare with; the rest if not given.")
    ] = None
    key_terms: Annotated[
        bool, about("Key terms only", "List only the {words} that a group overuses significantly.")
    ] = False


class ClassifierSettings(SettingsSection, frozen=True):
    model: Annotated[
        Literal["bayes", "logistic", "forest"],
        about("Model", "Naive Bayes, logistic regression or a random forest."),
    ] = "bayes"
    train_size: Annotated[
        Annotated[int, Meta(ge=2, le=10**9)] | None,
        about("Training size", "The most {documents} to learn from."),
    ] = None
