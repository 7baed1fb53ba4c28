"""`lookahead` and `master`: a look-ahead policy's folder as a bot."""

import math
import time
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import expit, logit

from ninecommon.card_pool import Cards
from ninecommon.validation import whole_number
from ninelives_agents.bots.base import require_moves
from ninelives_agents.bots.temperature import checked_temperature
from ninelives_agents.ninelives.bots.limits import (
    WIN_MOVES_A_SECOND,
    checked_rollouts,
    checked_seconds,
)
from ninelives_agents.ninelives.lookahead.efforts import DEEP, QUICK
from ninelives_agents.ninelives.lookahead.folder import read_weights
from ninelives_agents.ninelives.lookahead.outcomes import outlook
from ninelives_agents.ninelives.lookahead.player import Player
from ninelives_agents.ninelives.lookahead.ranking import MOST_RANKED, line_up, race_on
from ninelives_agents.ninelives.lookahead.ratings import Ratings, read_ratings
from ninelives_agents.ninelives.lookahead.styles import style_named, taste_of
from ninelives_agents.ninelives.planning.wins import NO_WIN, sure_wins
from ninelives_agents.ninelives.planning.workspace import MAX_ROLLOUTS, workspace
from ninelives_env import LAYOUT
from ninelives_env.engine.actions import BELL
from ninelives_env.engine.state import OBSERVATION

_NEVER_DROPS = 1e9  # as the `reach`
_NEAR = 1e-9  # to a chance of 0 or 1


def _racing() -> int:
    return int(workspace()["candidates"]["count"][0])


def _standings(count: int) -> tuple[list[int], np.ndarray]:
    """The first actions and the totals of the race's first plans, leader first."""
    lines = workspace()["candidates"]["lines"][0, :count]
    return np.where(lines["length"] > 0, lines["actions"][:, 0], BELL).tolist(), lines["total"]


