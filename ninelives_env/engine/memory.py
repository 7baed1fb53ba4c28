"""Small operations on records, lists and bit sets."""

from typing import Any

import numpy as np

from .constants import MAX_NUMBER
from .jit import generic, inline_rule
from .state import LASTING_WORDS, State


@generic
def copy_record(target: Any, source: Any) -> None:
    for word in range(len(target.words)):
        target.words[word] = source.words[word]


@generic
def swap_records(one: Any, other: Any) -> None:
    for word in range(len(one.words)):
        one.words[word], other.words[word] = other.words[word], one.words[word]


@generic
def clear_record(record: Any) -> None:
    for word in range(len(record.words)):
        record.words[word] = 0


@generic
def close_up(entries: np.ndarray, index: int, size: int) -> None:
    """Drop one of the first `size` entries."""
    for place in range(index, size - 1):
        entries[place] = entries[place + 1]
    entries[size - 1] = 0


@generic
def index_of(entries: np.ndarray, size: int, wanted: int) -> int:
    for place in range(size):
        if entries[place] == wanted:
            return place
    return -1


@inline_rule
def copy_game(target: State, source: State) -> None:
    """Copy a game that stands between moves."""
    for word in range(LASTING_WORDS):
        target.words[word] = source.words[word]


@inline_rule
def clear_game(g: State) -> None:
    """Empty a game, keeping its random state."""
    random = g.random[0]
    for word in range(LASTING_WORDS):
        g.words[word] = 0
    g.random[0] = random


@inline_rule
def bounded(number: int) -> int:
    return max(0, min(number, MAX_NUMBER))


@inline_rule
def bounded_change(number: int) -> int:
    return max(-MAX_NUMBER, min(number, MAX_NUMBER))


@inline_rule
def count_bits(bits: int) -> int:
    """For sets of up to 32 bits."""
    bits -= (bits >> 1) & 0x55555555
    bits = (bits & 0x33333333) + ((bits >> 2) & 0x33333333)
    bits = (bits + (bits >> 4)) & 0x0F0F0F0F
    return ((bits * 0x01010101) >> 24) & 0xFF


@inline_rule
def nth_bit(bits: int, skipped: int) -> int:
    """The index of the lowest set bit after `skipped` others."""
    for _ in range(skipped):
        bits &= bits - 1
    return count_bits((bits & -bits) - 1)
