"""The changes that a user can make to a stored project."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.options import changed, value_at
from wordbasket.analytics.settings.reading import LAYOUT
from wordbasket.analytics.settings.rules import Mark, Verdict
from wordbasket.analytics.settings.section import Names
from wordbasket.storage.projects import Project

UNDO_STEPS = 100

# Changing the key makes the settings under it meaningless, so they return to being guessed.
_ROLES = ("reading.text", "reading.transaction", "reading.item")
_ABOUT_COLUMNS = ("grouping.group", "outcome.outcome", "average.mean", "rows.where")
_ABOUT_GROUPS = ("keyness.target", "keyness.reference", "generation.like")
_SWITCHES = ("forms", "negation", "phrases", "clean", "cross_sentences")
_DEPENDENTS = {
    "reading.shape": _ROLES + _ABOUT_COLUMNS,
    "reading.sheet": _ROLES + _ABOUT_COLUMNS,
    "reading.separator": _ROLES + _ABOUT_COLUMNS,
    "reading.header": _ROLES + _ABOUT_COLUMNS,
    "reading.skip_rows": _ROLES + _ABOUT_COLUMNS,
    "grouping.group": ("grouping.group_cuts", *_ABOUT_GROUPS),
    "grouping.group_cuts": _ABOUT_GROUPS,
    "outcome.outcome": ("outcome.outcome_cuts", "rules.right"),
    "outcome.outcome_cuts": ("rules.right",),
    "words.preset": tuple(f"words.{name}" for name in _SWITCHES),
}


class _Edit(Struct, frozen=True, tag_field="do", tag=str.lower):
    def apply(self, project: Project) -> Project:
        """The project after this edit, with a change of word settings kept for `Undo`."""
        settings, words = self.settings(project.settings), project.settings.words
        undo = project.undo if settings.words == words else (*project.undo, words)[-UNDO_STEPS:]
        return replace(project, settings=settings, undo=undo)

    def settings(self, old: Settings) -> Settings:
        raise NotImplementedError


class Set(_Edit, frozen=True):
    changes: dict[str, Any]

    def settings(self, old: Settings) -> Settings:
        new = changed(old, self.changes)
        moved = [path for path in self.changes if value_at(new, path) != value_at(old, path)]
        stale = {path: None for key in moved for path in _DEPENDENTS.get(key, ())}
        return changed(old, stale | self.changes)


class Revise(_Edit, frozen=True):
    """A list went from `before` to `after` on screen. What another tab has added to it stays."""

    path: str
    before: Names
    after: Names

    def settings(self, old: Settings) -> Settings:
        seen = {*self.before, *self.after}
        others = [item for item in value_at(old, self.path) if item not in seen]
        return Set({self.path: [*others, *self.after]}).settings(old)


class Add(_Edit, frozen=True):
    path: str
    value: str

    def settings(self, old: Settings) -> Settings:
        items = dict.fromkeys((*value_at(old, self.path), self.value.strip()))
        return changed(old, {self.path: [item for item in items if item]})


class Remove(_Edit, frozen=True):
    path: str
    value: str

    def settings(self, old: Settings) -> Settings:
        kept = [item for item in value_at(old, self.path) if item != self.value]
        return changed(old, {self.path: kept})


class Merge(_Edit, frozen=True):
    term: str
    value: str  # the name to count it under

    def settings(self, old: Settings) -> Settings:
        if not self.value.strip():
            raise InputError("Type the name to count this word under.")
        return Add("words.merge", f"{self.term}={self.value.strip()}").settings(old)


class Judge(_Edit, frozen=True):
    antecedent: Names
    consequent: Names
    verdict: Verdict | None

    def settings(self, old: Settings) -> Settings:
        left, right = tuple(sorted(self.antecedent)), tuple(sorted(self.consequent))
        marks = [m for m in old.rules.marks if (m.antecedent, m.consequent) != (left, right)]
        if self.verdict:
            marks.append(Mark(antecedent=left, consequent=right, verdict=self.verdict))
        return replace(old, rules=replace(old.rules, marks=tuple(marks)))


class Adopt(_Edit, frozen=True):
    """Take on a settings file, keeping how this file's bytes are read and this project's marks."""

    adopted: Settings

    def settings(self, old: Settings) -> Settings:
        new = changed(self.adopted, {f"reading.{n}": getattr(old.reading, n) for n in LAYOUT})
        for mark in old.rules.marks:
            new = Judge(mark.antecedent, mark.consequent, mark.verdict).settings(new)
        return new


class Undo(_Edit, frozen=True):
    def apply(self, project: Project) -> Project:
        if not project.undo:
            return project
        settings = replace(project.settings, words=project.undo[-1])
        return replace(project, settings=settings, undo=project.undo[:-1])


class Rename(_Edit, frozen=True):
    value: str

    def apply(self, project: Project) -> Project:
        return replace(project, name=" ".join(self.value.split())[:200] or project.file_name)


class Visit(_Edit, frozen=True):
    page: str

    def apply(self, project: Project) -> Project:
        return replace(project, page=self.page)


Edit = Set | Revise | Add | Remove | Merge | Judge | Undo | Rename | Visit
