"""A policy's opinion of a position, from the mover's view alone."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ninelives_agents.bots.registry import bot_names, load_bot
from ninelives_env import CardPool, Game, action_to_move

_BEST_FIRST = ("expert", "default")
_TOP_MOVES = 3
_LEAST_SHARE = 0.005


class Opinion(NamedTuple):
    chance: float  # the mover's, of winning
    shares: dict[str, float]  # of each legal move, the likeliest first

    @property
    def best(self) -> str:
        return next(iter(self.shares))

    def top_moves(self) -> list[str]:
        return [move for move, share in self.shares.items() if share >= _LEAST_SHARE][:_TOP_MOVES]


class Adviser:
    """The best shipped policy."""

    def __init__(self, cards: CardPool) -> None:
        self.name = next(name for name in _BEST_FIRST if name in bot_names())
        self._policy: Any = load_bot(self.name, cards=cards)

    def opinions(self, games: Sequence[Game]) -> list[Opinion]:
        """Of games that are not over."""
        if not games:
            return []
        seen = [game.observe(game.to_move, "compact", version=2) for game in games]
        masks = np.stack([one["action_mask"] for one in seen]) != 0
        shares, values = self._policy.evaluate(np.stack([s["observation"] for s in seen]), masks)
        chances = np.clip((values.reshape(-1) + 1) / 2, 0, 1).tolist()
        opinions = []
        for chance, row, legal in zip(chances, shares, map(np.flatnonzero, masks), strict=True):
            ranked = legal[np.argsort(-row[legal], kind="stable")]
            opinions.append(Opinion(chance, {action_to_move(a): float(row[a]) for a in ranked}))
        return opinions

    def opinion(self, game: Game) -> Opinion:
        return self.opinions([game])[0]


adviser_for = lru_cache(maxsize=4)(Adviser)
