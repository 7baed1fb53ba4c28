"""`lookahead` and `master`: a look-ahead policy's folder as a bot."""

import math
import time
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import expit, logit

from ninecommon.card_pool import Cards
from ninecommon.validation import whole_number
from ninelives_agents.bots.base import require_moves
from ninelives_agents.ninelives.bots.limits import (
    WIN_MOVES_A_SECOND,
    checked_rollouts,
    checked_seconds,
)
from ninelives_agents.ninelives.lookahead.efforts import DEEP, QUICK
from ninelives_agents.ninelives.lookahead.folder import read_weights
from ninelives_agents.ninelives.lookahead.outcomes import outlook
from ninelives_agents.ninelives.lookahead.player import Player
from ninelives_agents.ninelives.lookahead.ranking import line_up, race_on
from ninelives_agents.ninelives.planning.wins import NO_WIN, sure_wins
from ninelives_agents.ninelives.planning.workspace import MAX_ROLLOUTS, workspace
from ninelives_env import LAYOUT
from ninelives_env.engine.actions import BELL
from ninelives_env.engine.state import OBSERVATION

_NEVER_DROPS = 1e9  # as the `reach`


def _candidates() -> list[tuple[int, float]]:
    """The first action and the total of each plan in the race, leader first."""
    best = workspace()["candidates"][0]
    lines = best["lines"][: best["count"]]
    actions = np.where(lines["length"] > 0, lines["actions"][:, 0], BELL)
    return list(zip(actions.tolist(), lines["total"].tolist(), strict=True))


class LookaheadBot(Player):
    """Plans its whole turn, and compares its best plans on a few redeals."""

    seconds: float | None = None
    rollouts: int | None = None

    def __init__(
        self,
        folder: Path,
        seed: int | None = None,
        cards: Cards = None,
        rollouts: int | None = None,
    ) -> None:
        self.manifest, weights = read_weights(folder)
        super().__init__(weights, QUICK, seed, cards)
        if rollouts is not None:
            self.effort["rollouts"] = whole_number("rollouts", rollouts, 0, MAX_ROLLOUTS)

    def _win_moves(self, seconds: float | None) -> int:
        most = self.effort["win_moves"]
        return int(min(most, seconds * WIN_MOVES_A_SECOND) if seconds else most)

    def _race_until(self, deadline: float, seen: np.ndarray, left: float, **changes: float) -> None:
        """A redeal at a time, as compiled code has no clock."""
        arguments = self._arguments(**changes)
        while time.perf_counter() < deadline:
            arguments[-1]["rollouts"] = min(left, workspace()["candidates"]["count"][0])
            if not (made := race_on(*arguments, seen)):
                break
            left -= made

    def _most_rollouts(self, seconds: float | None) -> float:
        return self.rollouts or (MAX_ROLLOUTS if seconds else self.effort["rollouts"])

    def rank(self, view: dict[str, Any], seconds: float | None = None) -> list[tuple[str, float]]:
        """The most promising moves, best first, each with the mover's chance of winning after it.

        `seconds` stands in for the bot's own, and counts from this call.
        """
        seconds = checked_seconds(seconds) or self.seconds
        deadline = time.perf_counter() + (seconds or math.inf)
        observation, mask = self._observe(view)
        require_moves(mask)
        rows, legal, streams = observation[None], mask[None] != 0, self._streams(1)
        win = sure_wins(self.cards, rows, legal, streams, self._win_moves(seconds))[0].item()
        seen = OBSERVATION.over(rows)
        if line_up(*self._arguments(reach=_NEVER_DROPS), seen, legal, streams):
            self._race_until(deadline, seen, self._most_rollouts(seconds), reach=_NEVER_DROPS)
        weight, softness = self.effort["prior"] + outlook()["redeals"][0], self.effort["softness"]
        ranked = [(win, 1.0)] * (win != NO_WIN) + [
            (action, float(expit(softness * logit(min(total / weight, 1)))))
            for action, total in _candidates()
            if action != win
        ]
        # Another engine's view may list only moves that ours would not.
        return [(LAYOUT.moves[a], chance) for a, chance in ranked or [(int(mask.argmax()), 0.5)]]


class DeepLookaheadBot(LookaheadBot):
    """Also plays out the enemy's reply and its own next turn, until the best move is clear or
    `rollouts` or `seconds` a move run out. Only `seconds` makes play depend on the machine.
    """

    def __init__(
        self,
        folder: Path,
        seed: int | None = None,
        cards: Cards = None,
        rollouts: int | None = None,
        seconds: float | None = None,
    ) -> None:
        super().__init__(folder, seed, cards)
        self.effort = dict(DEEP)
        self.rollouts, self.seconds = checked_rollouts(rollouts), checked_seconds(seconds)

    def _on_the_clock(self, observation: np.ndarray, legal: np.ndarray, seconds: float) -> int:
        deadline, rows = time.perf_counter() + seconds, observation[None]
        (action,) = self._choose(rows, legal[None], rollouts=0, win_moves=self._win_moves(seconds))
        self._race_until(deadline, OBSERVATION.over(rows), self._most_rollouts(seconds))
        return next((best for best, _ in _candidates() if legal[best]), action)

    def _decide(self, observations: np.ndarray, legal: np.ndarray) -> np.ndarray:
        if not self.seconds:
            return self._choose(observations, legal, rollouts=self._most_rollouts(None))
        rows = zip(observations, legal, strict=True)
        return np.array([self._on_the_clock(*row, self.seconds) for row in rows], np.int64)
