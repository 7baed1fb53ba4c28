"""What the vector env compiles: a move in each of some games, with no restart."""

from ninecommon.engine.arrays import Flags, Integers, Rewards
from ninecommon.engine.jit import Kernel
from ninecommon.engine.move_sets import write_mask

from .engine.legal import list_moves
from .engine.move_sets import Masks, MoveSets
from .engine.moves import begin_move
from .engine.observe import observe_basics
from .engine.resolve import resolve
from .engine.state import BasicObservations, States
from .engine.tables import Pools
from .engine.vocabulary import Phase, Result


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
    for index in range(len(rows)):
        i = rows[index]
        g = games[i]
        begin_move(g, pool[0], actions[index])
        resolve(g, pool[0])
        if g.phase == Phase.OVER:
            reward = int(g.result == Result.SEAT_0_WON) - int(g.result == Result.SEAT_1_WON)
            rewards[i, 0], rewards[i, 1] = reward, -reward
            over[i], truncated[i], to_move[i] = True, g.result == Result.CUT_OFF, 0
        else:
            to_move[i] = g.active
            list_moves(g, pool[0], moves[0])
            write_mask(moves[0], masks[i])
        observe_basics(g, to_move[i], seen[i])
