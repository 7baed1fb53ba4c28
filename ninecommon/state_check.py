"""Checking raw game records and observations from outside, which an engine trusts."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from .card_pool import BasePool
from .engine.records import Record


def check_ranges(
    game: Record,
    words: np.ndarray,
    pool: BasePool,
    ranges: Mapping[str, tuple[int, int]],
    stop_at: str = "",
) -> None:
    """Each card must be one of the pool's, and each field named in `ranges` within its range."""
    for path, field, values in game.columns(game.over(np.ascontiguousarray(words)), stop_at):
        limits = ranges.get(field.name, (0, len(pool.names) - 1) if field.card else None)
        if limits and (values.min() < limits[0] or values.max() > limits[1]):
            raise ValueError(f"state: games: {path} is outside {limits[0]} to {limits[1]:d}")


class ObservationCheck:
    """Refuses compact rows that would send a redeal or a card look-up out of bounds.

    A field that `ranges` does not name may hold any int16. `one_hot` fields hold one 1 at most.
    """

    def __init__(
        self, record: Record, ranges: Mapping[str, tuple[int, int]], one_hot: Sequence[str]
    ) -> None:
        self._paths, fields = zip(*record.leaves(), strict=True)
        int16, flags = np.iinfo(np.int16), dict.fromkeys(one_hot, (0, 1))
        named = {**ranges, **flags}
        limits = [named.get(f.name, (0 if f.card else int16.min, int16.max)) for f in fields]
        self._least, self._most = np.array(limits, np.int16).T.copy()
        self._is_card = np.array([field.card and field.name not in named for field in fields])
        self._one_hot = {
            field.name: slice(record.offset(field.name), record.offset(field.name) + field.count)
            for field in record.fields
            if field.name in one_hot
        }
        self._most_for = cache(lambda cards: np.where(self._is_card, cards - 1, self._most))

    def __call__(self, rows: np.ndarray, pool: BasePool) -> None:
        """`rows` holds one or more, of any version."""
        words = rows.shape[1]
        least, most = self._least[:words], self._most_for(len(pool.names))[:words]
        outside = (rows < least) | (rows > most)
        if outside.any():
            row, column = np.argwhere(outside)[0]
            reason = f"is {rows[row, column]}, outside {least[column]} to {most[column]}"
            if self._is_card[column]:
                reason += ": it names a card that these `cards` lack"
            raise ValueError(f"observations[{row}]: {self._paths[column]} {reason}")
        for name, columns in self._one_hot.items():
            ones = rows[:, columns].sum(axis=1)
            if ones.max() > 1:
                raise ValueError(f"observations[{ones.argmax()}]: {name} has more than one 1")
