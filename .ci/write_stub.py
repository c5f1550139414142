"""Write `wordbasket/__init__.pyi`, which shows editors and type checkers the API as it is built.

Run `uv run python .ci/write_stub.py` after changing a command, a setting or a measure.
"""

import inspect
import subprocess
import sys
import textwrap
from collections.abc import Iterable
from inspect import Parameter
from pathlib import Path

from wordbasket.api import RETURN_TYPES, Corpus, read
from wordbasket.commands import COMMANDS, CORPUS_SECTIONS, HANDOVERS, Command, options_of

STUB = Path(__file__).resolve().parents[1] / "wordbasket" / "__init__.pyi"

HEADER = """\
# Written by .ci/write_stub.py from the declarations of the commands and settings. Do not edit.
from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, Literal, Self, TypeAlias, TypedDict, Unpack, overload

from distributed import Client
from networkx import Graph
from pandas import DataFrame
from plotly.graph_objects import Figure
from scipy.sparse import csr_array

from wordbasket.analytics.errors import InputError

__all__ = ["Corpus", "InputError", "read"]

Location: TypeAlias = str | PathLike[str]
"""


def definition(function, parameters: Iterable[Parameter], returns: str) -> str:
    written = []
    for each in parameters:
        if each.kind is Parameter.KEYWORD_ONLY and "*" not in written:
            written.append("*")
        name = f"**{each.name}" if each.kind is Parameter.VAR_KEYWORD else each.name
        annotation = "" if each.annotation is Parameter.empty else f": {each.annotation}"
        default = "" if each.default is Parameter.empty else f" = {each.default!r}"
        written.append(name + annotation + default)
    docstring = textwrap.indent(f'"""{function.__doc__}\n"""', "    ")
    return f"def {function.__name__}({', '.join(written)}) -> {returns}:\n{docstring}\n"


def method(command: Command) -> str:
    """One definition or, for a command with a variant, an overload for each type of result."""
    function, variant = getattr(Corpus, command.name), command.variant
    signature = inspect.signature(function)
    parameters = dict(signature.parameters)
    either = definition(function, parameters.values(), signature.return_annotation)
    if variant is None:
        return either
    switch = parameters[variant.name]
    off, on = "Literal[False]", "Literal[True]"
    if variant.takes_file:
        off, on = "None", switch.annotation.removesuffix(" | None")
    usual = parameters | {variant.name: switch.replace(annotation=off)}
    other = parameters | {variant.name: switch.replace(annotation=on, default=Parameter.empty)}
    for argument in command.arguments:
        del other[argument.name]
    overloads = [
        definition(function, usual.values(), RETURN_TYPES[command.returns]),
        definition(function, other.values(), RETURN_TYPES[variant.returns]),
        either,
    ]
    return "".join(f"@overload\n{each}" for each in overloads)


def stub() -> str:
    signature = inspect.signature(read)
    shared = "".join(
        f"{option.name}: {signature.parameters[option.name].annotation}\n"
        f'"""{option.explanation()}"""\n'
        for option in options_of(CORPUS_SECTIONS)
    )
    members = [f'"""{Corpus.__doc__}"""\n', "def __len__(self) -> int: ...\n"]
    members += [
        "def __enter__(self) -> Self: ...\n",
        "def __exit__(self, *error: object) -> None: ...\n",
        f'def close(self) -> None:\n    """{Corpus.close.__doc__}"""\n',
    ]
    plot = inspect.signature(Corpus.plot)
    members += map(method, (*COMMANDS.values(), *HANDOVERS))
    members.append(definition(Corpus.plot, plot.parameters.values(), plot.return_annotation))
    parts = [
        HEADER,
        f"class CorpusOptions(TypedDict, total=False):\n{textwrap.indent(shared, '    ')}",
        definition(read, signature.parameters.values(), signature.return_annotation),
        f"class Corpus:\n{textwrap.indent(''.join(members), '    ')}",
    ]
    formatter = [sys.executable, "-m", "ruff", "format", "--stdin-filename", str(STUB)]
    return subprocess.check_output(formatter, input="\n".join(parts), encoding="utf-8")


if __name__ == "__main__":
    STUB.write_text(stub(), encoding="utf-8", newline="\n")
