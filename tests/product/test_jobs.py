import time

from wordbasket.analytics.progress import report
from wordbasket.execution.jobs import Jobs


def endless(results):
    results["early"] = "shown"
    for _ in range(2000):
        report("Mining", 0.25)
        time.sleep(0.005)
    results["late"] = "never"


def test_a_job_shows_its_progress_and_stops_when_cancelled():
    job = Jobs().start("slot", 1, endless)
    while job.share is None:
        assert not job.wait(0.01)
    assert (job.stage, job.share) == ("Mining", 0.25)
    job.cancel()
    assert job.wait(5)
    assert (job.cancelled, job.results) == (True, {"early": "shown"})


def test_a_newer_job_supersedes_the_older_in_its_slot_alone():
    jobs = Jobs()
    older, other = jobs.start("mine", 1, endless), jobs.start("yours", 1, endless)
    newer = jobs.start("mine", 2, lambda results: results.update(answer=2))
    assert older.wait(5)
    assert newer.wait(5)
    assert (older.cancelled, other.cancelled, newer.results) == (True, False, {"answer": 2})
    assert (jobs.find("mine", 1), jobs.find("mine", 2)) == (None, newer)
    other.cancel()
