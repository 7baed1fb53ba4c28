"""The arrays that kernels take, and what every game's batch kernel writes to them."""

from enum import IntEnum
from typing import Annotated

import numba
import numpy as np

from .jit import generic

Integers = Annotated[np.ndarray, numba.int64[::1]]
Streams = Annotated[np.ndarray, numba.uint64[::1]]
Flags = Annotated[np.ndarray, numba.boolean[::1]]
Rewards = Annotated[np.ndarray, numba.float32[:, ::1]]

RESTART, LOOK = -1, -2  # in place of an action: start a new game, or only refresh the outputs


class Result(IntEnum):
    """How a match ended. In an observation, seat 0 is the observer."""

    NONE = 0
    SEAT_0_WON = 1
    SEAT_1_WON = 2
    DRAW = 3
    CUT_OFF = 4


@generic
def result_for(result: int, seat: int) -> int:
    """Swap the winner's seat between the game's numbering and an observer's."""
    if seat == 1 and Result.SEAT_0_WON <= result <= Result.SEAT_1_WON:
        return Result.SEAT_0_WON.value + Result.SEAT_1_WON.value - result
    return result


@generic
def write_result(result: int, game: int, rewards: Rewards, done: Flags, truncated: Flags) -> None:
    reward = int(result == Result.SEAT_0_WON) - int(result == Result.SEAT_1_WON)
    rewards[game, 0] = reward
    rewards[game, 1] = -reward
    done[game] = result != Result.NONE
    truncated[game] = result == Result.CUT_OFF
