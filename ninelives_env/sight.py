"""One seat's observation and mask of one game."""

from typing import Any

import numpy as np

from ninecommon import sight

from .cards.loader import Cards, as_pool
from .core import CORE
from .positions.rehearsal import Rehearsal


class Sight(sight.Sight):
    def __init__(self) -> None:
        super().__init__(CORE)

    def __reduce__(self) -> tuple[Any, ...]:
        return Sight, ()


def observe_view(
    view: dict[str, Any], cards: Cards = None, encoding: str = "features", version: int = 1
) -> dict[str, np.ndarray]:
    """What `Game.observe` gives, from the view alone. The mask is the view's `legal_moves`."""
    pool = as_pool(cards)
    seen = sight.observation_of(CORE, view, pool, encoding, version)
    if view.get("legal_moves") is None and view.get("hand_costs"):
        seen["action_mask"] = Rehearsal(view, pool).look().mask
    return seen
