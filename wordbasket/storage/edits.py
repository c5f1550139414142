"""The changes that a user can make to a stored project. The page sends them as JSON."""

from itertools import filterfalse
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.options import changed, options, value_at
from wordbasket.analytics.settings.output import ColumnFilter, ColumnSort
from wordbasket.analytics.settings.reading import LAYOUT
from wordbasket.analytics.settings.rules import Mark, Verdict
from wordbasket.analytics.settings.section import Names
from wordbasket.storage.project import Project
from wordbasket.study import Study
from wordbasket.views.effective_settings import apply_changes

UNDO_STEPS = 100

# Changing the key makes the settings under it meaningless, so they return to being guessed.
_ROLES = ("reading.text", "reading.transaction", "reading.item")
_ABOUT_COLUMNS = (*_ROLES, "grouping.group", "outcome.outcome", "average.mean", "rows.where")
_ABOUT_GROUPS = ("keyness.target", "keyness.reference", "generation.like")
_SWITCHES = ("forms", "negation", "phrases", "clean", "cross_sentences")
_DEPENDENTS = {
    **dict.fromkeys(("reading.shape", "reading.sheet", "reading.separator"), _ABOUT_COLUMNS),
    **dict.fromkeys(("reading.header", "reading.skip_rows"), _ABOUT_COLUMNS),
    "grouping.group": _ABOUT_GROUPS,
    "grouping.group_cuts": _ABOUT_GROUPS,
    "outcome.outcome": ("rules.right",),
    "outcome.outcome_cuts": ("rules.right",),
    "words.preset": tuple(f"words.{name}" for name in _SWITCHES),
}


class _Edit(Struct, frozen=True, tag_field="do", tag=str.lower):
    def apply(self, project: Project, study: Study) -> Project:
        """The project after this edit, with a change of word settings kept for `Undo`."""
        old = project.settings
        new = apply_changes(study, self.new_values(old)).settings
        undo = project.undo if new.words == old.words else (*project.undo, old.words)[-UNDO_STEPS:]
        return replace(project, settings=new, undo=undo)

    def new_values(self, old: Settings) -> dict[str, Any]:
        """The settings that this edit changes, by path."""
        raise NotImplementedError


class Set(_Edit, frozen=True):
    """Change settings by path, and reset those that the change makes meaningless."""

    changes: dict[str, Any]

    def new_values(self, old: Settings) -> dict[str, Any]:
        new = changed(old, self.changes)
        moved = [path for path in self.changes if value_at(new, path) != value_at(old, path)]
        return {path: None for key in moved for path in _DEPENDENTS.get(key, ())} | self.changes


class Revise(_Edit, frozen=True):
    """A list went from `before` to `after` on screen. What another tab has added to it stays."""

    path: str
    before: Names
    after: Names

    def new_values(self, old: Settings) -> dict[str, Any]:
        seen = {*self.before, *self.after}
        others = [item for item in value_at(old, self.path) if item not in seen]
        return Set({self.path: [*others, *self.after]}).new_values(old)


class Add(_Edit, frozen=True):
    path: str
    value: str

    def new_values(self, old: Settings) -> dict[str, Any]:
        items = dict.fromkeys((*value_at(old, self.path), self.value.strip()))
        return {self.path: [item for item in items if item]}


class Remove(_Edit, frozen=True):
    path: str
    value: str

    def new_values(self, old: Settings) -> dict[str, Any]:
        return {self.path: [item for item in value_at(old, self.path) if item != self.value]}


class Merge(_Edit, frozen=True):
    term: str
    value: str  # the name to count it under

    def new_values(self, old: Settings) -> dict[str, Any]:
        if not self.value.strip():
            raise InputError("Type the name to count it under.")
        return Add("words.merge", f"{self.term}={self.value.strip()}").new_values(old)


class Judge(_Edit, frozen=True):
    """Mark a rule or, with no verdict, take its mark away."""

    antecedent: Names
    consequent: Names
    verdict: Verdict | None

    def new_values(self, old: Settings) -> dict[str, Any]:
        left, right = tuple(sorted(self.antecedent)), tuple(sorted(self.consequent))
        marks = [m for m in old.rules.marks if (m.antecedent, m.consequent) != (left, right)]
        if self.verdict:
            marks.append(Mark(antecedent=left, consequent=right, verdict=self.verdict))
        return {"rules.marks": marks}


class SortRows(_Edit, frozen=True):
    """Sort a table by these columns or, with none, in its own order."""

    table: str
    sorts: tuple[ColumnSort, ...] = ()

    def new_values(self, old: Settings) -> dict[str, Any]:
        others = [each for each in old.columns.sorts if each.table != self.table]
        return {"columns.sorts": [*others, *self.sorts]}


class FilterColumns(_Edit, frozen=True):
    """Replace the filters on some of a table's columns or, with no `fields`, on all of them."""

    table: str
    fields: Names = ()
    filters: tuple[ColumnFilter, ...] = ()

    def new_values(self, old: Settings) -> dict[str, Any]:
        def is_replaced(each: ColumnFilter) -> bool:
            return each.table == self.table and (not self.fields or each.field in self.fields)

        return {"columns.filters": [*filterfalse(is_replaced, old.columns.filters), *self.filters]}


class Adopt(_Edit, frozen=True):
    """Take on a settings file, keeping how this file's bytes are read and this project's marks."""

    adopted: Settings

    def new_values(self, old: Settings) -> dict[str, Any]:
        marks = self.adopted.rules.marks + old.rules.marks
        values = {path: value_at(self.adopted, path) for path in options(Settings).keys() - LAYOUT}
        return values | {"rules.marks": {(m.antecedent, m.consequent): m for m in marks}.values()}


class Undo(_Edit, frozen=True):
    def apply(self, project: Project, study: Study) -> Project:
        if not project.undo:
            return project
        settings = replace(project.settings, words=project.undo[-1])
        return replace(project, settings=settings, undo=project.undo[:-1])


class Rename(_Edit, frozen=True):
    value: str

    def apply(self, project: Project, study: Study) -> Project:
        return replace(project, name=" ".join(self.value.split())[:200] or project.file_name)


class Visit(_Edit, frozen=True):
    page: str

    def apply(self, project: Project, study: Study) -> Project:
        return replace(project, page=self.page)


Edit = (
    Set | Revise | Add | Remove | Merge | Judge | SortRows | FilterColumns | Undo | Rename | Visit
)
