"""What the shared classes need of a game."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from .encodings import Features
from .engine.jit import Kernel
from .engine.records import Record
from .moves import MoveList
from .validation import quote

UNNAMED_GAME = "ninelives"  # of a file that names none, as the first release's do not

Json = dict[str, Any]
Decks = Sequence[Any] | None
YardRules = Iterable[str] | None


class MatchSetup(Protocol):
    """The tables from which a kernel deals a match."""

    @property
    def setup(self) -> np.ndarray: ...

    @property
    def recipes(self) -> np.ndarray: ...

    def deal(self, pool: Any, random_state: np.uint64) -> np.ndarray: ...


@dataclass(frozen=True)
class Core:
    """One game's records, kernels and readers. A pool has `table`, `features`, `hash` and `json`.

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

    as_pool: Callable[[Any], Any]
    match_setup: Callable[[Decks, YardRules, int | None, Any], MatchSetup]  # the third is `first`
    setup_from_positions: Callable[[int], MatchSetup]
    read_position: Callable[[Json, Any, np.uint64], np.ndarray]
    write_position: Callable[[np.ndarray, Any], Json]
    read_view: Callable[[Json, Any], tuple[np.ndarray, int]]
    check_games: Callable[[np.ndarray, Any], None]  # raw records from outside


def check_game_name(kind: str, data: Json, expected: str) -> None:
    found = data.get("game", UNNAMED_GAME)
    if found != expected:
        raise ValueError(f"this {kind} is of the game {quote(found)}, not {expected!r}")
