"""The batch kernels that need only move sets, and so serve every game."""

from typing import Annotated

import numba
import numpy as np

from .arrays import LOOK, Integers, Streams
from .chance import stream_below
from .jit import Kernel
from .move_sets import count_moves, holds, nth_move
from .records import Record


def move_kernels(move_set: Record) -> tuple[Kernel, Kernel]:
    """`screen_actions` and `sample_actions`, compiled for one size of move set."""
    MoveSets = Annotated[np.ndarray, numba.from_dtype(move_set.dtype)[::1]]

    def screen_actions(moves: MoveSets, actions: Integers, first: int, end: int) -> None:
        """Replace each illegal action with LOOK."""
        for i in range(first, end):
            if not holds(moves[i], actions[i]):
                actions[i] = LOOK

    def sample_actions(
        moves: MoveSets, streams: Streams, actions: Integers, first: int, end: int
    ) -> None:
        for i in range(np.uint64(first), np.uint64(end)):
            actions[i] = nth_move(moves[i], stream_below(streams, i, count_moves(moves[i])))

    for function in (screen_actions, sample_actions):
        function.__qualname__ = f"{function.__name__}_{move_set.words}"  # a cache file for each
    return Kernel(screen_actions), Kernel(sample_actions)
