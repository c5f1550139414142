"""The `wordbasket` command."""

import os
import sys
from collections.abc import Sequence

from wordbasket.analytics.errors import ExecutorError, InputError
from wordbasket.cli.parser import parse_arguments
from wordbasket.commands import COMMANDS


def main(arguments: Sequence[str] | None = None) -> int:
    given = parse_arguments(sys.argv[1:] if arguments is None else arguments)
    try:
        if given.command in (*COMMANDS, "plot"):
            from wordbasket.cli.analysis import analyse

            analyse(given)
        else:
            from wordbasket.cli import dashboard

            getattr(dashboard, given.command)(given)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Python would otherwise complain again when it flushes standard output at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (InputError, ExecutorError, OSError) as error:
        print(f"wordbasket: {error}", file=sys.stderr)
        return 2
    return 0
