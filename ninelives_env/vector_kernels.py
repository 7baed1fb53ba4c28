"""What the vector env compiles: a move in each of some games, with no restart."""

from typing import Annotated

import numba
import numpy as np

from ninecommon.engine.arrays import Flags, Integers, Rewards, write_result
from ninecommon.engine.instructions import clear_record, scratch_record
from ninecommon.engine.jit import Kernel, inline_rule
from ninecommon.engine.move_sets import write_mask
from ninecommon.engine.prefetch import prefetch

from .engine.legal import list_moves
from .engine.memory import copy_game
from .engine.move_sets import Masks, MoveSets
from .engine.moves import begin_move
from .engine.observe import observe_basics
from .engine.resolve import resolve
from .engine.state import (
    BASIC_OBSERVATION,
    BASIC_WORDS,
    BasicObservation,
    BasicObservations,
    State,
    States,
)
from .engine.tables import Pools
from .engine.vocabulary import Phase

Bytes = Annotated[np.ndarray, numba.int8[:, ::1]]

_SEEN_WORDS = BASIC_OBSERVATION.words


@inline_rule
def _fetch(game: State, seen: BasicObservation, part: int) -> None:
    prefetch(game, BASIC_WORDS, part)
    prefetch(seen, _SEEN_WORDS, part)


@Kernel
def play_rows(
    games: States,
    pool: Pools,
    moves: MoveSets,
    seen: BasicObservations,
    masks: Masks,
    to_move: Integers,
    rewards: Rewards,
    over: Flags,
    truncated: Flags,
    rows: Integers,
    actions: Integers,
) -> None:
    """Make a legal move in each of those games. One that ends stays, as seat 0 sees it."""
    g, table = scratch_record(games), pool[0]
    clear_record(g)
    for index in range(len(rows)):
        i, ahead = rows[index], rows[min(index + 1, len(rows) - 1)]
        copy_game(g, games[i])
        _fetch(games[ahead], seen[ahead], 0)
        begin_move(g, table, actions[index])
        _fetch(games[ahead], seen[ahead], 1)
        resolve(g, table)
        _fetch(games[ahead], seen[ahead], 2)
        if g.phase == Phase.OVER:
            write_result(g.result, i, rewards, over, truncated)
            to_move[i] = 0
        else:
            to_move[i] = g.active
            list_moves(g, table, moves[0])
            write_mask(moves[0], masks[i])
        _fetch(games[ahead], seen[ahead], 3)
        copy_game(games[i], g)
        observe_basics(g, to_move[i], seen[i])


@Kernel
def screen_rows(masks: Bytes, rows: Integers, actions: Integers, legal: Flags) -> None:
    for index in range(len(rows)):
        action = actions[index]
        legal[index] = 0 <= action < masks.shape[1] and masks[rows[index], action] != 0
