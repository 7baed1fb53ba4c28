"""Elo from a Bradley-Terry fit with a first-player term, and its intervals."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

# For each agent and opponent, a count of pairs by the agent's rewards when first and when second.
Tallies = Mapping[tuple[str, str], Counter[tuple[int, int]]]
_Numbered = Mapping[tuple[int, int], Counter[tuple[int, int]]]

_ELO = 400 / np.log(10)
_RESAMPLES = 1000
_EVEN = (-1, -1), (-1, 1), (1, -1), (1, 1)  # the pairs that a prior is shared among
_MAX_STEPS = 100
_PRIOR_ROUNDS = 5


def _slope_and_curve(
    games: np.ndarray, points: np.ndarray, fitted: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Of the log likelihood, and then the expected scores."""
    samples, bots, _ = games.shape
    own = np.arange(bots)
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
    return slope, curve, expected


def _fit(games: np.ndarray, points: np.ndarray, anchor: int) -> np.ndarray:
    """Newton's method on many samples at once. Index `[sample, i, j]` is `i` starting against `j`.

    Gives each bot's strength and then the first player's, in logits.
    """
    samples, bots, _ = games.shape
    free = np.delete(np.arange(bots + 1), anchor)
    fitted = np.zeros((samples, bots + 1))
    for _ in range(_MAX_STEPS):
        slope, curve, _ = _slope_and_curve(games, points, fitted)
        step = np.linalg.solve(curve[:, free[:, None], free], slope[:, free, None])[..., 0]
        longest = np.abs(step).max(axis=1, keepdims=True)
        fitted[:, free] += step / np.maximum(longest, 1)  # a full step can overshoot
        if longest.max() < 1e-6:
            break
    return fitted


def _totals(
    tallies: _Numbered, priors: np.ndarray, bots: int, weigh: Callable[[float], np.ndarray]
) -> np.ndarray:
    """The games and points for `_fit`. `weigh` gives a count's weight in each sample."""
    games, points = totals = np.zeros((2, len(weigh(1)), bots, bots))
    for ((agent, opponent), tally), prior in zip(tallies.items(), priors.tolist(), strict=True):
        for outcome in sorted({*tally, *_EVEN}):
            weights = weigh(tally[outcome] + prior / len(_EVEN) * (outcome in _EVEN))
            games[:, agent, opponent] += weights
            games[:, opponent, agent] += weights
            points[:, agent, opponent] += weights * (1 + outcome[0]) / 2
            points[:, opponent, agent] += weights * (1 - outcome[1]) / 2
    return totals


def _priors(tallies: _Numbered, bots: int, anchor: int) -> np.ndarray:
    """The even pairs to add to each match, by Firth's method: a game for each unit of leverage.

    That makes one game for each bot however many matches there are, and a lopsided match gets
    little of it unless a rating rests on that match alone.
    """
    ends, free = np.array(list(tallies)), np.delete(np.arange(bots + 1), anchor)
    starters, seconds = ends.T, ends.T[::-1]  # by order of play, and by match
    unit = np.eye(bots + 1)[:, free]
    terms = unit[starters] - unit[seconds] + unit[-1]
    pairs = np.array([tally.total() for tally in tallies.values()])
    priors = np.full(len(ends), bots / len(ends) / 2)
    for _ in range(_PRIOR_ROUNDS):
        games, points = _totals(tallies, priors, bots, np.atleast_1d)
        _, (curve,), (expected,) = _slope_and_curve(games, points, _fit(games, points, anchor))
        variances = (terms @ np.linalg.inv(curve[free[:, None], free]) * terms).sum(axis=2)
        spreads = (pairs + priors) * (expected * (1 - expected))[starters, seconds]
        priors = (spreads * variances).mean(axis=0)
    return priors


def rate(tallies: Tallies, anchor: str, seed: int) -> dict[str, Any]:
    """The anchor is rated 0. Intervals are from a Bayesian bootstrap over whole pairs."""
    names = list(dict.fromkeys(name for pairing in tallies for name in pairing))
    numbered = {(names.index(a), names.index(b)): tally for (a, b), tally in tallies.items()}
    random, zero = np.random.default_rng(seed), names.index(anchor)
    games, points = _totals(
        numbered,
        _priors(numbered, len(names), zero),
        len(names),
        lambda count: np.append(count, random.gamma(count, size=_RESAMPLES)),
    )
    elo = _ELO * _fit(games, points, zero)
    intervals = np.quantile(elo[1:], [0.025, 0.975], axis=0).T
    *bots, first_player = (
        {"elo": round(value, 1) + 0.0, "interval": [round(end, 1) + 0.0 for end in interval]}
        for value, interval in zip(elo[0].tolist(), intervals.tolist(), strict=True)
    )
    rated = [{"bot": name, **rating} for name, rating in zip(names, bots, strict=True)]
    rated.sort(key=lambda rating: -rating["elo"])
    return {"anchor": anchor, "first_player": first_player, "bots": rated}
