"""Read a codebook from a table with the columns theme and entry."""

import re
from itertools import chain, takewhile

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading.reader import read_table
from wordbasket.analytics.reading.table import FileTable, Source
from wordbasket.analytics.settings.reading import Reading
from wordbasket.analytics.strings import name_key
from wordbasket.analytics.themes.codebook import Codebook, listed_entries

_ADVICE = (
    'A codebook is a table with the columns "theme" and "entry", and a row for each entry. '
    "In a CSV file, a cell that has commas goes in quotes."
)
_FURTHER_ENTRIES = re.compile(r"(?i)(column|entry)[ _]?\(?\d+\)?")  # "Column 3" or "entry 2"
_FORMULA_GUARD = re.compile(r"^'(?=\s*[=+\-@])")  # which exports put before such a cell


def read_codebook(source: Source, *, is_text: bool) -> Codebook:
    """A blank theme continues the one above. Cells may list several entries, between commas.

    An item of a basket may hold a comma, so for baskets only a column "entries" has lists.
    """
    try:
        table = read_table(source, Reading(shape="text", header=True))
        sheets = (
            read_table(source, Reading(shape="text", header=True, sheet=each))
            for each in table.sheets
        )
        table = next(filter(_codebook_columns, chain([table], sheets)), table)
    except InputError as error:
        raise InputError(f'Cannot read the codebook "{source.name}". {error} {_ADVICE}') from None
    if not (columns := _codebook_columns(table)):
        found = ", ".join(f'"{name}"' for name in table.cells.column_names[:6])
        raise InputError(f'"{source.name}" has the columns {found}. {_ADVICE}')
    has_lists = is_text or name_key(columns[1]) == "entries"
    names = table.cells.column_names
    further = takewhile(_FURTHER_ENTRIES.fullmatch, names[names.index(columns[1]) + 1 :])
    themes, theme = [], ""
    for row in table.cells.select([*columns, *further]).head(table.cells.num_rows).to_pylist():
        name, *cells = (_FORMULA_GUARD.sub("", cell or "").strip() for cell in row.values())
        entries = [
            each for cell in cells for each in (listed_entries(cell) if has_lists else [cell])
        ]
        if theme := name or theme:
            themes.append((theme, entries))
        elif any(entries):
            raise InputError(f'The entry "{cells[0]}" of "{source.name}" has no theme. {_ADVICE}')
    return Codebook.of(themes)


def _codebook_columns(table: FileTable) -> list[str]:
    """The table's names for the themes and for their entries, if it has both."""
    names = {name_key(name): name for name in table.cells.column_names}
    theme, entry = names.get("theme"), names.get("entry", names.get("entries"))
    return [theme, entry] if theme and entry else []
