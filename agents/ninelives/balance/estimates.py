"""Measured numbers with their uncertainty, in a form that two runs on the same seeds can share."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import Any, Self

import numpy as np

from ninelives_agents.matches.interval import score_interval

GROUPS = 1024  # game `i` is in group `i % GROUPS`
FALSE_ALARMS = 0.05
Z_95 = NormalDist().inv_cdf(0.975)
_DIGITS = 5


@dataclass(frozen=True)
class Estimate:
    """`influence` is how far each group of games pulls the value, so its length is the standard
    error. Subtracting two of them cancels the luck that two runs have in common.
    """

    value: float
    influence: np.ndarray
    games: int
    bounds: tuple[float, float] | None = None  # where a symmetric interval will not do

    @property
    def error(self) -> float:
        return float(np.linalg.norm(self.influence))

    @property
    def interval(self) -> tuple[float, float]:
        return self.bounds or (self.value - Z_95 * self.error, self.value + Z_95 * self.error)

    @property
    def p_value(self) -> float:
        """Of the true value's being zero."""
        return 2 * NormalDist().cdf(-abs(self.value) / self.error) if self.error > 0 else 1.0

    def __sub__(self, other: Self) -> "Estimate":
        games = min(self.games, other.games)
        return Estimate(self.value - other.value, self.influence - other.influence, games)


def mean_of(values: np.ndarray, chosen: np.ndarray | None = None) -> Estimate | None:
    """Over the `chosen` entries, of which a game has at most one. None if there are too few."""
    chosen = np.ones(values.shape, bool) if chosen is None else chosen
    kept = values[chosen].astype(np.float64)
    if len(kept) < 2:
        return None
    pulls = (kept - kept.mean()) / np.sqrt(len(kept) * (len(kept) - 1))
    influence = np.bincount(chosen.nonzero()[0] % GROUPS, pulls, GROUPS)
    return Estimate(float(kept.mean()), influence, len(kept))


def win_rate(scores: np.ndarray, chosen: np.ndarray | None = None) -> Estimate | None:
    mean = mean_of(scores, chosen)
    return mean and replace(
        mean, bounds=score_interval(scores if chosen is None else scores[chosen])
    )


def beyond_chance(estimates: Mapping[str, Estimate | None]) -> set[str]:
    """Those that differ from zero by Holm's method, which allows for how many there are."""
    ranked = sorted((found.p_value, name) for name, found in estimates.items() if found)
    names = set()
    for rank, (p_value, name) in enumerate(ranked):
        if p_value * (len(ranked) - rank) > FALSE_ALARMS:
            break
        names.add(name)
    return names


def plain(data: Any) -> Any:
    """The same as JSON data."""
    if isinstance(data, Estimate):
        data = {"value": data.value, "interval": data.interval, "games": data.games}
    if isinstance(data, dict):
        return {key: plain(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [plain(value) for value in data]
    return round(data, _DIGITS) if isinstance(data, float) else data
