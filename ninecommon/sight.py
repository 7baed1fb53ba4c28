"""One seat's observation and mask of one game."""

from collections.abc import Callable
from functools import partial

import numpy as np

from .card_pool import BasePool, Cards
from .core import Core, Json, check_game_name
from .direct_calls import direct
from .encodings import check_encoding

_FLOAT = np.dtype(np.float32)


class Sight:
    """Buffers that `look` fills, kept because making record arrays costs more than a move.

    They hold the latest version.
    """

    def __init__(self, core: Core) -> None:
        self._core = core
        record = core.observation
        self.compact = np.zeros((1, record.words), np.int16)
        self.record = np.frombuffer(self.compact, record.dtype)
        self.moves = np.frombuffer(bytearray(core.move_set.dtype.itemsize), core.move_set.dtype)
        self.mask: np.ndarray = np.zeros(len(core.moves), np.int8)
        self.masks = np.frombuffer(self.mask, core.mask.dtype)
        self.kernel = direct(core.look)
        self._pool: BasePool | None = None  # that `encoded` is prepared for

    def look(self, state: np.ndarray, pool: BasePool, seat: int) -> None:
        self.kernel(state, pool.table, seat, self.record, self.moves, self.masks)

    def _prepare(self, pool: BasePool, encoding: str, version: int) -> None:
        features = self._core.features(self._core.check_version(version))
        self._spell_out: Callable[[np.ndarray], None] | None = None
        self._new: Callable[[], np.ndarray] = self.compact[0, : features.record.words].copy
        if encoding == "features":
            self._new = partial(np.empty, features.count, _FLOAT)
            self._spell_out = features.row_writer(self.compact, pool)
        self._pool, self._encoding, self._version = pool, encoding, version

    def encoded(self, pool: BasePool, encoding: str, version: int) -> dict[str, np.ndarray]:
        if pool is not self._pool or encoding != self._encoding or version is not self._version:
            self._prepare(pool, check_encoding(encoding), version)
        observation = self._new()
        if self._spell_out:
            self._spell_out(observation)
        return {"observation": observation, "action_mask": self.mask.copy()}


def keep_offered(core: Core, view: Json, mask: np.ndarray) -> None:
    """Make the mask the view's `legal_moves`, if it has them."""
    if view.get("legal_moves") is not None:
        mask.fill(0)
        entries = mask.data  # quicker than the array for so few
        for move in view["legal_moves"]:
            entries[core.moves.move_to_action(move)] = 1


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
