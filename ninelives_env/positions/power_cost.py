"""A view's `power_cost`."""

import numpy as np

from ..cards.card_pool import CardPool
from ..engine.vocabulary import EXTENDED, POWER_COST
from .schema import Position


def power_cost(pool: CardPool, hero: int, change: int) -> int:
    return max(0, pool.at(hero).cost + change)


def heed_power_cost(state: np.ndarray, view: Position, pool: CardPool) -> None:
    """Where the view states one, the seat's modifier is made to fit it."""
    if view.seat is None or view.power_cost is None:
        return
    hero, modifiers = view.players[view.seat].hero, state[0]["extras"][view.seat]["modifiers"]
    if view.power_cost != power_cost(pool, hero, modifiers[POWER_COST]):
        modifiers[POWER_COST] = view.power_cost - pool.at(hero).cost
        state["standing"] |= 1 << EXTENDED
