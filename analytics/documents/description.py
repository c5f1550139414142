"""Describe how a file was read: sentences, and tables of its rows, documents and problems."""

from collections import defaultdict

import numpy as np
import pyarrow as pa

from wordbasket.analytics.arrays import Ints
from wordbasket.analytics.documents.documents import (
    KEEP_BOILERPLATE,
    KEEP_NON_ANSWERS,
    KEEP_RETURNS,
    Documents,
)
from wordbasket.analytics.documents.order_lines import quantity_column
from wordbasket.analytics.errors import Fix
from wordbasket.analytics.reading.table import FileTable, Problem, unused_name
from wordbasket.analytics.tables.lazy_table import Column, LazyTable
from wordbasket.analytics.wording import Nouns, counted, listed

_SEPARATORS = {",": "commas", ";": "semicolons", "|": "bars", "space": "spaces"}
_MAX_LISTED = 5


def row_table(table: FileTable, rows: Ints) -> LazyTable:
    """Rows of the table, numbered from 1."""
    names = table.cells.column_names
    cells: dict[str, Column] = {name: table.cells[name].take for name in names}
    return LazyTable({unused_name("row", names): lambda at: at + 1, **cells}, rows)


def document_table(documents: Documents) -> LazyTable:
    """A row for each document: its row number, its content, then the file's other columns."""
    table, content = documents.table, content_column_name(documents)
    others = _other_columns(table)

    def cells_of(name: str) -> Column:
        return lambda at: table.cells[name].take(documents.rows[at])

    cells = {name: cells_of(name) for name in others}
    number = unused_name("row", [content, *others])
    columns: dict[str, Column] = {
        number: lambda at: documents.rows[at] + 1,
        content: documents.content.take,
        **cells,
    }
    return LazyTable(columns, np.arange(len(documents)))


def content_column_name(documents: Documents) -> str:
    text = documents.table.reading.text
    if documents.is_text and len(text) == 1:
        return text[0]
    return unused_name("text" if documents.is_text else "items", _other_columns(documents.table))


def problem_table(table: FileTable) -> LazyTable:
    problems = table.problems
    columns = {
        "line": pa.array([problem.line or None for problem in problems], pa.int64()),
        "problem": pa.array([problem.reason for problem in problems], pa.string()),
        "content": pa.array([problem.content for problem in problems], pa.string()),
    }
    files = [problem.file for problem in problems]
    return LazyTable.of({"file": pa.array(files), **columns} if any(files) else columns)


def reading_summary(documents: Documents, nouns: Nouns) -> str:
    """One sentence on how the file was read."""
    table, ledger = documents.table, documents.ledger
    non_answers = int(np.isin(ledger.non_answers, ledger.blank).sum())
    counts = {
        "blank row": len(ledger.blank) - non_answers,
        "non-answer": sum(documents.non_answers.values()),
        "filtered-out row": len(ledger.filtered),
        "return": len(ledger.returns),
        "duplicate row": len(ledger.duplicates),
    }
    notes = [counted(count, noun) for noun, count in counts.items() if count]
    if len(ledger.boilerplate):
        notes.append(f"boilerplate in {counted(len(ledger.boilerplate), 'row')}")
    if table.reading.skip_rows:
        notes.insert(0, counted(table.reading.skip_rows, "title row"))
    ending = f", leaving out {listed(notes)}" if notes else ""
    total = counted(len(documents), nouns.documents)
    return f"Read {total}{_columns_phrase(documents)} ({_format_phrase(table)}){ending}."


def omission_notes(documents: Documents) -> dict[str, tuple[str, Fix]]:
    """By ledger line: a sentence on what was left out unasked, and the fix that restores it."""
    ledger, notes = documents.ledger, {}
    if documents.non_answers:
        phrases = [f'"{text}" ({count:,})' for text, count in documents.non_answers.items()]
        rows = counted(len(ledger.non_answers), "row")
        notes["non_answers"] = (
            f"Non-answers are blank in {rows}: {_first_few(phrases)}.",
            KEEP_NON_ANSWERS,
        )
    if documents.boilerplate:
        kinds = [f"{name} from {counted(n, 'row')}" for name, n in documents.boilerplate.items()]
        notes["boilerplate"] = f"Left out {_first_few(kinds)}.", KEEP_BOILERPLATE
    if len(ledger.returns):
        returns, column = counted(len(ledger.returns), "return"), quantity_column(documents.table)
        notes["returns"] = f'Left out {returns}, where "{column}" is zero or less.', KEEP_RETURNS
    return notes


def problem_warnings(table: FileTable) -> tuple[str, ...]:
    """A sentence for each kind of problem, naming the first few places."""
    places: defaultdict[str, list[Problem]] = defaultdict(list)
    for problem in table.problems:
        places[problem.reason].append(problem)
    return tuple(_warning(reason, found) for reason, found in places.items())


def too_many_message(nouns: Nouns, results: str) -> str:
    """Why no threshold gives a readable number of "rules" or "pairs", and what would help."""
    fewer = "split long rows into passages" if nouns.is_text else f"use fewer {nouns.words}"
    return (
        f"So many {nouns.words} are in just the same {nouns.documents} that any threshold gives "
        f"either no {results} or tens of thousands. "
        f"Remove duplicates, {fewer}, or add more {nouns.documents}."
    )


def _first_few(things: list[str]) -> str:
    more = len(things) - _MAX_LISTED
    return listed([*things[:_MAX_LISTED], f"{more:,} more"] if more > 0 else things)


def _other_columns(table: FileTable) -> list[str]:
    taken = {*table.reading.text, table.reading.item}
    return [name for name in table.cells.column_names if name not in taken]


def _columns_phrase(documents: Documents) -> str:
    reading, rows = documents.table.reading, len(documents.ledger.used)
    if reading.shape == "long":
        return f' of "{reading.item}" by "{reading.transaction}"'
    if reading.shape == "onehot":
        return f" from {counted(len(reading.text), 'yes-or-no column')}"
    if reading.shape == "text" and reading.unit and not reading.header:
        is_split = len(documents) > rows
        return f" from {counted(rows, reading.unit)}" if is_split else f", one a {reading.unit}"
    if reading.shape == "baskets" and not reading.header:
        return ", one a row"
    if len(reading.text) > _MAX_LISTED:
        return f" from {counted(len(reading.text), 'column')}"
    return " from " + listed(f'"{name}"' for name in reading.text)


def _format_phrase(table: FileTable) -> str:
    reading = table.reading
    separator = _SEPARATORS.get(reading.separator or "")
    is_headless = not reading.header and reading.shape != "baskets" and not reading.unit
    parts = [
        f"{table.format} with {separator}" if separator else table.format,
        reading.sheet and f'sheet "{reading.sheet}"',
        reading.encoding,
        "no header" if is_headless else None,
    ]
    return ", ".join(filter(None, parts))


def _warning(reason: str, problems: list[Problem]) -> str:
    places = [
        " of ".join(filter(None, [f"line {line:,}" if line else "", file and f'"{file}"']))
        or "the file"
        for line, _, _, file in problems[:_MAX_LISTED]
    ]
    if len(problems) > _MAX_LISTED:
        places.append(f"{len(problems) - _MAX_LISTED:,} more")
    subject = places[0] if len(places) == 1 else f"each of {listed(places)}"
    return f"{subject[0].upper()}{subject[1:]} {reason}."
