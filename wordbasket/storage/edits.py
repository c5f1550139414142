"""The changes that a user can make to a stored project. The page sends them as JSON."""

from contextlib import suppress
from itertools import filterfalse
from typing import Any

from msgspec.structs import replace

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.options import (
    ListChange,
    changed,
    differences,
    options,
    value_at,
)
from wordbasket.analytics.settings.output import ColumnFilter, ColumnSort
from wordbasket.analytics.settings.reading import LAYOUT
from wordbasket.analytics.settings.rules import Mark, Verdict
from wordbasket.analytics.settings.section import Names
from wordbasket.storage.base_edit import BaseEdit, with_step
from wordbasket.storage.project import Project
from wordbasket.storage.theme_edits import ThemeEdit
from wordbasket.storage.undo import Step, undone
from wordbasket.study import Study
from wordbasket.views.marks import as_counted, lasting_names, with_own_outcome
from wordbasket.views.matrix import counts_themes
from wordbasket.views.named_columns import ABOUT_COLUMNS, ABOUT_GROUPS, columns_kept, renamed
from wordbasket.views.setting_changes import describe_changes
from wordbasket.views.words import unusable_edits

# These give the table other columns, so a chosen column stays only if it is still there.
_CHANGE_COLUMNS = ("reading.sheet", "reading.separator", "reading.header", "reading.skip_rows")
# Changing the key makes the settings under it meaningless, so they return to being guessed.
_SWITCHES = ("forms", "negation", "phrases", "clean", "cross_sentences")
_DEPENDENTS = {
    **dict.fromkeys(("reading.shape", *_CHANGE_COLUMNS), ABOUT_COLUMNS),
    "grouping.group": (*ABOUT_GROUPS, "figure.tfidf_anyway"),
    "grouping.group_cuts": ABOUT_GROUPS,
    "outcome.outcome": ("rules.right",),
    "outcome.outcome_cuts": ("rules.right",),
    "items.items": (
        *(
            "mining.support",
            "mining.max_length",
            "rules.confidence",
            "pairs.phi",
            "pairs.min_count",
        ),
        *(
            f"rules.{name}"
            for name in ("with_any", "without", "left", "right", "not_left", "not_right")
        ),
        *("pairs.focus", "pairs.without"),
    ),
    "trends.date": ("trends.period", "trends.since"),
    "trends.period": ("trends.since",),
    "words.preset": tuple(f"words.{name}" for name in _SWITCHES),
}


class Set(BaseEdit, frozen=True):
    """Change settings by path, and reset those that the change makes meaningless."""

    changes: dict[str, Any]

    def new_values(self, old: Settings) -> dict[str, Any]:
        moved = differences(old, changed(old, self.changes))
        return {path: None for key in moved for path in _DEPENDENTS.get(key, ())} | self.changes

    def new_values_for(self, study: Study) -> dict[str, Any]:
        values = self.new_values(study.settings)
        moved = differences(study.settings, changed(study.settings, self.changes))
        if "reading.shape" in moved or not any(path in _CHANGE_COLUMNS for path in moved):
            return values
        return values | columns_kept(study, study.changed(values)) | self.changes


class Revise(BaseEdit, frozen=True):
    """A list went from `before` to `after` on screen. What another tab has done to it stays."""

    path: str
    before: Names
    after: Names

    def new_values(self, old: Settings) -> dict[str, Any]:
        was_guessed = self.path == "reading.text" and not old.reading.text
        now = self.before if was_guessed else value_at(old, self.path)
        elsewhere = ListChange.between(self.before, now)
        kept = [entry for entry in self.after if entry not in elsewhere.remove]
        return Set({self.path: list(dict.fromkeys([*elsewhere.add, *kept]))}).new_values(old)


class Add(BaseEdit, frozen=True):
    path: str
    value: str

    def new_values(self, old: Settings) -> dict[str, Any]:
        return {self.path: ListChange(add=(self.value.strip(),))} if self.value.strip() else {}


class Remove(BaseEdit, frozen=True):
    path: str
    value: str

    def new_values(self, old: Settings) -> dict[str, Any]:
        return {self.path: ListChange(remove=(self.value,))}


class UseName(BaseEdit, frozen=True):
    """Put `new` wherever the settings name the column, group or the like `old`."""

    kind: str
    old: str
    new: str

    def apply(self, project: Project, study: Study) -> Project:
        changes = renamed(project.settings, self.kind, self.old, self.new)
        project = replace(project, settings=changed(project.settings, changes))
        if project.undo and isinstance(step := project.undo[-1], Step) and step.notice:
            told = step._replace(
                notice=(f"“{self.new}” now stands for “{self.old}”.", *step.notice)
            )
            return replace(project, undo=(*project.undo[:-1], told))
        return project


