"""From stored or batched compact observations to the features that a stock network takes."""

import numpy as np
from numpy.typing import ArrayLike

from .cards.loader import Cards, as_pool
from .core import CORE


def features_of(compact: ArrayLike, cards: Cards = None, version: int = 1) -> np.ndarray:
    """The `features` encoding of each row, given the pool that the games were played with."""
    return CORE.features_of(compact, as_pool(cards), version)
