"""A test that may stop after any pair, and keeps its error rate all the same.

Two gamblers bet on each pair's score, one that its mean is above a half and one that it is below
the margin. By Ville's inequality, a gambler who is wrong multiplies their stake by `1 / rate`
with probability at most `rate`. Nothing is assumed about the spread of the scores.
"""

from typing import Any

import numpy as np
from scipy.special import logsumexp

_BETS = np.array([0.05, 0.1, 0.2, 0.4, 0.8, 1.6])  # each stake is split evenly among these
VERDICTS = ("stronger", "not stronger")


def score_at(elo: float) -> float:
    return 1 / (1 + 10 ** (-elo / 400))


class SequentialTest:
    def __init__(self, margin: float, error_rate: float) -> None:
        self.margin, self.error_rate = margin, error_rate
        self.verdict = "undecided"
        self.pairs = 0
        self._log_wealth = np.zeros((2, len(_BETS)))

    @property
    def decided(self) -> bool:
        return self.verdict in VERDICTS

    def add(self, pair_scores: np.ndarray) -> int:
        """Takes scores from 0 to 1 until it is decided, and says how many it took."""
        bar = score_at(self.margin)
        edges = np.stack([pair_scores - 0.5, bar - pair_scores], axis=1)  # never below -0.5
        paths = self._log_wealth + np.log1p(edges[:, :, None] * _BETS).cumsum(axis=0)
        rich = logsumexp(paths, axis=2) >= np.log(len(_BETS) / self.error_rate)
        taken = len(pair_scores)
        if rich.any():
            last, gambler = np.argwhere(rich)[0].tolist()
            taken, self.verdict = last + 1, VERDICTS[gambler]
        self._log_wealth = paths[taken - 1]
        self.pairs += taken
        return taken

    def summary(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "games": 2 * self.pairs,
            "margin": self.margin,
            "error_rate": self.error_rate,
        }
