"""Refuse a job that passes the budget, with the nearest settings that were tried and fit."""

from bisect import bisect_left
from collections.abc import Callable

from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.matrix.doc_term import DocTermMatrix
from wordbasket.analytics.mining.mine import fits
from wordbasket.analytics.mining.partitions import Job
from wordbasket.analytics.mining.support import round_supports
from wordbasket.analytics.wording import counted, number_text


def refusal(matrix: DocTermMatrix, job: Job, say: Callable[[str], str]) -> InputError:
    ways: dict[str, dict[str, object]] = {}
    if support := _support_that_fits(matrix, job):
        ways[f"raise the support to {number_text(support)}"] = {"mining.support": support}
    if length := _length_that_fits(matrix, job):
        ways[f"lower the max length to {length}"] = {"mining.max_length": length}
    if job.right > 1 and fits(matrix, job._replace(right=1)):
        ways[say("allow one word on the right")] = {"rules.consequent_length": 1}
    advice = ", or ".join(ways) or say("use shorter documents or fewer words")
    results = "candidate rules" if job.right else "itemsets"
    support_asked = say(counted(job.least, "document"))
    return InputError(
        f"A support of {support_asked} with a max length of {job.max_length} gives "
        f"more than {job.budget:,} {results}, which is the limit. {advice.capitalize()}.",
        *(Fix(way.capitalize(), changes) for way, changes in ways.items()),
    )


def _support_that_fits(matrix: DocTermMatrix, job: Job) -> float | None:
    ladder = round_supports(matrix.total)
    counts = sorted(count for count in ladder if count > job.least)
    place = bisect_left(counts, True, key=lambda n: fits(matrix, job._replace(least=n)))
    return ladder[counts[place]] if place < len(counts) else None


def _length_that_fits(matrix: DocTermMatrix, job: Job) -> int | None:
    found = None
    for length in range(2 if job.right else 1, job.depth):
        if not fits(matrix, job._replace(max_length=length)):
            break
        found = length
    return found
