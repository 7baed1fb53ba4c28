"""The words of cards and positions. Files spell a member as its name in lower case."""

from enum import IntEnum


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


class TrapEvent(IntEnum):
    MINION_PLAYED = 1
    SPELL_CAST = 2
    BELL = 3
    OWNER_HIT = 4


class Verb(IntEnum):
    DAMAGE = 1
    HEAL = 2
    BUFF = 3
    GIVE = 4
    DESTROY = 5
    RETURN_TO_HAND = 6
    SPARE_PART = 7
    MOVE_LIGHT = 8
    SUMMON = 9
    DRAW = 10
    GAIN_PURR = 11
    ADD_WAKE = 12
    DIG = 13
    CANCEL = 14
    HOLD_LIGHT = 15
    RECALL_SPELL = 16
    MOVE_SELF = 17  # Magnet only


class Target(IntEnum):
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
    CHOSEN_ANY = 14
    CHOSEN_MINION = 15
    CHOSEN_FRIEND = 16
    CHOSEN_ENEMY = 17
    CHOSEN_EMPTY_LANE = 18
    CHOSEN_LANE = 19
    CHOSEN_DARK_LANE = 20  # Little Bell only
    CHOSEN_MORTAL_FRIEND = 21  # Collar only
    CHOSEN_MOVABLE_FRIEND = 22  # Magnet only


class Condition(IntEnum):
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


class Result(IntEnum):
    """How a match ended. In an observation, seat 0 is the observer."""

    NONE = 0
    SEAT_0_WON = 1
    SEAT_1_WON = 2
    DRAW = 3
    CUT_OFF = 4


# Numba indexes arrays with plain integers only.
RUSH, CLAWS, NINE_LIVES, NEIGHBOURS, CHARGE, ECHO = map(int, Keyword)
LANTERN, DOWNPOUR, DUMPSTER, DRAUGHT = map(int, YardRule)
MINION_KEYWORDS = ECHO  # the keywords before Echo can stand on a minion

LASTING, PASSING = 1, 2  # how a minion holds a keyword
BY_WAKE = -(2**15)  # stands for the player's Wake in a step's numbers
