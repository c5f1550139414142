"""Views of the file: its table, its documents and their groups, and how they were read."""

from typing import Any

import msgspec
import numpy as np

from wordbasket.analytics.arrays import Floats
from wordbasket.analytics.documents import description
from wordbasket.analytics.documents.columns import (
    ColumnInfo,
    EncodedColumn,
    describe_columns,
    encode_column,
)
from wordbasket.analytics.documents.documents import Documents, build_documents
from wordbasket.analytics.documents.labels import Labels, guess_group, label_rows
from wordbasket.analytics.errors import Fix, InputError, unknown
from wordbasket.analytics.reading.reader import read_table
from wordbasket.analytics.reading.table import FileTable
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import Nouns
from wordbasket.study import DOCUMENTS, TABLE, Study, view

LEDGER_LINES = ("read", "blank", "duplicates", "filtered", "used")

# A text column with one of these names lends it to the documents.
_DOCUMENT_NOUNS = ("answer", "comment", "message", "post", "response", "review", "tweet")
_GUESS_GROUPS = Fix("Guess the groups", {"grouping.group": None, "grouping.group_cuts": ()})


@view(*TABLE)
def table(study: Study) -> FileTable:
    return read_table(study.source, study.settings.reading)


@view(*DOCUMENTS)
def documents(study: Study) -> Documents:
    return build_documents(table(study), study.settings.rows)


@view(*TABLE)
def columns(study: Study) -> tuple[ColumnInfo, ...]:
    return describe_columns(table(study))


@view(*TABLE, "grouping.group")
def group_column(study: Study) -> str | None:
    """The column that was chosen for the groups, or else the guess."""
    chosen = study.settings.grouping.group
    if chosen is None:
        return guess_group(table(study))
    return None if chosen.lower() in ("none", "") else table(study).resolve(chosen)


def groups(study: Study) -> Labels | None:
    """Each document's group, or None when there is no group column."""
    documents(study)  # its errors have their own fixes
    try:
        column = group_column(study)
        return labels(study, column, study.settings.grouping.group_cuts) if column else None
    except InputError as error:
        raise InputError(str(error), _GUESS_GROUPS) from None


@view(*DOCUMENTS)
def labels(study: Study, column: str, cuts: tuple[str, ...] = ()) -> Labels:
    """Each document's value or range in a column. A new range starts at each of `cuts`."""
    return label_rows(_column(study, column), documents(study).rows, cuts)


@view(*DOCUMENTS)
def numbers(study: Study, column: str) -> Floats:
    """Each document's number in a column, or NaN."""
    values = _column(study, column)
    if values.numbers is None:
        raise values.type_error("numbers")
    return values.numbers[values.codes[documents(study).rows]]


def ledger(study: Study) -> dict[str, int]:
    """The number of rows in each of `LEDGER_LINES`."""
    lines = {line: len(rows) for line, rows in vars(documents(study).ledger).items()}
    return {"read": table(study).cells.num_rows, **lines}


def ledger_rows(study: Study, line: str) -> LazyTable:
    """The rows of one of `LEDGER_LINES`, or the `problems` met while reading them."""
    if line not in (*LEDGER_LINES, "problems"):
        raise unknown("ledger line", line, (*LEDGER_LINES, "problems"))
    file_table = table(study)
    if line == "problems":
        return description.problem_table(file_table)
    if line == "read":
        return description.row_table(file_table, np.arange(file_table.cells.num_rows))
    return description.row_table(file_table, getattr(documents(study).ledger, line))


@view(*DOCUMENTS)
def document_rows(study: Study) -> LazyTable:
    """A row for each document, in order: its row number, its content, then its other columns."""
    return description.document_table(documents(study))


def content_column(study: Study) -> str:
    """The column of `document_rows` that holds the text or the items."""
    return description.content_column_name(documents(study))


@view(*DOCUMENTS)
def suggested_split(study: Study) -> Fix | None:
    """How to split the rows, when documents are so long that nearly all words go together."""
    return description.suggest_split(documents(study))


def nouns(study: Study) -> Nouns:
    """What to call the documents: baskets, the unit that rows are split into, or their column."""
    try:
        reading = table(study).reading
    except InputError:
        return Nouns()
    if reading.shape != "text":
        return Nouns("baskets", is_text=False)
    if (split := study.settings.rows.split) != "none":
        return Nouns("passages" if split == "words" else split)
    name = " ".join(reading.text).lower().removesuffix("s")
    return Nouns(f"{name}s" if name in _DOCUMENT_NOUNS else "documents")


def describe(study: Study) -> str:
    """One sentence on how the file was read, such as "Read 10,000 reviews from ..."."""
    return description.reading_summary(documents(study), nouns(study))


@view(*TABLE)
def warnings(study: Study) -> tuple[str, ...]:
    """Sentences about the rows that could not be read as they stood."""
    return description.problem_warnings(table(study))


def inspect(study: Study) -> dict[str, Any]:
    """How the file was read, as the `inspect` command prints it."""
    file_table, counts = table(study), ledger(study)
    return {
        "format": file_table.format,
        **msgspec.structs.asdict(file_table.reading),
        "text": list(file_table.reading.text),
        "sheets": list(file_table.sheets),
        "columns": file_table.cells.column_names,
        "group": group_column(study),
        "rows": counts.pop("read"),
        **counts,
        "documents": len(documents(study)),
        "problems": [problem._asdict() for problem in file_table.problems],
    }


@view(*TABLE)
def _column(study: Study, name: str) -> EncodedColumn:
    return encode_column(table(study), name)
