"""The words of cards and positions. Files spell a member as its name in lower case.

The verbs are in `verbs.py`, beside what they do.
"""

from enum import IntEnum

from ninecommon.engine.arrays import Result as Result


class CardClass(IntEnum):
    NEUTRAL = 0
    YARD = 1
    ROBO = 2
    BASEMENT = 3
    MOON = 4


class CardType(IntEnum):
    MINION = 1
    SPELL = 2
    TRAP = 3
    ITEM = 4
    POWER = 5


class Keyword(IntEnum):
    RUSH = 0
    CLAWS = 1
    NINE_LIVES = 2
    NEIGHBOURS = 3
    CHARGE = 4
    ECHO = 5
    DOUBLE_STRIKE = 6
    POISON = 7
    IMMUNE = 8
    SHIELD = 9
    LIFESTEAL = 10
    PIERCE = 11
    STEALTH = 12
    ELUSIVE = 13
    DOCILE = 14


class TrapEvent(IntEnum):
    """Short names for what a trap waits for."""

    MINION_PLAYED = 1
    SPELL_CAST = 2
    BELL = 3
    OWNER_HIT = 4


class Target(IntEnum):
    """Short names for selectors."""

    NONE = 0
    SELF = 1
    OPPOSITE = 2
    MY_OWNER = 3
    ENEMY_OWNER = 4
    ALL_FRIENDS = 5
    ALL_ENEMIES = 6
    ALL_MINIONS = 7
    ADJACENT_FRIENDS = 8
    RANDOM_ENEMY = 9
    RANDOM_FRIEND = 10
    THAT_MINION = 11
    THIS_LANE = 12
    ALL_EMPTY_LANES = 13
    OTHER_FRIENDS = 14
    LIT_MINIONS = 15
    RANDOM_MINION = 16
    RANDOM_FOE = 17
    RANDOM_EMPTY_LANE = 18
    MY_HAND = 19
    ENEMY_HAND = 20
    CHOSEN_ANY = 21
    CHOSEN_MINION = 22
    CHOSEN_FRIEND = 23
    CHOSEN_ENEMY = 24
    CHOSEN_EMPTY_LANE = 25
    CHOSEN_LANE = 26
    CHOSEN_DARK_LANE = 27  # Little Bell only
    CHOSEN_MORTAL_FRIEND = 28  # Collar only
    CHOSEN_MOVABLE_FRIEND = 29  # Magnet only


class Tally(IntEnum):
    """Short names for amounts."""

    WAKE = 1
    FRIENDS = 2
    ENEMIES = 3
    HAND = 4
    ENEMY_HAND = 5
    TRAPS = 6
    FALLEN = 7
    MISSING_LIVES = 8
    PURR = 9
    OWN_ATTACK = 10


class Toward(IntEnum):
    LEFT = 1
    RIGHT = 2
    LIGHT = 3
    RANDOM = 4


class Into(IntEnum):
    BOARD = 1
    HAND = 2
    SELF = 3
    DECK = 4
    DECK_TOP = 5
    FALLEN = 6


class Duration(IntEnum):
    END_OF_TURN = 1
    NEXT_TURN = 2
    END_OF_NEXT_TURN = 3
    NEXT_USE = 4
    NEXT_USE_THIS_TURN = 5


class Modifier(IntEnum):
    """What an aura can add to, for a player."""

    SPELL_DAMAGE = 0
    POWER_DAMAGE = 1
    POWER_COST = 2
    DOUBLE_SPELLS = 3
    HEALING_HARMS = 4
    EXTRA_PURRCRY = 5
    EXTRA_FAREWELL = 6


class Standing(IntEnum):
    """Short names for the abilities that a minion has for as long as it stands."""

    TURN_START = 0
    BELL = 1
    ALLY_DEATH = 2
    AURA = 3


class Condition(IntEnum):
    """Short names for conditions."""

    ALWAYS = 0
    GATHERING = 1
    LIT = 2
    WAKE = 3


class DigSource(IntEnum):
    DUMP = 1
    DECK = 2
    ENEMY_DECK = 3
    FALLEN = 4
    ITEMS = 5


class YardRule(IntEnum):
    LANTERN = 0
    DOWNPOUR = 1
    DUMPSTER = 2
    DRAUGHT = 3


class Phase(IntEnum):
    ITEMS = 0
    MULLIGAN = 1
    PLAY = 2
    OVER = 3


# Numba indexes arrays with plain integers only.
RUSH, CLAWS, NINE_LIVES, NEIGHBOURS, CHARGE, ECHO, *_later = map(int, Keyword)
DOUBLE_STRIKE, POISON, IMMUNE, SHIELD, LIFESTEAL, PIERCE, STEALTH, ELUSIVE, DOCILE = _later
LANTERN, DOWNPOUR, DUMPSTER, DRAUGHT = map(int, YardRule)
SPELL_DAMAGE, POWER_DAMAGE, POWER_COST, DOUBLE_SPELLS, HEALING_HARMS, *_repeats = map(int, Modifier)
EXTRA_PURRCRY, EXTRA_FAREWELL = _repeats

# The bits of a game's `standing`: an aura may be in force; a mark is left; the extras are in use;
# something may hold a grant. From RESTLESS on come the changes, after the first, that auras read.
AURA, MARKED, EXTENDED, GRANTED, RESTLESS = range(Standing.AURA, Standing.AURA + 5)
# What can make auras stale: a step or which minions stand where; any count; a strike's damage.
BOARD_CHANGED, COUNTS_CHANGED, HEALTH_CHANGED = 1, 2, 4
MINION_KEYWORDS = ECHO  # those before Echo have a field on a minion, and those after it a bit
HAND_TYPES = int(CardType.TRAP)  # the types up to Trap can be in a hand

LASTING, PASSING, FROM_AURA = 1, 2, 4  # how a minion holds a keyword
