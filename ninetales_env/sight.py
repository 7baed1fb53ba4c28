"""Observations made outside a game: from a view, or from stored compact rows."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ninecommon.sight import observation_of

from .cards.loader import Cards, as_pool
from .core import CORE


def observe_view(
    view: dict[str, Any], cards: Cards = None, encoding: str = "features", version: int = 1
) -> dict[str, np.ndarray]:
    """What `Game.observe` gives, from the view alone. The mask is the view's `legal_moves`."""
    return observation_of(CORE, view, cards, encoding, version)


def features_of(compact: ArrayLike, cards: Cards = None, version: int = 1) -> np.ndarray:
    """The `features` encoding of each row, given the pool that the games were played with."""
    return CORE.features_of(compact, as_pool(cards), version)
