"""What the shared classes need of a game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .card_pool import BasePool
from .encodings import Features
from .engine.jit import Kernel
from .engine.records import Record
from .match_setup import BaseMatchSetup
from .moves import MoveList
from .validation import quote

UNNAMED_GAME = "ninelives"  # of a file that names none, as the first release's do not

Json = dict[str, Any]


@dataclass(frozen=True)
class Core:
    """One game's records, kernels and readers.

    `game` has the fields `random`, `active` (the seat to move), `turn` and `result` (a Result).
    """

    name: str
    moves: MoveList
    features: Features

    game: Record
    observation: Record
    move_set: Record
    mask: Record

    look: Kernel  # (game, table, seat, observation, move set, mask)
    deal_from: Kernel  # (game, table, observation, seat)
    step_games: Kernel  # takes `BaseBatch._step_arrays`, then (actions, skip_forced, first, end)
    screen_actions: Kernel
    sample_actions: Kernel

    as_pool: Callable[[Any], BasePool]
    match_setup: type[BaseMatchSetup]
    read_position: Callable[[Json, Any, np.uint64], np.ndarray]
    write_position: Callable[[np.ndarray, Any], Json]
    read_view: Callable[[Json, Any], tuple[np.ndarray, int]]
    check_games: Callable[[np.ndarray, Any], None]  # raw records from outside
    check_observations: Callable[[np.ndarray, Any], None]  # compact rows from outside


def check_game_name(kind: str, data: object, expected: str, unnamed: str = UNNAMED_GAME) -> None:
    """`unnamed` is the game of data that names none."""
    found = data.get("game", unnamed) if isinstance(data, dict) else expected
    if found != expected:
        raise ValueError(f"this {kind} is of the game {quote(found)}, not {expected!r}")
