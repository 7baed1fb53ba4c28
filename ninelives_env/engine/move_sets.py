"""A set of actions as bits, which is quick to check, to sample and to turn into a mask."""

from typing import Annotated, Any

import numba
import numpy as np

from .actions import ACTIONS, GROUP_START
from .jit import inline_rule
from .memory import count_bits, nth_bit
from .records import Field, Record

_WORDS = ACTIONS // 32 + 2  # one spare, for a group's spill-over

MOVE_SET = Record(Field("bits", "one for each action", _WORDS, np.uint32))
MASK = Record(Field("quads", "a byte for each action, four at a time", ACTIONS // 4, np.uint32))
MoveSet = Annotated[Any, numba.from_dtype(MOVE_SET.dtype)]
Mask = Annotated[Any, numba.from_dtype(MASK.dtype)]
MoveSets = Annotated[np.ndarray, numba.from_dtype(MOVE_SET.dtype)[::1]]
Masks = Annotated[np.ndarray, numba.from_dtype(MASK.dtype)[::1]]


@inline_rule
def add_group(moves: MoveSet, group: int, members: int) -> None:
    start = GROUP_START[group]
    shifted = members << (start & 31)
    moves.bits[start >> 5] |= shifted & 0xFFFFFFFF
    moves.bits[(start >> 5) + 1] |= shifted >> 32


@inline_rule
def holds(moves: MoveSet, action: int) -> bool:
    return 0 <= action < ACTIONS and (moves.bits[action >> 5] >> (action & 31)) & 1 != 0


@inline_rule
def count_moves(moves: MoveSet) -> int:
    count = 0
    for word in range(_WORDS):
        count += count_bits(moves.bits[word])
    return count


@inline_rule
def nth_move(moves: MoveSet, skipped: int) -> int:
    found, before, running = 0, 0, 0
    for word in range(_WORDS - 1):  # without a branch, as one here is mispredicted half the time
        running += count_bits(moves.bits[word])
        found += running <= skipped
        before = running if running <= skipped else before
    return 32 * found + nth_bit(moves.bits[found], skipped - before)


@inline_rule
def write_mask(moves: MoveSet, mask: Mask) -> None:
    for word in range(_WORDS - 1):
        bits = moves.bits[word]
        for quad in range(min(8, ACTIONS // 4 - 8 * word)):
            # The product moves each of four bits to the bottom of its own byte.
            mask.quads[8 * word + quad] = (((bits >> 4 * quad) & 15) * 0x204081) & 0x01010101
