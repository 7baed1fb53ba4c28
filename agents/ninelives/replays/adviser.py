"""The look-ahead bot's opinion of a position, from the mover's view alone."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from ninelives_agents.bots.registry import load_bot
from ninelives_env import CardPool, Game, action_to_move

_TOP_MOVES = 3
_REDEALS = 8  # so that no move looks good by one lucky draw or random target


class Opinion(NamedTuple):
    chance: float  # the mover's, of winning
    chances: dict[str, float]  # the same after each legal move, the best first

    @property
    def best(self) -> str:
        return next(iter(self.chances))

    def top_moves(self) -> list[str]:
        return list(self.chances)[:_TOP_MOVES]


class Adviser:
    """Scores each move by the best turn that starts with it. It always says the same of a view."""

    name = "lookahead"

    def __init__(self, cards: CardPool) -> None:
        self._bot: Any = load_bot(self.name, cards=cards)

    def opinions(self, games: Sequence[Game], redeals: int = _REDEALS) -> list[Opinion]:
        """Of games that are not over."""
        if not games:
            return []
        seen = [game.observe(game.to_move, "compact", version=2) for game in games]
        rows = np.stack([one["observation"] for one in seen])
        masks = np.stack([one["action_mask"] for one in seen]) != 0
        log_odds = [
            self._bot.advise(rows, masks, np.full(len(games), stream))
            for stream in np.random.SeedSequence(0).generate_state(redeals, np.uint64)
        ]
        chances = expit(np.array(log_odds, np.float64)).mean(axis=0)
        opinions = []
        for row, legal in zip(chances, map(np.flatnonzero, masks), strict=True):
            ranked = legal[np.argsort(-row[legal], kind="stable")]
            by_move = {action_to_move(action): float(row[action]) for action in ranked}
            opinions.append(Opinion(float(row[ranked[0]]), by_move))
        return opinions

    def opinion(self, game: Game) -> Opinion:
        return self.opinions([game])[0]


adviser_for = lru_cache(maxsize=4)(Adviser)
