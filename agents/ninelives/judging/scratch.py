"""The memory in which Nine Lives moves are tried out. The mover is always seat 0."""

from typing import Annotated, Any

import numba
import numpy as np

from ninecommon.engine.jit import inline_rule
from ninecommon.engine.records import Field, Record
from ninelives_agents.ninelives.planning.answers import WALK
from ninelives_agents.ninelives.planning.engine_call import call_at
from ninelives_env.engine.memory import copy_game
from ninelives_env.engine.move_sets import MOVE_SET
from ninelives_env.engine.state import GAME, State
from ninelives_env.engine.tables import Pool

SCRATCH = Record(
    Field("engine", "the address of the function that makes a move", of=np.int64),
    Field("root", "a redeal, with the enemy's traps disarmed", of=GAME),
    Field("armed", "a redeal as it came", of=GAME),
    Field("moved", "after the move in question", of=GAME),
    Field("binned", "after throwing its card or item away instead", of=GAME),
    Field("further", "each of those two after one more move", 2, GAME),
    Field("rung", "games to ring the bell on", 2, GAME),
    Field("by_chance", "1 if chance had a say in the move last measured"),
    Field("spare", "the most lives that the enemy's Threat would leave after that move"),
    Field("walk", "over the answers that a move asks for", of=WALK),
    Field("moves", "legal moves of the games in hand", 4, MOVE_SET),
)

Scratch = Annotated[Any, numba.from_dtype(SCRATCH.dtype)]
Scratches = Annotated[np.ndarray, numba.from_dtype(SCRATCH.dtype)[::1]]


@inline_rule
def play_on_copy(scratch: Scratch, pool: Pool, copy: State, g: State, action: int) -> None:
    copy_game(copy, g)
    call_at(scratch.engine, copy, pool, action)
