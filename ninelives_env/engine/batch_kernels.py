"""What Python calls for the games from `first` up to `end`. No game touches another's rows.

A row of `games` holds only what outlives a move. Each is played in one whole record, which stays in
the nearest cache.
"""

from typing import Any

import numpy as np

from ninecommon.engine.arrays import LOOK, RESTART, Flags, Integers, Rewards, write_result
from ninecommon.engine.instructions import as_record, clear_record, rarely, scratch_record
from ninecommon.engine.jit import Kernel, inline_rule
from ninecommon.engine.move_kernels import move_kernels
from ninecommon.engine.move_sets import count_moves, nth_move, write_mask
from ninecommon.engine.prefetch import prefetch
from ninecommon.engine.spelling import Words

from .legal import list_moves
from .memory import copy_game
from .move_sets import MOVE_SET, Masks, MoveSets
from .moves import begin_move
from .observe import observe, observe_basics
from .opening import start_match
from .resolve import resolve
from .state import (
    BASIC_OBSERVATION,
    BASIC_WORDS,
    LASTING_WORDS,
    BasicObservation,
    BasicObservations,
    Observations,
    State,
    States,
)
from .tables import Pool, Pools, Recipes, Setup, Setups
from .vocabulary import Result

_SEEN_WORDS = BASIC_OBSERVATION.words
_EXTRA_WORDS = LASTING_WORDS - BASIC_WORDS


@inline_rule
def _restart(
    g: State, pool: Pool, setup: Setup, recipes: Recipes, positions: States, index: int
) -> None:
    if setup.position_count == 0:
        start_match(g, pool, setup, recipes)
    else:
        random = g.random[0]
        copy_game(g, positions[index % setup.position_count])
        g.random[0] = random


@inline_rule
def _fetch(pool: Pool, game: State, seen: BasicObservation, part: int) -> None:
    """A part of what a later game will touch."""
    prefetch(game, BASIC_WORDS, part)
    prefetch(seen, _SEEN_WORDS, part)
    if pool.extended:
        prefetch(game.extras[0], _EXTRA_WORDS, part)


@Kernel
def step_games(
    games: Words,
    pool: Pools,
    setup: Setups,
    recipes: Recipes,
    positions: States,
    moves: MoveSets,
    seen: BasicObservations,
    masks: Masks,
    to_move: Integers,
    rewards: Rewards,
    done: Flags,
    truncated: Flags,
    actions: Integers,
    skip_forced: bool,
    first: int,
    end: int,
) -> None:
    g = scratch_record(positions)
    clear_record(g)
    table = pool[0]
    for index in range(first, end):
        i: Any = np.uint64(index)  # unsigned, or each use would test for a count from the end
        ahead = np.uint64(min(index + 1, end - 1))
        row = as_record(games[i], g)
        coming = as_record(games[np.uint64(min(index + 2, end - 1))], g)
        action, result = actions[i], Result.NONE.value
        copy_game(g, row)
        _fetch(table, coming, seen[ahead], 0)
        while action >= 0:
            begin_move(g, table, action)
            _fetch(table, coming, seen[ahead], 1)
            resolve(g, table)
            action, result = LOOK, g.result
            if skip_forced and result == Result.NONE:
                list_moves(g, table, moves[i])
                if count_moves(moves[i]) == 1:
                    action = nth_move(moves[i], 0)
        _fetch(table, coming, seen[ahead], 2)
        if rarely(result != Result.NONE or actions[i] == RESTART):
            _restart(g, table, setup[0], recipes, positions, index)
        list_moves(g, table, moves[i])
        _fetch(table, coming, seen[ahead], 3)
        copy_game(row, g)
        observe_basics(g, g.active, seen[i])
        write_mask(moves[i], masks[i])
        write_result(result, i, rewards, done, truncated)
        to_move[i] = g.active


@Kernel
def observe_games(
    games: Words, like: States, seats: Integers, rows: Integers, seen: Observations,
    first: int, end: int,
) -> None:  # fmt: skip
    """The whole observation of the games at `rows`, each for its entry of `seats`.

    `like` is any array of games, for its type.
    """
    g = scratch_record(like)
    clear_record(g)
    for i in range(first, end):
        copy_game(g, as_record(games[rows[i]], g))
        observe(g, seats[rows[i]], seen[i])


screen_actions, sample_actions = move_kernels(MOVE_SET)
