"""Refuse a job that passes the budget, with the nearest settings that were tried and fit."""

from bisect import bisect_left

from wordbasket.analytics.counts import Presence
from wordbasket.analytics.errors import Fix, InputError
from wordbasket.analytics.mining.mine import fits
from wordbasket.analytics.mining.partitions import Job
from wordbasket.analytics.mining.shares import round_supports
from wordbasket.analytics.wording import Say, counted, written


def refusal(presence: Presence, job: Job, say: Say) -> InputError:
    ways: dict[str, dict[str, object]] = {}
    if support := _support_that_fits(presence, job):
        ways[f"raise the support to {written(support)}"] = {"mining.support": support}
    if length := _length_that_fits(presence, job):
        ways[f"lower the max length to {length}"] = {"mining.max_length": length}
    if job.right > 1 and fits(presence, job._replace(right=1)):
        ways[say("allow one word on the right")] = {"rules.consequent_length": 1}
    advice = ", or ".join(ways) or say("use shorter documents or fewer words")
    results = "candidate rules" if job.right else "itemsets"
    support_asked = say(counted(job.least, "document"))
    return InputError(
        f"A support of {support_asked} with a max length of {job.max_length} gives "
        f"more than {job.budget:,} {results}, which is the limit. {advice.capitalize()}.",
        *(Fix(way.capitalize(), changes) for way, changes in ways.items()),
    )


def _support_that_fits(presence: Presence, job: Job) -> float | None:
    ladder = round_supports(presence.total)
    counts = sorted(count for count in ladder if count > job.least)
    place = bisect_left(counts, True, key=lambda n: fits(presence, job._replace(least=n)))
    return ladder[counts[place]] if place < len(counts) else None


def _length_that_fits(presence: Presence, job: Job) -> int | None:
    found = None
    for length in range(2 if job.right else 1, job.depth):
        if not fits(presence, job._replace(max_length=length)):
            break
        found = length
    return found
