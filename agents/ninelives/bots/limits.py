"""The `rollouts` and `seconds` options of the bots that search."""

from numbers import Real
from typing import Any

from ninecommon.validation import quote, whole_number
from ninelives_agents.ninelives.planning.workspace import MAX_ROLLOUTS

MAX_SECONDS = 600
WIN_MOVES_A_SECOND = 600_000  # made in search of a win: about half of the time allowed


def checked_rollouts(rollouts: Any) -> int | None:
    return None if rollouts is None else whole_number("rollouts", rollouts, 1, MAX_ROLLOUTS)


def checked_seconds(seconds: Any) -> float | None:
    if seconds is None:
        return None
    is_number = isinstance(seconds, Real) and not isinstance(seconds, bool)
    if not is_number or not 0 < seconds <= MAX_SECONDS:
        raise ValueError(
            f"seconds: expected a number above 0 and up to {MAX_SECONDS}, not {quote(seconds)}"
        )
    return float(seconds)
