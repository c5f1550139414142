"""Settings that turn text into terms."""

from typing import Annotated, Literal, NamedTuple

from wordbasket.analytics.settings.section import Names, Positive, SettingsSection, Share, about

PresetName = Literal["comments", "literature", "plain"]
FormsChoice = Literal["written", "lemmas", "stems"]
StopList = Literal["default", "none"]


class Preset(NamedTuple):
    """The value that each switch takes until the user sets it."""

    stopwords: StopList
    forms: FormsChoice
    negation: bool
    phrases: bool
    clean: bool
    cross_sentences: bool
    hide_redundant: bool
    max_length: int


PRESETS: dict[PresetName, Preset] = {
    "comments": Preset("default", "lemmas", True, True, True, False, True, 4),
    "literature": Preset("default", "written", False, False, True, False, True, 4),
    "plain": Preset("none", "written", False, False, False, True, False, 10),
}


class Words(SettingsSection, frozen=True):
    preset: Annotated[
        PresetName | None,
        about("Preset", "Sets the word switches: comments for text and plain for baskets."),
    ] = None
    language: Annotated[
        str | None,
        about("Language", "The text's language, by name or two-letter code, or several: en+es."),
    ] = None
    stopwords: Annotated[
        StopList | Names | None,
        about("Stop words", "Words to leave out: default, none, or a file with one word a line."),
    ] = None
    forms: Annotated[
        FormsChoice | None,
        about("Word forms", "Count words as written, or merge them by lemma or by stem."),
    ] = None
    negation: Annotated[
        bool | None, about("Join negations", 'Count "not helpful" as the term not_helpful.')
    ] = None
    phrases: Annotated[
        bool | None, about("Join fixed phrases", 'Count "extra credit" as the term extra_credit.')
    ] = None
    clean: Annotated[
        bool | None,
        about("Drop links and markup", "Drop URLs, HTML, @names, numbers and emphasis marks."),
    ] = None
    cross_sentences: Annotated[
        bool | None, about("Cross sentence ends", "Let n-grams run over the end of a sentence.")
    ] = None
    min_documents: Annotated[
        Positive,
        about("Fewest {documents}", "Leave out {words} found in fewer {documents} than this."),
    ] = 1
    max_share: Annotated[
        Share,
        about("Largest share", "Leave out {words} found in more than this share of {documents}."),
    ] = 1.0
    drop: Annotated[Names, about("Dropped", "{words} to leave out.")] = ()
    restore: Annotated[Names, about("Restored", "Stop words to count after all.")] = ()
    merge: Annotated[
        Names, about("Merged", "Count one {word} under another name, as {word}=NAME.")
    ] = ()
    add_phrase: Annotated[Names, about("Added phrases", "Runs of words to count as one term.")] = ()
    split_phrase: Annotated[
        Names, about("Split phrases", "Fixed phrases to count as separate words.")
    ] = ()
