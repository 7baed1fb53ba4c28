"""The parts of the card grammar, as values: selectors, amounts, conditions and triggers.

`phrase_reader.py` makes them from text, `phrase_writer.py` writes them back, and `parts.py`
compiles them.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import IntFlag
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from ninecommon.validation import spelled

from ..engine.constants import MAX_NUMBER
from ..engine.grammar import EQUAL, GREATER, LESS, Event, Near, OfClass, Pick, Stat, Term, Zone
from ..engine.verbs import Reach
from ..engine.vocabulary import CardClass, CardType, Keyword


class Side(IntFlag):
    FRIENDLY = 1
    ENEMY = 2
    BOTH = 3


SIDE_WORDS = {Side.FRIENDLY: "friendly", Side.ENEMY: "enemy", Side.BOTH: ""}
ANCHORS = ("self", "chosen", "second", "that", "source", "victim", "it")
HIDDEN_ZONES = (Zone.HAND, Zone.DECK, Zone.TRAPS)
POOL_ZONES = (Zone.DUMP, Zone.TOKENS)
TABLE_ZONES = (Zone.BOARD, Zone.LANES, Zone.EMPTY_LANES)

HELD_TYPES = (CardType.MINION, CardType.SPELL, CardType.TRAP)
TYPE_WORDS = tuple(map(spelled, HELD_TYPES))
CLASS_WORDS = tuple(map(spelled, CardClass))
ABILITY_WORDS = ("purrcry", "farewell", "aura", "trigger")
KEYWORDS = {spelled(keyword): keyword for keyword in Keyword}
# Each state holds where its stat is above 0.
STATES = {
    "damaged": Stat.WOUNDS,
    "asleep": Stat.ASLEEP,
    "lit": Stat.LIT,
    "silenced": Stat.SILENCED,
    "dead": Stat.GONE,
    "friendly": Stat.FRIENDLY,
}
CARD_STATS = {spelled(stat): stat for stat in Stat if stat <= Stat.LANE}
PLAYER_STATS = {
    "lives": Stat.HEALTH,
    "missing_lives": Stat.WOUNDS,
    **{spelled(stat): stat for stat in Stat if Stat.ARMOUR <= stat < Stat.ACTIVE},
}
SIGNS = {
    "<": LESS,
    "<=": LESS | EQUAL,
    "=": EQUAL,
    "!=": LESS | GREATER,
    ">=": GREATER | EQUAL,
    ">": GREATER,
}


class Label(str):
    """A tag or a card's name. The tag `moon` is not the class."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Label) and str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


def _put_in_order(phrase: object, field: str, key: Callable[[Any], Any], once: bool = True) -> None:
    """So that the order of typing changes neither a phrase nor its pool's hash."""
    parts = getattr(phrase, field)
    if len(parts) > 1:
        object.__setattr__(phrase, field, tuple(sorted({*parts} if once else parts, key=key)))


@dataclass(frozen=True)
class Printed:
    """A filter on the printed card: any of some types, classes, abilities, tags or names."""

    words: tuple[str, ...]
    negated: bool = False

    def __post_init__(self) -> None:
        _put_in_order(self, "words", lambda word: (isinstance(word, Label), word.casefold()))

    @property
    def is_type(self) -> bool:
        return not self.negated and all(word in (*TYPE_WORDS, "owner") for word in self.words)


@dataclass(frozen=True)
class State:
    """A filter on a keyword, or on one of STATES."""

    word: str
    negated: bool = False


@dataclass(frozen=True)
class Bound:
    """A filter that compares a stat."""

    stat: Stat
    sign: str
    amount: "Amount"


Filter = Printed | State | Bound


def is_trailing(found: Filter) -> bool:
    """Whether it follows the noun, after `with`."""
    if isinstance(found, Printed):
        return found.words[0] in ABILITY_WORDS
    return isinstance(found, Bound) or found.word in KEYWORDS


def _english_order(found: Filter) -> tuple[bool, bool, bool, bool, str]:
    """As in `damaged Moon Rat minion with Rush`."""
    words = found.words if isinstance(found, Printed) else ()
    is_type = isinstance(found, Printed) and found.is_type
    has_label = any(isinstance(word, Label) for word in words)
    return is_trailing(found), is_type, has_label, bool(words), repr(found).casefold()


