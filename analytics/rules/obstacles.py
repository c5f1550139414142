"""Say why a check hides a rule, and which change of settings would let it through."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wordbasket.analytics.errors import Fix
from wordbasket.analytics.mining.support import rounded, support_for
from wordbasket.analytics.rules.filters import THRESHOLDS, WORD_FILTERS, Sieve
from wordbasket.analytics.rules.marks import VERDICTS
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.options import options
from wordbasket.analytics.wording import counted, number_text


class Obstacle(NamedTuple):
    """One thing that keeps a rule out of the table."""

    setting: str  # its name, such as `confidence`
    message: str
    fixes: tuple[Fix, ...] = ()


def obstacles(sieve: Sieve, row: int, say: Callable[[str], str]) -> list[Obstacle]:
    """Each check that the rule fails. Significance is judged at a support that lets it in."""
    failed = [name for name, passed in sieve.checks.items() if not passed[row]]
    least = min(sieve.thresholds.count, int(sieve.rules.both[row]))
    if sieve.settings.significant and not sieve.scores.significant(np.array([row]), least)[0]:
        failed.append("significant")
    return [
        _words(sieve, row, name) if name in WORD_FILTERS else _measure(sieve, row, name, say)
        for name in failed
    ]


def obstacle(path: str, message: str, label: str, value: object) -> Obstacle:
    return Obstacle(path.partition(".")[2], message, (Fix(label, {path: value}),))


def described(sieve: Sieve, name: str) -> str:
    """A check as part of a sentence: `the confidence of 0.6`."""
    label = options(Settings)[_path(name)].label()
    value = getattr(sieve.thresholds if name in THRESHOLDS else sieve.settings, name)
    if isinstance(value, bool):
        return f'the switch "{label}"'
    if isinstance(value, int | float):
        kind = " threshold" if name in THRESHOLDS else ""
        return f"the {label.lower()}{kind} of {number_text(value)}"
    return f'the filter "{label}: {value if isinstance(value, str) else ", ".join(value)}"'


def _path(name: str) -> str:
    return "mining.support" if name == "support" else f"rules.{name}"


def _measure(sieve: Sieve, row: int, name: str, say: Callable[[str], str]) -> Obstacle:
    rules = sieve.rules
    count, length = int(rules.both[row]), int(rules.length[row])
    confidence, lift, gain = rules.confidence[row], rules.lift[row], rules.sides.gain[row]

    def moved(fact: str, value: float) -> Obstacle:
        verb, side = ("Raise", "above") if name == "max_lift" else ("Lower", "below")
        label = options(Settings)[_path(name)].label().lower()
        message = f"{fact}, which is {side} {described(sieve, name)}."
        return obstacle(_path(name), message, f"{verb} the {label} to {number_text(value)}", value)

    match name:
        case "support":
            fact = say(f"It is found in {counted(count, 'document')}")
            return moved(fact, support_for(count, rules.matrix.total))
        case "confidence":
            return moved(
                f"Its confidence is {number_text(rounded(confidence, 3))}", rounded(confidence)
            )
        case "lift" | "max_lift":
            nearest = rounded(lift, 3, up=name == "max_lift")
            return moved(f"Its lift is {number_text(nearest)}", nearest)
        case "min_length":
            return moved(say(f"It has {length} words"), length)
        case "min_gain":
            fact = f"It adds {number_text(rounded(gain))} to the confidence of a shorter rule"
            return moved(fact, max(rounded(gain), 0))
        case "marked":
            message = f"It is {VERDICTS[sieve.verdicts[row]]}, unlike {described(sieve, name)}."
            return obstacle(_path(name), message, "Show rules with any mark", "all")
        case "hide_redundant":
            message = "It is redundant: a shorter rule is at least as confident."
            return obstacle(_path(name), message, "Show redundant rules", False)
    message = say("It is not significant: chance or document length could explain it.")
    return obstacle(_path(name), message, "Show rules that are not significant", False)


def _words(sieve: Sieve, row: int, name: str) -> Obstacle:
    how, typed, rules = WORD_FILTERS[name], sieve.words[name], sieve.rules
    label = options(Settings)[_path(name)].label()
    if how.required:
        message = f"It does not pass {described(sieve, name)}."
        return obstacle(_path(name), message, f'Clear the filter "{label}"', ())
    held = set(rules.sets.vocabulary.ids[how.side(rules.sides)[row]].tolist())
    culprits = ", ".join(word for word, item in typed.items() if item in held)
    others = tuple(word for word, item in typed.items() if item not in held)
    message = f'It has {culprits}, which the filter "{label}" hides.'
    return obstacle(_path(name), message, f'Take {culprits} out of the filter "{label}"', others)
