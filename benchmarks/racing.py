"""Time entrants in turns, each in a process of its own, and compare their answers."""

import multiprocessing
import resource
import subprocess
import sys
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from time import perf_counter
from typing import NamedTuple, TypeVar

T = TypeVar("T")

US = "Wordbasket"
_PATIENCE = 6  # seconds after which an entrant takes no more turns
_TURN = 0.1  # seconds for which quick work is repeated in one turn
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024

Answer = tuple[float, ...]  # counts and sums that change with any row of the result


class Run(NamedTuple):
    seconds: float
    answer: Answer = ()


class Result(NamedTuple):
    seconds: float  # the best run
    answer: Answer
    megabytes: float  # the peak of the whole process, libraries and input included


Entrant = Callable[[], Run]


def timed(work: Callable[[], T], digest: Callable[[T], Answer] = lambda _: ()) -> Run:
    """Summing up the result is not on the clock."""
    start = perf_counter()
    result = work()
    return Run(perf_counter() - start, digest(result))


def command(*arguments: object) -> Run:
    """The command line, from launch to exit."""
    line = [sys.executable, "-m", "wordbasket", *map(str, arguments)]
    return timed(lambda: subprocess.run(line, check=True, capture_output=True))


def race(entrants: Mapping[str, Entrant], turns: int) -> dict[str, Result]:
    """Taking turns spreads the machine's slow moments over all entrants."""
    context = multiprocessing.get_context("forkserver")  # a spawned child inherits our peak
    runs: dict[str, list[Result]] = {name: [] for name in entrants}
    spent = dict.fromkeys(entrants, 0.0)
    with ExitStack() as stack:
        pools = {name: stack.enter_context(ProcessPoolExecutor(1, context)) for name in entrants}
        for name in list(entrants) * turns:
            if spent[name] < _PATIENCE:
                start = perf_counter()
                runs[name].append(pools[name].submit(_turn, entrants[name]).result())
                spent[name] += perf_counter() - start
    return {
        name: each[0]._replace(seconds=min(run.seconds for run in each))
        for name, each in runs.items()
    }


def difference(ours: Answer, theirs: Answer) -> float:
    """The largest relative difference between two answers."""
    pairs = zip(ours, theirs, strict=True)
    return max((abs(a - b) / max(abs(a), abs(b)) for a, b in pairs if a != b), default=0)


def _turn(entrant: Entrant) -> Result:
    end, run = perf_counter() + _TURN, entrant()
    while perf_counter() < end:
        run = min(run, entrant())
    whose = resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN
    return Result(*run, max(resource.getrusage(who).ru_maxrss for who in whose) * _RSS_UNIT / 1e6)
