"""What Python calls for the games from `first` up to `end`. No game touches another's rows."""

from ninecommon.engine.arrays import LOOK, RESTART, Flags, Integers, Rewards, write_result
from ninecommon.engine.jit import Kernel, inline_rule
from ninecommon.engine.move_kernels import move_kernels
from ninecommon.engine.move_sets import count_moves, nth_move, write_mask
from ninecommon.engine.prefetch import prefetch

from .constants import SEAT_SPOTS, STACK_DEPTH
from .legal import list_moves
from .memory import copy_game
from .move_sets import MOVE_SET, Mask, Masks, MoveSet, MoveSets
from .moves import begin_move
from .observe import observe, observe_basics
from .opening import start_match
from .resolve import resolve
from .state import (
    BASIC_OBSERVATION,
    BOOSTS,
    FRAME,
    GAME,
    BasicObservation,
    BasicObservations,
    Observations,
    State,
    States,
)
from .tables import Pool, Pools, Recipes, Setup, Setups
from .vocabulary import Phase, Result

_BUSY_WORDS = GAME.offset("marks")  # most moves read no further
_REACHED_WORDS = 33  # from just before `reached`
_EXTRA_WORDS = GAME.offset("volley") - GAME.offset("marks")
_SPARE_WORDS = FRAME.words + BOOSTS.words
_SEEN_WORDS = BASIC_OBSERVATION.words
_SCRATCH_WORDS = GAME.offset("stack") + FRAME.words - GAME.offset("volley")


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
    games: States,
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
    for i in range(first, end):
        if i + 1 < end:
            prefetch(games[i + 1], _BUSY_WORDS)
            prefetch(games[i + 1].volley[0], _SCRATCH_WORDS)
            prefetch(games[i + 1].boosts.spots[2 * SEAT_SPOTS - 1], _REACHED_WORDS)
            if pool[0].extended:
                prefetch(games[i + 1].marks[0], _EXTRA_WORDS)
                prefetch(games[i + 1].stack[STACK_DEPTH - 1], _SPARE_WORDS)
        prefetch(seen[i], _SEEN_WORDS)
        result = _step_game(
            games[i], pool[0], setup[0], recipes, positions, i,
            actions[i], skip_forced, moves[i], seen[i], masks[i],
        )  # fmt: skip
        write_result(result, i, rewards, done, truncated)
        to_move[i] = games[i].active


@Kernel
def observe_games(
    games: States, seats: Integers, rows: Integers, seen: Observations, first: int, end: int
) -> None:
    """The whole observation of the games at `rows`, each for its entry of `seats`."""
    for i in range(first, end):
        observe(games[rows[i]], seats[rows[i]], seen[i])


screen_actions, sample_actions = move_kernels(MOVE_SET)
