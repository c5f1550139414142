"""A cached view must name every setting that it reads, directly or through other views.

Each view runs on settings in which those that it does not name are traps, so that reading one is
noticed even where the result stays the same. Settings and views come from their declarations.
"""

import functools
import inspect
import random
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

import msgspec
import pandas as pd
import pytest

from tests.helpers import arguments_for, encode_table, study_of
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.options import options, value_at
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.commands import COMMANDS, resolve
from wordbasket.execution.cache import Cache
from wordbasket.runner import run
from wordbasket.study import View
from wordbasket.views.effective_settings import effective_value

ROOT = Path(__file__).parents[2]
OPTIONS = options(Settings)
SECTIONS = {field.name: field.type for field in msgspec.structs.fields(Settings)}
NUMBERS = (12, 2, 0.2, 0.9, 0.5, 3, 1, 40, 0)
# A word, a column, a group, a filter and a phrase of the corpus below.
TEXTS = ("clear", "rating", "5", "rating>=2", "clear slides", "other", "1", "fair=clear")
TEXTS += ("Clear", "2021", "year")  # a suggested theme, a period and its column


def declared_views():
    """Every view, from each source file that has the decorator."""
    folders = (ROOT / "wordbasket", ROOT / "components")
    for file in sorted(file for folder in folders for file in folder.rglob("*.py")):
        if "@view(" in file.read_text("utf-8"):
            parts = file.relative_to(ROOT).with_suffix("").parts
            module = ".".join(parts).removeprefix("wordbasket.").removesuffix(".__init__")
            for member in vars(resolve(module)).values():
                if isinstance(member, View) and member.__module__ == f"wordbasket.{module}":
                    yield member


def name_of(view):
    return f"{view.__module__}.{view.__name__}"


def is_within(path, sections):
    return path in sections or path.partition(".")[0] in sections


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    parts = [
        *("Rude and boring lectures", "Clear slides", "a helpful tutor", "It was not fair"),
        *("We met Anna in room 7", "The lectures were clear", "and so it is"),
        *("Clear and so were the slides", "a tutor was clear in lectures and slides"),
    ]
    dice = random.Random(1)

    def texts():
        return [". ".join(dice.sample(parts, dice.choice([0, 1, 2, 2, 3, 3]))) for _ in range(50)]

    path = tmp_path_factory.mktemp("staleness") / "survey.csv"
    columns = {"text": texts(), "other": texts(), "rating": dice.choices("135", k=50)}
    pd.DataFrame(columns | {"year": dice.choices(range(2019, 2024), k=50)}).to_csv(
        path, index=False
    )
    return study_of(path, {"reading.text": "text", "words.phrases": False})


def candidates(kind):
    """Values of a declared type."""
    if isinstance(kind, msgspec.inspect.LiteralType):
        return kind.values
    if isinstance(kind, msgspec.inspect.BoolType):
        return (True, False)
    if isinstance(kind, msgspec.inspect.VarTupleType):
        return [[item] for item in candidates(kind.item_type)]
    if isinstance(kind, msgspec.inspect.StructType):
        names = [field.name for field in kind.fields]
        values = zip(*(candidates(field.type) for field in kind.fields), strict=False)
        return [dict(zip(names, each, strict=True)) for each in values]
    if isinstance(kind, msgspec.inspect.IntType | msgspec.inspect.FloatType):
        return [*NUMBERS, *filter(None, [kind.ge, kind.le])]
    return TEXTS


@functools.cache
def outcome(study, name):
    command = COMMANDS[name]
    try:
        result = run(study, command, *arguments_for(command))
    except InputError as error:
        return f"Refused: {error}"
    return repr(encode_table(result, "csv", {}) if isinstance(result, LazyTable) else result)


def outcomes(study, path, slow=("classifier", "report")):
    """What the commands that take a setting give. Slow ones run only for their own settings."""
    for command in COMMANDS.values():
        is_slow = any(section in slow for section in command.sections)
        sections = slow if is_slow else command.all_sections
        if is_within(path, command.all_sections) and is_within(path, sections):
            yield outcome(study, command.name)


def effect(study, path, value):
    """2 if a value changes a result, 1 if it changes none, and 0 if a command refuses it."""
    results = zip(outcomes(study, path), outcomes(study.changed({path: value}), path), strict=True)
    first = next((after for before, after in results if after != before), None)
    return 1 if first is None else 0 if first.startswith("Refused") else 2


def other_value(study, option):
    """The first value with the greatest effect, and that effect."""
    best = None, -1
    for value in (*candidates(option.kind), effective_value(study, option.path)):
        with suppress(InputError):  # outside its limits
            if best[1] < 2 and option.parse(value) != value_at(study.settings, option.path):
                best = max(best, (value, effect(study, option.path, value)), key=lambda x: x[1])
    return best


@pytest.fixture(scope="module")
def changes(corpus):
    return {path: other_value(corpus, option) for path, option in OPTIONS.items()}


