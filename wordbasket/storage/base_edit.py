"""What all edits of a stored project share: how one is applied, and kept for Undo."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.held import HELD
from wordbasket.analytics.settings.options import changed, differences
from wordbasket.storage.project import Project
from wordbasket.storage.undo import Step
from wordbasket.study import Study
from wordbasket.views.effective_settings import apply_changes
from wordbasket.views.held_thresholds import held_after

UNDO_STEPS = 100


class BaseEdit(Struct, frozen=True, tag_field="do", tag=str.lower):
    def apply(self, project: Project, study: Study) -> Project:
        """The project after this edit, with a change of words or themes kept for `Undo`."""
        old, values = project.settings, self.new_values_for(study)
        new = apply_changes(study, values).settings
        edited = {*differences(old, new), *(HELD.keys() & values.keys())}
        new = changed(new, held_after(study, edited))
        if (new.words, new.themes) == (old.words, old.themes):
            return replace(project, settings=new)
        return with_step(project, new, Step.between(old, new))

    def new_values(self, old: Settings) -> dict[str, Any]:
        """The settings that this edit changes, by path."""
        raise NotImplementedError

    def new_values_for(self, study: Study) -> dict[str, Any]:
        """`new_values`, for an edit that must also look at the data."""
        return self.new_values(study.settings)


def with_step(project: Project, settings: Settings, step: Step) -> Project:
    return replace(project, settings=settings, undo=(*project.undo, step)[-UNDO_STEPS:])
