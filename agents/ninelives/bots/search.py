"""A policy with search: its likeliest moves are played out on redeals and scored by its value."""

import math
import time
from typing import Any, Protocol

import numpy as np

from ninelives_agents.bots.base import require_moves
from ninelives_agents.core.games import game_package
from ninelives_agents.ninelives.bots.limits import (
    WIN_MOVES_A_SECOND,
    checked_rollouts,
    checked_seconds,
)
from ninelives_agents.ninelives.bots.redeal import RedealBot
from ninelives_agents.ninelives.planning.policy_rollouts import (
    OutOfTime,
    PolicyRollouts,
    load_kernels,
)
from ninelives_agents.ninelives.planning.wins import NO_WIN, sure_wins
from ninelives_agents.ninelives.planning.workspace import MAX_ROLLOUTS
from ninelives_env import CardPool
from ninelives_env.core import CORE
from ninelives_env.engine.state import OBSERVATION

DEFAULT_ROLLOUTS = 320

_CANDIDATES = 8
_LEAST_ODDS = 1e-5  # a move is tried if the policy finds it this likely, next to its favourite
_PRIOR = 0.005  # in reward, for each unit of the policy's log-probability
_REDEALS_A_ROUND = 16
_FIRST_REDEALS_ON_THE_CLOCK = 4
_CLEARLY_WORSE = 2.0  # standard errors behind the leader
_WIN_EFFORT = 200_000  # moves made in search of a win
_TURN = OBSERVATION.offset("turn")


class Policy(Protocol):
    cards: CardPool
    game: str

    def evaluate(
        self, observations: np.ndarray, action_masks: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each action's probability, and the mover's expected reward from -1 to 1."""


def _race(
    rollouts: PolicyRollouts,
    actions: np.ndarray,
    priors: np.ndarray,
    budget: int,
    redeals: int,
    random: np.random.Generator,
) -> np.ndarray | None:
    """Each action's score, or None if there was no time. Clear losers drop out after each round."""
    scores = None
    racing, results = np.arange(len(actions)), np.empty((len(actions), 0))
    while (count := min(redeals, budget // len(racing))) > 0:
        budget -= count * len(racing)
        streams = random.integers(2**64, size=count, dtype=np.uint64)
        try:
            rewards = rollouts.rewards(actions[racing], streams)
        except OutOfTime:
            break
        results = np.hstack([results, rewards + priors[racing, None]])
        means = results.mean(axis=1)
        # Moves that dropped out keep their distance from the leader.
        scores = means if scores is None else scores + means.max() - scores.max()
        scores[racing] = means
        if results.shape[1] >= _REDEALS_A_ROUND:
            gaps = results[means.argmax()] - results
            errors = gaps.std(axis=1) / math.sqrt(results.shape[1])
            close = gaps.mean(axis=1) < _CLEARLY_WORSE * errors
            close[means.argmax()] = True
            racing, results = racing[close], results[close]
        if len(racing) == 1:
            break
        redeals = min(2 * redeals, _REDEALS_A_ROUND * _CANDIDATES // len(racing))
    return scores


class SearchBot(RedealBot):
    """Searches until the best move is clear, or `rollouts` or `seconds` a move run out.

    With neither, `rollouts` is DEFAULT_ROLLOUTS. Only `seconds` makes play depend on the machine.
    """

    cards: CardPool

    def __init__(
        self,
        policy: Policy,
        seed: int | None = None,
        rollouts: int | None = None,
        seconds: float | None = None,
    ) -> None:
        super().__init__(seed, policy.cards, policy.game)
        self.policy = policy
        self.rollouts = checked_rollouts(rollouts)
        self.seconds = checked_seconds(seconds)
        load_kernels()

    def _evaluate(self, rows: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return self.policy.evaluate(rows[:, : CORE.words(CORE.version_for(self.policy))], masks)

    def _ranked(
        self, observation: np.ndarray, legal: np.ndarray, seconds: float | None, rate_all: bool
    ) -> list[tuple[int, float]]:
        """Actions with their rewards, best first. Unless `rate_all`, only the first counts."""
        deadline = time.perf_counter() + (seconds or math.inf)
        random = np.random.default_rng(self.random.integers(2**63))
        if legal.sum() == 1 and not rate_all:
            return [(int(legal.argmax()), 0.0)]
        effort = int(seconds * WIN_MOVES_A_SECOND) if seconds else _WIN_EFFORT
        stream = random.integers(2**64, size=1, dtype=np.uint64)
        win = sure_wins(self.cards, observation[None], legal[None], stream, effort)[0].item()
        sure = [] if win == NO_WIN else [(win, 1.0)]
        if sure and not rate_all:
            return sure

        asked = time.perf_counter()
        probabilities, values = self._evaluate(observation[None], legal[None])
        pace = time.perf_counter() - asked
        actions = np.flatnonzero(legal)
        odds = np.maximum(probabilities[0, actions], 1e-9, dtype=float)
        odds /= odds.max()
        tried = np.argsort(-odds, kind="stable")[: min(_CANDIDATES, self.rollouts or _CANDIDATES)]
        if not rate_all:  # the opening is too far from its consequences for two turns to tell
            tried = tried[odds[tried] >= _LEAST_ODDS] if observation[_TURN] else tried[:1]
        actions, priors, scores = actions[tried], _PRIOR * np.log(odds[tried]), None
        if len(actions) > 1 and observation[_TURN]:
            rollouts = PolicyRollouts(self._evaluate, self.cards, observation, deadline, pace)
            budget = self.rollouts or (MAX_ROLLOUTS if seconds else DEFAULT_ROLLOUTS)
            redeals = _FIRST_REDEALS_ON_THE_CLOCK if seconds else _REDEALS_A_ROUND
            scores = _race(rollouts, actions, priors, budget, redeals, random)
        if scores is None:
            scores = values.item() + priors
        order = np.argsort(-scores, kind="stable")
        return sure + [(int(actions[i]), float(scores[i])) for i in order if actions[i] != win]

    def _decide(self, observations: np.ndarray, legal: np.ndarray) -> np.ndarray:
        rows = zip(observations, legal, strict=True)
        return np.array([self._ranked(*row, self.seconds, False)[0][0] for row in rows], np.int64)

    def rank(self, view: dict[str, Any], seconds: float | None = None) -> list[tuple[str, float]]:
        """The most promising moves, best first, each with the mover's chance of winning after it.

        `seconds` stands in for the bot's own, and counts from this call.
        """
        started, seconds = time.perf_counter(), checked_seconds(seconds) or self.seconds
        package = game_package(self.game)
        observation, mask = self._observe(view)
        require_moves(mask)
        left = seconds and max(seconds - (time.perf_counter() - started), seconds / 10)
        return [
            (package.LAYOUT.moves[action], min(max((reward + 1) / 2, 0.0), 1.0))
            for action, reward in self._ranked(observation, mask != 0, left, True)
        ]
