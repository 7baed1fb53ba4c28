"""What `ninelives verify` prints."""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from ninelives_agents.ninelives.verifying.checks import LEGAL_MOVES, POSITION, STEP, Check
from ninelives_agents.ninelives.verifying.findings import Finding, Verification

_DETAILS = 4
_LINES = 8


def _some(texts: list[str], most: int) -> list[str]:
    return texts[:most] + [f"and {len(texts) - most:,} more"] * (len(texts) > most)


def _heading(finding: Finding) -> str:
    numbers = _some([str(check.number) for check in finding.checks], _LINES)
    share = f"{len(finding.checks):,} of {finding.occasions:,}"
    return f"  {finding.suspect}: {share}, at line{'s' * (len(numbers) > 1)} {', '.join(numbers)}"


def _example(check: Check) -> Iterator[str]:
    move = f", after {check.lines[0].move!r}" if check.topic == STEP else ""
    yield from (f"    line {check.number}{move}: {text}" for text in check.details[:_DETAILS])
    if len(check.details) > _DETAILS:
        yield f"    and {len(check.details) - _DETAILS:,} more there"


def report(verification: Verification) -> Iterator[str]:
    counts = Counter(check.topic for check in verification.checks)
    yield (
        f"Checked {counts[POSITION]:,} positions, {counts[STEP]:,} steps "
        f"and {counts[LEGAL_MOVES]:,} lists of legal moves."
    )
    if verification.taken_keys:
        keys = ", ".join(sorted(verification.taken_keys))
        yield f"The log never gives these keys, so they follow our own play: {keys}."
    for setting, findings in groupby(verification.findings, lambda finding: finding.setting):
        written = setting and f"`{setting[0]}: {json.dumps(setting[1])}`"
        yield ""
        yield f"Differences that {f'the setting {written}' if setting else 'no setting'} removes:"
        for finding in findings:
            yield _heading(finding)
            yield from _example(finding.checks[0])
    if verification.left_open:
        yield ""
        yield "Left open, as chance, hidden cards or left-out keys may explain them:"
        yield from map(_heading, verification.left_open)
    total = sum(len(finding.checks) for finding in verification.findings)
    yield ""
    yield f"{total:,} difference{'s' * (total > 1)}." if total else "No differences."
