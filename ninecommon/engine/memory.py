"""Small operations on records, lists and bit sets."""

from typing import Any

import numpy as np

from .jit import generic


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


@generic
def count_bits(members: int) -> int:
    """For sets of up to 32 bits."""
    bits: Any = np.int64(members)
    bits -= (bits >> 1) & 0x55555555
    bits = (bits & 0x33333333) + ((bits >> 2) & 0x33333333)
    bits = (bits + (bits >> 4)) & 0x0F0F0F0F
    return ((bits * 0x01010101) >> 24) & 0xFF


@generic
def nth_bit(members: int, skipped: int) -> int:
    """The index of the lowest set bit after `skipped` others."""
    bits: Any = np.int64(members)
    for _ in range(skipped):
        bits &= bits - 1
    return count_bits((bits & -bits) - 1)
