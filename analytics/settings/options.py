"""Describe and change settings by their paths."""

import math
import operator
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import inspect

from wordbasket.analytics.errors import InputError, unknown
from wordbasket.analytics.settings.section import Section
from wordbasket.analytics.wording import Nouns

S = TypeVar("S", bound=Section)


class Option(NamedTuple):
    """One setting, as its declaration describes it."""

    path: str
    label_template: str
    explanation_template: str
    default: Any
    annotation: Any
    kinds: tuple[inspect.Type, ...]

    def label(self, nouns: Nouns = Nouns()) -> str:
        return nouns.fill(self.label_template)

    def explanation(self, nouns: Nouns = Nouns()) -> str:
        return nouns.fill(self.explanation_template)

    @property
    def name(self) -> str:
        return self.path.partition(".")[2]

    @property
    def kind(self) -> inspect.Type:
        return self.kinds[0]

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
            return msgspec.convert(value, self.annotation, strict=False)
        except msgspec.ValidationError:
            raise InputError(f"{self.name} must be {self._expected()}, not {value!r}.") from None

    def _expected(self) -> str:
        if self.choices:
            return "one of " + ", ".join(self.choices)
        if not self.is_number:
            return "true or false" if self.is_flag else "text"
        noun = "a whole number" if isinstance(self.kind, inspect.IntType) else "a number"
        low, high = self.limits
        return f"{noun} from {low:,} " + ("up" if high is None else f"to {high:,}")


@cache
def options(root: type[Section]) -> dict[str, Option]:
    """Every setting of an object made of sections, by path."""
    found = (
        _describe(section.name, field)
        for section in msgspec.structs.fields(root)
        for field in msgspec.structs.fields(section.type)
    )
    return {option.path: option for option in found}


def changed(settings: S, changes: Mapping[str, object]) -> S:
    """A copy with the value at each path checked and replaced."""
    known = options(type(settings))
    for path, value in changes.items():
        if path not in known:
            raise unknown("setting", path, known)
        section, name = path.split(".")
        part = msgspec.structs.replace(
            getattr(settings, section), **{name: known[path].parse(value)}
        )
        settings = msgspec.structs.replace(settings, **{section: part})
    return settings


def value_at(settings: Section, path: str) -> Any:
    return operator.attrgetter(path)(settings)


def chosen(settings: Section) -> dict[str, Any]:
    """The settings that differ from their defaults, by path, as plain values."""
    return {
        f"{section}.{name}": value
        for section, values in msgspec.to_builtins(settings).items()
        for name, value in values.items()
    }


def _describe(section: str, field: msgspec.structs.FieldInfo) -> Option:
    info = inspect.type_info(field.type)
    assert isinstance(info, inspect.Metadata), f"{field.name} needs about()"
    words = info.extra_json_schema or {}
    kinds = info.type.types if isinstance(info.type, inspect.UnionType) else (info.type,)
    path = f"{section}.{field.name}"
    return Option(path, words["title"], words["description"], field.default, field.type, kinds)


def _as_text(value: object) -> object:
    """Numbers are written out, and a flag stays one. numpy's scalars count as Python's."""
    plain = value.item() if hasattr(value, "item") else value
    return str(value) if type(plain) in (int, float) else plain


def _as_number(value: object) -> object:
    """As it would be written, because float32's 0.2 and 3 x 0.2 both lie just above a threshold."""
    try:
        number = float(str(value))
    except ValueError:
        return value
    short = float(f"{number:.9g}")
    return short if math.isclose(short, number, rel_tol=1e-15) else number  # 1/6 stays exact
