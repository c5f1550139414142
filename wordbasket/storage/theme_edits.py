"""Edits of the codebook. The first makes the suggested themes the user's own."""

from typing import Any

from msgspec.structs import replace

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.options import value_at
from wordbasket.analytics.settings.section import Names
from wordbasket.analytics.themes.codebook import UNCODED, Codebook, listed_entries, split_entries
from wordbasket.analytics.themes.suggestion import theme_name
from wordbasket.storage.base_edit import BaseEdit
from wordbasket.study import Study
from wordbasket.views.codebook import codebook, matcher
from wordbasket.views.data import nouns
from wordbasket.views.long_rows import with_passages
from wordbasket.views.matrix import counts_themes

_ITEM_LISTS = (
    *(
        f"rules.{name}"
        for name in ("with_any", "without", "left", "right", "not_left", "not_right")
    ),
    "pairs.without",
)


class _CodebookEdit(BaseEdit, frozen=True):
    def edited(self, themes: Codebook, study: Study) -> Codebook:
        raise NotImplementedError

    def new_names(self) -> dict[str, str]:
        """The themes that go on under other names."""
        return {}

    def new_values_for(self, study: Study) -> dict[str, Any]:
        """The codebook after the edit. Filters and marks follow their themes."""
        themes, names = self.edited(codebook(study), with_passages(study)), self.new_names()
        values = {"themes.theme": themes.as_setting(), **_renamed(study, names)}
        in_theme = (names.get(name, name) for name in study.settings.rows.in_theme)
        return values | {
            "rows.in_theme": [each for each in in_theme if each in (*themes.themes, UNCODED)]
        }


def _renamed(study: Study, names: dict[str, str]) -> dict[str, Any]:
    def side(items: Names) -> Names:
        return tuple(sorted({names.get(item, item) for item in items}))

    settings = study.settings
    marks = [
        replace(each, antecedent=side(each.antecedent), consequent=side(each.consequent))
        if each.of_themes
        else each
        for each in settings.rules.marks
    ]
    if not (names and counts_themes(study)):
        return {"rules.marks": marks}
    focus = names.get(settings.pairs.focus or "", settings.pairs.focus)
    lists = {path: side(value_at(settings, path)) for path in _ITEM_LISTS}
    return {"rules.marks": marks, "pairs.focus": focus, **lists}


class NewTheme(_CodebookEdit, frozen=True):
    """With no `entries`, it starts with its name, if the text has that."""

    value: str = ""  # its name
    entries: Names = ()

    def edited(self, themes: Codebook, study: Study) -> Codebook:
        named = [
            each
            for each in split_entries(self.value.lower())
            if len(matcher(study).entry_documents(each))
        ]
        return themes.with_theme(self.value, self.entries or named)


class AddEntries(_CodebookEdit, frozen=True):
    theme: str
    value: str = ""  # entries between commas

    def edited(self, themes: Codebook, study: Study) -> Codebook:
        if not (entries := (listed_entries if nouns(study).is_text else split_entries)(self.value)):
            raise InputError("Type a word or a phrase to add.")
        return themes.with_entries(self.theme, entries)


class RemoveEntry(_CodebookEdit, frozen=True):
    theme: str
    entry: str

    def edited(self, themes: Codebook, study: Study) -> Codebook:
        return themes.without_entries(self.theme, [self.entry])


class RenameTheme(_CodebookEdit, frozen=True):
    theme: str
    value: str = ""

    def edited(self, themes: Codebook, study: Study) -> Codebook:
        return themes.renamed(self.theme, self.value)

    def new_names(self) -> dict[str, str]:
        return {self.theme: " ".join(self.value.split())}


class MergeThemes(_CodebookEdit, frozen=True):
    theme: str
    into: str

    def edited(self, themes: Codebook, study: Study) -> Codebook:
        return themes.merged(self.theme, self.into)

    def new_names(self) -> dict[str, str]:
        return {self.theme: self.into}


class SplitTheme(_CodebookEdit, frozen=True):
    theme: str
    moved: Names
    value: str = ""  # the new theme's name

    def edited(self, themes: Codebook, study: Study) -> Codebook:
        return themes.split(self.theme, self.moved, self.value.strip() or theme_name(self.moved))


class DeleteTheme(_CodebookEdit, frozen=True):
    theme: str

    def edited(self, themes: Codebook, study: Study) -> Codebook:
        return themes.without_theme(self.theme)


class KeepThemes(_CodebookEdit, frozen=True):
    """Keep the themes as they are, and join any others to them."""

    others: Names = ()  # as in the setting

    def edited(self, themes: Codebook, study: Study) -> Codebook:
        return Codebook.from_setting([*themes.as_setting(), *self.others])


class FilterByTheme(KeepThemes, frozen=True):
    """The themes are kept, so that the filter does not rest on a suggestion that may change."""

    theme: str = UNCODED

    def new_values_for(self, study: Study) -> dict[str, Any]:
        return super().new_values_for(study) | {"rows.in_theme": [self.theme]}


class ReplaceThemes(BaseEdit, frozen=True):
    """With no lines, themes are suggested again."""

    lines: Names = ()  # as in the setting

    def new_values(self, old: Settings) -> dict[str, Any]:
        names = Codebook.from_setting(self.lines).themes
        return {
            "themes.theme": self.lines,
            "rows.in_theme": [each for each in old.rows.in_theme if each in names],
        }


ThemeEdit = (
    NewTheme | AddEntries | RemoveEntry | RenameTheme | MergeThemes | SplitTheme | DeleteTheme
    | KeepThemes | FilterByTheme | ReplaceThemes
)  # fmt: skip