@dataclass(frozen=True)
class Selector:
    """With an anchor that is near nothing, it is that one thing wherever it is, if it passes."""

    zone: Zone = Zone.BOARD
    side: Side = Side.BOTH
    minions: bool = True  # on the board
    owners: bool = False
    anchor: str | None = None
    near: Near = Near.ITSELF
    without: tuple[str, ...] = ()
    of_class: OfClass = OfClass.ANY
    filters: tuple[Filter, ...] = ()
    choice: int = 0  # 1 for a card's choice, and 2 for its second
    pick: Pick = Pick.ALL
    count: int = 1
    by: Stat = Stat.ATTACK

    def __post_init__(self) -> None:
        _put_in_order(self, "filters", _english_order)
        _put_in_order(self, "without", str)

    @property
    def is_anchor(self) -> bool:
        return self.anchor is not None and self.near == Near.ITSELF

    @property
    def is_filtered(self) -> bool:
        return bool(self.filters or self.without or self.of_class)

    @property
    def is_single(self) -> bool:
        if self.choice or self.is_anchor or self.near in (Near.OPPOSITE, Near.LANE):
            return True
        if self.zone == Zone.BOARD and not self.minions:
            return self.side != Side.BOTH or self.near == Near.OWNER
        return self.pick != Pick.ALL and self.count == 1

    @property
    def reach(self) -> Reach:
        if self.is_anchor:
            if self.anchor == "self" or Printed(("minion",)) in self.filters:
                return Reach.MINION | Reach.CARD | (Reach.HAND if self.anchor == "it" else Reach(0))
            lanes = Reach.LANE | Reach.EMPTY_LANE if self.anchor in ANCHORS[1:3] else Reach.HAND
            return Reach.MINION | Reach.OWNER | Reach.CARD | lanes
        if self.zone == Zone.BOARD:
            return Reach(Reach.MINION * self.minions | Reach.OWNER * self.owners)
        return _REACH.get(self.zone, Reach.CARD)

    def parts(self) -> Iterator["Part"]:
        yield self
        for bound in self.filters:
            if isinstance(bound, Bound):
                yield from bound.amount.parts()


_REACH = {
    Zone.LANES: Reach.LANE | Reach.EMPTY_LANE,
    Zone.EMPTY_LANES: Reach.EMPTY_LANE,
    Zone.HAND: Reach.HAND,
    Zone.DECK: Reach.DECK,
    Zone.TRAPS: Reach.TRAP,
    Zone.FALLEN: Reach.FALLEN,
}
_SIZES = {Zone.HAND: Stat.HAND, Zone.DECK: Stat.DECK, Zone.TRAPS: Stat.TRAPS}
MY_OWNER = Selector(side=Side.FRIENDLY, minions=False, owners=True)
ENEMY_OWNER = Selector(side=Side.ENEMY, minions=False, owners=True)


@dataclass(frozen=True)
class Addend:
    """One term of a sum. `size` is that of a die, or which of a frame's given numbers it is."""

    kind: Term
    times: int = 1
    of: Selector | None = None
    stat: Stat = Stat.ATTACK
    halved: bool = False
    size: int = 0

    @property
    def is_plain(self) -> bool:
        """Whether the engine can read it without running a selector."""
        if self.of is None or self.kind == Term.COUNT:
            return self.of is None
        return self.of in (MY_OWNER, ENEMY_OWNER) or self.of == Selector(
            anchor=self.of.anchor or ""
        )


@dataclass(frozen=True)
class Amount:
    addends: tuple[Addend, ...]

    def __post_init__(self) -> None:
        _put_in_order(
            self, "addends", lambda a: (a.times < 0, a.kind == Term.CONSTANT, repr(a)), once=False
        )

    @classmethod
    def counting(cls, selector: Selector) -> "Amount":
        """The size of a hidden pile is public, though its cards are not."""
        owner = {Side.FRIENDLY: MY_OWNER, Side.ENEMY: ENEMY_OWNER}.get(selector.side)
        if owner and selector.zone in _SIZES and selector == Selector(selector.zone, selector.side):
            return cls((Addend(Term.STAT, of=owner, stat=_SIZES[selector.zone]),))
        return cls((Addend(Term.COUNT, of=selector),))

    def scaled(self, factor: int, most: int) -> "Amount":
        times = (max(-most, min(addend.times * factor, most)) for addend in self.addends)
        return Amount(tuple(replace(a, times=t) for a, t in zip(self.addends, times, strict=True)))

    @property
    def span(self) -> tuple[int, int] | None:
        """The least and the most, if it is one roll of a die."""
        die, *rest = self.addends
        least = Amount(tuple(rest)).constant
        if die != Addend(Term.DIE, size=die.size) or least is None or least < 0:
            return None
        return (least, least + die.size - 1) if least + die.size <= MAX_NUMBER else None

    @property
    def constant(self) -> int | None:
        if any(addend.kind != Term.CONSTANT for addend in self.addends):
            return None
        return sum(addend.times for addend in self.addends)

    def parts(self) -> Iterator["Part"]:
        for addend in self.addends:
            yield addend
            yield from addend.of.parts() if addend.of else ()


