"""Command-line arguments, generated from the settings' declarations."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from wordbasket.analytics.settings.options import Option
from wordbasket.commands import COMMANDS, CORPUS_SECTIONS, FORMATS, Command, options_of

_SIDE = 'words joined by " + "'
_ARGUMENTS = {
    "line": "read, blank, duplicates, filtered or used",
    "antecedent": f"the left side: {_SIDE}",
    "consequent": f"the right side: {_SIDE}",
    "words": _SIDE,
    "word": "a word, in any of its forms",
    "passage": "the text to classify",
    "context": "the words so far",
    "start": "the first word or words",
}
_EXAMPLE = "With no command, the dashboard starts. Try: wordbasket rules reviews.csv --support 0.01"


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    arguments = list(arguments)
    if not arguments or (
        arguments[0].startswith("--") and arguments[0] not in ("--help", "--version")
    ):
        arguments.insert(0, "serve")
    parser = argparse.ArgumentParser(
        prog="wordbasket", description="Find which words go together in a corpus.", epilog=_EXAMPLE
    )
    if arguments[0] == "--version":  # reading it takes a moment that --help need not wait
        from importlib.metadata import version

        parser.add_argument("--version", action="version", version=version("wordbasket"))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def add(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)

    _add_serving(add("serve", "Start the dashboard."))
    _add_address(add("projects", "List the projects stored on this machine."))
    for command in COMMANDS.values():
        subparser = add(command.name, command.summary)
        if command.name == arguments[0]:
            _add_analysis(subparser, command)
    if arguments[0] not in commands.choices:
        return parser.parse_args(arguments)
    # Intermixed, so that an optional argument may come after the options.
    named = argparse.Namespace(command=arguments[0])
    return commands.choices[arguments[0]].parse_intermixed_args(arguments[1:], named)


def flag(option: Option) -> str:
    return "--" + option.name.replace("_", "-")


def _add_address(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="default: 8050, or a free one if that is taken")
    parser.add_argument("--data-dir", type=Path, help="the folder that holds the projects")


def _add_serving(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, help="a file or folder to open")
    parser.add_argument("--host", default="127.0.0.1", help="any but loopback needs a token")
    _add_address(parser)
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--cache-mb", type=int, help="memory for finished results; default: 4096")
    parser.add_argument("--settings", metavar="FILE", help="a settings file to apply to FILE")


def _add_analysis(parser: argparse.ArgumentParser, command: Command) -> None:
    parser.add_argument("file", help="a file or folder")
    for name in command.arguments:
        parser.add_argument(name, help=_ARGUMENTS[name], nargs="?" if name == "context" else None)
    if command.name == "predict":
        parser.add_argument("--evaluate", action="store_true", help="report held-out accuracy")
    if command.name == "classify":
        parser.add_argument("--predict", metavar="FILE", help="label the rows of another file")
    own = {option.name: option for option in options_of(command.own_sections)}
    for option in own.values():
        _add_option(parser, option)
    output = parser.add_argument_group("output")
    output.add_argument("-o", "--output", type=Path, metavar="FILE", help="write to a file")
    if command.name != "report":
        output.add_argument("--format", choices=FORMATS, help="default: by the file's ending")
    corpus = parser.add_argument_group("reading and words (what is left out is guessed)")
    corpus.add_argument("--settings", metavar="FILE", help="a file that the dashboard saved")
    for option in options_of(CORPUS_SECTIONS):
        _add_option(corpus, option)


def _add_option(parser: Any, option: Option) -> None:
    details: dict[str, Any] = {"help": option.explanation().replace("%", "%%")}
    if option.is_flag:
        details["action"] = argparse.BooleanOptionalAction
    elif option.is_list:
        details |= {"action": "append", "metavar": "TEXT"}
        details["help"] += " Repeatable."
    elif option.name == "stopwords":
        details["metavar"] = "FILE|default|none"
    else:
        details["metavar"] = "|".join(option.choices) or ("X" if option.is_number else "TEXT")
    if option.default not in (None, (), False):
        details["help"] += f" Default: {option.default}."
    parser.add_argument(flag(option), default=argparse.SUPPRESS, **details)
