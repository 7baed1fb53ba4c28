"""Small operations on records, lists and bit sets."""

from typing import Any

import numpy as np

from .instructions import clear_record as clear_record
from .instructions import copy_record as copy_record
from .instructions import count_bits as count_bits
from .instructions import swap_records as swap_records
from .jit import generic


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
def nth_bit(members: int, skipped: int) -> int:
    """The index of the lowest set bit after `skipped` others."""
    bits: Any = np.int64(members)
    for _ in range(skipped):
        bits &= bits - 1
    return count_bits((bits & -bits) - 1)
