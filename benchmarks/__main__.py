"""Run the benchmarks: `python -m benchmarks [SUITE ...]`."""

import argparse
import pkgutil
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import cases
from benchmarks.tables import DisagreementError
from wordbasket import InputError

# By name, since every entrant's process would otherwise carry all their imports.
SUITES = {
    "methods": "methods:run",
    "pipeline": "pipeline:run",
    "apriori": "mining:apriori",
    "eclat": "mining:eclat",
    "themes": "themes:run",
    "scale": "scale:run",
    "cluster": "cluster:run",
    "features": "features:run",
    "formats": "formats:run",
}
OF_THE_SERVER = ("dashboard", "clicks", "load")  # these run alone, with options of their own


def main(arguments: Sequence[str]) -> None:
    if arguments and arguments[0] in OF_THE_SERVER:
        sys.exit(pkgutil.resolve_name(f"benchmarks.{arguments[0]}:main")(arguments[1:]))
    given = _parse(arguments)
    if given.corpus:
        chosen = cases.own(given.corpus, given.support, given.stopwords)
    else:
        chosen = cases.well_known(given.corpora) if given.corpora else cases.samples()
    for suite in given.suites or [each for each in SUITES if each != "cluster"]:  # it is long
        with TemporaryDirectory() as scratch:
            try:
                run = pkgutil.resolve_name(f"benchmarks.{SUITES[suite]}")
                run(chosen, given.turns, Path(scratch))
            except cases.UnsuitedError as error:
                print(f"Skipped {suite}. {error}", file=sys.stderr)
            except (DisagreementError, InputError) as error:
                sys.exit(str(error))


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description="Time Wordbasket and each installed peer, by default on the samples.",
        epilog=f"{', '.join(OF_THE_SERVER)} run alone, and have their own --help.",
    )
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"of {', '.join(SUITES)}")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--corpus", type=Path, metavar="FILE", help="a corpus of your own")
    source.add_argument("--corpora", type=Path, metavar="DIR", help="has the well-known corpora")
    parser.add_argument("--support", type=float, default=0.002, help="for itemsets of --corpus")
    parser.add_argument("--stopwords", type=Path, metavar="FILE", help="for --corpus")
    parser.add_argument("--turns", type=int, default=5, help="runs, of which the best counts")
    given = parser.parse_args(arguments)
    if unknown := set(given.suites) - set(SUITES):
        parser.error(f"there is no suite {min(unknown)}; choose from {', '.join(SUITES)}")
    if given.corpora and not given.corpora.is_dir():
        parser.error(f"there is no folder {given.corpora}")
    if given.turns < 1:
        parser.error("--turns is at least 1")
    return given


if __name__ == "__main__":
    main(sys.argv[1:])
