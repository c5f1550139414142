"""The tab on which the codebook is read and edited: a list of themes, and one of them opened."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import dash_mantine_components as dmc
from dash import html

from wordbasket.analytics import formats
from wordbasket.analytics.settings.section import Names
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.text.phrases import JOINER
from wordbasket.analytics.themes.codebook import NO_THEMES, UNCODED, join_entries
from wordbasket.analytics.wording import counted
from wordbasket.components.actions import (
    Action,
    change,
    export,
    on_click,
    open_dialog,
    open_evidence,
    pick,
)
from wordbasket.components.page import Content, Context, Result, Row, Tab, TabTable
from wordbasket.components.panels.quotes import marked
from wordbasket.components.protocol import Say, WithText
from wordbasket.components.widgets.basic import (
    aria,
    button,
    empty,
    headline,
    icon,
    menu,
    note,
    row,
    user_text,
)
from wordbasket.components.widgets.controls import labelled
from wordbasket.storage import theme_edits as edits
from wordbasket.views import codebook as views
from wordbasket.views.data import documents
from wordbasket.views.evidence import Subject
from wordbasket.views.theme_editing import additions, uncoded_terms
from wordbasket.views.themes import theme_table

_SHOWN_ENTRIES = 200
_ENTRY_HELP = (
    "A word finds all its forms, and grad* any ending. Write a phrase as it stands, words that "
    "must all occur with + between them, and - before what rules a {document} out. "
    "Commas part entries."
)


def select_theme(place: int, name: str = "") -> Action:
    """Open the theme of this name or, once it is renamed or gone, the one at this place."""
    return change({"input.theme": [place, name]})


def select_new_theme(context: Context) -> Action:
    """Open the next theme that is made. If none is, the open one stays."""
    return change(
        {"input.theme": [len(views.codebook(context.study).themes), "", _opened(context)]}
    )


def _opened(context: Context) -> str:
    names = list(views.codebook(context.study).themes)
    place, name, *otherwise = context.input("theme", list[Any]([0, ""]))
    if name in (*names, UNCODED):
        return str(name)
    if place >= len(names) and otherwise and otherwise[0] in names:
        return str(otherwise[0])
    return names[min(int(place), len(names) - 1)] if names else UNCODED


def stop_following(context: Context, name: str) -> list[Action]:
    """For a theme that is about to lose its name, which Trends would then take for words."""
    return [change({"input.what": ""})] if name in context.input("what", "") else []


def _result(context: Context, rows: LazyTable) -> Result:
    study = context.study
    names, uncoded = list(views.codebook(study).themes), int(views.has_theme(study, UNCODED).sum())
    opened = _opened(context)
    themes = rows.select("theme", "entries", "count", "wordings").records()
    line = partial(_line, context, opened, max([uncoded, *(each["count"] for each in themes), 1]))
    lines = [line(each["theme"], _gist(each), each["count"]) for each in themes]
    rest = line(UNCODED, f"The {context.nouns.documents} with no theme", uncoded)
    listing = html.Div([html.Ul(lines), html.Ul(rest)], className="theme-list")
    editor = _uncoded(context, uncoded) if opened == UNCODED else _editor(context, opened)
    summary = _summary(context, len(names), 1 - uncoded / len(documents(study)))
    return Result(summary, [listing, html.Section(list(editor), className="theme-editor")])


def _line(context: Context, opened: str, widest: int, name: str, gist: str, count: int) -> Content:
    """A theme in the list. Only the open one takes the Tab key; the arrows reach the others."""
    names = [*views.codebook(context.study).themes, UNCODED]
    title = [html.B("Uncoded" if name == UNCODED else name), html.Span(gist)]
    reach: dict[str, Any] = {"tabIndex": 0 if name == opened else -1}
    select = on_click(select_theme(names.index(name), name)) | aria(pressed=name == opened)
    size = f"{count:,} · {formats.percent(count / len(documents(context.study)))}"
    read = on_click(open_evidence(Subject(themes=(name,))))
    read |= {
        "style": {"--share": f"{count / widest:.0%}"},
        "title": f"Read the {context.nouns.documents}",
    }
    delete = on_click(*_deletion(context, name)) | aria(label=f"Delete {name}")
    cells = [
        html.Button(title, **select, **reach),
        html.Button(size, className="size", **read, **reach),
        html.Button("×", className="delete", title="Delete", **delete, **reach)
        if name != UNCODED
        else None,
    ]
    return html.Li(cells)


def _deletion(context: Context, name: str) -> list[Action]:
    return [edits.DeleteTheme(name), *stop_following(context, name), Say(f"Deleted {name}.")]


def _gist(theme: Row) -> str:
    quoted = (f"“{formats.isolated(each)}”" for each in theme["wordings"])
    return " · ".join(quoted) or theme["entries"] or "No entries"


def _summary(context: Context, count: int, coded: float) -> list[Content]:
    covers = (
        f"They cover {formats.percent(coded)} of the {context.nouns.documents}." if count else None
    )
    is_suggested = views.is_suggested(context.study)
    title = counted(count, "suggested themes" if is_suggested else "themes")
    start_again = {"Start with no themes": edits.ReplaceThemes(NO_THEMES)}
    sections: dict[str, dict[str, Action]] = {
        "Codebook": {
            "Load a file": pick("codebook"),
            "Save as CSV": export("codebook", "csv"),
            "Save as Excel": export("codebook", "xlsx"),
        },
        "Start again": {
            **({} if is_suggested else {"Suggest themes": edits.ReplaceThemes()}),
            **start_again,
        },
    }
    face = html.Span(["Codebook", icon("chevron-down")], id="codebook-menu", className="face")
    tools = [button("New theme", open_dialog("new_theme")), menu(face, sections, "bottom-end")]
    keep = note(
        "An edit makes them yours, or ",
        button("keep them as they are", edits.KeepThemes(), look="link"),
        ".",
    )
    return [
        *headline(title, covers, identifier="theme-count"),
        keep if is_suggested and count else None,
        html.Div(tools, className="row aside"),
    ]


def _editor(context: Context, name: str) -> Iterator[Content]:
    study, nouns = context.study, context.nouns
    entries = views.codebook(study).entries(name)
    tools: dict[str, list[Action]] = {
        "Rename": [open_dialog("rename_theme", name)],
        "Merge": [open_dialog("merge_theme", name)],
        "Split": [open_dialog("split_theme", name)],
        "Delete": _deletion(context, name),
        "Use as row filter": [edits.FilterByTheme(theme=name)],
    }
    is_idle = {
        "Merge": len(views.codebook(study).themes) < 2,
        "Split": len(entries) < 2,
        "Use as row filter": not views.has_theme(study, name).any(),
    }
    links = [
        button(label, *actions, look="link")
        for label, actions in tools.items()
        if not is_idle.get(label)
    ]
    yield html.Div(
        [html.H2(user_text(name)), html.Div(links, className="row links")], className="title"
    )
    yield html.Div(
        [_entry(context, name, entry) for entry in entries[:_SHOWN_ENTRIES]],
        className="row entries",
    )
    more = len(entries) - _SHOWN_ENTRIES
    yield note(f"And {more:,} more, which the codebook's file lists.") if more > 0 else None
    hint = "wait, call back, long + time, -waiting room" if nouns.is_text else "milk, bread + jam"
    label = labelled("Add entries", nouns.fill(_ENTRY_HELP))
    box = dmc.TextInput(
        id="new-entry", label=label, placeholder=f"Such as: {hint}", autoComplete="off"
    )
    add = button("Add", WithText("new-entry", edits.AddEntries(name), clears=True), look="submit")
    yield html.Div([box, add], className="add-entry submits")
    yield html.Div(list(_additions(context, name, entries)), className="additions")


def _entry(context: Context, theme: str, entry: str) -> Content:
    count = len(views.entry_effect(context.study, theme, entry))
    finder = views.matcher(context.study)
    is_found = bool(len(finder.entry_documents(entry)))
    size = f"rules out {count:,}" if finder.parse(entry).excludes else f"{count:,}"
    opens = open_evidence(Subject(entry=entry, edited_theme=theme))
    face = [user_text(entry), html.Small(size if is_found else "matches nothing")]
    remove = on_click(edits.RemoveEntry(theme, entry)) | aria(label=f"Remove {entry}")
    buttons = [html.Button(face, disabled=not count, **on_click(opens)), html.Button("×", **remove)]
    return html.Span(buttons, className="entry" if is_found else "entry idle")


def _additions(context: Context, theme: str, entries: Names) -> Iterator[Content]:
    suggested = additions(context.study, entries)
    yield html.H3("Suggested additions" if suggested else "No additions to suggest")
    for entry, count, example in suggested:
        add = edits.AddEntries(theme, join_entries([entry]))
        opens = open_evidence(Subject(entry=entry, edited_theme=theme))
        yield button(["+ ", user_text(entry)], add, look="chip", **aria(label=f"Add {entry}"))
        yield button(
            f"{count:,} new", opens, look="link", title=f"Read these {context.nouns.documents}"
        )
        yield html.P(marked(example), dir="auto")


def _uncoded(context: Context, count: int) -> Iterator[Content]:
    nouns = context.nouns
    keep = button("Use as row filter", edits.FilterByTheme(), look="link") if count else None
    yield html.Div([html.H2("Uncoded"), keep], className="title")
    if not (terms := uncoded_terms(context.study)):
        yield empty(
            f"No {nouns.word} is left to code." if count else f"Every {nouns.document} has a theme."
        )
        return
    yield note(
        f"The commonest {nouns.words} of the {counted(count, nouns.documents)} with no theme. "
        "When none of them names a subject that you care about, the codebook is done."
    )

    def chip(term: str, holders: int) -> Content:
        entry = term.replace(JOINER, " ") if nouns.is_text else term
        opens = open_evidence(Subject(left=(term,), themes=(UNCODED,)))
        add = on_click(open_dialog("add_to_theme", entry)) | aria(label=f"Add {entry} to a theme")
        face = [user_text(entry), html.Small(f"{holders:,}")]
        return html.Span(
            [html.Button(face, **on_click(opens)), html.Button("+", **add)], className="entry"
        )

    yield row(*(chip(*each) for each in terms))


TAB = Tab(
    "codebook",
    "Themes",
    "themes",
    _result,
    lambda context: TabTable(theme_table(context.study)),
    overrides=lambda _context: {"theme_table.learn": None, "theme_table.by_group": None},
    view="Edit",
)
