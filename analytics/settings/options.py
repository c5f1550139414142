"""Describe and change settings by their paths."""

import math
import operator
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, Self, TypeVar

import msgspec
from msgspec import inspect
from msgspec.structs import FieldInfo, fields, replace

from wordbasket.analytics.errors import InputError, unknown
from wordbasket.analytics.settings.section import SettingsSection
from wordbasket.analytics.wording import Nouns

S = TypeVar("S", bound=SettingsSection)


class ListChange(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Entries to add to a list setting and to remove from it, whatever else it holds by then."""

    add: tuple[Any, ...] = ()
    remove: tuple[Any, ...] = ()

    @classmethod
    def between(cls, before: Sequence[object], after: Sequence[object]) -> Self:
        """The change that turns one list into the other."""
        return cls(_lacking(after, before), _lacking(before, after))


class Option(NamedTuple):
    """One setting, as its declaration describes it."""

    path: str
    label_template: str
    explanation_template: str
    default: Any
    annotation: Any
    kind: inspect.Type  # of a union, the first member

    def label(self, nouns: Nouns = Nouns()) -> str:
        return nouns.fill(self.label_template)

    def explanation(self, nouns: Nouns = Nouns()) -> str:
        return nouns.fill(self.explanation_template)

    @property
    def name(self) -> str:
        return self.path.partition(".")[2]

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def is_flag(self) -> bool:
        return isinstance(self.kind, inspect.BoolType)

    @property
    def is_list(self) -> bool:
        return isinstance(self.kind, inspect.VarTupleType)

    @property
    def is_number(self) -> bool:
        return isinstance(self.kind, inspect.IntType | inspect.FloatType)

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple(map(str, getattr(self.kind, "values", ())))

    @property
    def limits(self) -> tuple[float | None, float | None]:
        return getattr(self.kind, "ge", None), getattr(self.kind, "le", None)

    def parse(self, value: object) -> Any:
        """`value` as this setting's type. Numbers may come as text, and a list as its one item."""
        if value is None:
            return self.default
        if isinstance(value, Iterable) and not isinstance(value, str | Mapping):
            value = [_as_text(item) for item in value]
        elif self.is_list:
            value = [_as_text(value)]
        else:
            value = _as_number(value) if self.is_number else _as_text(value)
        try:
            parsed = msgspec.convert(value, self.annotation, strict=False)
        except msgspec.ValidationError:
            raise InputError(f"{self.name} must be {self._expected()}, not {value!r}.") from None
        return self.default if parsed == self.default else parsed  # so that files omit it

    def entries_after(self, entries: Sequence[object], change: object) -> list[object]:
        """This list setting's entries after a `ListChange`, which may come as JSON."""
        try:
            wanted = msgspec.convert(change, ListChange)
        except msgspec.ValidationError:
            raise InputError(f"{self.name} must be a list, not {change!r}.") from None
        kept = _lacking(entries, self.parse(wanted.remove))
        return list(dict.fromkeys((*kept, *self.parse(wanted.add))))

    def _expected(self) -> str:
        if self.choices:
            return "one of " + ", ".join(self.choices)
        if not self.is_number:
            return "true or false" if self.is_flag else "text"
        noun = "a whole number" if isinstance(self.kind, inspect.IntType) else "a number"
        low, high = self.limits
        return f"{noun} from {low:,} " + ("up" if high is None else f"to {high:,}")


@cache
def options(root: type[SettingsSection]) -> dict[str, Option]:
    """Every setting of an object made of sections, by path."""
    described = (
        _describe(f"{section.name}.{field.name}", field)
        for section in fields(root)
        for field in fields(section.type)
    )
    return {option.path: option for option in described}


def changed(settings: S, changes: Mapping[str, object]) -> S:
    """A copy with the value at each path checked and replaced. None restores the default."""
    known = options(type(settings))
    for path, value in changes.items():
        if path not in known:
            raise unknown("setting", path, known)
        name, field = path.split(".")
        option, section = known[path], getattr(settings, name)
        if option.is_list and isinstance(value, ListChange | Mapping):
            value = option.entries_after(getattr(section, field), value)
        section = replace(section, **{field: option.parse(value)})
        default = getattr(type(settings)(), name)  # files omit this very object
        settings = replace(settings, **{name: default if section == default else section})
    return settings


def value_at(settings: SettingsSection, path: str) -> Any:
    return operator.attrgetter(path)(settings)


def differences(one: S, other: S) -> list[str]:
    """The paths at which two settings differ."""
    return [path for path in options(type(one)) if value_at(one, path) != value_at(other, path)]


def with_list_changes(changes: Mapping[str, Any], seen: SettingsSection) -> dict[str, object]:
    """The changes, with each whole list turned into its difference from the list in `seen`."""
    known = options(type(seen))
    return {
        path: ListChange.between(value_at(seen, path), value)
        if known[path].is_list and isinstance(value, list | tuple)
        else value
        for path, value in changes.items()
    }


def _lacking(entries: Sequence[object], others: Sequence[object]) -> tuple[object, ...]:
    """The entries that are not among the others."""
    known = set(others)
    return tuple(entry for entry in entries if entry not in known)


def _describe(path: str, field: FieldInfo) -> Option:
    info = inspect.type_info(field.type)
    assert isinstance(info, inspect.Metadata), f"{field.name} needs about()"
    about = info.extra_json_schema or {}
    kind = info.type.types[0] if isinstance(info.type, inspect.UnionType) else info.type
    return Option(path, about["title"], about["description"], field.default, field.type, kind)


def _as_text(value: object) -> object:
    """A number as text, and anything else unchanged. numpy's scalars count as Python's."""
    plain = value.item() if hasattr(value, "item") else value
    return str(value) if type(plain) in (int, float) else plain


def _as_number(value: object) -> object:
    """The number without its binary rounding error: float32's 0.2 and 3 x 0.2 are 0.2 and 0.6."""
    try:
        number = float(str(value))
    except ValueError:
        return value
    short = float(f"{number:.9g}")
    return short if math.isclose(short, number, rel_tol=1e-15) else number  # 1/6 stays exact
