"""The types of a set of actions and of its mask."""

from typing import Annotated, Any

import numba
import numpy as np

from ninecommon.engine.jit import inline_rule
from ninecommon.engine.move_sets import add_moves, move_set_records

from .actions import ACTIONS, GROUP_START

MOVE_SET, MASK = move_set_records(ACTIONS)
MoveSet = Annotated[Any, numba.from_dtype(MOVE_SET.dtype)]
Mask = Annotated[Any, numba.from_dtype(MASK.dtype)]
MoveSets = Annotated[np.ndarray, numba.from_dtype(MOVE_SET.dtype)[::1]]
Masks = Annotated[np.ndarray, numba.from_dtype(MASK.dtype)[::1]]


@inline_rule
def add_group(moves: MoveSet, group: int, members: int) -> None:
    add_moves(moves, GROUP_START[group], members)
