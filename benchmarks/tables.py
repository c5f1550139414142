"""Results as Markdown, printed a row at a time."""

from collections.abc import Mapping

from benchmarks.racing import US, Result, difference

_ROUNDING = 1e-9
COMPARISON = "Work", "Tool", "Time", "Times ours", "Peak MB", "Answer"


class DisagreementError(Exception):
    pass


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{seconds * 1000:.{1 if seconds < 0.01 else 0}f} ms"


def compare(work: str, results: Mapping[str, Result], tolerance: float = _ROUNDING) -> None:
    """Our row, then the others from the fastest. Raises if an answer is too far from ours."""
    ours = results[US]
    for name in sorted(results, key=lambda name: (name != US, results[name].seconds)):
        seconds, answer, megabytes = results[name]
        off = difference(ours.answer, answer) if answer else 0
        verdict = "same" if off <= _ROUNDING else f"off by {off:.1%}"
        row(
            work if name == US else "",
            name,
            duration(seconds),
            f"{seconds / ours.seconds:.1f}",
            f"{megabytes:,.0f}",
            verdict if answer and name != US else "",
        )
    check_answers(work, results, tolerance)


def check_answers(work: str, results: Mapping[str, Result], tolerance: float) -> None:
    answers = {name: each.answer for name, each in results.items() if each.answer}
    if wrong := [name for name in answers if difference(answers[US], answers[name]) > tolerance]:
        raise DisagreementError(f"{work}: the answer of {', '.join(wrong)} is not ours.")


def lead(results: Mapping[str, Result]) -> float:
    """How many times as fast we are as the fastest of the others."""
    return min(each.seconds for name, each in results.items() if name != US) / results[US].seconds