@pytest.mark.parametrize("path", OPTIONS)
def test_a_warm_cache_gives_the_result_of_a_cold_one(corpus, changes, path):
    list(outcomes(corpus, path))
    warm = corpus.changed({path: changes[path][0]})
    assert warm.settings != corpus.settings
    assert list(outcomes(warm, path)) == list(outcomes(replace(warm, cache=Cache()), path))


def test_most_of_the_derived_values_change_a_result(changes):
    """The others need a second setting or another kind of file, or show only on screen."""
    idle = [path for path, (_, effect) in changes.items() if effect < 2]
    assert len(idle) < len(changes) / 3, idle


@dataclass(frozen=True)
class Trap:
    """Stands for a setting's value inside the views that do not name it."""

    value: object
    path: str
    views: frozenset


class Watch:
    """Notes the views that run, their arguments, and the traps that are read."""

    def __init__(self, views, monkeypatch):
        self.views, self.reached, self.undeclared, self.arguments = views, set(), set(), {}
        self.trapping = functools.cache(self._trapping)
        for view in views:
            monkeypatch.setattr(view, "compute", functools.partial(self._run, view, view.compute))

    def call_directly(self, view, study):
        """For a view that no command reaches, on arguments like those that other views got."""
        _, *parameters = inspect.signature(view).parameters.values()
        known = self.arguments | {str: TEXTS[0], tuple[str, ...]: TEXTS[:1]}
        required = [each.annotation for each in parameters if each.default is each.empty]
        if all(kind in known for kind in required):
            with suppress(Exception):  # they may not suit it, and then it is not reached
                view(study, *(known[kind] for kind in required))

    def _run(self, view, compute, study, *args, **kwargs):
        # A section among the arguments is in the cache's key. Comparing caches checks its parts.
        passed = [name for name, kind in SECTIONS.items() if any(isinstance(a, kind) for a in args)]
        keyed_by = {*view.paths(study.settings), *passed}
        sections = {
            name: section if name in keyed_by else self._with_traps(view, name, section)
            for name, section in msgspec.structs.asdict(study.settings).items()
        }
        result = compute(replace(study, settings=Settings(**sections)), *args, **kwargs)
        self.reached.add(view)
        _, *parameters = inspect.signature(view).parameters.values()
        for parameter, value in zip(parameters, args, strict=False):
            self.arguments[parameter.annotation] = value
            if isinstance(value, tuple):
                self.arguments |= {type(part): part for part in value}
        return result

    def _with_traps(self, view, name, section):
        values = msgspec.structs.asdict(section)
        for field, value in values.items():
            if (path := f"{name}.{field}") not in view.depends_on:
                trap = value if isinstance(value, Trap) else Trap(value, path, frozenset())
                values[field] = Trap(trap.value, path, trap.views | {view})
        return self.trapping(SECTIONS[name])(**values)

    def _trapping(self, section_type):
        def read(section, name):
            value = object.__getattribute__(section, name)
            if not isinstance(value, Trap):
                return value
            self.undeclared |= {(name_of(view), value.path) for view in value.views}
            return value.value

        namespace = {"__getattribute__": read}
        return msgspec.defstruct(
            section_type.__name__, [], bases=(section_type,), namespace=namespace, frozen=True
        )


def test_every_view_is_reached_and_reads_only_what_it_names(corpus, changes, monkeypatch):
    watch, study = Watch([*declared_views()], monkeypatch), replace(corpus, cache=Cache())
    for name in COMMANDS:
        outcome(study, name)
    others = [view for view in watch.views if view not in watch.reached]
    for path, (value, _) in changes.items():
        modes = (False, True) if is_within(path, COMMANDS["rules"].sections) else (False,)
        for each, ahead in product(OPTIONS[path].choices or [value], modes):
            changed = replace(study, mines_ahead=ahead).changed({path: each})
            list(outcomes(changed, path, slow=("report",)))
            for view in others:
                watch.call_directly(view, changed)
    faults = [
        f"{view} reads {path} but does not name it" for view, path in sorted(watch.undeclared)
    ]
    assert not faults, "\n".join(faults)
    unreached = [name_of(view) for view in watch.views if view not in watch.reached]
    assert not unreached, f"No command runs {unreached}, and no other view takes such arguments."


@pytest.mark.parametrize("section", ["grouping", "rows"])
def test_a_forgotten_setting_is_noticed(corpus, monkeypatch, section):
    """The one is read by the view itself, and the other only by a view that it calls."""
    from wordbasket.views.groups import _group_counts

    kept = tuple(each for each in _group_counts.depends_on if each != section)
    forgetful = View(_group_counts.compute, kept)
    watch = Watch([forgetful], monkeypatch)
    forgetful(replace(corpus, cache=Cache()))
    assert {path.partition(".")[0] for _, path in watch.undeclared} == {section}
