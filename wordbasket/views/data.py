"""The table, its documents and their groups, and the account of how they were read."""

from typing import Any

import msgspec
import numpy as np

from wordbasket.analytics.arrays import Floats
from wordbasket.analytics.documents import accounts
from wordbasket.analytics.documents.building import build_documents
from wordbasket.analytics.documents.columns import Column, ColumnInfo, column_of, describe_columns
from wordbasket.analytics.documents.documents import Documents, Labels
from wordbasket.analytics.documents.labels import guess_group, label
from wordbasket.analytics.errors import Fix, InputError, unknown
from wordbasket.analytics.reading.reader import read_table
from wordbasket.analytics.reading.table import FileTable
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.study import DOCUMENTS, TABLE, Study, view

LEDGER_LINES = ("read", "blank", "duplicates", "filtered", "used")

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
    return None if chosen.lower() in ("none", "") else table(study).find(chosen)


def groups(study: Study) -> Labels | None:
    documents(study)  # its errors have their own fixes
    try:
        column = group_column(study)
        return labels(study, column, study.settings.grouping.group_cuts) if column else None
    except InputError as error:
        raise InputError(str(error), _GUESS_GROUPS) from None


@view(*DOCUMENTS)
def labels(study: Study, column: str, cuts: tuple[str, ...] = ()) -> Labels:
    """Each document's value or range in a column. A new range starts at each of `cuts`."""
    return label(_column(study, column), documents(study).rows, cuts)


@view(*DOCUMENTS)
def numbers(study: Study, column: str) -> Floats:
    """Each document's number in a column, or NaN."""
    found = _column(study, column)
    if found.numbers is None:
        raise found.refusal("numbers")
    return found.numbers[found.codes[documents(study).rows]]


def ledger(study: Study) -> dict[str, int]:
    """The number of rows in each of `LEDGER_LINES`."""
    lines = {line: len(rows) for line, rows in vars(documents(study).ledger).items()}
    return {"read": table(study).cells.num_rows, **lines}


def ledger_rows(study: Study, line: str) -> LazyTable:
    """The rows of one of `LEDGER_LINES`, or the `problems` met while reading them."""
    if line not in (*LEDGER_LINES, "problems"):
        raise unknown("ledger line", line, (*LEDGER_LINES, "problems"))
    found = table(study)
    if line == "problems":
        return accounts.problem_listing(found)
    if line == "read":
        return accounts.row_listing(found, np.arange(found.cells.num_rows))
    return accounts.row_listing(found, getattr(documents(study).ledger, line))


@view(*DOCUMENTS)
def document_rows(study: Study) -> LazyTable:
    """A row for each document, in order: its row number, its content, then its other columns."""
    return accounts.document_listing(documents(study))


def content_column(study: Study) -> str:
    """The column of `document_rows` that holds the text or the items."""
    return accounts.content_name(documents(study))


@view(*DOCUMENTS)
def split_advice(study: Study) -> Fix | None:
    """How to split the rows, when documents are so long that nearly all words go together."""
    return accounts.split_advice(documents(study))


def describe(study: Study) -> str:
    return accounts.summary(documents(study))


@view(*TABLE)
def warnings(study: Study) -> tuple[str, ...]:
    return accounts.warnings(table(study))


def inspect(study: Study) -> dict[str, Any]:
    found, counts = table(study), ledger(study)
    return {
        "format": found.format,
        **msgspec.structs.asdict(found.reading),
        "text": list(found.reading.text),
        "sheets": list(found.sheets),
        "columns": found.cells.column_names,
        "group": group_column(study),
        "rows": counts.pop("read"),
        **counts,
        "documents": len(documents(study)),
        "problems": [problem._asdict() for problem in found.problems],
    }


@view(*TABLE)
def _column(study: Study, name: str) -> Column:
    return column_of(table(study), name)
