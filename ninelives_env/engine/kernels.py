"""What Python calls for one game. Each record comes as an array of one."""

from ninecommon.engine.jit import Kernel
from ninecommon.engine.memory import clear_record
from ninecommon.engine.move_sets import write_mask

from .auras import restore_standing_effects
from .board import number_minions
from .choices import answers
from .counting import hand_cost
from .legal import list_moves, refusal_for
from .move_sets import Masks, MoveSets
from .moves import begin_move
from .observe import observe
from .opening import start_match
from .preview import begin_threat_preview, begin_volley_preview
from .redeal import redeal
from .resolve import resolve
from .state import Observations, States
from .tables import Pools, Recipes, Setups

# What `advance` does besides an action.
PREVIEW_VOLLEY, PREVIEW_THREAT = -1, -2


@Kernel
def start(game: States, pool: Pools, setup: Setups, recipes: Recipes) -> None:
    start_match(game[0], pool[0], setup[0], recipes)


@Kernel
def advance(game: States, pool: Pools, action: int, seat: int) -> int:
    """Make a move, or turn the game into a preview for `seat`. Gives a Refusal, or 0.

    One kernel does both because each one that reaches `resolve` adds seconds of compile time.
    """
    g = game[0]
    if action == PREVIEW_VOLLEY:
        begin_volley_preview(g, pool[0])
    elif action == PREVIEW_THREAT:
        begin_threat_preview(g, pool[0], seat)
    else:
        refusal = refusal_for(g, pool[0], action)
        if refusal:
            return refusal
        begin_move(g, pool[0], action)
    resolve(g, pool[0])
    return 0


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


@Kernel
def finish_loading(game: States, pool: Pools) -> None:
    number_minions(game[0])
    restore_standing_effects(game[0], pool[0])


@Kernel
def cost_in_hand(game: States, pool: Pools, seat: int, index: int) -> int:
    return hand_cost(game[0], pool[0], seat, index)


@Kernel
def pending_choices(game: States, pool: Pools) -> int:
    return answers(
        game[0], pool[0], game[0].choosing, game[0].choosing_lane, game[0].asked.question
    )
