"""Command-line arguments, generated from the settings' declarations."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from wordbasket.analytics.settings.options import Option
from wordbasket.charts import CHARTS, SUMMARY, plot_command
from wordbasket.cli.console import tolerate_any_character
from wordbasket.commands import COMMANDS, CORPUS_SECTIONS, FORMATS, Command, options_of
from wordbasket.execution.options import HELP, ClusterOptions

_LOCATION = "a file, a folder, a pattern in quotes such as 'data/*.csv', or an fsspec URL"
_EXAMPLE = "With no command, the dashboard starts. Try: wordbasket rules reviews.csv --support 0.01"


def parse_arguments(arguments: Sequence[str]) -> argparse.Namespace:
    """The command and its options. Also makes the console accept any message from here on."""
    tolerate_any_character()
    arguments = list(arguments) or ["serve"]
    if arguments[0].startswith("--") and arguments[0] not in ("--help", "--version"):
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
    _add_plot(add("plot", SUMMARY), arguments[1:] if arguments[0] == "plot" else ())
    if arguments[0] not in commands.choices:
        return parser.parse_args(arguments)
    # Intermixed, so that an optional argument may come after the options.
    named = argparse.Namespace(command=arguments[0])
    return commands.choices[arguments[0]].parse_intermixed_args(arguments[1:], named)


def _add_address(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="default: 8050, or a free one if that is taken")
    parser.add_argument("--data-dir", type=Path, help="the folder that holds the projects")


def _add_serving(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", help=f"what to open: {_LOCATION}")
    parser.add_argument("--host", default="127.0.0.1", help="any but loopback needs a token")
    _add_address(parser)
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--cache-mb", type=int, help="memory for finished results; default: 4096")
    parser.add_argument("--settings", metavar="FILE", help="a settings file to apply to FILE")
    _add_cluster(parser)


def _add_cluster(parser: argparse.ArgumentParser) -> None:
    scale = parser.add_argument_group("scale")
    scale.add_argument("--cluster", metavar="local|ADDRESS", help=HELP["cluster"])
    scale.add_argument("--workers", type=int, metavar="N", help=HELP["workers"])
    scale.add_argument("--worker-mb", type=int, metavar="N", help=HELP["worker_mb"])


def cluster_options(given: argparse.Namespace) -> ClusterOptions:
    return ClusterOptions(given.cluster, given.workers, given.worker_mb)


def _add_plot(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> None:
    """The options are those of the chart that the arguments name."""
    parser.add_argument("file", help=_LOCATION)
    parser.add_argument("chart", choices=CHARTS, metavar="chart", help=", ".join(CHARTS))
    parser.add_argument("what", nargs="?", default="", help="its word, theme or passage, if any")
    parser.epilog = "For a chart's own options: wordbasket plot FILE CHART --help"
    if name := next((each for each in arguments if each in CHARTS), None):
        _add_options(parser, plot_command(name))


def _add_analysis(parser: argparse.ArgumentParser, command: Command) -> None:
    parser.add_argument("file", help=_LOCATION)
    variant = command.variant
    for argument in command.arguments:
        parser.add_argument(argument.name, help=argument.help, nargs="?" if variant else None)
    if variant:
        kind: Any = {"metavar": "FILE"} if variant.takes_file else {"action": "store_true"}
        parser.add_argument(f"--{variant.name}", dest="variant", help=variant.help, **kind)
    _add_options(parser, command)


def _add_options(parser: argparse.ArgumentParser, command: Command) -> None:
    parser.set_defaults(variant=None, format=None)
    own = {option.name: option for option in options_of(command.own_sections)}
    for option in own.values():
        _add_option(parser, option)
    output = parser.add_argument_group("output")
    output.add_argument("-o", "--output", type=Path, metavar="FILE", help="write to a file")
    if command.returns != "html":
        kinds = ("html", "json") if command.returns == "figure" else FORMATS
        output.add_argument("--format", choices=kinds, help="default: by the file's ending")
    corpus = parser.add_argument_group("reading, words and themes (what is left out is guessed)")
    corpus.add_argument("--settings", metavar="FILE", help="a file that the dashboard saved")
    for option in options_of(CORPUS_SECTIONS):
        _add_option(corpus, option)
    _add_cluster(parser)


def _add_option(parser: Any, option: Option) -> None:
    details: dict[str, Any] = {"help": option.explanation().replace("%", "%%")}
    if option.is_flag:
        details["action"] = argparse.BooleanOptionalAction
    elif option.is_list:
        details |= {"action": "append", "metavar": "TEXT"}
        details["help"] += " Repeatable."
    elif option.name == "stopwords":
        details["metavar"] = "FILE|default|none"
    elif option.name == "codebook":
        details["metavar"] = "FILE"
    else:
        details["metavar"] = "|".join(option.choices) or ("X" if option.is_number else "TEXT")
    if option.default:
        details["help"] += f" Default: {option.default}."
    parser.add_argument(option.flag, default=argparse.SUPPRESS, **details)