class Merge(BaseEdit, frozen=True):
    term: str
    value: str  # the name to count it under

    def new_values(self, old: Settings) -> dict[str, Any]:
        if not self.value.strip():
            raise InputError("Type the name to count it under.")
        return Add("words.merge", f"{self.term}={self.value.strip()}").new_values(old)


class Judge(BaseEdit, frozen=True):
    """Mark a rule or, with no verdict, take its mark away."""

    antecedent: Names
    consequent: Names
    verdict: Verdict | None
    value: str | None = None  # its note. None keeps the one that it has

    def new_values_for(self, study: Study) -> dict[str, Any]:
        rule = tuple(sorted(self.antecedent)), tuple(sorted(self.consequent))
        counted = {mark: as_counted(study, mark) for mark in study.settings.rules.marks}
        old = [mark for mark, now in counted.items() if (now.antecedent, now.consequent) == rule]
        new = []
        if self.verdict:
            left, right = (lasting_names(study, side) for side in rule)
            note = old[-1].note if old and self.value is None else self.value
            mark = Mark(
                antecedent=left,
                consequent=right,
                verdict=self.verdict,
                of_themes=counts_themes(study),
                note=" ".join((note or "").split()),
            )
            new.append(with_own_outcome(study, mark))
        return {"rules.marks": ListChange(add=tuple(new), remove=tuple(old))}


class SortRows(BaseEdit, frozen=True):
    """Sort a table by these columns or, with none, in its own order."""

    table: str
    sorts: tuple[ColumnSort, ...] = ()

    def new_values(self, old: Settings) -> dict[str, Any]:
        others = [each for each in old.columns.sorts if each.table != self.table]
        return {"columns.sorts": [*others, *self.sorts]}


class FilterColumns(BaseEdit, frozen=True):
    """Replace the filters on some of a table's columns or, with no `fields`, on all of them."""

    table: str
    fields: Names = ()
    filters: tuple[ColumnFilter, ...] = ()

    def new_values(self, old: Settings) -> dict[str, Any]:
        def is_replaced(each: ColumnFilter) -> bool:
            return each.table == self.table and (not self.fields or each.field in self.fields)

        others = filterfalse(is_replaced, old.columns.filters)
        return {"columns.filters": [*others, *self.filters]}


class Adopt(BaseEdit, frozen=True):
    """Take on a settings file, keeping how this file's bytes are read and this project's marks.

    A file with no themes leaves the project's codebook alone.
    """

    adopted: Settings

    def apply(self, project: Project, study: Study) -> Project:
        new = study.changed(self.new_values_for(study))
        lines = tuple(describe_changes(study, new)) or ("The same values were in force already.",)
        with suppress(InputError):  # which the page then shows
            lines = (*(f"Not applied: {each.reason}" for each in unusable_edits(new)), *lines)
        step = Step.between(study.settings, new.settings)._replace(is_file=True, notice=lines)
        return with_step(project, new.settings, step)

    def new_values_for(self, study: Study) -> dict[str, Any]:
        own = [with_own_outcome(study, mark) for mark in study.settings.rules.marks]
        marks = {(m.antecedent, m.consequent): m for m in (*self.adopted.rules.marks, *own)}
        values = {path: value_at(self.adopted, path) for path in options(Settings).keys() - LAYOUT}
        values["themes.theme"] = self.adopted.themes.theme or study.settings.themes.theme
        return values | {"rules.marks": dict.fromkeys((*own, *marks.values())).keys()}


class DismissNotice(BaseEdit, frozen=True):
    """Stop saying what a settings file changed."""

    def apply(self, project: Project, study: Study) -> Project:
        steps = (
            each._replace(notice=()) if isinstance(each, Step) else each for each in project.undo
        )
        return replace(project, undo=tuple(steps))


class Undo(BaseEdit, frozen=True):
    """Take back the latest word edit, theme edit or settings file."""

    def apply(self, project: Project, study: Study) -> Project:
        if not project.undo:
            return project
        settings = undone(project.settings, project.undo[-1])
        return replace(project, settings=settings, undo=project.undo[:-1])


class Rename(BaseEdit, frozen=True):
    value: str

    def apply(self, project: Project, study: Study) -> Project:
        return replace(project, name=" ".join(self.value.split())[:200] or project.file_name)


class Visit(BaseEdit, frozen=True):
    page: str

    def apply(self, project: Project, study: Study) -> Project:
        return replace(project, page=self.page)


Edit = (
    Set | Revise | Add | Remove | UseName | Merge | Judge | SortRows | FilterColumns
    | DismissNotice | Undo | Rename | Visit | ThemeEdit
)  # fmt: skip
