"""The Python API, built from the declarations of the commands and the settings.

`.ci/write_stub.py` copies its signatures and docstrings to `__init__.pyi`, for editors.
"""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from inspect import Parameter, Signature
from pathlib import Path
from typing import Any, Self

from msgspec.inspect import IntType
from pandas import DataFrame

from wordbasket.analytics.errors import ExecutorError
from wordbasket.analytics.errors import InputError as InputError
from wordbasket.analytics.settings import CUTS
from wordbasket.analytics.settings.options import Option
from wordbasket.analytics.tables.lazy_table import LazyTable
from wordbasket.analytics.wording import Nouns
from wordbasket.charts import CHARTS, SUMMARY, plot_command
from wordbasket.commands import (
    COMMANDS,
    CORPUS_SECTIONS,
    HANDOVERS,
    Command,
    Variant,
    options_of,
    resolve,
)
from wordbasket.execution.options import HELP, ClusterOptions
from wordbasket.export.destination import check_destination, named_files, output_format, writing
from wordbasket.export.notebook import summary_html
from wordbasket.runner import FILE_OPTIONS, Location, configured, open_study, run
from wordbasket.study import Study
from wordbasket.views.data import documents

RETURN_TYPES = {
    "table": "DataFrame",
    "object": "dict[str, Any]",
    "html": "str",
    "figure": "Figure",
    "matrix": "tuple[csr_array[Any], list[str]]",
    "graph": "Graph[str]",
}

_READ_SAMPLE = {
    "reviews": 'text="review", group="rating"',
    "speeches": 'text="text", group="party"',
}
_EXAMPLE = """>>> from importlib.resources import files
>>> import wordbasket as wb
>>> path = files("wordbasket.sample_data") / "{sample}.csv"
>>> corpus = wb.read(path, {options})"""

Parameters = list[tuple[Parameter, str]]  # each with its meaning


