"""The Data page: how the file was read, and what became of its rows."""

from wordbasket.analytics.errors import Fix
from wordbasket.analytics.reading.table import FileTable
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import counted
from wordbasket.components.actions import add, change
from wordbasket.components.fields import Field
from wordbasket.components.page import Content, Context, Page, Result, Tab, TabTable, attempt
from wordbasket.components.pages import corpus_summary, words
from wordbasket.components.widgets import group_panels
from wordbasket.components.widgets.basic import (
    advice,
    button,
    empty,
    headline,
    input_choices,
    note,
    notice,
    row,
    user_text,
)
from wordbasket.components.widgets.controls import collapsible, column_control, control, group
from wordbasket.views import data as views

_SHOWN_COLUMNS = 60
_SHAPES = {
    "text": "Text in a column",
    "baskets": "A basket a row",
    "long": "An item a row",
    "onehot": "A 0/1 column an item",
    "attributes": "A category a column",
}
_SEPARATORS = {",": "Comma", ";": "Semicolon", "tab": "Tab", "|": "Bar", "space": "Space"}
_QUOTES = {'"': 'Double (")', "'": "Single (')"}
_NONE = {"none": "None"}
_SPLITS = {
    "none": "Do not split",
    "sentences": "Sentences",
    "paragraphs": "Paragraphs",
    "passages": "Passages",
    "words": "Runs of words",
}
_LINES = {
    "read": "Read",
    "blank": "Blank",
    "duplicates_found": "Duplicates",
    "filtered": "Filtered out",
    "returns": "Returns",
    "used": "Used",
    "non_answers": "Non-answers",
    "boilerplate": "Boilerplate",
}
_HIDDEN_IF_EMPTY = ("returns", "non_answers", "boilerplate")
_SHOWN_NON_ANSWERS = 20
_REMOVE_DUPLICATES = Fix("Remove them", {"rows.drop_duplicates": True})


def _sidebar(context: Context) -> Content:
    table: FileTable | None = attempt(lambda: views.table(context.study), None)
    layout = _layout(context, table)
    if table is None:
        return group("File", control(context, "reading.shape", _SHAPES), *layout)
    return [
        group("Columns", *_roles(context, table), *group_panels.grouping(context)),
        collapsible("Rows", *_rows(context, table)),
        collapsible("File", *layout),
    ]


def _roles(context: Context, table: FileTable) -> list[Content]:
    reading = table.reading
    controls = [
        control(context, "reading.sheet", table.sheets) if len(table.sheets) > 1 else None,
        control(context, "reading.shape", _SHAPES),
    ]
    if reading.shape == "long":
        return controls + [column_control(context, f"reading.{n}") for n in ("transaction", "item")]
    if reading.shape == "text":
        return [*controls, column_control(context, "reading.text")]
    if reading.header and len(reading.text) <= _SHOWN_COLUMNS:
        controls.append(column_control(context, "reading.text", label="Item columns"))
    if reading.shape == "baskets":
        controls.append(control(context, "reading.item_separator", _SEPARATORS | _NONE))
    return controls


def _rows(context: Context, table: FileTable) -> list[Content]:
    controls = [control(context, f"rows.{name}") for name in ("drop_duplicates", "keep_blank")]
    if context.nouns.is_text:
        is_plain = views.text_preset(context.study) == "plain"
        unset = "Automatic: whole rows" if is_plain else "Passages, if rows are long"
        split = context.settings.rows.split
        controls.append(control(context, "rows.split", _SPLITS, value=split, none=unset))
    if context.settings.rows.split == "words":
        controls.append(control(context, "rows.split_words", step=10))
    if views.score_column(context.study):
        guessed = ", ".join(attempt(lambda: views.no_score_codes(context.study), ()))
        controls.append(control(context, "scores.no_score", placeholder=guessed or "Such as 99"))
    if table.reading.shape == "long":
        controls += [control(context, f"rows.{name}") for name in ("keep_returns", "combine_lines")]
    elif context.nouns.is_text and views.text_preset(context.study) == "comments":
        names = "keep_boilerplate", "keep_non_answers", "non_answers", "real_answers"
        controls += [control(context, f"rows.{name}") for name in names]
    return controls


