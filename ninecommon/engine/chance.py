"""Random numbers: SplitMix64, whose whole state is one word inside the game."""

import numpy as np

from .jit import generic

_INCREMENT = np.uint64(0x9E3779B97F4A7C15)
_MIX_1 = np.uint64(0xBF58476D1CE4E5B9)
_MIX_2 = np.uint64(0x94D049BB133111EB)


def seed_streams(seed: int | None, count: int, purpose: int = 0) -> np.ndarray:
    """Independent random states. The first ones do not depend on `count`."""
    if seed is not None and (not isinstance(seed, int | np.integer) or seed < 0):
        raise ValueError(f"seed: expected a whole number from 0 up, or None, not {seed!r}")
    return np.random.SeedSequence(seed, spawn_key=(purpose,)).generate_state(count, np.uint64)


@generic
def stream_below(streams: np.ndarray, index: int, bound: int) -> int:
    """Advance one stream and give a number from 0 to `bound` - 1."""
    streams[index] += _INCREMENT
    bits = streams[index]
    bits = (bits ^ (bits >> np.uint64(30))) * _MIX_1
    bits = (bits ^ (bits >> np.uint64(27))) * _MIX_2
    high = np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(32))
    return (high * bound) >> 32  # type: ignore[return-value]
