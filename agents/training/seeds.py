"""One seed, split into a stream for each purpose."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

import numpy as np
import torch


class Purpose(IntEnum):
    GAMES = 1
    WEIGHTS = 2
    MOVES = 3
    LEAGUE = 4
    BASELINES = 5
    CARDS = 6


def seed_for(seed: int, purpose: Purpose, *more: int) -> int:
    """Far above any seed that `evaluate.py` deals from, so it never replays a training game."""
    for part in (*more, purpose):
        seed = seed << 64 | part
    return 1 << 512 | seed


def torch_seed_for(seed: int, purpose: Purpose, *more: int) -> int:
    """Torch's generator reads only the low 32 bits of its seed."""
    return int(np.random.SeedSequence(seed_for(seed, purpose, *more)).generate_state(1)[0])


@contextmanager
def seeded_weights(seed: int) -> Iterator[None]:
    """For building a network, with no effect on the caller's random numbers."""
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(torch_seed_for(seed, Purpose.WEIGHTS))
        yield