@lru_cache(maxsize=256)
def constant(number: int) -> Amount:
    return Amount((Addend(Term.CONSTANT, number),))


FACTS = ("gathering", "lit", "combo", "my_turn")


@dataclass(frozen=True)
class Clause:
    """One of FACTS, a chance in 100, that a selector finds something, or a comparison."""

    kind: Literal["fact", "chance", "exists", "compare"]
    negated: bool = False
    fact: str = ""
    percent: int = 0
    selector: Selector | None = None
    sides: tuple[Amount, ...] = ()
    sign: str = ""


@dataclass(frozen=True)
class Requirement:
    """It holds if all the clauses of any alternative do."""

    alternatives: tuple[tuple[Clause, ...], ...]

    def __post_init__(self) -> None:
        in_order = tuple(tuple(sorted(clauses, key=repr)) for clauses in self.alternatives)
        object.__setattr__(self, "alternatives", tuple(sorted(in_order, key=repr)))

    def parts(self) -> Iterator["Part"]:
        for clause in (clause for clauses in self.alternatives for clause in clauses):
            yield clause
            yield from clause.selector.parts() if clause.selector else ()
            for amount in clause.sides:
                yield from amount.parts()


class Happening(NamedTuple):
    """How a trigger's verb reads an Event. `link` leads to the other party, if it can have one."""

    event: Event
    subject: Literal["source", "victim", "owner"]
    link: str | None = None


HAPPENINGS = {
    "is played": Happening(Event.PLAYED, "source", "on"),
    "is cast": Happening(Event.CAST, "source", "on"),
    "is summoned": Happening(Event.SUMMONED, "source"),
    "dies": Happening(Event.DIED, "victim"),
    "kills": Happening(Event.DYING, "source", ""),
    "is damaged": Happening(Event.DAMAGED, "victim", "by"),
    "damages": Happening(Event.DAMAGED, "source", ""),
    "is healed": Happening(Event.HEALED, "victim", "by"),
    "heals": Happening(Event.HEALED, "source", ""),
    "strikes": Happening(Event.STRIKES, "source", ""),
    "is struck": Happening(Event.STRUCK, "victim", "by"),
    "is drawn": Happening(Event.DRAWN, "source"),
    "is discarded": Happening(Event.DISCARDED, "source"),
    "springs": Happening(Event.SPRUNG, "source"),
    "gains armour": Happening(Event.ARMOURED, "owner"),
    "uses power": Happening(Event.POWER_USED, "owner"),
    "digs": Happening(Event.DUG, "owner"),
    "rings": Happening(Event.RINGS, "owner"),
    "turn starts": Happening(Event.TURN_STARTS, "owner"),
    "turn ends": Happening(Event.TURN_ENDS, "owner"),
}


@dataclass(frozen=True)
class Trigger:
    subject: Selector
    verb: str  # a key of HAPPENINGS
    other: Selector | None = None
    condition: Requirement | None = None
    once_a_turn: bool = False

    @property
    def happening(self) -> Happening:
        return HAPPENINGS[self.verb]

    def parts(self) -> Iterator["Part"]:
        for part in (self.subject, self.other, self.condition):
            yield from part.parts() if part else ()


Part = Selector | Addend | Clause


def labels_in(part: Part) -> Iterator[Label]:
    for printed in part.filters if isinstance(part, Selector) else ():
        if isinstance(printed, Printed):
            yield from (word for word in printed.words if isinstance(word, Label))


def is_random(part: Part) -> bool:
    if isinstance(part, Selector):
        return part.pick == Pick.RANDOM
    return part.kind in (Term.DIE, "chance")


def is_secret(part: Part) -> bool:
    """Whether it looks at cards that a seat may not see."""
    return isinstance(part, Selector) and part.zone in HIDDEN_ZONES
