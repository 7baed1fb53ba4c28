"""Checking raw game records from outside, which an engine trusts."""

from collections.abc import Mapping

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
