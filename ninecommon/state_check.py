"""Checking raw game records and observations from outside, which an engine trusts."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated

import numba
import numpy as np

from .card_pool import BasePool
from .direct_calls import direct
from .engine.jit import Kernel
from .engine.records import Record
from .engine.spelling import Spans, Words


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


Limits = Annotated[np.ndarray, numba.int16[::1]]


@Kernel
def _all_sound(rows: Words, least: Limits, most: Limits, one_hot: Spans) -> bool:
    """A row of `one_hot` is a field's first column and its end."""
    faults = False
    for row in range(len(rows)):
        for column in range(rows.shape[1]):
            faults |= (rows[row, column] < least[column]) | (rows[row, column] > most[column])
        for field in range(len(one_hot)):
            ones = 0
            for column in range(one_hot[field, 0], one_hot[field, 1]):
                ones += rows[row, column]
            faults |= ones > 1
    return not faults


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
            field.name: (record.offset(field.name), record.offset(field.name) + field.count)
            for field in record.fields
            if field.name in one_hot
        }
        self._one_hot_columns = np.array([*self._one_hot.values()], np.int64)
        self._most_for = cache(lambda rows: np.where(self._is_card, np.int16(rows - 1), self._most))

    def __call__(self, rows: np.ndarray, pool: BasePool) -> None:
        """`rows` holds one or more, of any version."""
        least, most = self._least, self._most_for(len(pool.names))
        is_plain = rows.dtype == np.int16 and rows.flags.c_contiguous
        if not (is_plain and direct(_all_sound)(rows, least, most, self._one_hot_columns)):
            self._name_any_fault(rows, least[: rows.shape[1]], most[: rows.shape[1]])

    def _name_any_fault(self, rows: np.ndarray, least: np.ndarray, most: np.ndarray) -> None:
        outside = (rows < least) | (rows > most)
        if outside.any():
            row, column = np.argwhere(outside)[0]
            reason = f"is {rows[row, column]}, outside {least[column]} to {most[column]}"
            if self._is_card[column]:
                reason += ": it names a card that these `cards` lack"
            raise ValueError(f"observations[{row}]: {self._paths[column]} {reason}")
        for name, (start, end) in self._one_hot.items():
            ones = rows[:, start:end].sum(axis=1)
            if ones.max() > 1:
                raise ValueError(f"observations[{ones.argmax()}]: {name} has more than one 1")
