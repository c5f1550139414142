"""The rows that survey tools and Orange put between a table's header and its data."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile, zip_longest

from wordbasket.analytics.reading.guessing.names import Hint, is_question
from wordbasket.analytics.reading.guessing.profiles import Profile, is_value, profile_rows, share
from wordbasket.analytics.reading.table import DEFAULT_NAME, FileTable, Problem, distinct_names
from wordbasket.analytics.reading.values import is_absent

_SAMPLE_ROWS = 60
_TYPE = r"continuous|discrete|string|time|text|numeric|categorical|[cdst]"
_OPEN_ENDED = re.compile(r"(?i)open[- ]ended|offene|ouverte|abierta")
_ROLES = re.compile(r"((class|meta|ignore|weight|[cmiw]|\S+=\S+) ?)*")


def without_subheaders(table: FileTable) -> FileTable:
    """The table without its further header rows, which are reported and may rename columns."""
    header = table.cells.column_names
    columns = (column.to_pylist() for column in table.cells.head(_SAMPLE_ROWS).columns)
    rows = [[cell.strip() for cell in row] for row in zip(*columns, strict=True)]
    count, names = find_subheaders(["" if DEFAULT_NAME.fullmatch(n) else n for n in header], rows)
    if not count:
        return table
    names = distinct_names(names, len(header))
    reason = "has more than one header row, and the others were not counted as data"
    content = " / ".join(", ".join(filter(None, row))[:200] for row in rows[:count])
    cells = table.cells.slice(count, table.cells.num_rows).rename_columns(names)
    problems = (*table.problems, Problem(0, reason, content))
    aliases = dict(zip(header, names, strict=True))
    return replace(table, cells=cells, problems=problems, aliases=aliases)


def find_subheaders(header: list[str], rows: Sequence[list[str]]) -> tuple[int, list[str]]:
    """How many of the rows continue the header, and the names that all of them give together."""
    first, second = [*rows, [], []][:2]
    questions = [question or code for code, question in zip_longest(header, first, fillvalue="")]
    columns = profile_rows(list(filter(any, rows[1:_SAMPLE_ROWS])), first)
    if _holds_import_ids(first):
        return 1, header
    if _holds_import_ids(second):
        return 2, questions
    if _are_types_and_roles(first, second):
        return 2, header
    if _are_questions(header, columns):
        return 1, questions
    if _are_choices(header, columns):
        return 1, _questions_with_choices(header, columns)
    return 0, header


def _holds_import_ids(row: list[str]) -> bool:
    return any(re.match(r"""\{["']ImportId""", cell) for cell in row)


def _are_types_and_roles(types: list[str], roles: list[str]) -> bool:
    """Whether two rows declare the columns as Orange does. A type may be a list of values."""
    is_type = re.compile(_TYPE).fullmatch
    are_types = any(map(is_type, types)) and all(is_type(t) or " " in t or not t for t in types)
    is_spelled_out = "" in roles or any(len(cell) > 1 for cell in roles)
    return are_types and is_spelled_out and all(map(_ROLES.fullmatch, roles))


def _are_questions(header: list[str], columns: Sequence[Profile]) -> bool:
    """Whether a row, given as the columns' names, has words over all the dates and numbers."""
    typed = [each for each in columns if each.is_number or each.is_date]
    is_full = all(column.name for column in columns)
    if not is_full or any(is_absent(each.name) or is_value(each.name) for each in typed):
        return False
    is_coded = share(header, re.compile(r"[QV]\d").match) >= 0.5
    is_asked = any(is_question(each.name) for each in (columns if is_coded else typed))
    is_dated = len(typed) > 1 and any(column.is_date for column in typed)
    return is_dated or is_asked or (is_coded and bool(typed))


def _are_choices(header: list[str], columns: Sequence[Profile]) -> bool:
    """Whether a row is blank over the leading ids, and labels the answers to each question."""
    keys = takewhile(lambda column: not column.name, columns)
    if not any(all(key.cells) and (key.is_code or key.is_date) for key in keys):
        return False
    spanned = [each for name, each in zip(header, columns, strict=False) if each.name and not name]
    is_spanned = any(each.counts or Hint.ID.search(header[0]) for each in spanned)
    return is_spanned or any(_is_generic(each.name) for each in columns)


def _is_generic(label: str) -> bool:
    """Whether a label only says that its column holds answers, as `Open-Ended Response` does."""
    return bool(Hint.OPINION.fullmatch(_OPEN_ENDED.sub("", label).strip()))


def _questions_with_choices(header: list[str], columns: Sequence[Profile]) -> list[str]:
    """Each column's question and choice. A checkbox is named by its choice alone."""
    names, question, choices = [], "", [column.name for column in columns]
    for name, column in zip(header, columns, strict=False):
        question, choice = name or question, column.name
        if not choice or (name and _is_generic(choice)):
            names.append(name)
        elif column.counts.keys() <= {choice} and choices.count(choice) == 1:
            names.append(choice)
        else:
            names.append(f"{question} - {choice}")
    return names
