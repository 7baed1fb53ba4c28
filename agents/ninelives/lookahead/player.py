"""The look-ahead network as a bot, at a given effort."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from ninecommon.card_pool import Cards
from ninelives_agents.ninelives.bots.redeal import RedealBot
from ninelives_agents.ninelives.lookahead.advice import score_moves
from ninelives_agents.ninelives.lookahead.choice import choose
from ninelives_agents.ninelives.lookahead.network import card_features, compiled_network
from ninelives_agents.ninelives.lookahead.outcomes import outlook
from ninelives_agents.ninelives.lookahead.playouts import EFFORT
from ninelives_agents.ninelives.planning.workspace import workspace
from ninelives_env.engine.state import OBSERVATION

_ADVICE_WIDTH = 6


@lru_cache(maxsize=64)
def _packed_effort(*values: tuple[str, float]) -> bytes:
    effort = EFFORT.zeros()
    for name, value in values:
        effort[name] = value
    return effort.tobytes()


class Player(RedealBot):
    def __init__(
        self,
        weights: Mapping[str, np.ndarray],
        effort: Mapping[str, float],
        seed: int | None = None,
        cards: Cards = None,
    ) -> None:
        super().__init__(seed, cards)
        self.network = compiled_network(weights, card_features(self.cards))
        self.effort: dict[str, float] = {}
        self.adopt(effort)

    def adopt(self, settings: Mapping[str, float]) -> None:
        """Values for any fields of an EFFORT or a TASTE."""
        taste: Any = self.network["taste"]
        for name, value in settings.items():
            (taste if name in taste.dtype.names else self.effort)[name] = value
        self.network["has_taste"] = taste["words"].any()

    def _arguments(self, **changes: float) -> tuple[Any, Any, Any, Any, np.ndarray]:
        """Those that every kernel starts with."""
        values = self.effort | changes
        effort = np.frombuffer(bytearray(_packed_effort(*values.items())), EFFORT.dtype)
        return workspace(), outlook(), self.network, self.cards.table, effort

    def _streams(self, count: int) -> np.ndarray:
        return self.random.bit_generator.random_raw(count)

    def _choose(self, observations: np.ndarray, legal: np.ndarray, **changes: float) -> np.ndarray:
        actions, seen = np.empty(len(legal), np.int64), OBSERVATION.over(observations)
        choose(*self._arguments(**changes), seen, legal, self._streams(len(legal)), actions)
        return actions

    def advise(
        self,
        observations: np.ndarray,
        legal: np.ndarray,
        streams: np.ndarray,
        width: float = _ADVICE_WIDTH,
    ) -> np.ndarray:
        """(rows, actions), in log-odds of winning, on one redeal of each row and blind to traps."""
        scores, seen = np.zeros(legal.shape, np.float32), OBSERVATION.over(observations)
        width = min(self.effort["width"], width)
        score_moves(*self._arguments(width=width), seen, legal, streams, scores)
        return scores

    def _decide(self, observations: np.ndarray, legal: np.ndarray) -> np.ndarray:
        return self._choose(observations, legal)
