"""Read a codebook from a table with the columns theme and entry."""

import re

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.reading.reader import read_table
from wordbasket.analytics.reading.table import Source
from wordbasket.analytics.settings.reading import Reading
from wordbasket.analytics.strings import name_key
from wordbasket.analytics.themes.codebook import Codebook, split_entries

_ADVICE = 'A codebook is a table with the columns "theme" and "entry", and a row for each entry.'
_FORMULA_GUARD = re.compile(r"^'(?=\s*[=+\-@])")  # which exports put before such a cell


def read_codebook(source: Source, *, is_text: bool) -> Codebook:
    """A blank theme continues the one above. Cells may list several entries, between commas.

    An item of a basket may hold a comma, so for baskets only a column "entries" has lists.
    """
    try:
        cells = read_table(source, Reading(shape="text", header=True)).cells
    except InputError as error:
        raise InputError(f'Cannot read the codebook "{source.name}". {error} {_ADVICE}') from None
    columns = {name_key(name): name for name in cells.column_names}
    field = next((name for name in ("entry", "entries") if name in columns), None)
    if field is None or "theme" not in columns:
        found = ", ".join(f'"{name}"' for name in cells.column_names[:6])
        raise InputError(f'"{source.name}" has the columns {found}. {_ADVICE}')
    themes, theme = [], ""
    for row in cells.select([columns["theme"], columns[field]]).to_pylist():
        name, text = (_FORMULA_GUARD.sub("", cell or "").strip() for cell in row.values())
        if theme := name or theme:
            themes.append((theme, split_entries(text) if is_text or field == "entries" else [text]))
        elif text:
            raise InputError(f'The entry "{text}" of "{source.name}" has no theme. {_ADVICE}')
    return Codebook.of(themes)
