"""Views of the file: its table, its documents and their groups, and how they were read."""

import re
from contextlib import suppress
from typing import Any

import msgspec
import numpy as np

from wordbasket.analytics.arrays import Floats, Ints
from wordbasket.analytics.conditions import parse_condition
from wordbasket.analytics.documents import description
from wordbasket.analytics.documents.columns import (
    ColumnInfo,
    EncodedColumn,
    describe_columns,
    encode_column,
)
from wordbasket.analytics.documents.documents import Documents, build_documents, is_duplicate_text
from wordbasket.analytics.documents.filters import equal_values, filter_warnings
from wordbasket.analytics.documents.labels import Labels, guess_group
from wordbasket.analytics.documents.metadata import MIXED, document_labels, document_numbers
from wordbasket.analytics.documents.scores import guess_no_score_codes, guess_score, without_codes
from wordbasket.analytics.errors import Fix, InputError, unknown
from wordbasket.analytics.reading.reader import read_table
from wordbasket.analytics.reading.table import FileTable
from wordbasket.analytics.settings.words import PresetName
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import Nouns, counted
from wordbasket.study import DOCUMENTS, TABLE, Study, view

# The rows read are the sum of the next five lines. The last three overlap with those.
LEDGER_LINES = (
    *("read", "blank", "duplicates", "filtered", "returns", "used"),
    *("duplicates_found", "non_answers", "boilerplate"),
)

# A text column with one of these names lends it to the documents.
_DOCUMENT_NOUNS = ("answer", "comment", "message", "post", "response", "review", "tweet")
_GUESS_GROUPS = Fix("Guess the groups", {"grouping.group": None, "grouping.group_cuts": ()})


@view(*TABLE)
def table(study: Study) -> FileTable:
    return read_table(study.source, study.settings.reading)


def text_preset(study: Study) -> PresetName:
    """The preset that is in force if the documents are text."""
    return study.settings.words.preset or "comments"


@view(*DOCUMENTS)
def documents(study: Study) -> Documents:
    if study.settings.rows.in_theme:
        from wordbasket.views.codebook import documents_in_themes  # which codes the unfiltered ones

        return documents_in_themes(study)
    return build_documents(table(study), study.settings.rows, text_preset(study))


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


@view(*DOCUMENTS, "scores")
def labels(study: Study, column: str, cuts: tuple[str, ...] = ()) -> Labels:
    """Each document's value or range in a column. A new range starts at each of `cuts`."""
    return document_labels(documents(study), encoded_column(study, column), cuts)


@view(*DOCUMENTS, "scores")
def numbers(study: Study, column: str) -> Floats:
    """Each document's number in a column, or NaN."""
    combine = study.settings.rows.combine_lines
    return document_numbers(documents(study), encoded_column(study, column), combine)


@view(*TABLE, "scores.poor")
def score_column(study: Study) -> str | None:
    """The column of the writers' scores: the one that says which are poor, or else the guess."""
    for text in study.settings.scores.poor:
        with suppress(InputError):  # which the drivers report
            return table(study).resolve(parse_condition(text, table(study).accepted_names).column)
    return guess_score(table(study))


def numeric_score_column(study: Study) -> str | None:
    name = score_column(study)
    return name if name and encoded_column(study, name).numbers is not None else None


@view(*TABLE, "scores")
def no_score_codes(study: Study) -> tuple[str, ...]:
    """The values in the `score_column` that count as blank: the user's, or else the guess."""
    name, given = score_column(study), study.settings.scores.no_score
    if name is None or given == ("none",):
        return ()
    given = tuple(code for each in given for code in _listed_codes(each))
    return given or guess_no_score_codes(encode_column(table(study), name))


def _listed_codes(text: str) -> list[str]:
    """Several numbers may be given at once, as "98, 99"."""
    return re.findall(r"-?\d+", text) if re.fullmatch(r"-?\d+([,; ]+-?\d+)+", text) else [text]


def ledger(study: Study) -> dict[str, int]:
    """The number of rows in each of `LEDGER_LINES`."""
    lines = {line: len(_line_rows(study, line)) for line in LEDGER_LINES[1:]}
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
    return description.row_table(file_table, _line_rows(study, line))


