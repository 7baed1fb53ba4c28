"""What Python calls for one game. Each record comes as an array of one."""

from ninecommon.engine.jit import Kernel
from ninecommon.engine.memory import clear_record
from ninecommon.engine.move_sets import write_mask

from .dealing import start_match
from .legal import list_moves, refusal_for
from .moves import begin_move
from .observe import observe
from .redeal import redeal
from .resolve import resolve
from .state import Masks, MoveSets, Observations, States
from .tables import Pools, Recipes, Setups


@Kernel
def start(game: States, pool: Pools, setup: Setups, recipes: Recipes) -> None:
    start_match(game[0], pool[0], setup[0], recipes)


@Kernel
def advance(game: States, pool: Pools, action: int) -> int:
    """Make a move. Gives a Refusal, or 0."""
    refusal = refusal_for(game[0], pool[0], action)
    if refusal == 0:
        begin_move(game[0], pool[0], action)
        resolve(game[0], pool[0])
    return refusal


@Kernel
def look(
    game: States, pool: Pools, seat: int, seen: Observations, moves: MoveSets, mask: Masks
) -> None:
    observe(game[0], seat, seen[0])
    if game[0].active == seat:
        list_moves(game[0], pool[0], moves[0])
    else:
        clear_record(moves[0])
    write_mask(moves[0], mask[0])


@Kernel
def deal_from(game: States, pool: Pools, seen: Observations, seat: int) -> None:
    redeal(game[0], pool[0], seen[0], seat)
