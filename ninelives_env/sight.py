"""One seat's observation and mask of one game."""

from typing import Any

import numpy as np

from .cards.card_pool import CardPool
from .cards.loader import Cards, as_pool
from .encodings import FEATURE_COUNT, check_encoding, write_features
from .engine import kernels
from .engine.move_sets import MASK, MOVE_SET
from .engine.state import OBSERVATION
from .moves import move_to_action
from .positions.reader import read_view


class Sight:
    """Buffers that `look` fills, kept because making record arrays costs more than a move."""

    def __init__(self) -> None:
        self.compact = np.zeros((1, OBSERVATION.words), np.int16)
        self.record = OBSERVATION.over(self.compact)
        self._moves = MOVE_SET.zeros()
        self._mask_record = MASK.zeros()
        self.mask: np.ndarray = self._mask_record["quads"][0].view(np.int8)

    def __reduce__(self) -> tuple[Any, ...]:
        return Sight, ()

    def look(self, state: np.ndarray, pool: CardPool, seat: int) -> None:
        kernels.look(state, pool.table, seat, self.record, self._moves, self._mask_record)

    def encoded(self, pool: CardPool, encoding: str) -> dict[str, np.ndarray]:
        if encoding == "features":
            observation: np.ndarray = np.empty((1, FEATURE_COUNT), np.float32)
            write_features(self.compact, pool, observation, 0, 1)
        else:
            check_encoding(encoding)
            observation = self.compact.copy()
        return {"observation": observation[0], "action_mask": self.mask.copy()}


def observe_view(
    view: dict[str, Any], cards: Cards = None, encoding: str = "features"
) -> dict[str, np.ndarray]:
    """What `Game.observe` gives, from the view alone. The mask is the view's `legal_moves`."""
    pool = as_pool(cards)
    state, seat = read_view(view, pool)
    sight = Sight()
    sight.look(state, pool, seat)
    if view.get("legal_moves") is not None:
        sight.mask[:] = 0
        sight.mask[[move_to_action(move) for move in view["legal_moves"]]] = 1
    return sight.encoded(pool, encoding)