def omissions(study: Study) -> dict[str, tuple[str, Fix]]:
    """By ledger line: a sentence on what was left out unasked, and the fix that restores it."""
    return description.omission_notes(documents(study))


@view(*DOCUMENTS)
def document_rows(study: Study) -> LazyTable:
    """A row for each document, in order: its row number, its content, then its other columns."""
    return description.document_table(documents(study))


def content_column(study: Study) -> str:
    """The column of `document_rows` that holds the text or the items."""
    return description.content_column_name(documents(study))


def nouns(study: Study) -> Nouns:
    """What to call the documents: baskets, the unit that rows are split into, or their column."""
    try:
        reading = table(study).reading
    except InputError:
        return Nouns()
    if reading.shape != "text":
        return Nouns("baskets", is_text=False)
    if (split := study.settings.rows.split) and study.settings.rows.is_split:
        return Nouns("passages" if split == "words" else split)
    name = " ".join(reading.text).lower().removesuffix("s")
    return Nouns(f"{name}s" if name in _DOCUMENT_NOUNS else "documents")


def describe(study: Study) -> str:
    """One sentence on how the file was read, such as "Read 10,000 reviews from ..."."""
    return description.reading_summary(documents(study), nouns(study))


def warnings(study: Study) -> tuple[str, ...]:
    """Sentences on unreadable rows, idle filters, codes for no score, and mixed baskets."""
    sentences = [*_table_warnings(study)]
    if not study.settings.scores.no_score and (codes := no_score_codes(study)):
        named = " or ".join(codes)
        sentences.append(
            f'In "{score_column(study)}", {named} is taken to mean no answer. '
            "Set the codes for no answer to none if it is a score."
        )
    elif name := score_column(study):
        scores = encode_column(table(study), name)
        unused = [code for code in no_score_codes(study) if not equal_values(scores, code).any()]
        sentences += [f'The code "{code}" for no answer is not in "{name}".' for code in unused]
    grouping, outcome = study.settings.grouping, study.settings.outcome
    if table(study).reading.transaction is not None:
        chosen = (grouping.group, grouping.group_cuts), (outcome.outcome, outcome.outcome_cuts)
        for column, cuts in chosen:
            with suppress(InputError):  # which the views that use the column report
                sentences += _mixed_warning(labels(study, column, cuts)) if column else []
    return tuple(dict.fromkeys(sentences))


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
        "left_out": [sentence for sentence, _ in omissions(study).values()],
        "warnings": list(warnings(study)),
        "documents": len(documents(study)),
        "problems": [problem._asdict() for problem in file_table.problems],
    }


@view(*TABLE, "scores")
def encoded_column(study: Study, name: str) -> EncodedColumn:
    """A column of the table. In that of the scores, the codes for no answer are blank."""
    column = encode_column(table(study), name)
    return (
        without_codes(column, no_score_codes(study))
        if column.name == score_column(study)
        else column
    )


def _line_rows(study: Study, line: str) -> Ints:
    if line == "duplicates_found":
        return _duplicates_found(study)
    rows: Ints = getattr(documents(study).ledger, line)
    return rows


@view(*DOCUMENTS)
def _duplicates_found(study: Study) -> Ints:
    """The rows that removing duplicates sets aside, or would. No analysis waits for this."""
    if study.settings.rows.drop_duplicates:
        return documents(study).ledger.duplicates
    if documents(study).is_text and not study.settings.rows.is_split:
        return documents(study).rows[is_duplicate_text(documents(study).content)]
    rows = msgspec.structs.replace(study.settings.rows, drop_duplicates=True, split="none")
    return build_documents(table(study), rows, text_preset(study)).ledger.duplicates


@view(*TABLE, "rows.where")
def _table_warnings(study: Study) -> tuple[str, ...]:
    problems = description.problem_warnings(table(study))
    with suppress(InputError):  # which `documents` reports
        return problems + filter_warnings(table(study), study.settings.rows.where)
    return problems


def _mixed_warning(values: Labels) -> list[str]:
    if MIXED not in values.names:
        return []
    baskets = counted(int((values.codes == values.names.index(MIXED)).sum()), "baskets")
    return [
        f'"{values.column}" differs between the lines of {baskets}, where its value is {MIXED}. '
        "A column that describes the whole basket avoids this."
    ]
