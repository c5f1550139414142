"""The steps that Undo takes back."""

from typing import NamedTuple, Self

from msgspec.structs import replace

from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.options import ListChange, changed, differences, value_at
from wordbasket.analytics.settings.words import Words


class Step(NamedTuple):
    """A word edit, a theme edit or a settings file. It holds only the settings that it changed."""

    before: Settings
    after: Settings
    is_file: bool = False
    notice: tuple[str, ...] = ()  # what a file changed, until the user dismisses that

    @classmethod
    def between(cls, old: Settings, new: Settings) -> Self:
        paths = differences(old, new)
        before, after = ({path: value_at(each, path) for path in paths} for each in (old, new))
        return cls(changed(Settings(), before), changed(Settings(), after))


# A stored project may also hold `Words`: all the word settings from before an edit.
UndoStep = Step | Words


def undone(settings: Settings, step: UndoStep) -> Settings:
    """The settings without a step's changes. What was added to a list since then stays."""
    if isinstance(step, Words):
        return replace(settings, words=step)
    changes = {}
    for path in differences(step.before, step.after):
        before, after, now = (value_at(each, path) for each in (step.before, step.after, settings))
        is_edited_list = now != after and all(type(each) is tuple for each in (before, after, now))
        changes[path] = ListChange.between(after, before) if is_edited_list else before
    return changed(settings, changes)
