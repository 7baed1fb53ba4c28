"""The network's inputs. Each is a row of its first layer, and a position lists those that hold.

Stored weights know the rows by place, so a change here makes a new format.
"""

from enum import IntEnum
from typing import Annotated, Any

import numba
import numpy as np

from ninecommon.engine.jit import inline_rule
from ninecommon.engine.records import Field, Record
from ninelives_env.engine.constants import LANES, WAKE_PER_GHOST
from ninelives_env.engine.tables import CLASSES
from ninelives_env.engine.vocabulary import Keyword, YardRule

# A lane's rows are summed, and so are those about the whole game, and those about this turn.
GAME_BAG, TURN_BAG, BAGS = range(LANES, LANES + 3)
MOST_ROWS = 376  # above what the fullest position lists

INPUTS = Record(
    Field("starts", "of each bag in `rows`, and the end of the last", BAGS + 1, np.uint16),
    Field("rows", "of the first layer", MOST_ROWS, np.uint16),
)
Inputs = Annotated[Any, numba.from_dtype(INPUTS.dtype)]


class Role(IntEnum):
    """A card has a row for each, which the network works out from the card's features."""

    MY_MINION = 0
    THEIR_MINION = 1
    MINE = 2  # in hand, set as a trap, on the plank, or the power
    THEIRS = 3  # the same, where it is known
    PLAYABLE = 4


ROLES = len(Role)
_steps: list[int] = []  # for each row, how many rows before it count the same thing


def _kinds(count: int = 1) -> int:
    _steps.extend([0] * count)
    return len(_steps) - count


def _amounts(most: int) -> int:
    _steps.extend(range(most + 1))
    return len(_steps) - most - 1


def _by_side(make: Any, size: int) -> tuple[int, int]:
    """The first is for the seat that evaluates."""
    return make(size), make(size)


MOST_STAT, MOST_LIVES, MOST_DAMAGE, MOST_COUNT, MOST_HITS = 12, 32, 18, 10, 4

# In a lane, as the enemy's turn starts.
PLACE = _kinds(2 * LANES * LANES)  # by Lantern, lane and light
ATTACK, HEALTH = _by_side(_amounts, MOST_STAT), _by_side(_amounts, MOST_STAT)
KEYWORD = _by_side(_kinds, len(Keyword))
SILENCED, SLEEPS, GRANTED = _by_side(_kinds, 1), _by_side(_kinds, 1), _by_side(_kinds, 1)
PART_ATTACK, PART_HEALTH = _by_side(_amounts, MOST_STAT), _by_side(_amounts, MOST_STAT)
# In a lane, once the enemy's Threat has been played out.
LOST = _by_side(_kinds, 1)
HEALTH_LEFT = _amounts(MOST_STAT)
UNBLOCKED = _by_side(_amounts, MOST_STAT)
HITS_TO_KILL = _by_side(_amounts, MOST_HITS)

# About the whole game.
STAGE = _kinds(6)  # by phase and who started
TURN = _amounts(MOST_LIVES)
YARD_RULE = _kinds(len(YardRule))
HERO = _by_side(_kinds, CLASSES)
LIVES, THREAT = _by_side(_amounts, MOST_LIVES), _amounts(MOST_DAMAGE)
OPEN_DAMAGE, MARGIN = _by_side(_amounts, MOST_DAMAGE), _by_side(_amounts, MOST_DAMAGE)
MINIONS = _by_side(_amounts, LANES)
HAND, TRAPS = _by_side(_amounts, MOST_COUNT), _by_side(_amounts, MOST_COUNT)
DECK_SHORT = _by_side(_amounts, MOST_COUNT)
WAKE, GHOST_STEP = _by_side(_amounts, MOST_STAT), _by_side(_kinds, WAKE_PER_GHOST)
OWNER_GRANTS = _by_side(_kinds, 1)
NEXT_PURR, SPENDABLE_NEXT = _amounts(MOST_COUNT), _amounts(MOST_COUNT)
UNSEEN_CARD, TWIN = _kinds(), _kinds()
TOO_DEAR, DISCOUNT, CHARGE = _amounts(MOST_COUNT), _amounts(MOST_COUNT), _amounts(MOST_COUNT)
FRESH_CARDS = _amounts(MOST_COUNT)  # in the enemy's hand, held for a turn at most

# About what is left of the mover's turn.
RINGING = _kinds()
PURR, SPENDABLE = _amounts(MOST_COUNT), _amounts(MOST_COUNT)
JUST_DRAWN, DIGGING = _amounts(MOST_COUNT), _amounts(MOST_COUNT)  # by the purr left
FREE_LANES, LIVES_AFTER_BELL = _amounts(LANES), _amounts(MOST_STAT)

REST = _amounts(MOST_DAMAGE)  # what its other cards would add, each played alone

STEPS = np.array(_steps)
FIRST_CARD_ROW = len(STEPS)


@inline_rule
def put(inputs: Inputs, count: int, row: int, holds: bool) -> int:
    """With no branch to mispredict. Gives the new count."""
    inputs.rows[count] = row
    return count + holds


@inline_rule
def put_amount(inputs: Inputs, count: int, first: int, amount: int, most: int) -> int:
    """An amount of 0 has no row."""
    return put(inputs, count, first + min(amount, most), amount > 0)


@inline_rule
def put_card(inputs: Inputs, count: int, card: int, role: int, holds: bool) -> int:
    return put(inputs, count, FIRST_CARD_ROW + card * ROLES + role, holds)
