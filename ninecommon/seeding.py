"""One game's random state from its seed. NumPy takes as long as three steps of an env."""

from typing import Any

import numpy as np

from .direct_calls import direct
from .engine.arrays import Integers
from .engine.chance import seed_streams
from .engine.jit import Kernel, generic

# The constants of NumPy's SeedSequence, whose output never changes.
_KEY_IN, _FACTOR_IN, _KEY_OUT, _FACTOR_OUT = 0x43B0D7E5, 0x931E8875, 0x8B51F9DD, 0x58F38DED
_LEFT, _RIGHT = 0xCA01F9DD, 0x4973F715
_POOL, _WORD = 4, 0xFFFFFFFF


@generic
def _folded(number: int) -> int:
    return (number & _WORD) ^ (number & _WORD) >> 16


@generic
def _hashed(word: int, key: int, factor: int) -> Any:
    """And the next key."""
    following = key * factor & _WORD
    return _folded((word ^ key) * following), following


@Kernel
def _first_stream(seed: int, words: Integers) -> int:
    """`words` comes as zeros: the pool, and then the spawn key."""
    words[0], words[1], key = seed & _WORD, seed >> 32, _KEY_IN
    for place in range(_POOL):
        words[place], key = _hashed(words[place], key, _FACTOR_IN)
    for source in range(len(words)):
        for place in range(_POOL):
            if place != source:
                hashed, key = _hashed(words[source], key, _FACTOR_IN)
                words[place] = _folded(_LEFT * words[place] - _RIGHT * hashed)
    low, key = _hashed(words[0], _KEY_OUT, _FACTOR_OUT)
    return low | _hashed(words[1], key, _FACTOR_OUT)[0] << 32


def first_stream(seed: int | None) -> np.uint64:
    """`seed_streams(seed, 1)[0]`."""
    if type(seed) is not int or not 0 <= seed < 2**63:
        return seed_streams(seed, 1)[0]
    return np.uint64(direct(_first_stream)(seed, np.zeros(_POOL + 1, np.int64)) % 2**64)
