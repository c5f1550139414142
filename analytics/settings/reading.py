"""Settings that turn a file into documents."""

from typing import Annotated, Literal

from wordbasket.analytics.settings.section import Names, Natural, Positive, SettingsSection, about

Shape = Literal["text", "baskets", "long", "onehot", "attributes"]
Aggregate = Literal["sum", "mean"]

# The settings that describe one file's bytes, and so are left out of a settings file.
LAYOUT = tuple(
    f"reading.{name}" for name in ("encoding", "separator", "quote", "sheet", "header", "skip_rows")
)


class Reading(SettingsSection, frozen=True):
    shape: Annotated[
        Shape | None,
        about(
            "Shape",
            "Text in a column, a basket a row, an item a row, a 0/1 column an item, "
            "or categories that give items such as Smoker=high.",
        ),
    ] = None
    text: Annotated[
        Names, about("Text columns", "The columns with the text, or with the baskets' items.")
    ] = ()
    transaction: Annotated[
        str | None, about("Basket column", "In long rows, the column that names the basket.")
    ] = None
    item: Annotated[
        str | None, about("Item column", "In long rows, the column that names the item.")
    ] = None
    encoding: Annotated[
        str | None, about("Encoding", "How the file stores letters, such as utf-8 or cp1252.")
    ] = None
    separator: Annotated[
        str | None,
        about("Separator", "The character between cells, or one of: tab, space, none."),
    ] = None
    item_separator: Annotated[
        str | None,
        about("Item separator", "The character between the items in a cell, or: tab, space, none."),
    ] = None
    quote: Annotated[
        str | None, about("Quote mark", "The character around quoted cells, or none.")
    ] = None
    sheet: Annotated[
        str | None, about("Sheet", "The sheet of a workbook, or the file of a zip, to read.")
    ] = None
    header: Annotated[
        bool | None, about("First row names the columns", "Whether the table has a header.")
    ] = None
    skip_rows: Annotated[
        Natural | None, about("Rows above the table", "How many title rows to pass over.")
    ] = None
    unit: Annotated[
        Literal["line", "paragraph", "file"] | None,
        about("A row is a", "What makes one row of plain text."),
    ] = None


class Rows(SettingsSection, frozen=True):
    where: Annotated[
        Names,
        about(
            "Row filters",
            "Keep rows with COL=VALUE, COL~TEXT (contains), COL^=TEXT (starts with), COL>=X "
            "or COL<=X; != and !~ and !^= mean the opposite.",
        ),
    ] = ()
    in_theme: Annotated[
        Names,
        about(
            "In theme", "Keep the {documents} that have one of these themes; (uncoded) for none."
        ),
    ] = ()
    keep_blank: Annotated[
        bool, about("Count blank rows", "Count blank rows among the {documents}.")
    ] = False
    drop_duplicates: Annotated[
        bool, about("Remove duplicates", "Keep only the first of rows with the same content.")
    ] = False
    split: Annotated[
        Literal["none", "sentences", "paragraphs", "passages", "words"] | None,
        about(
            "Split rows into",
            "Make a document of each sentence, paragraph, passage or run of words. Unless this is "
            "set or the preset is plain, rows of over 1,000 words are split into passages for "
            "rules, pairs, themes and trends.",
        ),
    ] = None
    split_words: Annotated[
        Positive, about("Words in a run", "The length of a run when rows are split by words.")
    ] = 50
    keep_non_answers: Annotated[
        bool, about("Keep non-answers", 'Count cells such as "N/A" and "No comment" as text.')
    ] = False
    non_answers: Annotated[
        Names, about("More non-answers", "Phrases that make a cell blank when it has nothing else.")
    ] = ()
    real_answers: Annotated[
        Names, about("Real answers", "Phrases to take off the list of non-answers.")
    ] = ()
    keep_boilerplate: Annotated[
        bool,
        about(
            "Keep boilerplate",
            "Count copyright lines, ids, attachments and sentences that a site added.",
        ),
    ] = False
    keep_returns: Annotated[
        bool, about("Keep returns", "In long rows, count lines whose quantity is zero or less.")
    ] = False
    combine_lines: Annotated[
        Aggregate | None,
        about("Combine lines by", "A basket's number in a column that differs between its lines."),
    ] = None

    @property
    def is_split(self) -> bool:
        return self.split not in (None, "none")


class Grouping(SettingsSection, frozen=True):
    group: Annotated[
        str | None,
        about("Group by", "The column whose values are compared; none for no groups."),
    ] = None
    group_cuts: Annotated[
        Names,
        about("Cut groups at", "Numbers or dates at which a new group starts."),
    ] = ()
