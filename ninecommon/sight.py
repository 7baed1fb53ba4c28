"""One seat's observation and mask of one game."""

import numpy as np

from .card_pool import BasePool, Cards
from .core import Core, Json, check_game_name
from .encodings import check_encoding


class Sight:
    """Buffers that `look` fills, kept because making record arrays costs more than a move.

    They hold the latest version.
    """

    def __init__(self, core: Core) -> None:
        self._core = core
        self.compact = np.zeros((1, core.observation.words), np.int16)
        self.record = core.observation.over(self.compact)
        self._moves = core.move_set.zeros()
        self._mask_record = core.mask.zeros()
        self.mask: np.ndarray = self._mask_record["quads"][0].view(np.int8)

    def look(self, state: np.ndarray, pool: BasePool, seat: int) -> None:
        self._core.look(state, pool.table, seat, self.record, self._moves, self._mask_record)

    def encoded(self, pool: BasePool, encoding: str, version: int) -> dict[str, np.ndarray]:
        features = self._core.features(self._core.check_version(version))
        if encoding == "features":
            observation: np.ndarray = np.empty((1, features.count), np.float32)
            features.write(self.compact, pool, observation, 0, 1)
        else:
            check_encoding(encoding)
            observation = self.compact[:, : features.record.words].copy()
        return {"observation": observation[0], "action_mask": self.mask.copy()}


def keep_offered(core: Core, view: Json, mask: np.ndarray) -> None:
    """Make the mask the view's `legal_moves`, if it has them."""
    if view.get("legal_moves") is not None:
        mask[:] = 0
        mask[[core.moves.move_to_action(move) for move in view["legal_moves"]]] = 1


def without_events(view: Json) -> Json:
    """A bot that asks for events finds them in its view, and no reader of views wants them."""
    if not isinstance(view, dict) or "events" not in view:
        return view
    return {key: value for key, value in view.items() if key != "events"}


def observation_of(
    core: Core, view: Json, cards: Cards, encoding: str, version: int = 1
) -> dict[str, np.ndarray]:
    check_game_name("view", view, core.name, unnamed=core.name)
    pool = core.as_pool(cards)
    state, seat = core.read_view(without_events(view), pool)
    sight = Sight(core)
    sight.look(state, pool, seat)
    keep_offered(core, view, sight.mask)
    return sight.encoded(pool, encoding, version)
