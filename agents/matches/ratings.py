"""Elo from a Bradley-Terry fit with a first-player term, and its intervals."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

# For each agent and opponent, a count of pairs by the agent's rewards when first and when second.
Tallies = Mapping[tuple[str, str], Counter[tuple[int, int]]]

_ELO = 400 / np.log(10)
_RESAMPLES = 1000
_PRIOR = Counter({(1, 1): 0.5, (-1, -1): 0.5})  # half a won pair and half a lost one
_MAX_STEPS = 100


def _fit(games: np.ndarray, points: np.ndarray, anchor: int) -> np.ndarray:
    """Newton's method on many samples at once. Index `[sample, i, j]` is `i` starting against `j`.

    Gives each bot's strength and then the first player's, in logits.
    """
    samples, bots, _ = games.shape
    own, free = np.arange(bots), np.delete(np.arange(bots + 1), anchor)
    fitted = np.zeros((samples, bots + 1))
    for _ in range(_MAX_STEPS):
        lead = fitted[:, :-1, None] - fitted[:, None, :-1] + fitted[:, -1, None, None]
        expected = 1 / (1 + np.exp(-lead))
        surplus, spread = points - games * expected, games * expected * (1 - expected)
        slope = np.column_stack([surplus.sum(2) - surplus.sum(1), surplus.sum((1, 2))])
        curve = np.zeros((samples, bots + 1, bots + 1))
        curve[:, :-1, :-1] = -spread - spread.transpose(0, 2, 1)
        curve[:, own, own] += spread.sum(2) + spread.sum(1)
        curve[:, -1, :-1] = curve[:, :-1, -1] = spread.sum(2) - spread.sum(1)
        curve[:, -1, -1] = spread.sum((1, 2))
        curve += 1e-9 * np.eye(bots + 1)  # a resampled sweep can leave it all but singular
        step = np.linalg.solve(curve[:, free[:, None], free], slope[:, free, None])[..., 0]
        longest = np.abs(step).max(axis=1, keepdims=True)
        fitted[:, free] += step / np.maximum(longest, 1)  # a full step can overshoot
        if longest.max() < 1e-6:
            break
    return fitted


def rate(tallies: Tallies, anchor: str, seed: int) -> dict[str, Any]:
    """The anchor is rated 0. Intervals are from a Bayesian bootstrap over whole pairs."""
    names = list(dict.fromkeys(name for pairing in tallies for name in pairing))
    games, points = np.zeros((2, 1 + _RESAMPLES, len(names), len(names)))
    random = np.random.default_rng(seed)
    for pairing, tally in tallies.items():
        agent, opponent = map(names.index, pairing)
        for (as_first, as_second), count in sorted((tally + _PRIOR).items()):
            weights = np.append(count, random.gamma(count, size=_RESAMPLES))
            games[:, agent, opponent] += weights
            games[:, opponent, agent] += weights
            points[:, agent, opponent] += weights * (1 + as_first) / 2
            points[:, opponent, agent] += weights * (1 - as_second) / 2
    elo = _ELO * _fit(games, points, names.index(anchor))
    intervals = np.quantile(elo[1:], [0.025, 0.975], axis=0).T
    *bots, first_player = (
        {"elo": round(value, 1) + 0.0, "interval": [round(end, 1) + 0.0 for end in interval]}
        for value, interval in zip(elo[0].tolist(), intervals.tolist(), strict=True)
    )
    rated = [{"bot": name, **rating} for name, rating in zip(names, bots, strict=True)]
    rated.sort(key=lambda rating: -rating["elo"])
    return {"anchor": anchor, "first_player": first_player, "bots": rated}