def _layout(context: Context, table: FileTable | None) -> list[Content]:
    """An override for each guess that this kind of file needed."""
    offered = {
        "encoding": None,
        "separator": _SEPARATORS | _NONE,
        "quote": _QUOTES | _NONE,
        "unit": None,
        "skip_rows": None,
        "header": None,
    }
    again = {f"reading.{name}": None for name in context.settings.reading.__struct_fields__}
    return [
        *(
            control(context, f"reading.{name}", values)
            for name, values in offered.items()
            if table is None or getattr(table.reading, name) is not None
        ),
        button("Guess everything again", change(again)),
    ]


def _line(context: Context) -> str:
    line = context.input("line", "read")
    if line in (*_HIDDEN_IF_EMPTY, "problems") and not len(views.ledger_rows(context.study, line)):
        return "read"
    return line


def _ledger(context: Context) -> Content:
    counts = views.ledger(context.study)
    lines = {
        line: f"{title} {counts[line]:,}"
        for line, title in _LINES.items()
        if counts[line] or line not in _HIDDEN_IF_EMPTY
    }
    if counts["duplicates_found"] > counts["duplicates"]:
        lines["duplicates_found"] += " (kept)"
    if problems := views.table(context.study).problems:
        lines["problems"] = f"Need a look {len(problems):,}"
    return input_choices("line", {label: line for line, label in lines.items()}, _line(context))


def _table(context: Context) -> TabTable:
    rows = views.ledger_rows(context.study, _line(context))
    if _line(context) == "problems":
        wide = {"problem", "content"}
    else:
        wide = {each.name for each in views.columns(context.study) if each.kind == "text"}
    number, *names = rows.columns
    text = context.value("reading.text")
    names.sort(key=lambda name: name not in text)
    shown = [number, *names[:_SHOWN_COLUMNS]]
    return TabTable(rows, [Field(name, name, width=7 if name in wide else 0) for name in shown])


def _row_notices(context: Context) -> list[Content]:
    """What was left out or counted twice: all of it for the rows read, else for the open line."""
    study, line = context.study, _line(context)
    notes, counts = views.omissions(study), views.ledger(study)
    is_notable = context.nouns.is_text or line != "read"  # equal baskets are usual
    if is_notable and counts["duplicates_found"] > counts["duplicates"]:
        rows = counted(counts["duplicates_found"], "duplicate rows")
        notes["duplicates_found"] = f"The used rows include {rows}.", _REMOVE_DUPLICATES
    shown: list[Content] = [
        advice(sentence, [fix]) for name, (sentence, fix) in notes.items() if line in (name, "read")
    ]
    if line == "non_answers":
        phrases = list(views.documents(study).non_answers)[:_SHOWN_NON_ANSWERS]
        chips = (
            button(user_text(each), add("rows.real_answers", each), look="chip") for each in phrases
        )
        shown.append(row(note("Count as a real answer:"), *chips))
    return shown


def _preview(context: Context, rows: LazyTable) -> Result:
    more = len(rows.columns) - 1 - _SHOWN_COLUMNS
    part = f"Export has {counted(more, 'more columns')}." if more > 0 else None
    summary = headline(counted(len(rows), "rows"), part)
    summary += map(notice, views.warnings(context.study))
    summary += _row_notices(context)
    return Result(summary, None if len(_table(context).rows) else empty("There are none."))


PAGE = Page(
    "data",
    "Data",
    (
        Tab(
            "rows",
            "Rows",
            "ledger",
            _preview,
            _table,
            grid=True,
            sidebar=_sidebar,
            toolbar=_ledger,
            arguments=lambda context: (_line(context),),
        ),
        *words.TABS,
        *corpus_summary.TABS,
    ),
)
