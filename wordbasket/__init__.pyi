# Written by .ci/write_stub.py from the declarations of the commands and settings. Do not edit.
from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, Literal, Self, TypeAlias, TypedDict, Unpack, overload

from distributed import Client
from networkx import Graph
from pandas import DataFrame
from plotly.graph_objects import Figure
from scipy.sparse import csr_array

from wordbasket.analytics.errors import InputError

__all__ = ["Corpus", "InputError", "read"]

Location: TypeAlias = str | PathLike[str]

class CorpusOptions(TypedDict, total=False):
    shape: Literal["attributes", "baskets", "long", "onehot", "text"] | None
    """Text in a column, a basket a row, an item a row, a 0/1 column an item, or categories that give items such as Smoker=high."""
    text: str | Iterable[str]
    """The columns with the text, or with the baskets' items."""
    transaction: str | None
    """In long rows, the column that names the basket."""
    item: str | None
    """In long rows, the column that names the item."""
    encoding: str | None
    """How the file stores letters, such as utf-8 or cp1252."""
    separator: str | None
    """The character between cells, or one of: tab, space, none."""
    item_separator: str | None
    """The character between the items in a cell, or: tab, space, none."""
    quote: str | None
    """The character around quoted cells, or none."""
    sheet: str | None
    """The sheet of a workbook, or the file of a zip, to read."""
    header: bool | None
    """Whether the table has a header."""
    skip_rows: int | None
    """How many title rows to pass over."""
    unit: Literal["file", "line", "paragraph"] | None
    """What makes one row of plain text."""
    where: str | Iterable[str]
    """Keep rows with COL=VALUE, COL~TEXT (contains), COL^=TEXT (starts with), COL>=X or COL<=X; != and !~ and !^= mean the opposite."""
    in_theme: str | Iterable[str]
    """Keep the documents that have one of these themes; (uncoded) for none."""
    keep_blank: bool
    """Count blank rows among the documents."""
    drop_duplicates: bool
    """Keep only the first of rows with the same content."""
    split: Literal["none", "paragraphs", "passages", "sentences", "words"] | None
    """Make a document of each sentence, paragraph, passage or run of words. Unless this is set or the preset is plain, rows of over 1,000 words are split into passages for rules, pairs, themes and trends."""
    split_words: int
    """The length of a run when rows are split by words."""
    keep_non_answers: bool
    """Count cells such as "N/A" and "No comment" as text."""
    non_answers: str | Iterable[str]
    """Phrases that make a cell blank when it has nothing else."""
    real_answers: str | Iterable[str]
    """Phrases to take off the list of non-answers."""
    keep_boilerplate: bool
    """Count copyright lines, ids, attachments and sentences that a site added."""
    keep_returns: bool
    """In long rows, count lines whose quantity is zero or less."""
    combine_lines: Literal["mean", "sum"] | None
    """A basket's number in a column that differs between its lines."""
    group: str | None
    """The column whose values are compared; none for no groups."""
    group_cuts: str | float | Iterable[str | float]
    """Numbers or dates at which a new group starts."""
    preset: Literal["comments", "literature", "plain"] | None
    """Sets the word switches: comments for text and plain for baskets."""
    language: str | None
    """The text's language, by name or two-letter code, or several: en+es."""
    stopwords: Location | Iterable[str] | None
    """Words to leave out: default, none, or a file with one word a line."""
    forms: Literal["lemmas", "stems", "written"] | None
    """Count words as written, or merge them by lemma or by stem."""
    negation: bool | None
    """Count "not helpful" as the term not_helpful."""
    phrases: bool | None
    """Count "extra credit" as the term extra_credit."""
    clean: bool | None
    """Drop URLs, HTML, @names, numbers and emphasis marks."""
    cross_sentences: bool | None
    """Let n-grams run over the end of a sentence."""
    min_documents: int
    """Leave out words found in fewer documents than this."""
    max_share: float
    """Leave out words found in more than this share of documents."""
    drop: str | Iterable[str]
    """Words to leave out."""
    restore: str | Iterable[str]
    """Stop words to count after all."""
    merge: str | Iterable[str]
    """Count one word under another name, as word=NAME."""
    add_phrase: str | Iterable[str]
    """Runs of words to count as one term."""
    split_phrase: str | Iterable[str]
    """Fixed phrases to count as separate words."""
    poor: str | Iterable[str]
    """A row filter that picks the poor documents, such as rating<=2."""
    no_score: str | float | Iterable[str | float]
    """Values in the column of scores that mean no answer, such as 99; or none."""
    theme: str | Iterable[str]
    """A theme, as "Waiting=wait, call back, long + time, -waiting room"; or none. With no theme given, themes are suggested."""
    codebook: Location | DataFrame | None
    """A file of themes, with the columns theme and entry."""

