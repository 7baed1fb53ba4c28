"""A set of actions as bits, which is quick to check, to sample and to turn into a mask."""

from typing import Any

import numpy as np

from .instructions import spread_bits
from .jit import generic
from .memory import count_bits
from .records import Field, Record

# For each byte, the places of its set bits, and then those of the others.
_CLEAR_BITS = ~np.arange(256)[:, None] >> np.arange(8) & 1
_BITS_IN_BYTE = _CLEAR_BITS.argsort(kind="stable").astype(np.int8)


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
    moves.bits[np.uint64(first_action >> 5)] |= shifted & 0xFFFFFFFF
    moves.bits[np.uint64((first_action >> 5) + 1)] |= shifted >> 32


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
    bits: Any = np.int64(moves.bits[np.uint64(found)])
    skipped, shift = skipped - before, 0
    for end in range(8, 32, 8):
        shift += 8 * (count_bits(bits & (1 << end) - 1) <= skipped)
    skipped -= count_bits(bits & (1 << shift) - 1)
    return 32 * found + shift + _BITS_IN_BYTE[np.uint64(bits >> shift & 0xFF), np.uint64(skipped)]


write_mask = spread_bits
