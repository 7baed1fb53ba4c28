"""The verbs of card steps: their words here, and what they do in `steps.py`."""

from enum import IntEnum, IntFlag, auto
from typing import Self


class Reach(IntFlag):
    """The kinds of thing that a selector can find, and that a verb can act on."""

    MINION = auto()
    OWNER = auto()
    EMPTY_LANE = auto()
    LANE = auto()
    HAND = auto()
    DECK = auto()
    TRAP = auto()
    FALLEN = auto()
    CARD = auto()  # in the dump, among the tokens, or gone


NOTHING = Reach(0)
MINION, OWNER, EMPTY_LANE, LANE, HAND, DECK, TRAP, FALLEN, CARD = Reach
PILES = HAND | DECK | TRAP | FALLEN


class Verb(IntEnum):
    """Each member gives its number, its rules text, the fields that a step needs, the fields that
    it may have, and what `to` can reach. The schema, the notation and the text follow from these.
    """

    sentence: str
    needed: set[str]
    optional: set[str]
    reach: Reach

    def __new__(
        cls,
        number: int,
        sentence: str = "",
        needed: str = "",
        optional: str = "",
        reach: Reach = NOTHING,
    ) -> Self:
        verb = int.__new__(cls, number)
        verb._value_ = number
        verb.sentence, verb.reach = sentence, reach
        verb.needed, verb.optional = set(needed.split()), set(optional.split())
        return verb

    DAMAGE = 1, "deal {amount} damage to {target}", "amount to", "lit_bonus", MINION | OWNER
    HEAL = 2, "heal {target} for {amount}", "amount to", "", MINION | OWNER
    BUFF = 3, "give {target} {stats}", "to", "attack health until", MINION | HAND
    GIVE = 4, "give {target} {keyword}", "keyword to", "until", MINION | OWNER | HAND
    DESTROY = 5, "destroy {target}", "to", "", MINION | TRAP
    RETURN_TO_HAND = 6, "return {target} to hand", "to", "", MINION
    SPARE_PART = 7, "leave a {stats} Spare Part in {target}", "to", "attack health", EMPTY_LANE
    MOVE_LIGHT = 8, "move the light to {target}", "to", "", LANE
    SUMMON = 9, "summon {amount} {card}", "", "card from amount to for", EMPTY_LANE
    DRAW = 10, "draw {amount}", "", "amount for"
    GAIN_PURR = 11, "gain {amount} purr this turn", "", "amount for"
    ADD_WAKE = 12, "gain {amount} Wake", "", "amount for"
    DIG = 13, "dig in {source}", "source", "only"
    CANCEL = 14, "cancel the spell"
    HOLD_LIGHT = 15, "the light stays after your next bell"
    RECALL_SPELL = 16, "return your last spell to hand"
    MOVE_SELF = 17, "move a friendly minion to {target}"  # Magnet only
    CHANGE_COST = 18, "{only} cost {change}", "amount to", "only until", HAND
    SILENCE = 19, "silence {target}", "to", "", MINION
    SLEEP = 20, "put {target} to sleep", "to", "", MINION
    MOVE = 21, "move {target} to {toward}", "to toward", "", MINION
    SWAP = 22, "swap {target} with the minion in {toward}", "to toward", "", MINION
    SWAP_STATS = 23, "swap the attack and health of {target}", "to", "", MINION
    COPY = 24, "copy {target} {into}", "to into", "", MINION
    TRANSFORM = 25, "transform {target} into {card}", "to", "card from", MINION
    SET_ATTACK = 26, "set the attack of {target} to {amount}", "amount to", "", MINION | HAND
    SET_HEALTH = (
        27,
        "set the health of {target} to {amount}",
        "amount to",
        "",
        MINION | OWNER | HAND,
    )
    SET_COST = 28, "set the cost of {target} to {amount}", "amount to", "", HAND
    REMOVE = 29, "take {keyword} from {target}", "keyword to", "", MINION | OWNER
    WAKE_UP = 30, "wake {target}", "to", "", MINION
    DISCARD = 31, "discard {target}", "to", "", PILES
    FETCH = 32, "put {target} into {whose} hand", "to", "for", DECK | FALLEN | TRAP
    RESURRECT = 33, "bring {target} back on {whose} side", "to", "for", FALLEN
    DEPLOY = 34, "put {target} into play on {whose} side", "to", "for", HAND | DECK | FALLEN
    SHUFFLE = 35, "put {target} {into}", "to", "for into", MINION | PILES
    STEAL = 36, "{taking} {target}", "to", "for until", MINION | HAND | DECK | TRAP
    CREATE = 37, "add {amount} {card} {into}", "", "card from amount into for"
    REVEAL = 38, "reveal {target}", "to", "", HAND
    PICK = 39, "pick {target}", "to", "", MINION | OWNER | PILES | CARD
    GAIN_ARMOUR = 40, "gain {amount} armour", "", "amount for"
    GAIN_MAX_PURR = 41, "gain {amount} maximum purr", "", "amount for"
    READY_POWER = 42, "get another use of the power", "", "for"
    BOOST = 43, "have {modifier}", "modifier", "amount for until"
    GRANT = 44, "give {target} {ability}", "to ability", "until", MINION | OWNER
    SPLIT = (
        45,
        "deal {amount} damage split at random among {target}",
        "amount to",
        "",
        MINION | OWNER,
    )
    STRIKE = 46, "have {striker} strike {target}", "to from", "", MINION | OWNER
    WOUND = 47, "leave {target} with {amount} health", "amount to", "", MINION
    GROUP = 48, "{steps}", "steps"
    REPEAT = 49, "do this {amount} times: {steps}", "amount steps"
    CHOOSE_ONE = 50, "choose one: {options}", "options"
    RANDOM_ONE = 51, "at random: {options}", "options"
    # The compiler's own, for the end of a branch and of a repeat.
    SKIP = 52
    AGAIN = 53