def read(
    source: Location | DataFrame,
    *,
    settings: Location | None = None,
    cluster: str | Client | None = None,
    workers: int | None = None,
    worker_mb: int | None = None,
    shape: Literal["attributes", "baskets", "long", "onehot", "text"] | None = None,
    text: str | Iterable[str] = (),
    transaction: str | None = None,
    item: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    item_separator: str | None = None,
    quote: str | None = None,
    sheet: str | None = None,
    header: bool | None = None,
    skip_rows: int | None = None,
    unit: Literal["file", "line", "paragraph"] | None = None,
    where: str | Iterable[str] = (),
    in_theme: str | Iterable[str] = (),
    keep_blank: bool = False,
    drop_duplicates: bool = False,
    split: Literal["none", "paragraphs", "passages", "sentences", "words"] | None = None,
    split_words: int = 50,
    keep_non_answers: bool = False,
    non_answers: str | Iterable[str] = (),
    real_answers: str | Iterable[str] = (),
    keep_boilerplate: bool = False,
    keep_returns: bool = False,
    combine_lines: Literal["mean", "sum"] | None = None,
    group: str | None = None,
    group_cuts: str | float | Iterable[str | float] = (),
    preset: Literal["comments", "literature", "plain"] | None = None,
    language: str | None = None,
    stopwords: Location | Iterable[str] | None = None,
    forms: Literal["lemmas", "stems", "written"] | None = None,
    negation: bool | None = None,
    phrases: bool | None = None,
    clean: bool | None = None,
    cross_sentences: bool | None = None,
    min_documents: int = 1,
    max_share: float = 1.0,
    drop: str | Iterable[str] = (),
    restore: str | Iterable[str] = (),
    merge: str | Iterable[str] = (),
    add_phrase: str | Iterable[str] = (),
    split_phrase: str | Iterable[str] = (),
    poor: str | Iterable[str] = (),
    no_score: str | float | Iterable[str | float] = (),
    theme: str | Iterable[str] = (),
    codebook: Location | DataFrame | None = None,
) -> Corpus:
    """Read a corpus. An option that is None is left to the data or the preset.

    Parameters
    ----------
    source : Location | DataFrame
        A file, a folder, a pattern such as *.csv, an fsspec URL, or a table.
    settings : Location | None, default None
        A saved settings file. Options override it.
    cluster : str | Client | None, default None
        Work on Dask: local starts workers on this machine, and an address uses that
        scheduler. Input of over 2 GB goes to a local cluster by itself. It may be a Dask
        Client.
    workers : int | None, default None
        The workers of a local cluster. By default, one for each core.
    worker_mb : int | None, default None
        The memory of each worker of a local cluster, in MB. By default they share half of
        the machine's.
    shape : Literal["attributes", "baskets", "long", "onehot", "text"] | None, default None
        Text in a column, a basket a row, an item a row, a 0/1 column an item, or categories
        that give items such as Smoker=high.
    text : str | Iterable[str], default ()
        The columns with the text, or with the baskets' items.
    transaction : str | None, default None
        In long rows, the column that names the basket.
    item : str | None, default None
        In long rows, the column that names the item.
    encoding : str | None, default None
        How the file stores letters, such as utf-8 or cp1252.
    separator : str | None, default None
        The character between cells, or one of: tab, space, none.
    item_separator : str | None, default None
        The character between the items in a cell, or: tab, space, none.
    quote : str | None, default None
        The character around quoted cells, or none.
    sheet : str | None, default None
        The sheet of a workbook, or the file of a zip, to read.
    header : bool | None, default None
        Whether the table has a header.
    skip_rows : int | None, default None
        How many title rows to pass over.
    unit : Literal["file", "line", "paragraph"] | None, default None
        What makes one row of plain text.
    where : str | Iterable[str], default ()
        Keep rows with COL=VALUE, COL~TEXT (contains), COL^=TEXT (starts with), COL>=X or
        COL<=X; != and !~ and !^= mean the opposite.
    in_theme : str | Iterable[str], default ()
        Keep the documents that have one of these themes; (uncoded) for none.
    keep_blank : bool, default False
        Count blank rows among the documents.
    drop_duplicates : bool, default False
        Keep only the first of rows with the same content.
    split : Literal["none", "paragraphs", "passages", "sentences", "words"] | None, default None
        Make a document of each sentence, paragraph, passage or run of words. Unless this is
        set or the preset is plain, rows of over 1,000 words are split into passages for
        rules, pairs, themes and trends.
    split_words : int, default 50
        The length of a run when rows are split by words.
    keep_non_answers : bool, default False
        Count cells such as "N/A" and "No comment" as text.
    non_answers : str | Iterable[str], default ()
        Phrases that make a cell blank when it has nothing else.
    real_answers : str | Iterable[str], default ()
        Phrases to take off the list of non-answers.
    keep_boilerplate : bool, default False
        Count copyright lines, ids, attachments and sentences that a site added.
    keep_returns : bool, default False
        In long rows, count lines whose quantity is zero or less.
    combine_lines : Literal["mean", "sum"] | None, default None
        A basket's number in a column that differs between its lines.
    group : str | None, default None
        The column whose values are compared; none for no groups.
    group_cuts : str | float | Iterable[str | float], default ()
        Numbers or dates at which a new group starts.
    preset : Literal["comments", "literature", "plain"] | None, default None
        Sets the word switches: comments for text and plain for baskets.
    language : str | None, default None
        The text's language, by name or two-letter code, or several: en+es.
    stopwords : Location | Iterable[str] | None, default None
        Words to leave out: default, none, or a file with one word a line.
    forms : Literal["lemmas", "stems", "written"] | None, default None
        Count words as written, or merge them by lemma or by stem.
    negation : bool | None, default None
        Count "not helpful" as the term not_helpful.
    phrases : bool | None, default None
        Count "extra credit" as the term extra_credit.
    clean : bool | None, default None
        Drop URLs, HTML, @names, numbers and emphasis marks.
    cross_sentences : bool | None, default None
        Let n-grams run over the end of a sentence.
    min_documents : int, default 1
        Leave out words found in fewer documents than this.
    max_share : float, default 1.0
        Leave out words found in more than this share of documents.
    drop : str | Iterable[str], default ()
        Words to leave out.
    restore : str | Iterable[str], default ()
        Stop words to count after all.
    merge : str | Iterable[str], default ()
        Count one word under another name, as word=NAME.
    add_phrase : str | Iterable[str], default ()
        Runs of words to count as one term.
    split_phrase : str | Iterable[str], default ()
        Fixed phrases to count as separate words.
    poor : str | Iterable[str], default ()
        A row filter that picks the poor documents, such as rating<=2.
    no_score : str | float | Iterable[str | float], default ()
        Values in the column of scores that mean no answer, such as 99; or none.
    theme : str | Iterable[str], default ()
        A theme, as "Waiting=wait, call back, long + time, -waiting room"; or none. With no
        theme given, themes are suggested.
    codebook : Location | DataFrame | None, default None
        A file of themes, with the columns theme and entry.

    Returns
    -------
    Corpus
        The documents, with a method for each analysis.

    Examples
    --------
    >>> from importlib.resources import files
    >>> import wordbasket as wb
    >>> path = files("wordbasket.sample_data") / "reviews.csv"
    >>> corpus = wb.read(path, text="review", group="rating")
    """

