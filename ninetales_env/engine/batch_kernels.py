"""What Python calls for the games from `first` up to `end`. No game touches another's rows."""

from ninecommon.engine.arrays import LOOK, RESTART, Flags, Integers, Rewards, write_result
from ninecommon.engine.jit import Kernel, inline_rule
from ninecommon.engine.move_kernels import move_kernels
from ninecommon.engine.move_sets import count_moves, nth_move, write_mask
from ninecommon.engine.prefetch import prefetch

from .dealing import start_match
from .legal import list_moves
from .moves import begin_move
from .observe import observe
from .resolve import resolve
from .state import (
    GAME,
    LASTING_WORDS,
    MOVE_SET,
    OBSERVATION,
    Masks,
    MoveSets,
    Observation,
    Observations,
    State,
    States,
)
from .tables import Pools, Recipes, Setups

_BUSY_WORDS = GAME.offset("decks")  # most moves read no further
_SEEN_WORDS = OBSERVATION.words
_RANDOM_WORDS = GAME.offset("phase")


@inline_rule
def _fetch(game: State, seen: Observation, part: int) -> None:
    prefetch(game, _BUSY_WORDS, part)
    prefetch(seen, _SEEN_WORDS, part)


@Kernel
def step_games(
    games: States,
    pool: Pools,
    setup: Setups,
    recipes: Recipes,
    positions: States,
    moves: MoveSets,
    seen: Observations,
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
        g, action, ahead = games[i], actions[i], min(i + 1, end - 1)
        _fetch(games[ahead], seen[ahead], 0)
        while action >= 0:
            begin_move(g, pool[0], action)
            resolve(g, pool[0])
            list_moves(g, pool[0], moves[i])
            is_forced = skip_forced and count_moves(moves[i]) == 1
            action = nth_move(moves[i], 0) if is_forced else LOOK
        _fetch(games[ahead], seen[ahead], 1)
        write_result(g.result, i, rewards, done, truncated)
        restarts = done[i] or action == RESTART
        if restarts and setup[0].position_count == 0:
            start_match(g, pool[0], setup[0], recipes)
        elif restarts:
            position = positions[i % setup[0].position_count]
            for word in range(_RANDOM_WORDS, LASTING_WORDS):
                g.words[word] = position.words[word]
        if restarts or actions[i] == LOOK:
            list_moves(g, pool[0], moves[i])
        write_mask(moves[i], masks[i])
        _fetch(games[ahead], seen[ahead], 2)
        observe(g, g.active, seen[i])
        _fetch(games[ahead], seen[ahead], 3)
        to_move[i] = g.active


screen_actions, sample_actions = move_kernels(MOVE_SET)
