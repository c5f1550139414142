"""Which settings can apply to a study. One that cannot is refused if it is asked for by name."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from operator import attrgetter
from typing import NamedTuple

from wordbasket.analytics.errors import InputError
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.options import options, value_at
from wordbasket.analytics.settings.words import PRESETS
from wordbasket.analytics.text.unusable_edits import removal_of
from wordbasket.study import Study
from wordbasket.views.data import group_column, score_column, table, text_preset
from wordbasket.views.words import unusable_edits

_TYPED_FORMATS = ("Excel", "ODS", "Parquet", "DataFrame")
_SHAPES = {
    "text": "text",
    "baskets": "baskets, one a row",
    "long": "baskets in long rows",
    "onehot": "baskets in 0/1 columns",
    "attributes": "attributes",
}


class _Need(NamedTuple):
    """What some settings need, as a test and as the end of the sentence "NAME needs …"."""

    paths: tuple[str, ...]
    is_met: Callable[[Study], object]
    wording: str  # may hold the {format} and the {shape} of the file


def _shape(study: Study) -> str:
    return table(study).reading.shape or "text"


def _is_obeyed(path: str) -> Callable[[Study], bool]:
    read = attrgetter(path)
    return lambda study: read(table(study)) == read(study.settings)


_NOT_FORMAT = ", and this is read as {format}. Leave it out."
_NOT_SHAPE = ", and this file is read as {shape}. Leave it out, or choose another shape."
_NEEDS = (
    _Need(
        ("reading.sheet",),
        lambda study: table(study).sheets and table(study).reading.sheet,
        "a workbook, or a zip or folder with a table of that name" + _NOT_FORMAT,
    ),
    _Need(
        ("reading.encoding", "reading.separator", "reading.quote", "reading.unit"),
        lambda study: table(study).format not in _TYPED_FORMATS,
        "a text file such as CSV" + _NOT_FORMAT,
    ),
    _Need(
        ("reading.quote",),
        lambda study: not table(study).format.startswith("JSON"),
        "a text file such as CSV" + _NOT_FORMAT,
    ),
    *(
        _Need((path,), _is_obeyed(path), "a workbook, or a text file such as CSV" + _NOT_FORMAT)
        for path in ("reading.header", "reading.skip_rows")
    ),
    _Need(
        ("reading.transaction", "reading.item", "rows.keep_returns", "rows.combine_lines"),
        lambda study: _shape(study) == "long",
        "long rows, with an item a row" + _NOT_SHAPE,
    ),
    _Need(
        ("reading.text",),
        lambda study: _shape(study) != "long",
        "a text or a whole basket in each row, and this file is read as {shape}. "
        "Give either text, or transaction and item.",
    ),
    _Need(
        ("reading.item_separator",),
        lambda study: _shape(study) == "baskets",
        "baskets with their items in one cell" + _NOT_SHAPE,
    ),
    _Need(
        (
            *("rows.split", "rows.split_words", "rows.keep_boilerplate"),
            *("rows.keep_non_answers", "rows.non_answers", "rows.real_answers"),
            *("words.language", "words.forms", "words.negation", "words.phrases", "words.clean"),
            *("words.cross_sentences", "words.add_phrase", "words.split_phrase"),
            "scoring.hide_names",
        ),
        lambda study: _shape(study) == "text",
        "text" + _NOT_SHAPE,
    ),
    _Need(
        ("words.stopwords", "words.restore"),
        lambda study: _shape(study) == "text" or isinstance(study.settings.words.stopwords, tuple),
        "text or a stop list of your own" + _NOT_SHAPE,
    ),
    _Need(
        ("rows.non_answers",),
        lambda study: text_preset(study) == "comments" and not study.settings.rows.keep_non_answers,
        "non-answers to be left out, as the preset comments does. Choose that, or leave it out.",
    ),
    _Need(
        ("rows.split_words",),
        lambda study: study.settings.rows.split == "words",
        "split to be words.",
    ),
    _Need(("scores.no_score",), score_column, "a column of scores. Say with poor which that is."),
    _Need(("grouping.group_cuts",), group_column, "a group. Name the column to cut."),
    _Need(
        ("outcome.outcome_cuts",),
        lambda study: study.settings.outcome.outcome,
        "an outcome. Name the column to cut.",
    ),
)
# Baskets are counted with these values anyway, so asking for one is no mistake.
_AS_FOR_BASKETS = {f"words.{name}": value for name, value in PRESETS["plain"]._asdict().items()}
_AS_FOR_BASKETS["rows.split"] = "none"


def refuse_inapplicable(study: Study, paths: Iterable[str]) -> None:
    """Raise if the study's value at one of these paths could have no effect."""
    for path, need in _unmet(study, set(paths)):
        wording = need.wording.format(format=table(study).format, shape=_SHAPES[_shape(study)])
        raise InputError(f"{options(Settings)[path].name} needs {wording}")


def without_inapplicable(study: Study) -> Study:
    """The study without its settings that have no effect. It gives the same results."""
    idle = dict.fromkeys(path for path, _ in _unmet(study, set(options(Settings))))
    return study.changed(removal_of(unusable_edits(study)) | idle)


def _unmet(study: Study, paths: set[str]) -> Iterator[tuple[str, _Need]]:
    for need in _NEEDS:
        for path in filter(paths.__contains__, need.paths):
            idle = options(Settings)[path].default, _AS_FOR_BASKETS.get(path)
            with suppress(InputError):  # the file cannot be read, which its views report
                if value_at(study.settings, path) not in idle and not need.is_met(study):
                    yield path, need
