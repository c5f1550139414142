"""The tab that learns a theme for each label of a coded column."""

from dash import html

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import counted
from wordbasket.components.actions import go, open_evidence
from wordbasket.components.fields import field
from wordbasket.components.page import Content, Context, Result, Tab, TabTable
from wordbasket.components.pages import theme_editor
from wordbasket.components.widgets.basic import button, headline, note, user_text
from wordbasket.components.widgets.controls import column_control
from wordbasket.storage.theme_edits import KeepThemes, ReplaceThemes
from wordbasket.views import themes as views
from wordbasket.views.evidence import Subject


def _learn_sidebar(context: Context) -> Content:
    about = (
        "Choose a column in which people labelled some of the rows. Each label gets the list of "
        f"{context.nouns.words} that finds it best. Several labels may share a cell, as in a; b."
    )
    kinds = "category", "number", "text", "id"
    return [column_control(context, "theme_table.learn", *kinds, none="None"), note(about)]


def _learn_table(context: Context) -> TabTable:
    if not context.settings.theme_table.learn:
        raise InputError("Choose the column that holds people's own labels, at the left.")
    held_out = ", among labelled {documents} that the list was not learnt from."
    fields = [
        field("theme", "Label", width=2),
        field("entries", width=5),
        field("examples", "Labelled", "The {documents} that people gave this label."),
        field("count", "Matched", "All the {documents} that the list matches, labelled or not."),
        field(
            "precision",
            "Precision",
            f"The share of its matches that have the label{held_out}",
            shown_as="share",
        ),
        field(
            "recall", "Recall", f"The share of the label that it finds{held_out}", shown_as="share"
        ),
        field("f1", "F1", "Precision and recall in one number, from 0 to 1."),
    ]
    return TabTable(
        views.theme_table(context.study),
        fields,
        lambda row: open_evidence(Subject(learnt=row["theme"])),
    )


def _learnt(context: Context, rows: LazyTable) -> Result:
    learnt, shown = views.learnt_codebook(context.study), set(rows.values("theme"))
    lines = learnt.of(each for each in learnt.themes.items() if each[0] in shown).as_setting()
    first_new = theme_editor.select_new_theme(context)
    editor = go("themes", "codebook")
    ways = [
        button("Add to the codebook", KeepThemes(lines), first_new, editor),
        button("Use as the codebook", ReplaceThemes(lines), editor, look="primary"),
    ]
    notes = [
        "Precision: how often a list is right. Recall: how much it finds. Both on held-out rows.",
        *map(user_text, views.learning_notes(context.study)),
    ]
    return Result(
        [
            *headline(counted(len(rows), "learnt themes"), *notes),
            html.Div(ways, className="row aside"),
        ]
    )


TAB = Tab(
    "learnt-themes",
    "Learn from labels",
    "themes",
    _learnt,
    _learn_table,
    grid=True,
    sidebar=_learn_sidebar,
    overrides=lambda _context: {"theme_table.by_group": None},
    own_table="learnt-themes",
    is_extra=True,
)
