"""What Python calls for the games from `first` up to `end`. No game touches another's rows.

A row of `games` holds only what outlives a move. Each is played in one whole record, which stays in
the nearest cache.
"""

from ninecommon.engine.arrays import LOOK, RESTART, Flags, Integers, Rewards, write_result
from ninecommon.engine.instructions import as_record, clear_record, scratch_record
from ninecommon.engine.jit import Kernel, inline_rule
from ninecommon.engine.move_kernels import move_kernels
from ninecommon.engine.move_sets import count_moves, nth_move, write_mask
from ninecommon.engine.prefetch import prefetch
from ninecommon.engine.spelling import Words

from .legal import list_moves
from .memory import copy_game
from .move_sets import MOVE_SET, Mask, Masks, MoveSet, MoveSets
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
from .vocabulary import Phase, Result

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
def _step_game(
    g: State,
    pool: Pool,
    setup: Setup,
    recipes: Recipes,
    positions: States,
    index: int,
    action: int,
    skip_forced: bool,
    moves: MoveSet,
    seen: BasicObservation,
    mask: Mask,
) -> int:
    """Make a legal move, restart the game if that ends it, and observe. Gives the Result."""
    result = Result.NONE.value
    restart = action == RESTART
    while action >= 0:
        begin_move(g, pool, action)
        resolve(g, pool)
        action = LOOK
        if g.phase == Phase.OVER:
            result = g.result
            restart = True
        elif skip_forced:
            list_moves(g, pool, moves)
            if count_moves(moves) == 1:
                action = nth_move(moves, 0)
    if restart:
        _restart(g, pool, setup, recipes, positions, index)
    list_moves(g, pool, moves)
    write_mask(moves, mask)
    observe_basics(g, g.active, seen)
    return result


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
    for i in range(first, end):
        if i + 1 < end:
            following = as_record(games[i + 1], g)
            prefetch(following, BASIC_WORDS)
            if pool[0].extended:
                prefetch(following.extras[0], _EXTRA_WORDS)
        prefetch(seen[i], _SEEN_WORDS)
        copy_game(g, as_record(games[i], g))
        result = _step_game(
            g, pool[0], setup[0], recipes, positions, i,
            actions[i], skip_forced, moves[i], seen[i], masks[i],
        )  # fmt: skip
        write_result(result, i, rewards, done, truncated)
        to_move[i] = g.active
        copy_game(as_record(games[i], g), g)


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
