"""A set of actions as bits, which is quick to check, to sample and to turn into a mask."""

from typing import Any

import numpy as np

from .instructions import spread_bits
from .jit import generic
from .memory import count_bits, nth_bit
from .records import Field, Record


def move_set_records(actions: int) -> tuple[Record, Record]:
    """The records of a move set and of its mask. `actions` is a multiple of 4."""
    if actions % 4:
        raise ValueError(f"actions: expected a multiple of 4, not {actions}")
    words = actions // 32 + 2  # one spare, for a group's spill-over
    bits = Field("bits", "one for each action", words, np.uint32)
    quads = Field("quads", "a byte for each action, four at a time", actions // 4, np.uint32)
    return Record(bits), Record(quads)


@generic
def add_moves(moves: Any, first_action: int, members: int) -> None:
    """Add `first_action + n` for each bit n of up to 32."""
    shifted: Any = np.int64(members) << (first_action & 31)
    moves.bits[first_action >> 5] |= shifted & 0xFFFFFFFF
    moves.bits[(first_action >> 5) + 1] |= shifted >> 32


@generic
def holds(moves: Any, action: int) -> bool:
    within = 0 <= action < 32 * len(moves.bits)
    return within and (moves.bits[action >> 5] >> (action & 31)) & 1 != 0


@generic
def count_moves(moves: Any) -> int:
    count = 0
    for word in range(len(moves.bits)):
        count += count_bits(moves.bits[word])
    return count


@generic
def nth_move(moves: Any, skipped: int) -> int:
    found, before, running = 0, 0, 0
    for word in range(len(moves.bits) - 1):  # no branch: one is mispredicted half the time
        running += count_bits(moves.bits[word])
        found += running <= skipped
        before = running if running <= skipped else before
    return 32 * found + nth_bit(moves.bits[found], skipped - before)


write_mask = spread_bits
