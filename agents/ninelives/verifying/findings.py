"""A log's differences, gathered by the card or rule, or the setting, that is likeliest behind."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ninelives_agents.ninelives.verifying.checks import Check, Checker
from ninelives_agents.ninelives.verifying.log import Log
from ninelives_agents.ninelives.verifying.outcomes import Verdict
from ninelives_agents.ninelives.verifying.settings import Setting, removable
from ninelives_agents.ninelives.verifying.suspects import Suspect
from ninelives_env import CardPool

_SAMPLES_A_FINDING = 3
_SAMPLES = 48


@dataclass(frozen=True)
class Finding:
    suspect: Suspect
    checks: list[Check]
    occasions: int  # the checks in which the suspect had a part
    setting: Setting | None = None


@dataclass(frozen=True)
class Verification:
    checks: list[Check]
    findings: list[Finding]
    left_open: list[Finding]
    taken_keys: set[str]


def _by_suspect(checks: list[Check], occasions: Counter[Suspect]) -> Iterator[Finding]:
    """Ochiai's score: the suspect is there in many of these checks, and in few others."""
    while checks:
        counts = Counter(suspect for check in checks for suspect in dict.fromkeys(check.suspects))
        suspect = max(counts, key=lambda one: counts[one] ** 2 / occasions[one])
        yield Finding(suspect, [c for c in checks if suspect in c.suspects], occasions[suspect])
        checks = [check for check in checks if suspect not in check.suspects]


def verify(log: Log, pool: CardPool) -> Verification:
    checker = Checker(pool, log.keys)
    checks = list(checker.check(log))
    occasions = Counter(suspect for check in checks for suspect in check.involved)
    left = [check for check in checks if check.verdict == Verdict.DIFFERS]
    samples = [c for f in _by_suspect(left, occasions) for c in f.checks[:_SAMPLES_A_FINDING]]
    settings = removable(log, pool, checks, samples[:_SAMPLES]) if left else ()
    findings: list[Finding] = []
    for setting, removed in sorted(settings, key=lambda found: -len(found[1])):
        gone = [check for check in left if (check.number, check.topic) in removed]
        left = [check for check in left if (check.number, check.topic) not in removed]
        findings += (replace(one, setting=setting) for one in _by_suspect(gone, occasions))
    findings += _by_suspect(left, occasions)
    unsure = [check for check in checks if check.verdict == Verdict.OPEN]
    return Verification(checks, findings, [*_by_suspect(unsure, occasions)], checker.taken)
