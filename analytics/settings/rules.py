"""Settings for itemsets and rules."""

from typing import Annotated, Literal

from msgspec import Meta

from wordbasket.analytics.settings.section import Names, Positive, SettingsSection, Share, about

Verdict = Literal["actionable", "trivial", "inexplicable"]
Ratio = Annotated[float, Meta(ge=0)]


class Mark(SettingsSection, frozen=True):
    """What the user made of one rule."""

    antecedent: Names
    consequent: Names
    verdict: Verdict
    outcome: str | None = None  # the column of which the consequent is a value
    outcome_cuts: Names = ()
    of_themes: bool = False  # its items are themes, and not terms
    note: str = ""  # for the report


class Mining(SettingsSection, frozen=True):
    support: Annotated[
        Share | None,
        about("Support", "The least share of {documents} that must hold all the {words}."),
    ] = None
    max_length: Annotated[
        Positive | None,
        about("Max length", "The most {words} in an itemset, or in both sides of a rule."),
    ] = None
    algorithm: Annotated[
        Literal["auto", "apriori", "eclat"],
        about("Miner", "Both give the same answer; auto turns to Eclat for deep jobs."),
    ] = "auto"


class Itemsets(SettingsSection, frozen=True):
    kind: Annotated[
        Literal["all", "closed", "maximal"],
        about("Itemsets", "Closed: no larger set listed is as common. Maximal: none is listed."),
    ] = "all"


class Outcome(SettingsSection, frozen=True):
    outcome: Annotated[
        str | None, about("Outcome", "A column whose values become the right side of the rules.")
    ] = None
    outcome_cuts: Annotated[
        Names, about("Cut outcome at", "Numbers or dates at which a new outcome starts.")
    ] = ()


class Average(SettingsSection, frozen=True):
    mean: Annotated[
        str | None,
        about("Show the mean of", "A numeric column to average over the matching {documents}."),
    ] = None


class Findings(SettingsSection, frozen=True):
    per_outcome: Annotated[
        Positive | None,
        about("For each outcome", "The most findings to list for each value of an outcome."),
    ] = None


class Rules(SettingsSection, frozen=True):
    confidence: Annotated[
        Share | None,
        about(
            "Confidence", "The least share of {documents} with the left side that have the right."
        ),
    ] = None
    lift: Annotated[
        Ratio | None, about("Least lift", "Keep rules at least this many times the usual rate.")
    ] = None
    max_lift: Annotated[
        Ratio | None, about("Most lift", "Below 1, this finds {words} that avoid each other.")
    ] = None
    min_length: Annotated[
        Positive, about("Min length", "The fewest {words} in both sides of a rule together.")
    ] = 2
    consequent_length: Annotated[
        Positive, about("{words} on the right", "The most {words} on the right side of a rule.")
    ] = 1
    with_any: Annotated[Names, about("With", "Keep rules with one of these on either side.")] = ()
    without: Annotated[Names, about("Without", "Hide rules with one of these on any side.")] = ()
    left: Annotated[Names, about("Left has", "Keep rules with one of these on the left.")] = ()
    right: Annotated[Names, about("Right has", "Keep rules with one of these on the right.")] = ()
    not_left: Annotated[Names, about("Left lacks", "Hide rules with these on the left.")] = ()
    not_right: Annotated[Names, about("Right lacks", "Hide rules with these on the right.")] = ()
    significant: Annotated[
        bool,
        about("Significant only", "Keep rules that chance and {document} length do not explain."),
    ] = False
    hide_redundant: Annotated[
        bool | None,
        about("Hide redundant rules", "Hide a rule when a shorter one is at least as confident."),
    ] = None
    hide_implied: Annotated[
        bool,
        about("Hide implied rules", "Hide a rule between themes that their entries alone explain."),
    ] = True
    min_gain: Annotated[
        Share,
        about("Least gain", "The confidence that a longer rule must add not to be hidden."),
    ] = 0.0
    fold: Annotated[
        bool, about("Fold mirror rules", "Show A ⇒ B and B ⇒ A as one row with both confidences.")
    ] = False
    marked: Annotated[
        Literal["all", "unmarked", "actionable", "trivial", "inexplicable"],
        about("Marked as", "Keep the rules with this mark."),
    ] = "all"
    marks: Annotated[tuple[Mark, ...], about("Marks", "The rules that have been marked.")] = ()