class LookaheadBot(Player):
    """Plans its whole turn, and compares its best plans on a few redeals.

    With a `rating`, which may be set at any time, it thinks less and judges worse. With a
    `temperature` above 0, it draws from its policy and does not search.
    """

    seconds: float | None = None
    _best = QUICK

    def __init__(
        self,
        folder: Path,
        seed: int | None = None,
        cards: Cards = None,
        rollouts: int | None = None,
        rating: float | str | None = None,
        style: str | None = None,
        temperature: float = 0,
    ) -> None:
        self.temperature = checked_temperature(temperature)
        self.folder, self.style = folder, style_named(style)
        self.manifest, weights = read_weights(folder)
        super().__init__(weights, self._best, seed, cards)
        if rollouts is not None:
            self._best = self._best | {
                "rollouts": whole_number("rollouts", rollouts, 0, MAX_ROLLOUTS)
            }
        self._is_limited = rollouts is not None or self.seconds is not None
        self.rating = rating

    @cached_property
    def _ratings(self) -> Ratings:
        return read_ratings(self.folder, self.manifest)

    @property
    def lowest(self) -> float:
        return self._ratings.lowest

    @property
    def highest(self) -> float:
        return self._ratings.highest

    @property
    def rating(self) -> float | str | None:
        return self._rating

    @rating.setter
    def rating(self, rating: float | str | None) -> None:
        if rating is None:
            self.adopt(self._best | taste_of(self.style))
        elif self._is_limited:
            raise ValueError("rating: it sets the effort, so leave out `rollouts` and `seconds`")
        else:
            self.adopt(QUICK | self._ratings.settings_at(rating, self.style))
        self._rating = rating

    def _decide(self, observations: np.ndarray, legal: np.ndarray) -> np.ndarray:
        if not self.temperature:
            return self._choose(observations, legal)
        scores = self.advise(observations, legal, self._streams(len(legal)), width=0)
        logits = scores * self.network["sharpness"] / self.temperature
        return np.where(legal, logits + self.random.gumbel(size=legal.shape), -np.inf).argmax(1)

    def _win_moves(self, seconds: float | None) -> int:
        most = self.effort["win_moves"]
        return int(min(most, seconds * WIN_MOVES_A_SECOND) if seconds else most)

    def _rounds(self, seen: np.ndarray, deadline: float, left: float) -> Iterator[int]:
        """Races a redeal at a time, as compiled code has no clock. Yields how many plans met it."""
        arguments = self._arguments()
        while time.perf_counter() < deadline:
            arguments[-1]["rollouts"] = min(left, _racing())
            if not (made := race_on(*arguments, seen)):
                return
            left -= made
            yield made

    def _most_rollouts(self, seconds: float | None) -> float:
        """For a ranking, in which each move gets as many as a plan does."""
        return self.effort["rollouts"] * MOST_RANKED // self.effort["plans"]

    def _log_odds(self, count: int) -> dict[int, float]:
        actions, totals = _standings(count)
        means = totals / (self.effort["prior"] + outlook()["redeals"][0])
        log_odds = self.effort["softness"] * logit(means.clip(_NEAR, 1 - _NEAR))
        return dict(zip(actions, log_odds.tolist(), strict=True))

    def rank(
        self, view: dict[str, Any], seconds: float | None = None
    ) -> list[tuple[str, float | None]]:
        """The most promising moves, best first, each with the mover's chance of winning after it.

        `seconds` stands in for the bot's own, and counts from this call. With a `rating` or a
        `temperature`, there is only the move that it makes, and no chance.
        """
        seconds = checked_seconds(seconds) or self.seconds
        deadline = time.perf_counter() + (seconds or math.inf)
        observation, mask = self._observe(view)
        require_moves(mask)
        rows, legal = observation[None], mask[None] != 0
        if self.rating is not None or self.temperature:
            return [(LAYOUT.moves[self._decide(rows, legal)[0]], None)]
        streams = self._streams(1)
        win = sure_wins(self.cards, rows, legal, streams, self._win_moves(seconds))[0].item()
        seen = OBSERVATION.over(rows)
        in_play = line_up(*self._arguments(reach=_NEVER_DROPS), seen, legal, streams)
        scores = self._log_odds(_racing())
        for count in self._rounds(seen, deadline, self._most_rollouts(seconds) * in_play):
            latest = self._log_odds(count)
            # Moves that dropped out keep their distance from the leader.
            change = max(latest.values()) - max(scores.values())
            scores = {action: score + change for action, score in scores.items()} | latest
        order = sorted(scores.keys() - {win}, key=lambda action: (-scores[action], action))
        ranked = [(win, 1.0)] * (win != NO_WIN) + [(a, float(expit(scores[a]))) for a in order]
        # Another engine's view may list only moves that ours would not.
        return [(LAYOUT.moves[a], chance) for a, chance in ranked or [(int(mask.argmax()), 0.5)]]


class DeepLookaheadBot(LookaheadBot):
    """Also plays out the enemy's reply and its own next turn, until the best move is clear or
    `rollouts` or `seconds` a move run out. Only `seconds` makes play depend on the machine.
    """

    _best = DEEP

    def __init__(
        self,
        folder: Path,
        seed: int | None = None,
        cards: Cards = None,
        rollouts: int | None = None,
        seconds: float | None = None,
        rating: float | str | None = None,
        style: str | None = None,
    ) -> None:
        self.rollouts, self.seconds = checked_rollouts(rollouts), checked_seconds(seconds)
        super().__init__(folder, seed, cards, self.rollouts, rating, style)

    def _most_rollouts(self, seconds: float | None) -> float:
        if self.rating is not None:
            return self.effort["rollouts"]
        return self.rollouts or (MAX_ROLLOUTS if seconds else self.effort["rollouts"])

    def _on_the_clock(self, observation: np.ndarray, legal: np.ndarray, seconds: float) -> int:
        deadline, rows = time.perf_counter() + seconds, observation[None]
        (action,) = self._choose(rows, legal[None], rollouts=0, win_moves=self._win_moves(seconds))
        for _ in self._rounds(OBSERVATION.over(rows), deadline, self._most_rollouts(seconds)):
            (action,) = _standings(1)[0]
        return action

    def _decide(self, observations: np.ndarray, legal: np.ndarray) -> np.ndarray:
        if not self.seconds:
            return self._choose(observations, legal, rollouts=self._most_rollouts(None))
        rows = zip(observations, legal, strict=True)
        return np.array([self._on_the_clock(*row, self.seconds) for row in rows], np.int64)
