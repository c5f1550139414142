"""The dialogs that make, rename, merge and split themes, and add words to them."""

from collections.abc import Callable

from dash import html

from wordbasket.analytics.themes.codebook import join_entries
from wordbasket.analytics.themes.suggestion import theme_name
from wordbasket.components.actions import CLOSE, Action, change
from wordbasket.components.page import Content, Context
from wordbasket.components.pages.theme_editor import select_new_theme, select_theme, stop_following
from wordbasket.components.protocol import Say, WithText
from wordbasket.components.shell.screen import Screen
from wordbasket.components.widgets.basic import aria, button, note, row, user_text
from wordbasket.components.widgets.controls import dialog_buttons, name_box
from wordbasket.storage.theme_edits import (
    AddEntries,
    MergeThemes,
    NewTheme,
    RenameTheme,
    SplitTheme,
)
from wordbasket.views.codebook import codebook, matcher
from wordbasket.views.theme_editing import split_proposal


def _new(screen: Screen) -> Content:
    then = [select_new_theme(screen.context)]
    return [
        name_box("Name", ""),
        note("If the text has the name, that is its first entry. Others are then suggested."),
        dialog_buttons("Make the theme", WithText("new-name", NewTheme()), then=then),
    ]


def _rename(screen: Screen) -> Content:
    themes = codebook(screen.context.study)
    place = list(themes.themes).index(themes.resolve(screen.dialog_term))
    then = [select_theme(place), *stop_following(screen.context, screen.dialog_term)]
    rename = WithText("new-name", RenameTheme(screen.dialog_term))
    return [name_box("Name", screen.dialog_term), dialog_buttons("Rename", rename, then=then)]


def _merge(screen: Screen) -> Content:
    theme = screen.dialog_term
    then = stop_following(screen.context, theme)
    others = [name for name in codebook(screen.context.study).themes if name != theme]
    targets = [
        _chip(name, MergeThemes(theme, name), select_theme(place, name), *then, CLOSE)
        for place, name in enumerate(others)
    ]
    return [
        html.P(["Move the entries of ", html.Strong(user_text(theme)), " into:"]),
        row(*targets),
    ]


def _split(screen: Screen) -> Content:
    context, theme = screen.context, screen.dialog_term
    every = codebook(context.study).entries(theme)
    entries = [each for each in every if not matcher(context.study).parse(each).excludes]
    moved = context.input("panel_moved", split_proposal(context.study, every))

    def toggle(entry: str) -> Content:
        after = [each for each in entries if (each in moved) != (each == entry)]
        return _chip(entry, change({"input.panel_moved": after}), is_on=entry in moved)

    split = WithText("new-name", SplitTheme(theme, tuple(moved)))
    return [
        html.P("The highlighted entries move to a new theme. Click one to change its side."),
        row(*map(toggle, entries)),
        name_box("Name of the new theme", "", placeholder=theme_name(moved) if moved else ""),
        dialog_buttons("Split", split, disabled=not 0 < len(moved) < len(entries)),
    ]


def _add_to_theme(screen: Screen) -> Content:
    context = screen.context
    entry, choice = _chosen_entry(context, screen.dialog_term)
    themes = codebook(context.study).themes
    targets = [
        _chip(
            name,
            AddEntries(name, join_entries([entry])),
            select_theme(place, name),
            CLOSE,
            Say(f"Added {entry} to {name}."),
        )
        for place, name in enumerate(themes)
    ]
    new = WithText("new-name", NewTheme(theme_name([entry]), (entry,)))
    return [
        row("Add", *choice, "to:" if themes else ""),
        row(*targets),
        name_box("Or to a new theme", theme_name([entry])),
        dialog_buttons(
            "Make the theme",
            new,
            then=[select_new_theme(context), Say(f"Made a theme of {entry}.")],
        ),
    ]


def _chosen_entry(context: Context, words: str) -> tuple[str, list[Content]]:
    """Of a rule's words, all together or any one."""
    offered = list(dict.fromkeys([words, *matcher(context.study).parse(words).parts]))
    entry = context.input("panel_entry", words)
    if len(offered) == 1:
        return entry, [html.Strong(user_text(entry))]
    return entry, [
        _chip(each, change({"input.panel_entry": each}), is_on=each == entry) for each in offered
    ]


def _chip(label: str, *actions: Action, is_on: bool | None = None) -> Content:
    state = {} if is_on is None else aria(pressed=is_on)
    return button(user_text(label), *actions, look="chip on" if is_on else "chip", **state)


DIALOGS: dict[str, tuple[str, Callable[[Screen], Content]]] = {
    "new_theme": ("New theme", _new),
    "rename_theme": ("Rename this theme", _rename),
    "merge_theme": ("Merge this theme", _merge),
    "split_theme": ("Split this theme", _split),
    "add_to_theme": ("Add to a theme", _add_to_theme),
}
