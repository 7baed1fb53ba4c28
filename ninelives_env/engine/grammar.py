"""The parts that selectors, amounts, conditions and triggers are compiled to."""

from enum import IntEnum


class Zone(IntEnum):
    """Where a selector looks. Those up to CARD are also the kinds of place."""

    BOARD = 1  # minions and owners
    LANES = 2
    HAND = 3
    TRAPS = 4
    DECK = 5
    FALLEN = 6
    CARD = 7  # a card that is nowhere; as a selector's zone, the cards that it names
    DUMP = 8
    TOKENS = 9
    EMPTY_LANES = 10
    PLAYED = 11
    PLAYED_BEFORE = 12
    DIED = 13


class Anchor(IntEnum):
    """The single things that an effect can name."""

    SELF = 0
    CHOSEN = 1
    SECOND = 2
    SOURCE = 3
    VICTIM = 4
    IT = 5
    MY_OWNER = 6
    ENEMY_OWNER = 7


SELF, CHOSEN, SECOND, SOURCE, VICTIM, IT, *_ = map(int, Anchor)
REMEMBERED = IT + 1
NO_ANCHOR = -1


class Near(IntEnum):
    ITSELF = 0
    BESIDE = 1
    OPPOSITE = 2
    OWNER = 3
    LANE = 4
    AROUND = 5  # itself, and beside


class Pick(IntEnum):
    ALL = 0
    RANDOM = 1
    FIRST = 2
    LAST = 3
    HIGHEST = 4
    LOWEST = 5


class OfClass(IntEnum):
    ANY = 0
    MY_CLASS = 1
    ENEMY_CLASS = 2
    OTHER_CLASS = 3


class Stat(IntEnum):
    """A number of a minion, a card or an owner. Those from ARMOUR on are of its player."""

    ATTACK = 0
    HEALTH = 1
    FULL_HEALTH = 2
    WOUNDS = 3
    COST = 4
    LANE = 5
    ASLEEP = 6
    LIT = 7
    SILENCED = 8
    GONE = 9
    FRIENDLY = 10
    LIGHTABLE = 11  # Little Bell only
    ARMOUR = 12
    PURR = 13
    MAX_PURR = 14
    WAKE = 15
    MINIONS = 16
    EMPTY_LANES = 17
    HAND = 18
    DECK = 19
    TRAPS = 20
    FALLEN = 21
    SPELLS_CAST = 22
    CARDS_DRAWN = 23
    DAMAGE_TAKEN = 24
    SPELL_DAMAGE = 25
    TURN = 26
    ACTIVE = 27


HAS_KEYWORD = 32  # plus a Keyword, this is a stat too


class Term(IntEnum):
    CONSTANT = 0
    STAT = 1  # of an Anchor
    OWN = 2  # a stat of each target
    GIVEN = 3  # one of a frame's `given`
    GATHERED = 4
    LIT = 5
    OPTION = 6
    ROLLED = 7  # the option that chance picked
    DIE = 8  # from 0 up to its size
    COUNT = 9
    TOTAL = 10


LESS, EQUAL, GREATER = 1, 2, 4


# What later steps call `it`: the step's targets, what it moves or makes of them, or what it makes
# of an earlier `it`, which it must read first.
NAMES_TARGETS, NAMES_RESULTS, NAMES_MADE = 1, 2, 3


class Then(IntEnum):
    END = 0
    AND = 1
    OR = 2


class Event(IntEnum):
    """What triggers listen for. The comments name the source, and then the victim."""

    PLAYED = 0  # the card, once it has resolved; its choice
    CAST = 1  # the card, before it resolves; its choice
    SUMMONED = 2  # the minion
    DYING = 3  # the killer; the minion, still in its lane
    DIED = 4  # nobody; the minion, as its death resolves
    DAMAGED = 5
    HEALED = 6
    STRIKES = 7  # the striker; what faces it
    STRUCK = 8  # the striker; each that it is about to hit
    DRAWN = 9  # the card
    DISCARDED = 10  # the card
    SPRUNG = 11  # the trap
    ARMOURED = 12  # the rest have an owner as their source
    POWER_USED = 13
    DUG = 14
    TURN_STARTS = 15
    RINGING = 16  # for traps, which finish before anything else hears the bell
    RINGS = 17
    TURN_ENDS = 18
    # These are never announced. They mark the other kinds of ability.
    OWNER_HIT = 19
    AURA = 20
    DIG_FILTER = 21


class FrameKind(IntEnum):
    PLAIN = 0  # an item, a trap or a trigger
    MINION = 1
    SPELL = 2
    POWER = 3
    DEATH = 4
    BELL = 5
    AURA = 6


class Preview(IntEnum):
    """A preview leaves out traps, chance and hidden cards, and stops after the volley."""

    OFF = 0
    VOLLEY = 1
    THREAT = 2  # sums the waiting owner's damage and does not deal it


class Question(IntEnum):
    """What a card that has been paid for can still ask."""

    OPTION = -1
    CHOICE = 0
    SECOND = 1
