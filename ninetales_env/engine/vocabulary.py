"""The words of the game, as numbers. Files spell each member by its name."""

from enum import IntEnum

from ninecommon.engine.arrays import Result as Result


class Phase(IntEnum):
    MULLIGAN = 0
    ACTIONS = 1
    ATTACKERS = 2
    ATTACK_WINDOW = 3
    DEFENDERS = 4
    DEFENCE_WINDOW = 5
    OVER = 6


class CardType(IntEnum):
    CREATURE = 1
    SLOW_SPELL = 2
    QUICK_SPELL = 3


class Keyword(IntEnum):
    SMASH = 0
    SOAR = 1
    VENOM = 2
    DRAIN = 3
    SHIELD = 4
    ROOTED = 5


# Plain indices into a creature's keywords.
SMASH, SOAR, VENOM, DRAIN, SHIELD, ROOTED = map(int, Keyword)
KEYWORDS = len(Keyword)


class Trigger(IntEnum):
    """When a list of steps runs. Each is a field of a card."""

    CAST = 0
    WHEN_PLAYED = 1
    WHEN_ATTACKING = 2
    WHEN_BLOCKING = 3
    ON_DEATH = 4
    AT_TURN_START = 5
    AFTER_SPELL = 6
    AFTER_FRIEND_DIES = 7


class Verb(IntEnum):
    DAMAGE = 0
    HEAL = 1
    BUFF = 2
    GIVE = 3
    DESTROY = 4
    RETURN_TO_HAND = 5
    STUN = 6
    DRAW = 7
    GAIN_POINTS = 8
    GAIN_LEVELS = 9
    HASTEN = 10
    SUMMON = 11
    RECALL = 12
    BURY = 13
    CANCEL = 14


class Target(IntEnum):
    NONE = 0
    ME = 1
    THEM = 2
    SELF = 3
    FOE = 4
    ALL_FRIENDS = 5
    ALL_ENEMIES = 6
    ALL_CREATURES = 7
    ATTACKING_FRIENDS = 8
    ATTACKING_ENEMIES = 9
    RANDOM_FRIEND = 10
    RANDOM_ENEMY = 11
    STRONGEST_ENEMY = 12
    WEAKEST_ENEMY = 13
    CHOSEN_ANY = 14
    CHOSEN_CREATURE = 15
    CHOSEN_FRIEND = 16
    CHOSEN_ENEMY = 17


class Tally(IntEnum):
    """What an amount may count, on its owner's side."""

    LEVEL = 1
    FRIENDS = 2
    FALLEN = 3
