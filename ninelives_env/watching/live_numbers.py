"""Numbers that the engine works out when it needs them, and so are in no view."""

import numpy as np

from ninecommon.engine.jit import Kernel

from ..cards.card_pool import CardPool
from ..engine.board import print_minion, striking_attack
from ..engine.constants import NOWHERE
from ..engine.state import GAME, States
from ..engine.tables import Pools


@Kernel
def _striking_attack(game: States, pool: Pools, seat: int, lane: int, light: int) -> int:
    lit = game[0].light
    game[0].light = light
    attack = striking_attack(game[0], pool[0], seat, lane)
    game[0].light = lit
    return attack


@Kernel
def _print_minion(game: States, pool: Pools, row: int, charge: int) -> None:
    print_minion(game[0].sides[0].lanes[0], pool[0], row, charge)


def attack_parts(state: np.ndarray, pool: CardPool, seat: int, lane: int) -> dict[str, int]:
    """A minion's striking attack, and how much of it comes from Neighbours and from the light."""
    own = int(state[0]["sides"][seat]["lanes"][lane]["attack"])
    unlit = _striking_attack(state, pool.table, seat, lane, NOWHERE)
    strike = _striking_attack(state, pool.table, seat, lane, int(state[0]["light"]))
    return {"strike": strike, "from_neighbours": unlit - own, "from_light": strike - unlit}


def charged_stats(pool: CardPool, row: int, charge: int) -> dict[str, int]:
    """What a minion in hand would come out as."""
    state = GAME.zeros()
    _print_minion(state, pool.table, row, charge)
    minion = state[0]["sides"][0]["lanes"][0]
    return {"attack": int(minion["attack"]), "health": int(minion["health"])}
