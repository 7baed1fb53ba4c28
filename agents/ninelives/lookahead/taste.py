"""A bias on the network's judgement. It makes a bot weaker, or gives it a style."""

from typing import Annotated, Any

import numba
import numpy as np

from ninecommon.engine.jit import rule
from ninecommon.engine.records import Field, Record
from ninelives_env.engine.constants import LANES
from ninelives_env.engine.state import State
from ninelives_env.engine.tables import NO_CARD, Pool


def _number(name: str, meaning: str) -> Field:
    return Field(name, meaning, of=np.float32)


# All zeros is no bias. Amounts are in log-odds of winning.
TASTE = Record(
    _number("doubt", "the share of the network's judgement that is dropped"),
    _number("damage", "for each life that the enemy has lost"),
    _number("lives", "for each that the bot has not"),
    _number("open_attack", "for each point of its attack that faces an empty lane"),
    _number("own_board", "for each point of its minions' attack and health"),
    _number("their_board", "against each point of the enemy's"),
    _number("traps", "for each that it has set"),
    _number("hand", "for each card that it holds, and for one minion, so that it fields that"),
    _number("items", "for each that it has kept"),
    _number("danger", "against ringing under a lethal Threat"),
    _number("thrift", "in the order of its moves: for each purr that a gainful move leaves"),
    _number("power_first", "the same, for the class power"),
)
Taste = Annotated[Any, numba.from_dtype(TASTE.dtype)]


@rule
def liking(taste: Taste, pool: Pool, g: State) -> float:
    """What seat 0, the bot's own, adds to its evaluation of a position."""
    mine, theirs = g.sides[0], g.sides[1]
    total = taste.damage * (pool.lives - theirs.lives) - taste.lives * (pool.lives - mine.lives)
    total += taste.traps * mine.trap_count + taste.items * mine.item_count
    has_minion = False
    for lane in range(LANES):
        own, facing = mine.lanes[lane], theirs.lanes[lane]
        if own.card != NO_CARD:
            has_minion = True
            total += taste.own_board * (own.attack + own.health)
            total += taste.open_attack * own.attack * (facing.card == NO_CARD)
        if facing.card != NO_CARD:
            total -= taste.their_board * (facing.attack + facing.health)
    return total + taste.hand * (mine.hand_size + has_minion)