class Corpus:
    """The documents that `read` made. Each command is a method, and its work is cached."""

    def __init__(self, study: Study, inputs: Iterable[Path] = ()) -> None:
        self._study = study
        self._inputs = tuple(inputs)  # the files that were read, which are never written over

    def __repr__(self) -> str:
        return f"<Corpus {self._study.source.name}: {len(self):,} documents>"

    def _repr_html_(self) -> str:
        return summary_html(self._study)

    def __len__(self) -> int:
        return len(documents(self._study))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop any workers that `read` started. They also stop when the program ends."""
        self._study.source.executor.close()

    def plot(self, chart: str, what: str | Sequence[str] = "", **options: object) -> Any:
        with _one_kind_of_error():
            command = plot_command(chart)
            return run(configured(self._study, options, command.all_sections), command, chart, what)


def read(
    source: Location | DataFrame,
    *,
    settings: Location | None = None,
    cluster: object = None,
    workers: int | None = None,
    worker_mb: int | None = None,
    **options: object,
) -> Corpus:
    with _one_kind_of_error(), ExitStack() as on_error:
        study = open_study(source, settings, ClusterOptions(cluster, workers, worker_mb))
        on_error.callback(study.source.executor.close)
        study = configured(study, options, CORPUS_SECTIONS)
        documents(study)  # so that a mistake shows here, not at the first analysis
        on_error.pop_all()
    return Corpus(study, named_files([source, settings, *map(options.get, FILE_OPTIONS)]))


@contextmanager
def _one_kind_of_error() -> Iterator[None]:
    try:
        yield
    except ExecutorError as error:
        raise InputError(str(error)) from None


def _document_read() -> None:
    source = Parameter("source", Parameter.POSITIONAL_OR_KEYWORD, annotation="Location | DataFrame")
    parameters = [
        (source, "A file, a folder, a pattern such as *.csv, an fsspec URL, or a table."),
        (_keyword("settings", "Location | None"), "A saved settings file. Options override it."),
        (_keyword("cluster", "str | Client | None"), f"{HELP['cluster']} It may be a Dask Client."),
        *((_keyword(name, "int | None"), HELP[name]) for name in ("workers", "worker_mb")),
        *_keywords(CORPUS_SECTIONS),
    ]
    summary = "Read a corpus. An option that is None is left to the data or the preset."
    returns = "Corpus\n    The documents, with a method for each analysis."
    _document(read, summary, parameters, returns, _reading("reviews"), "Corpus")


def _document_plot() -> None:
    charts = "\n".join(
        _indented(f"- {name}: {chart.shows}. It takes the options of `{chart.command}`.", "  ")
        for name, chart in CHARTS.items()
    )
    positional = Parameter("self", Parameter.POSITIONAL_OR_KEYWORD)
    names = f"Literal{list(CHARTS)}".replace("'", '"')
    parameters = [
        (positional, ""),
        (positional.replace(name="chart", annotation=names), "The chart's name."),
        (
            positional.replace(name="what", annotation="str | Sequence[str]", default=""),
            "The word, theme or passage that the chart is about, if it is about one.",
        ),
        (
            Parameter("options", Parameter.VAR_KEYWORD, annotation="Any"),
            "Those of the chart's command, and the figure's own such as `bars`.",
        ),
    ]
    example = f'{_reading("reviews")}\n>>> result = corpus.plot("network", phi=0.2)'
    _document(Corpus.plot, SUMMARY, parameters, f"Figure\n{charts}", example, "Figure")


def _reading(sample: str) -> str:
    return _EXAMPLE.format(sample=sample, options=_READ_SAMPLE[sample])


def _method(command: Command) -> Callable[..., Any]:
    """The method of `Corpus` that runs a command."""

    @_one_kind_of_error()
    def method(self: Corpus, *args: object, **kwargs: object) -> Any:
        given = Signature.from_callable(method).bind(self, *args, **kwargs).arguments
        arguments = [given.pop(each.name, each.default) for each in command.arguments]
        variant = given.pop(command.variant.name, None) if command.variant else None
        output, shared = given.pop("output", None), given.pop("options", {})
        study = configured(given.pop("self")._study, given | shared, command.all_sections)
        if output is not None:
            output = Path(output).expanduser()
            output_format(output, None, command.returns)
            check_destination(output, [*self._inputs, *named_files(map(shared.get, FILE_OPTIONS))])
        result = run(study, command, *arguments, variant=variant)
        if output is not None:
            with writing(output) as file:
                file.write(result.encode())
        if isinstance(result, LazyTable):
            return result.frame()
        return dict(result) if isinstance(result, dict) else result  # not the cache's own

    results: list[Command | Variant] = [command, command.variant] if command.variant else [command]
    calls = [f">>> result = corpus.{command.name}({each.example})" for each in results]
    returns, example = (
        "\n".join(map(_returns, results)),
        "\n".join([_reading(command.sample), *calls]),
    )
    kinds = " | ".join(RETURN_TYPES[each.returns] for each in results)
    _document(method, command.summary, _parameters(command), returns, example, kinds)
    method.__name__, method.__qualname__ = command.name, f"Corpus.{command.name}"
    return method


def _parameters(command: Command) -> Parameters:
    positional = Parameter("self", Parameter.POSITIONAL_OR_KEYWORD)
    parameters = [(positional, "")]
    for name, meaning, is_list, default in command.arguments:
        kind = "str | Sequence[str]" if is_list else "str"
        value = Parameter.empty if default is None else default
        parameter = positional.replace(name=name, annotation=kind, default=value)
        parameters.append((parameter, meaning.capitalize() + (", or a list." if is_list else ".")))
    if command.returns == "html":
        output = _keyword("output", "Location | None").replace(kind=positional.kind)
        parameters.append((output, "A file to write the page to."))
    if variant := command.variant:
        parameter = _keyword(variant.name, "bool", False)
        if variant.takes_file:
            parameter = _keyword(variant.name, "Location | DataFrame | None")
        parameters.append((parameter, f"{variant.help.capitalize()}."))
    shared = Parameter("options", Parameter.VAR_KEYWORD, annotation="Unpack[CorpusOptions]")
    meaning = "Any reading or word option of `read`. Every keyword holds for this call alone."
    return [*parameters, *_keywords(command.own_sections), (shared, meaning)]


def _keywords(sections: Iterable[str]) -> Parameters:
    """A keyword for each setting. Settings of one name share a keyword, which sets them all."""
    keywords: dict[str, tuple[Parameter, str]] = {}
    for option in options_of(sections):
        kind = _python_type(option) + (" | None" if option.default is None else "")
        earlier = f"{keywords[option.name][1]} " if option.name in keywords else ""
        keyword = _keyword(option.name, kind, option.default)
        keywords[option.name] = keyword, earlier + option.explanation()
    return list(keywords.values())


def _keyword(name: str, annotation: str, default: object = None) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, annotation=annotation, default=default)


def _python_type(option: Option) -> str:
    """The values that a caller may pass, as an annotation."""
    if option.path == "words.stopwords":
        return "Location | Iterable[str]"
    if option.path == "themes.codebook":
        return "Location | DataFrame"
    if option.is_list:
        item = "str | float" if option.path in (*CUTS.values(), "scores.no_score") else "str"
        return f"{item} | Iterable[{item}]"
    if option.is_number:
        return "int" if isinstance(option.kind, IntType) else "float"
    if option.choices:
        return f"Literal{list(option.choices)}".replace("'", '"')
    return "bool" if option.is_flag else "str"


def _returns(result: Command | Variant) -> str:
    """A docstring's account of a result: its type, and each field's meaning."""
    fields = dict(result.fields)
    if isinstance(result, Command) and result.measures:
        only = {each.path: f" Only with `{each.name}`." for each in options_of(result.sections)}
        for name, measure in resolve(result.measures).items():
            fields[name] = Nouns().fill(measure.explanation) + only.get(measure.shown_by, "")
    condition = f", with `{result.name}`" if isinstance(result, Variant) else ""
    lines = [_indented(f"- {name}: {meaning}", "  ") for name, meaning in fields.items()]
    return "\n".join([RETURN_TYPES[result.returns] + condition, *(lines or ["    The page."])])


def _document(
    function: Any, summary: str, parameters: Parameters, returns: str, example: str, kind: str
) -> None:
    """Give a function its signature and a docstring in numpy's style."""
    entries = [_entry(parameter, meaning) for parameter, meaning in parameters if meaning]
    sections = {"Parameters": "\n".join(entries), "Returns": returns, "Examples": example}
    parts = [f"{title}\n{'-' * len(title)}\n{text}" for title, text in sections.items()]
    function.__doc__ = "\n\n".join([summary, *parts])
    function.__signature__ = Signature([each for each, _ in parameters], return_annotation=kind)


def _entry(parameter: Parameter, meaning: str) -> str:
    if parameter.kind is Parameter.VAR_KEYWORD:
        return f"**{parameter.name}\n{_indented(meaning)}"
    default = "" if parameter.default is Parameter.empty else f", default {parameter.default!r}"
    return f"{parameter.name} : {parameter.annotation}{default}\n{_indented(meaning)}"


def _indented(text: str, hanging: str = "") -> str:
    return textwrap.fill(text, 88, initial_indent="    ", subsequent_indent=f"    {hanging}")


_document_read()
_document_plot()
for _command in (*COMMANDS.values(), *HANDOVERS):
    setattr(Corpus, _command.name, _method(_command))