class Corpus:
    """The documents that `read` made. Each command is a method, and its work is cached."""
    def __len__(self) -> int: ...
    def __enter__(self) -> Self: ...
    def __exit__(self, *error: object) -> None: ...
    def close(self) -> None:
        """Stop any workers that `read` started. They also stop when the program ends."""
    def inspect(self, **options: Unpack[CorpusOptions]) -> dict[str, Any]:
        """Show how a file is read.

        Parameters
        ----------
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        dict[str, Any]
            - format, sheets, columns: The kind of file, and the names of its sheets and
              columns.
            - shape, text, transaction, item, encoding, separator, item_separator, quote, sheet,
              header, skip_rows, unit: The reading options in force, given or guessed.
            - group: The column that gives the groups, or None.
            - rows, blank, duplicates, filtered, returns, used: The rows read, then what became
              of them.
            - duplicates_found: The rows that repeat an earlier one, whether or not they are
              removed.
            - non_answers, boilerplate: The rows with a cell that was made blank, and those that
              lost some text.
            - left_out, warnings: Sentences on what was left out, and on what needs a look.
            - documents: The documents made from the used rows: the N of every measure.
            - problems: The rows that could not be read as they stood, each with its reason.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.inspect(where="rating<=2")
        """
    def ledger(
        self,
        line: str,
        *,
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> DataFrame:
        """List the rows in one line of the ledger.

        Parameters
        ----------
        line : str
            Read, blank, duplicates (those removed), filtered, returns, used, duplicates_found,
            non_answers or boilerplate; or problems, which lists each line, problem and content.
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - row: The row's number in the file's table, from 1.
            - *: The file's own columns.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.ledger("filtered", where="rating<=2")
        """
    def terms(
        self,
        *,
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> DataFrame:
        """Count the terms.

        Parameters
        ----------
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - term: A word or phrase as it is counted.
            - count, documents: How often it occurs, and in how many documents.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.terms(min_documents=5)
        """
    def vocabulary(
        self,
        *,
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> DataFrame:
        """List every word with what became of it.

        Parameters
        ----------
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - term: A word or phrase, counted or not.
            - count, documents: How often it occurs, and in how many documents.
            - status: Whether it is counted, or else why not.
            - forms: Its commonest spellings.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.vocabulary(having="status=stop word")
        """
    def phrases(
        self,
        *,
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> DataFrame:
        """List the fixed phrases that were joined.

        Parameters
        ----------
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - phrase: The term that the words are counted as.
            - count, documents: How often it occurs, and in how many documents.
            - adjacent_share: Of the documents with its words, the share that have them side by
              side.
            - added: Whether it came from add_phrase.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.phrases(add_phrase="runs large")
        """
    def itemsets(
        self,
        *,
        items: Literal["themes", "words"] = "words",
        support: float | None = None,
        max_length: int | None = None,
        algorithm: Literal["apriori", "auto", "eclat"] = "auto",
        kind: Literal["all", "closed", "maximal"] = "all",
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> DataFrame:
        """Find frequent sets of words.

        Parameters
        ----------
        items : Literal["themes", "words"], default 'words'
            Whether rules and pairs are made of single terms or of whole themes.
        support : float | None, default None
            The least share of documents that must hold all the words.
        max_length : int | None, default None
            The most words in an itemset, or in both sides of a rule.
        algorithm : Literal["apriori", "auto", "eclat"], default 'auto'
            Both give the same answer; auto turns to Eclat for deep jobs.
        kind : Literal["all", "closed", "maximal"], default 'all'
            Closed: no larger set listed is as common. Maximal: none is listed.
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - items, length: The terms as a list, and their number.
            - count, support: The number and the share of documents that hold them all.
            - closed: Whether no larger set listed is as common.
            - maximal: Whether no larger set is listed.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.itemsets(support=0.02, max_length=3)
        """
    def rules(
        self,
        *,
        items: Literal["themes", "words"] = "words",
        support: float | None = None,
        max_length: int | None = None,
        algorithm: Literal["apriori", "auto", "eclat"] = "auto",
        outcome: str | None = None,
        outcome_cuts: str | float | Iterable[str | float] = (),
        mean: str | None = None,
        confidence: float | None = None,
        lift: float | None = None,
        max_lift: float | None = None,
        min_length: int = 2,
        consequent_length: int = 1,
        with_any: str | Iterable[str] = (),
        without: str | Iterable[str] = (),
        left: str | Iterable[str] = (),
        right: str | Iterable[str] = (),
        not_left: str | Iterable[str] = (),
        not_right: str | Iterable[str] = (),
        significant: bool = False,
        hide_redundant: bool | None = None,
        hide_implied: bool = True,
        min_gain: float = 0.0,
        fold: bool = False,
        marked: Literal["actionable", "all", "inexplicable", "trivial", "unmarked"] = "all",
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> DataFrame:
        """Find association rules.

        Parameters
        ----------
        items : Literal["themes", "words"], default 'words'
            Whether rules and pairs are made of single terms or of whole themes.
        support : float | None, default None
            The least share of documents that must hold all the words.
        max_length : int | None, default None
            The most words in an itemset, or in both sides of a rule.
        algorithm : Literal["apriori", "auto", "eclat"], default 'auto'
            Both give the same answer; auto turns to Eclat for deep jobs.
        outcome : str | None, default None
            A column whose values become the right side of the rules.
        outcome_cuts : str | float | Iterable[str | float], default ()
            Numbers or dates at which a new outcome starts.
        mean : str | None, default None
            A numeric column to average over the matching documents.
        confidence : float | None, default None
            The least share of documents with the left side that have the right.
        lift : float | None, default None
            Keep rules at least this many times the usual rate.
        max_lift : float | None, default None
            Below 1, this finds words that avoid each other.
        min_length : int, default 2
            The fewest words in both sides of a rule together.
        consequent_length : int, default 1
            The most words on the right side of a rule.
        with_any : str | Iterable[str], default ()
            Keep rules with one of these on either side.
        without : str | Iterable[str], default ()
            Hide rules with one of these on any side.
        left : str | Iterable[str], default ()
            Keep rules with one of these on the left.
        right : str | Iterable[str], default ()
            Keep rules with one of these on the right.
        not_left : str | Iterable[str], default ()
            Hide rules with these on the left.
        not_right : str | Iterable[str], default ()
            Hide rules with these on the right.
        significant : bool, default False
            Keep rules that chance and document length do not explain.
        hide_redundant : bool | None, default None
            Hide a rule when a shorter one is at least as confident.
        hide_implied : bool, default True
            Hide a rule between themes that their entries alone explain.
        min_gain : float, default 0.0
            The confidence that a longer rule must add not to be hidden.
        fold : bool, default False
            Show A ⇒ B and B ⇒ A as one row with both confidences.
        marked : Literal["actionable", "all", "inexplicable", "trivial", "unmarked"], default 'all'
            Keep the rules with this mark.
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - antecedent, consequent: The terms on the left and on the right, as lists.
            - count: The number of documents that hold all the words.
            - support: The share of all documents that hold all the words.
            - confidence: Of the documents with the left side, the share that also have the
              right.
            - reverse_confidence: Of the documents with the right side, the share that also have
              the left. Only with `fold`.
            - coverage: The share of all documents that hold the left side.
            - lift: How many times its usual rate the right side has beside the left; 1 is
              chance.
            - adjusted_lift: Lift among documents of similar length, since long ones hold more
              of everything.
            - leverage: Support minus the support that chance alone would give.
            - conviction: How many times more often the rule would fail if the sides were
              unrelated.
            - phi: The correlation of the two sides: -1 never together, 0 chance, 1 always
              together.
            - g2: How strongly the counts speak against chance; negative when rarer than
              expected.
            - p_value: The chance of at least this many shared documents if the sides were
              unrelated.
            - significant: Chance and document length do not explain it, even with so many
              candidates searched.
            - redundant: A shorter rule with the same right side is at least as confident.
            - length: The number of words, both sides together.
            - mark: What you made of the rule.
            - mean: The chosen column's mean in the documents that hold all the words. Only with
              `mean`.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.rules(support=0.01, confidence=0.6, fold=True, mean="rating")
        """
    def findings(
        self,
        *,
        items: Literal["themes", "words"] = "words",
        support: float | None = None,
        max_length: int | None = None,
        algorithm: Literal["apriori", "auto", "eclat"] = "auto",
        outcome: str | None = None,
        outcome_cuts: str | float | Iterable[str | float] = (),
        mean: str | None = None,
        confidence: float | None = None,
        lift: float | None = None,
        max_lift: float | None = None,
        min_length: int = 2,
        consequent_length: int = 1,
        with_any: str | Iterable[str] = (),
        without: str | Iterable[str] = (),
        left: str | Iterable[str] = (),
        right: str | Iterable[str] = (),
        not_left: str | Iterable[str] = (),
        not_right: str | Iterable[str] = (),
        significant: bool = False,
        hide_redundant: bool | None = None,
        hide_implied: bool = True,
        min_gain: float = 0.0,
        fold: bool = False,
        marked: Literal["actionable", "all", "inexplicable", "trivial", "unmarked"] = "all",
        per_outcome: int | None = None,
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> DataFrame:
        """Fold significant rules into findings, in the writers' own words.

        Parameters
        ----------
        items : Literal["themes", "words"], default 'words'
            Whether rules and pairs are made of single terms or of whole themes.
        support : float | None, default None
            The least share of documents that must hold all the words.
        max_length : int | None, default None
            The most words in an itemset, or in both sides of a rule.
        algorithm : Literal["apriori", "auto", "eclat"], default 'auto'
            Both give the same answer; auto turns to Eclat for deep jobs.
        outcome : str | None, default None
            A column whose values become the right side of the rules.
        outcome_cuts : str | float | Iterable[str | float], default ()
            Numbers or dates at which a new outcome starts.
        mean : str | None, default None
            A numeric column to average over the matching documents.
        confidence : float | None, default None
            The least share of documents with the left side that have the right.
        lift : float | None, default None
            Keep rules at least this many times the usual rate.
        max_lift : float | None, default None
            Below 1, this finds words that avoid each other.
        min_length : int, default 2
            The fewest words in both sides of a rule together.
        consequent_length : int, default 1
            The most words on the right side of a rule.
        with_any : str | Iterable[str], default ()
            Keep rules with one of these on either side.
        without : str | Iterable[str], default ()
            Hide rules with one of these on any side.
        left : str | Iterable[str], default ()
            Keep rules with one of these on the left.
        right : str | Iterable[str], default ()
            Keep rules with one of these on the right.
        not_left : str | Iterable[str], default ()
            Hide rules with these on the left.
        not_right : str | Iterable[str], default ()
            Hide rules with these on the right.
        significant : bool, default False
            Keep rules that chance and document length do not explain.
        hide_redundant : bool | None, default None
            Hide a rule when a shorter one is at least as confident.
        hide_implied : bool, default True
            Hide a rule between themes that their entries alone explain.
        min_gain : float, default 0.0
            The confidence that a longer rule must add not to be hidden.
        fold : bool, default False
            Show A ⇒ B and B ⇒ A as one row with both confidences.
        marked : Literal["actionable", "all", "inexplicable", "trivial", "unmarked"], default 'all'
            Keep the rules with this mark.
        per_outcome : int | None, default None
            The most findings to list for each value of an outcome.
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - antecedent, consequent: The terms on the left and on the right, as lists.
            - wording: The commonest stretch of text with the terms close together, or None.
            - rule: The two sides as one text.
            - rules: The size of the family. The measures are those of its head.
            - mean_difference: `mean` less the mean of all documents. Both need `mean` or a
              column of scores.
            - count: The number of documents that hold all the words.
            - support: The share of all documents that hold all the words.
            - confidence: Of the documents with the left side, the share that also have the
              right.
            - reverse_confidence: Of the documents with the right side, the share that also have
              the left. Only with `fold`.
            - coverage: The share of all documents that hold the left side.
            - lift: How many times its usual rate the right side has beside the left; 1 is
              chance.
            - adjusted_lift: Lift among documents of similar length, since long ones hold more
              of everything.
            - leverage: Support minus the support that chance alone would give.
            - conviction: How many times more often the rule would fail if the sides were
              unrelated.
            - phi: The correlation of the two sides: -1 never together, 0 chance, 1 always
              together.
            - g2: How strongly the counts speak against chance; negative when rarer than
              expected.
            - p_value: The chance of at least this many shared documents if the sides were
              unrelated.
            - significant: Chance and document length do not explain it, even with so many
              candidates searched.
            - redundant: A shorter rule with the same right side is at least as confident.
            - length: The number of words, both sides together.
            - mark: What you made of the rule.
            - mean: The chosen column's mean in the documents that hold all the words. Only with
              `mean`.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.findings(fold=True)
        """
    def explain(
        self,
        antecedent: str | Sequence[str],
        consequent: str | Sequence[str],
        *,
        items: Literal["themes", "words"] = "words",
        support: float | None = None,
        max_length: int | None = None,
        algorithm: Literal["apriori", "auto", "eclat"] = "auto",
        outcome: str | None = None,
        outcome_cuts: str | float | Iterable[str | float] = (),
        mean: str | None = None,
        confidence: float | None = None,
        lift: float | None = None,
        max_lift: float | None = None,
        min_length: int = 2,
        consequent_length: int = 1,
        with_any: str | Iterable[str] = (),
        without: str | Iterable[str] = (),
        left: str | Iterable[str] = (),
        right: str | Iterable[str] = (),
        not_left: str | Iterable[str] = (),
        not_right: str | Iterable[str] = (),
        significant: bool = False,
        hide_redundant: bool | None = None,
        hide_implied: bool = True,
        min_gain: float = 0.0,
        fold: bool = False,
        marked: Literal["actionable", "all", "inexplicable", "trivial", "unmarked"] = "all",
        **options: Unpack[CorpusOptions],
    ) -> dict[str, Any]:
        """Measure one rule and say what hides it.

        Parameters
        ----------
        antecedent : str | Sequence[str]
            The left side: words joined by " + ", or a list.
        consequent : str | Sequence[str]
            The right side: words joined by " + ", or a list.
        items : Literal["themes", "words"], default 'words'
            Whether rules and pairs are made of single terms or of whole themes.
        support : float | None, default None
            The least share of documents that must hold all the words.
        max_length : int | None, default None
            The most words in an itemset, or in both sides of a rule.
        algorithm : Literal["apriori", "auto", "eclat"], default 'auto'
            Both give the same answer; auto turns to Eclat for deep jobs.
        outcome : str | None, default None
            A column whose values become the right side of the rules.
        outcome_cuts : str | float | Iterable[str | float], default ()
            Numbers or dates at which a new outcome starts.
        mean : str | None, default None
            A numeric column to average over the matching documents.
        confidence : float | None, default None
            The least share of documents with the left side that have the right.
        lift : float | None, default None
            Keep rules at least this many times the usual rate.
        max_lift : float | None, default None
            Below 1, this finds words that avoid each other.
        min_length : int, default 2
            The fewest words in both sides of a rule together.
        consequent_length : int, default 1
            The most words on the right side of a rule.
        with_any : str | Iterable[str], default ()
            Keep rules with one of these on either side.
        without : str | Iterable[str], default ()
            Hide rules with one of these on any side.
        left : str | Iterable[str], default ()
            Keep rules with one of these on the left.
        right : str | Iterable[str], default ()
            Keep rules with one of these on the right.
        not_left : str | Iterable[str], default ()
            Hide rules with these on the left.
        not_right : str | Iterable[str], default ()
            Hide rules with these on the right.
        significant : bool, default False
            Keep rules that chance and document length do not explain.
        hide_redundant : bool | None, default None
            Hide a rule when a shorter one is at least as confident.
        hide_implied : bool, default True
            Hide a rule between themes that their entries alone explain.
        min_gain : float, default 0.0
            The confidence that a longer rule must add not to be hidden.
        fold : bool, default False
            Show A ⇒ B and B ⇒ A as one row with both confidences.
        marked : Literal["actionable", "all", "inexplicable", "trivial", "unmarked"], default 'all'
            Keep the rules with this mark.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        dict[str, Any]
            - antecedent, consequent: The terms on the left and on the right, as lists.
            - cells: The 2x2 table of documents. None, with no measures, if a word is not
              counted.
            - shown, hidden_by: Whether `rules` lists the rule, and a sentence for each reason
              why not.
            - notes: A sentence for each word that is counted under another name.
            - count: The number of documents that hold all the words.
            - support: The share of all documents that hold all the words.
            - confidence: Of the documents with the left side, the share that also have the
              right.
            - reverse_confidence: Of the documents with the right side, the share that also have
              the left. Only with `fold`.
            - coverage: The share of all documents that hold the left side.
            - lift: How many times its usual rate the right side has beside the left; 1 is
              chance.
            - adjusted_lift: Lift among documents of similar length, since long ones hold more
              of everything.
            - leverage: Support minus the support that chance alone would give.
            - conviction: How many times more often the rule would fail if the sides were
              unrelated.
            - phi: The correlation of the two sides: -1 never together, 0 chance, 1 always
              together.
            - g2: How strongly the counts speak against chance; negative when rarer than
              expected.
            - p_value: The chance of at least this many shared documents if the sides were
              unrelated.
            - significant: Chance and document length do not explain it, even with so many
              candidates searched.
            - redundant: A shorter rule with the same right side is at least as confident.
            - length: The number of words, both sides together.
            - mark: What you made of the rule.
            - mean: The chosen column's mean in the documents that hold all the words. Only with
              `mean`.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.explain(["itchy", "sweater"], "wool", fold=True, mean="rating")
        """
    def documents(
        self,
        words: str | Sequence[str],
        *,
        items: Literal["themes", "words"] = "words",
        outcome: str | None = None,
        outcome_cuts: str | float | Iterable[str | float] = (),
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> DataFrame:
        """List the documents that hold some words.

        Parameters
        ----------
        words : str | Sequence[str]
            Words joined by " + ", or a list.
        items : Literal["themes", "words"], default 'words'
            Whether rules and pairs are made of single terms or of whole themes.
        outcome : str | None, default None
            A column whose values become the right side of the rules.
        outcome_cuts : str | float | Iterable[str | float], default ()
            Numbers or dates at which a new outcome starts.
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - row: The row's number in the file's table, from 1.
            - *: The file's own columns.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.documents(["itchy", "wool"])
        """
    def breakdown(
        self,
        antecedent: str | Sequence[str],
        consequent: str | Sequence[str],
        *,
        items: Literal["themes", "words"] = "words",
        outcome: str | None = None,
        outcome_cuts: str | float | Iterable[str | float] = (),
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> DataFrame:
        """Measure one rule in each group.

        Parameters
        ----------
        antecedent : str | Sequence[str]
            The left side: words joined by " + ", or a list.
        consequent : str | Sequence[str]
            The right side: words joined by " + ", or a list.
        items : Literal["themes", "words"], default 'words'
            Whether rules and pairs are made of single terms or of whole themes.
        outcome : str | None, default None
            A column whose values become the right side of the rules.
        outcome_cuts : str | float | Iterable[str | float], default ()
            Numbers or dates at which a new outcome starts.
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - group: The group's name.
            - count, out_of: Its documents with both sides, and with the left side.
            - confidence, low, high: count / out_of, and the ends of its 95% Wilson interval.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.breakdown("run", "large")
        """
    def concordance(
        self,
        word: str,
        *,
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> DataFrame:
        """List each use of a word in its context.

        Parameters
        ----------
        word : str
            A word, in any of its forms.
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - document, row: The document's number and its row's, from 1.
            - left, word, right: The word as written, with the text before and after it.
            - left_key, right_key: The nearest word on each side, to sort by.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.concordance("wool", sort="right_key")
        """
    def themes(
        self,
        *,
        by_group: bool = False,
        learn: str | None = None,
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> DataFrame:
        """List the themes with their sizes.

        Parameters
        ----------
        by_group : bool, default False
            Give each theme's share of each group, with its interval.
        learn : str | None, default None
            A column of people's own labels, some perhaps blank, to learn a theme for each from.
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - theme, entries: The theme's name, and its entries between commas.
            - count, share: The number and the share of the documents that have it.
            - wordings: The commonest stretches of text around its words, as a list.
            - examples: The documents that people gave this label. Only with `learn`, as are the
              next.
            - precision, recall, f1: How well the list finds the label in documents that it was
              not learnt from.
            - group, documents: A group and its size. Only with `by_group`, which counts within
              each.
            - low, high: The ends of the share's 95% Wilson interval. Only with `by_group`.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.themes(learn="class", by_group=True)
        """
    def codebook(
        self,
        *,
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> DataFrame:
        """List each theme's entries, as a file for the option codebook.

        Parameters
        ----------
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - theme, entry: A theme's name, and one of its entries.
            - count: The theme's documents that it matches or, after a minus, those that it
              rules out.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.codebook(theme="Fit=runs large, tight, -tights")
        """
    def code(
        self,
        *,
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> DataFrame:
        """Give the file's rows a column for each theme.

        Parameters
        ----------
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - *: The file's own columns.
            - theme_*: 1 if the row has the theme, and otherwise 0.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.code(theme="Fit=runs large, tight")
        """
    def drivers(
        self,
        *,
        top: int = 15,
        adjust: str | None = None,
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> DataFrame:
        """Find the themes that go with poor scores.

        Parameters
        ----------
        top : int, default 15
            The most themes to list.
        adjust : str | None, default None
            Compare documents only within each value of this column, such as a service; none for
            no column.
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - theme, kind: The theme, and whether it is a complaint, praise or unclear.
            - count, share: The number and the share of the documents with a score that have it.
            - poor, poor_share: The number and the share of those whose score is poor.
            - expected: How many would be, at the rate of like documents without the theme.
            - excess, low, high: poor less expected, and the ends of its 95% interval.
            - significant: Whether chance does not explain the excess.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.drivers(poor="rating<=2", adjust="department")
        """
    def trends(
        self,
        what: str | Sequence[str],
        *,
        date: str | None = None,
        period: Literal["day", "decade", "month", "quarter", "week", "year"] | None = None,
        adjust: str | None = None,
        since: str | None = None,
        by_group: bool = False,
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> DataFrame:
        """Follow a theme, word or rule over time.

        Parameters
        ----------
        what : str | Sequence[str]
            A theme's name, a word, or several joined by " + ", or a list.
        date : str | None, default None
            The column of dates, or of years.
        period : Literal["day", "decade", "month", "quarter", "week", "year"] | None, default None
            The stretch of time for each point.
        adjust : str | None, default None
            A column, such as a service, whose changing mix is not to pass for a trend; none for
            no column.
        since : str | None, default None
            The first of the later periods, such as 2024-Q3. If not given, the earlier and the
            later periods hold about as many documents.
        by_group : bool, default False
            Follow each group apart.
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - group: The group's name. Only with `by_group`.
            - period, documents: The period, and how many documents it has.
            - count, share: The number and the share of those that hold it.
            - low, high: The ends of the share's 95% Wilson interval.
            - adjusted_share: The share, had the mix of the `adjust` column stayed the same.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "speeches.csv"
        >>> corpus = wb.read(path, text="text", group="party")
        >>> result = corpus.trends("health care", period="decade", by_group=True)
        """
    def movers(
        self,
        *,
        date: str | None = None,
        period: Literal["day", "decade", "month", "quarter", "week", "year"] | None = None,
        adjust: str | None = None,
        since: str | None = None,
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> DataFrame:
        """List the themes and terms that rose or fell.

        Parameters
        ----------
        date : str | None, default None
            The column of dates, or of years.
        period : Literal["day", "decade", "month", "quarter", "week", "year"] | None, default None
            The stretch of time for each point.
        adjust : str | None, default None
            A column, such as a service, whose changing mix is not to pass for a trend; none for
            no column.
        since : str | None, default None
            The first of the later periods, such as 2024-Q3. If not given, the earlier and the
            later periods hold about as many documents.
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - item, kind: A name, and whether it is that of a theme or of a term.
            - direction: Whether it rose or fell, within the `adjust` column and the length
              bands.
            - earlier, later: Its share of the documents in the earlier and in the later
              periods.
            - earlier_count, later_count: The documents behind those shares.
            - adjusted_earlier, adjusted_later: The shares for one and the same mix of the
              `adjust` column.
            - z: The strength of the change, by the Cochran-Mantel-Haenszel test.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "speeches.csv"
        >>> corpus = wb.read(path, text="text", group="party")
        >>> result = corpus.movers(since="2000s", period="decade")
        """
    def contrast(
        self,
        what: str | Sequence[str],
        *,
        between: Literal["groups", "periods"] | None = None,
        date: str | None = None,
        period: Literal["day", "decade", "month", "quarter", "week", "year"] | None = None,
        since: str | None = None,
        target: str | None = None,
        reference: str | None = None,
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> DataFrame:
        """Compare a word's partners between two periods or groups.

        Parameters
        ----------
        what : str | Sequence[str]
            A theme's name, a word, or several joined by " + ", or a list.
        between : Literal["groups", "periods"] | None, default None
            Compare the later periods with the earlier, or one group with another. If not given:
            periods, unless a group is named or there are no dates.
        date : str | None, default None
            The column of dates, or of years.
        period : Literal["day", "decade", "month", "quarter", "week", "year"] | None, default None
            The stretch of time for each point.
        since : str | None, default None
            The first of the later periods, such as 2024-Q3. If not given, the earlier and the
            later periods hold about as many documents.
        target : str | None, default None
            The group to describe; each in turn if not given.
        reference : str | None, default None
            The group to compare with; the rest if not given.
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - term: A significant partner, on one side at least.
            - count, share, phi: In the later periods or the target group: the word's documents
              with the partner, their share, and phi.
            - other_count, other_share, other_phi: The same in the earlier periods, or in the
              groups compared with.
            - significant: Whether the two shares differ by more than chance and length explain.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "speeches.csv"
        >>> corpus = wb.read(path, text="text", group="party")
        >>> result = corpus.contrast("tax", target="Republican")
        """
    def pairs(
        self,
        *,
        items: Literal["themes", "words"] = "words",
        phi: float | None = None,
        min_count: int | None = None,
        significant: bool | None = None,
        negative: bool = False,
        focus: str | None = None,
        without: str | Iterable[str] = (),
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> DataFrame:
        """Correlate pairs of words.

        Parameters
        ----------
        items : Literal["themes", "words"], default 'words'
            Whether rules and pairs are made of single terms or of whole themes.
        phi : float | None, default None
            The least correlation between two words: 0 is chance, 1 always together.
        min_count : int | None, default None
            The fewest documents that must hold both words.
        significant : bool | None, default None
            Keep pairs that chance and document length do not explain. On unless a threshold is
            given.
        negative : bool, default False
            Also keep pairs that avoid each other, if chance would give them the minimum count.
        focus : str | None, default None
            Keep only this word and its neighbours.
        without : str | Iterable[str], default ()
            Hide pairs with one of these.
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - item1, item2: The two terms, in code-point order.
            - count1, count2: The documents with each.
            - count: The documents with both terms.
            - phi: Their correlation: -1 never together, 0 chance, 1 always together.
            - jaccard: Of the documents with either term, the share with both.
            - lift, adjusted_lift: The count over what chance gives: in all, and at a similar
              length.
            - significant: Whether chance and document length do not explain it.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.pairs(phi=0.2, min_count=20)
        """
    def nodes(
        self,
        *,
        items: Literal["themes", "words"] = "words",
        phi: float | None = None,
        min_count: int | None = None,
        significant: bool | None = None,
        negative: bool = False,
        focus: str | None = None,
        without: str | Iterable[str] = (),
        edges_by: Literal["adjusted_lift", "count", "jaccard", "phi"] = "phi",
        max_edges: int = 100,
        mean: str | None = None,
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> DataFrame:
        """List the network's words with their centrality.

        Parameters
        ----------
        items : Literal["themes", "words"], default 'words'
            Whether rules and pairs are made of single terms or of whole themes.
        phi : float | None, default None
            The least correlation between two words: 0 is chance, 1 always together.
        min_count : int | None, default None
            The fewest documents that must hold both words.
        significant : bool | None, default None
            Keep pairs that chance and document length do not explain. On unless a threshold is
            given.
        negative : bool, default False
            Also keep pairs that avoid each other, if chance would give them the minimum count.
        focus : str | None, default None
            Keep only this word and its neighbours.
        without : str | Iterable[str], default ()
            Hide pairs with one of these.
        edges_by : Literal["adjusted_lift", "count", "jaccard", "phi"], default 'phi'
            The measure that picks the strongest links and sets their width.
        max_edges : int, default 100
            The most links to draw.
        mean : str | None, default None
            A numeric column to average over the matching documents.
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - term, documents: A term of the network, and how many documents hold it.
            - community: The number of its Louvain community.
            - degree, betweenness, pagerank: Its centrality, measured on the links drawn.
            - mean: The chosen column's mean in its documents. Only with `mean`.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.nodes(phi=0.2, mean="rating")
        """
    def partners(
        self,
        word: str,
        *,
        items: Literal["themes", "words"] = "words",
        min_count: int | None = None,
        negative: bool = False,
        without: str | Iterable[str] = (),
        significant: bool | None = None,
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> DataFrame:
        """List one word's strongest partners.

        Parameters
        ----------
        word : str
            A word, in any of its forms.
        items : Literal["themes", "words"], default 'words'
            Whether rules and pairs are made of single terms or of whole themes.
        min_count : int | None, default None
            The fewest documents that must hold both words.
        negative : bool, default False
            Also keep pairs that avoid each other, if chance would give them the minimum count.
        without : str | Iterable[str], default ()
            Hide pairs with one of these.
        significant : bool | None, default None
            Keep pairs that chance and document length do not explain. On unless a threshold is
            given.
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - term, documents: The partner, and how many documents hold it.
            - count: The documents with both terms.
            - phi: Their correlation: -1 never together, 0 chance, 1 always together.
            - jaccard: Of the documents with either term, the share with both.
            - lift, adjusted_lift: The count over what chance gives: in all, and at a similar
              length.
            - significant: Whether chance and document length do not explain it.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.partners("zipper")
        """
    def tfidf(
        self,
        *,
        top: int | None = None,
        bigrams: bool = False,
        hide_names: bool = False,
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> DataFrame:
        """Score each group's terms by tf-idf.

        Parameters
        ----------
        top : int | None, default None
            How many words to list for each group; all if not given.
        bigrams : bool, default False
            Score pairs of adjacent words.
        hide_names : bool, default False
            Hide words that are capitalised in mid-sentence.
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - group, term: A group, and a term as it is counted.
            - count, tf: The term's uses in the group, and their share of the group's terms.
            - idf: ln(groups / groups with the term), as in tidytext.
            - tf_idf, rank: tf times idf, and its place in the group.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.tfidf(group="department", top=5)
        """
    def keyness(
        self,
        *,
        top: int | None = None,
        bigrams: bool = False,
        hide_names: bool = False,
        target: str | None = None,
        reference: str | None = None,
        key_terms: bool = False,
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> DataFrame:
        """Compare each group's use of terms with the rest.

        Parameters
        ----------
        top : int | None, default None
            How many words to list for each group; all if not given.
        bigrams : bool, default False
            Score pairs of adjacent words.
        hide_names : bool, default False
            Hide words that are capitalised in mid-sentence.
        target : str | None, default None
            The group to describe; each in turn if not given.
        reference : str | None, default None
            The group to compare with; the rest if not given.
        key_terms : bool, default False
            List only the words that a group overuses significantly.
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - group, term: A group, and a term as it is counted.
            - count, other_count: The term's uses in the group, and in what it is compared with.
            - rate, other_rate: Those uses over all the terms on that side.
            - g2: The log-likelihood ratio, negative where the group uses the term less.
            - log_ratio: log2(rate / other_rate).
            - documents: How many of the group's documents hold the term.
            - mostly_one_row: Whether one row has most uses on the side that uses the term more.
            - significant: Whether g2 survives allowing for repeats and for the number of tests.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.keyness(target="1", reference="5", top=10)
        """
    @overload
    def classify(
        self,
        *,
        predict: None = None,
        model: Literal["bayes", "forest", "logistic"] = "bayes",
        train_size: int | None = None,
        **options: Unpack[CorpusOptions],
    ) -> dict[str, Any]:
        """Cross-validate a classifier of the groups.

        Parameters
        ----------
        predict : Location | DataFrame | None, default None
            Label the rows of another file.
        model : Literal["bayes", "forest", "logistic"], default 'bayes'
            Naive Bayes, logistic regression or a random forest.
        train_size : int | None, default None
            The most documents to learn from.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        dict[str, Any]
            - model, classes: The kind of classifier, and the groups that it tells apart.
            - accuracy, baseline: The share that it got right, and that always naming the
              largest group would.
            - log_loss: The mean of -ln of the probability given to the right group.
            - confusion: Counts, with a row for each actual group and a column for each
              predicted one.
            - documents, trained_on: How many documents were tested, and how many a fold learnt
              from.
            - notes: A sentence for each thing that was left out or sampled.
        DataFrame, with `predict`
            - *: The other file's own columns.
            - column_read: The column that was classified.
            - predicted, probability_*: The likeliest group, and each group's probability. Blank
              if no word is known.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.classify(group="recommended")
        >>> result = corpus.classify(group="recommended", predict=path)
        """
    @overload
    def classify(
        self,
        *,
        predict: Location | DataFrame,
        model: Literal["bayes", "forest", "logistic"] = "bayes",
        train_size: int | None = None,
        **options: Unpack[CorpusOptions],
    ) -> DataFrame:
        """Cross-validate a classifier of the groups.

        Parameters
        ----------
        predict : Location | DataFrame | None, default None
            Label the rows of another file.
        model : Literal["bayes", "forest", "logistic"], default 'bayes'
            Naive Bayes, logistic regression or a random forest.
        train_size : int | None, default None
            The most documents to learn from.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        dict[str, Any]
            - model, classes: The kind of classifier, and the groups that it tells apart.
            - accuracy, baseline: The share that it got right, and that always naming the
              largest group would.
            - log_loss: The mean of -ln of the probability given to the right group.
            - confusion: Counts, with a row for each actual group and a column for each
              predicted one.
            - documents, trained_on: How many documents were tested, and how many a fold learnt
              from.
            - notes: A sentence for each thing that was left out or sampled.
        DataFrame, with `predict`
            - *: The other file's own columns.
            - column_read: The column that was classified.
            - predicted, probability_*: The likeliest group, and each group's probability. Blank
              if no word is known.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.classify(group="recommended")
        >>> result = corpus.classify(group="recommended", predict=path)
        """
    @overload
    def classify(
        self,
        *,
        predict: Location | DataFrame | None = None,
        model: Literal["bayes", "forest", "logistic"] = "bayes",
        train_size: int | None = None,
        **options: Unpack[CorpusOptions],
    ) -> dict[str, Any] | DataFrame:
        """Cross-validate a classifier of the groups.

        Parameters
        ----------
        predict : Location | DataFrame | None, default None
            Label the rows of another file.
        model : Literal["bayes", "forest", "logistic"], default 'bayes'
            Naive Bayes, logistic regression or a random forest.
        train_size : int | None, default None
            The most documents to learn from.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        dict[str, Any]
            - model, classes: The kind of classifier, and the groups that it tells apart.
            - accuracy, baseline: The share that it got right, and that always naming the
              largest group would.
            - log_loss: The mean of -ln of the probability given to the right group.
            - confusion: Counts, with a row for each actual group and a column for each
              predicted one.
            - documents, trained_on: How many documents were tested, and how many a fold learnt
              from.
            - notes: A sentence for each thing that was left out or sampled.
        DataFrame, with `predict`
            - *: The other file's own columns.
            - column_read: The column that was classified.
            - predicted, probability_*: The likeliest group, and each group's probability. Blank
              if no word is known.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.classify(group="recommended")
        >>> result = corpus.classify(group="recommended", predict=path)
        """
    def features(
        self,
        *,
        model: Literal["bayes", "forest", "logistic"] = "bayes",
        train_size: int | None = None,
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> DataFrame:
        """List each class's most telling words.

        Parameters
        ----------
        model : Literal["bayes", "forest", "logistic"], default 'bayes'
            Naive Bayes, logistic regression or a random forest.
        train_size : int | None, default None
            The most documents to learn from.
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - group, term: A group, and a term as it is counted.
            - weight: How strongly the term speaks for the group, allowing for how common it is.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.features(group="recommended")
        """
    def attribute(
        self,
        passage: str,
        *,
        model: Literal["bayes", "forest", "logistic"] = "bayes",
        train_size: int | None = None,
        **options: Unpack[CorpusOptions],
    ) -> dict[str, Any]:
        """Say which group a passage belongs to.

        Parameters
        ----------
        passage : str
            The text to classify.
        model : Literal["bayes", "forest", "logistic"], default 'bayes'
            Naive Bayes, logistic regression or a random forest.
        train_size : int | None, default None
            The most documents to learn from.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        dict[str, Any]
            - group, probabilities: The likeliest group, and each group's probability by its
              name.
            - words: The terms that swayed it, each with a weight: above zero for that group.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.attribute("Itchy and far too small", group="recommended")
        """
    def ngrams(
        self,
        *,
        n: int = 2,
        min_count: int = 2,
        hide_stopwords: bool = False,
        by_group: bool = False,
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> DataFrame:
        """Count runs of words.

        Parameters
        ----------
        n : int, default 2
            The length of the n-grams.
        min_count : int, default 2
            The fewest times that an n-gram must occur.
        hide_stopwords : bool, default False
            Hide n-grams made only of stop words.
        by_group : bool, default False
            Count the n-grams of each group apart.
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - ngram: The words as written.
            - count, documents: How often it occurs, and in how many documents.
            - pmi: log2 of how much commoner it is than chance.
            - group, rate: The group, and count over the words in it. Only with `by_group`.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.ngrams(n=3, min_count=20, by_group=True)
        """
    def follows(
        self,
        *,
        weight: Literal["count", "probability"] = "count",
        threshold: float = 0.0,
        window: int = 1,
        idf: bool = False,
        hide_stopwords: bool = False,
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> DataFrame:
        """List which word follows which.

        Parameters
        ----------
        weight : Literal["count", "probability"], default 'count'
            How often one word follows another, or the chance that it does.
        threshold : float, default 0.0
            The least weight of an arrow.
        window : int, default 1
            How many following words count; nearer ones weigh more.
        idf : bool, default False
            Weigh each word by how few documents hold it.
        hide_stopwords : bool, default False
            Hide pairs in which both words are stop words.
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - word, follower, count: Two words, and how often the second comes within `window`
              after the first.
            - probability: The follower's share of all that follows the word.
            - weight: The count or the probability, in which a follower d words away counts 1/d.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.follows(threshold=50, hide_stopwords=True)
        """
    @overload
    def predict(
        self,
        context: str = "",
        *,
        evaluate: Literal[False] = False,
        top: int = 5,
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> DataFrame:
        """Suggest the next word.

        Parameters
        ----------
        context : str, default ''
            The words so far.
        evaluate : bool, default False
            Report held-out accuracy.
        top : int, default 5
            How many words to suggest.
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - word, probability: A word, and its chance of coming next.
        dict[str, Any], with `evaluate`
            - top1, top3: The share of held-out words that were the first guess, or in the first
              three.
            - bigram_top1, bigram_top3: The same for a plain bigram model.
            - words: How many words were predicted.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.predict("it runs", top=3)
        >>> result = corpus.predict(evaluate=True)
        """
    @overload
    def predict(
        self,
        *,
        evaluate: Literal[True],
        top: int = 5,
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> dict[str, Any]:
        """Suggest the next word.

        Parameters
        ----------
        context : str, default ''
            The words so far.
        evaluate : bool, default False
            Report held-out accuracy.
        top : int, default 5
            How many words to suggest.
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - word, probability: A word, and its chance of coming next.
        dict[str, Any], with `evaluate`
            - top1, top3: The share of held-out words that were the first guess, or in the first
              three.
            - bigram_top1, bigram_top3: The same for a plain bigram model.
            - words: How many words were predicted.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.predict("it runs", top=3)
        >>> result = corpus.predict(evaluate=True)
        """
    @overload
    def predict(
        self,
        context: str = "",
        *,
        evaluate: bool = False,
        top: int = 5,
        sort: str | Iterable[str] = (),
        having: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> DataFrame | dict[str, Any]:
        """Suggest the next word.

        Parameters
        ----------
        context : str, default ''
            The words so far.
        evaluate : bool, default False
            Report held-out accuracy.
        top : int, default 5
            How many words to suggest.
        sort : str | Iterable[str], default ()
            A field to sort by, as FIELD or, largest first, FIELD:desc.
        having : str | Iterable[str], default ()
            Keep result rows with FIELD>=X, FIELD<=X, FIELD=X or FIELD~TEXT.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        DataFrame
            - word, probability: A word, and its chance of coming next.
        dict[str, Any], with `evaluate`
            - top1, top3: The share of held-out words that were the first guess, or in the first
              three.
            - bigram_top1, bigram_top3: The same for a plain bigram model.
            - words: How many words were predicted.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.predict("it runs", top=3)
        >>> result = corpus.predict(evaluate=True)
        """
    def generate(
        self,
        start: str,
        *,
        length: int = 20,
        greedy: bool = False,
        seed: int = 0,
        temperature: float = 0.8,
        like: str | None = None,
        **options: Unpack[CorpusOptions],
    ) -> dict[str, Any]:
        """Write a sentence in the corpus's manner.

        Parameters
        ----------
        start : str
            The first word or words.
        length : int, default 20
            The most words to add.
        greedy : bool, default False
            Always take the commonest follower of the last word.
        seed : int, default 0
            The same seed gives the same sentence.
        temperature : float, default 0.8
            Lower is more predictable, higher more surprising.
        like : str | None, default None
            The one group to learn from; all if not given.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        dict[str, Any]
            - text: The sentence.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.generate("the fabric", seed=1)
        """
    def report(
        self,
        output: Location | None = None,
        *,
        items: Literal["themes", "words"] = "words",
        support: float | None = None,
        max_length: int | None = None,
        algorithm: Literal["apriori", "auto", "eclat"] = "auto",
        outcome: str | None = None,
        outcome_cuts: str | float | Iterable[str | float] = (),
        mean: str | None = None,
        confidence: float | None = None,
        lift: float | None = None,
        max_lift: float | None = None,
        min_length: int = 2,
        consequent_length: int = 1,
        with_any: str | Iterable[str] = (),
        without: str | Iterable[str] = (),
        left: str | Iterable[str] = (),
        right: str | Iterable[str] = (),
        not_left: str | Iterable[str] = (),
        not_right: str | Iterable[str] = (),
        significant: bool | None = None,
        hide_redundant: bool | None = None,
        hide_implied: bool = True,
        min_gain: float = 0.0,
        fold: bool = False,
        marked: Literal["actionable", "all", "inexplicable", "trivial", "unmarked"] = "all",
        per_outcome: int | None = None,
        adjust: str | None = None,
        date: str | None = None,
        period: Literal["day", "decade", "month", "quarter", "week", "year"] | None = None,
        since: str | None = None,
        phi: float | None = None,
        min_count: int | None = None,
        negative: bool = False,
        focus: str | None = None,
        edges_by: Literal["adjusted_lift", "count", "jaccard", "phi"] = "phi",
        max_edges: int = 100,
        top: int | None = None,
        bigrams: bool = False,
        hide_names: bool = False,
        rare_terms: bool = False,
        tfidf_anyway: bool = False,
        title: str | None = None,
        section: str | Iterable[str] = (),
        top_rules: int = 15,
        quotes: int = 0,
        pin_quote: str | Iterable[str] = (),
        exclude_quote: str | Iterable[str] = (),
        mask: bool = True,
        **options: Unpack[CorpusOptions],
    ) -> str:
        """Write one offline HTML report.

        Parameters
        ----------
        output : Location | None, default None
            A file to write the page to.
        items : Literal["themes", "words"], default 'words'
            Whether rules and pairs are made of single terms or of whole themes.
        support : float | None, default None
            The least share of documents that must hold all the words.
        max_length : int | None, default None
            The most words in an itemset, or in both sides of a rule.
        algorithm : Literal["apriori", "auto", "eclat"], default 'auto'
            Both give the same answer; auto turns to Eclat for deep jobs.
        outcome : str | None, default None
            A column whose values become the right side of the rules.
        outcome_cuts : str | float | Iterable[str | float], default ()
            Numbers or dates at which a new outcome starts.
        mean : str | None, default None
            A numeric column to average over the matching documents.
        confidence : float | None, default None
            The least share of documents with the left side that have the right.
        lift : float | None, default None
            Keep rules at least this many times the usual rate.
        max_lift : float | None, default None
            Below 1, this finds words that avoid each other.
        min_length : int, default 2
            The fewest words in both sides of a rule together.
        consequent_length : int, default 1
            The most words on the right side of a rule.
        with_any : str | Iterable[str], default ()
            Keep rules with one of these on either side.
        without : str | Iterable[str], default ()
            Hide rules with one of these on any side. Hide pairs with one of these.
        left : str | Iterable[str], default ()
            Keep rules with one of these on the left.
        right : str | Iterable[str], default ()
            Keep rules with one of these on the right.
        not_left : str | Iterable[str], default ()
            Hide rules with these on the left.
        not_right : str | Iterable[str], default ()
            Hide rules with these on the right.
        significant : bool | None, default None
            Keep rules that chance and document length do not explain. Keep pairs that chance
            and document length do not explain. On unless a threshold is given.
        hide_redundant : bool | None, default None
            Hide a rule when a shorter one is at least as confident.
        hide_implied : bool, default True
            Hide a rule between themes that their entries alone explain.
        min_gain : float, default 0.0
            The confidence that a longer rule must add not to be hidden.
        fold : bool, default False
            Show A ⇒ B and B ⇒ A as one row with both confidences.
        marked : Literal["actionable", "all", "inexplicable", "trivial", "unmarked"], default 'all'
            Keep the rules with this mark.
        per_outcome : int | None, default None
            The most findings to list for each value of an outcome.
        adjust : str | None, default None
            Compare documents only within each value of this column, such as a service; none for
            no column. A column, such as a service, whose changing mix is not to pass for a
            trend; none for no column.
        date : str | None, default None
            The column of dates, or of years.
        period : Literal["day", "decade", "month", "quarter", "week", "year"] | None, default None
            The stretch of time for each point.
        since : str | None, default None
            The first of the later periods, such as 2024-Q3. If not given, the earlier and the
            later periods hold about as many documents.
        phi : float | None, default None
            The least correlation between two words: 0 is chance, 1 always together.
        min_count : int | None, default None
            The fewest documents that must hold both words.
        negative : bool, default False
            Also keep pairs that avoid each other, if chance would give them the minimum count.
        focus : str | None, default None
            Keep only this word and its neighbours.
        edges_by : Literal["adjusted_lift", "count", "jaccard", "phi"], default 'phi'
            The measure that picks the strongest links and sets their width.
        max_edges : int, default 100
            The most links to draw.
        top : int | None, default None
            How many words to list for each group; all if not given.
        bigrams : bool, default False
            Score pairs of adjacent words.
        hide_names : bool, default False
            Hide words that are capitalised in mid-sentence.
        rare_terms : bool, default False
            Draw words that very few documents of a group use.
        tfidf_anyway : bool, default False
            Show tf-idf even where it cannot tell the groups apart.
        title : str | None, default None
            The report's heading.
        section : str | Iterable[str], default ()
            Include only these, of: summary, themes, drivers, trends, findings, network, groups,
            ledger, methods.
        top_rules : int, default 15
            How many findings or rules to list, besides the marked ones.
        quotes : int, default 0
            Quotes put the original text in the report.
        pin_quote : str | Iterable[str], default ()
            The number of a row to quote, under a finding that it has.
        exclude_quote : str | Iterable[str], default ()
            The number of a row that is never quoted.
        mask : bool, default True
            Hide emails, phone numbers and long digit strings.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        str
            The page.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.report("report.html", quotes=2)
        """
    def matrix(self, **options: Unpack[CorpusOptions]) -> tuple[csr_array[Any], list[str]]:
        """Count the terms in each document, for scikit-learn.

        Parameters
        ----------
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        tuple[csr_array[Any], list[str]]
            - matrix: A sparse matrix of counts, with a row for each document.
            - names: The term of each column.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.matrix(min_documents=5)
        """
    def graph(
        self,
        *,
        items: Literal["themes", "words"] = "words",
        phi: float | None = None,
        min_count: int | None = None,
        significant: bool | None = None,
        negative: bool = False,
        focus: str | None = None,
        without: str | Iterable[str] = (),
        **options: Unpack[CorpusOptions],
    ) -> Graph[str]:
        """Link every pair of `pairs`, for networkx.

        Parameters
        ----------
        items : Literal["themes", "words"], default 'words'
            Whether rules and pairs are made of single terms or of whole themes.
        phi : float | None, default None
            The least correlation between two words: 0 is chance, 1 always together.
        min_count : int | None, default None
            The fewest documents that must hold both words.
        significant : bool | None, default None
            Keep pairs that chance and document length do not explain. On unless a threshold is
            given.
        negative : bool, default False
            Also keep pairs that avoid each other, if chance would give them the minimum count.
        focus : str | None, default None
            Keep only this word and its neighbours.
        without : str | Iterable[str], default ()
            Hide pairs with one of these.
        **options
            Any reading or word option of `read`. Every keyword holds for this call alone.

        Returns
        -------
        Graph[str]
            - nodes: The terms, each with its number of `documents`.
            - edges: The pairs, with `count`, `phi` and their other measures.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.graph(phi=0.2)
        """
    def plot(
        self,
        chart: Literal[
            "top_terms",
            "lengths",
            "dot_plot",
            "rule_graph",
            "rule_scatter",
            "rule_matrix",
            "themes",
            "theme_groups",
            "drivers",
            "trends",
            "movers",
            "contrast",
            "network",
            "heat_map",
            "partners",
            "tfidf",
            "key_terms",
            "keyness",
            "keyness_rates",
            "confusion",
            "telling_words",
            "probabilities",
            "passage_words",
            "ngrams",
            "coverage",
            "word_order",
            "word_order_matrix",
        ],
        what: str | Sequence[str] = "",
        **options: Any,
    ) -> Figure:
        """Draw one of the dashboard's charts.

        Parameters
        ----------
        chart : Literal["top_terms", "lengths", "dot_plot", "rule_graph", "rule_scatter", "rule_matrix", "themes", "theme_groups", "drivers", "trends", "movers", "contrast", "network", "heat_map", "partners", "tfidf", "key_terms", "keyness", "keyness_rates", "confusion", "telling_words", "probabilities", "passage_words", "ngrams", "coverage", "word_order", "word_order_matrix"]
            The chart's name.
        what : str | Sequence[str], default ''
            The word, theme or passage that the chart is about, if it is about one.
        **options
            Those of the chart's command, and the figure's own such as `bars`.

        Returns
        -------
        Figure
            - top_terms: The commonest terms. It takes the options of `terms`.
            - lengths: A histogram of the documents' lengths. It takes the options of `terms`.
            - dot_plot: Which documents hold which terms. It takes the options of `terms`.
            - rule_graph: The leading rules as a graph. It takes the options of `rules`.
            - rule_scatter: Support against confidence. It takes the options of `rules`.
            - rule_matrix: Left sides by right sides, coloured by lift. It takes the options of
              `rules`.
            - themes: Each theme's share of the documents. It takes the options of `codebook`.
            - theme_groups: Each theme's share of each group. It takes the options of
              `codebook`.
            - drivers: Each theme's excess of poor scores. It takes the options of `drivers`.
            - trends: A theme, word or rule over time. It takes the options of `trends`.
            - movers: Risers and fallers. It takes the options of `movers`.
            - contrast: A word's partners in two periods or groups. It takes the options of
              `contrast`.
            - network: The word network. It takes the options of `nodes`.
            - heat_map: Phi among the best-linked words. It takes the options of `nodes`.
            - partners: A word's strongest partners. It takes the options of `partners`.
            - tfidf: Each group's terms by tf-idf. It takes the options of `tfidf`.
            - key_terms: Each group's terms by keyness. It takes the options of `tfidf`.
            - keyness: One group's strongest differences. It takes the options of `keyness`.
            - keyness_rates: The two rates behind those. It takes the options of `keyness`.
            - confusion: The classifier's confusion matrix. It takes the options of `classify`.
            - telling_words: Each class's telling words. It takes the options of `features`.
            - probabilities: Each group's probability for a passage. It takes the options of
              `attribute`.
            - passage_words: The words that swayed that. It takes the options of `attribute`.
            - ngrams: Each group's commonest n-grams. It takes the options of `ngrams`.
            - coverage: How often n-grams occur. It takes the options of `ngrams`.
            - word_order: Which word follows which. It takes the options of `follows`.
            - word_order_matrix: The same as a matrix. It takes the options of `follows`.

        Examples
        --------
        >>> from importlib.resources import files
        >>> import wordbasket as wb
        >>> path = files("wordbasket.sample_data") / "reviews.csv"
        >>> corpus = wb.read(path, text="review", group="rating")
        >>> result = corpus.plot("network", phi=0.2)
        """
