"""From text to selectors, amounts, conditions and triggers.

Each reader takes as many words as make sense to it, and leaves the rest.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

from ninecommon.validation import quote, spelled

from ..engine.constants import MAX_NUMBER, PILE_SIZE
from ..engine.grammar import Near, OfClass, Pick, Stat, Term, Zone
from ..engine.vocabulary import Tally, Target, TrapEvent
from .phrases import (
    ABILITY_WORDS,
    ANCHORS,
    CARD_STATS,
    CLASS_WORDS,
    ENEMY_OWNER,
    HAPPENINGS,
    KEYWORDS,
    MY_OWNER,
    PLAYER_STATS,
    POOL_ZONES,
    SIGNS,
    STATES,
    TABLE_ZONES,
    TYPE_WORDS,
    Addend,
    Amount,
    Bound,
    Clause,
    Filter,
    Label,
    Printed,
    Requirement,
    Selector,
    Side,
    State,
    Trigger,
    constant,
    is_trailing,
)
from .words import Words

Read = TypeVar("Read")

MOST_PARTS = 8  # filters of a selector, terms of a sum, or clauses of a condition

_ANCHORS = {
    **{anchor: anchor for anchor in ANCHORS},
    **dict.fromkeys(("this", "this minion", "this card", "itself"), "self"),
    **dict.fromkeys(("striker", "attacker", "killer"), "source"),
    "them": "it",
}
_SIDES = {
    **dict.fromkeys(("friendly", "my", "your", "you"), Side.FRIENDLY),
    **dict.fromkeys(("enemy", "enemy's", "their", "opponent", "opponent's"), Side.ENEMY),
    "both": Side.BOTH,
}
_ZONES = {
    **dict.fromkeys(("hand", "hands"), Zone.HAND),
    **dict.fromkeys(("deck", "decks"), Zone.DECK),
    **dict.fromkeys(("fallen", "graveyard"), Zone.FALLEN),
    **dict.fromkeys(("lane", "lanes"), Zone.LANES),
    **dict.fromkeys(("empty lane", "empty lanes"), Zone.EMPTY_LANES),
    **dict.fromkeys(("on board", "on the board", "in play"), Zone.BOARD),
    **dict.fromkeys(("died this turn", "that died this turn"), Zone.DIED),
    "dump": Zone.DUMP,
    "in tokens": Zone.TOKENS,
    "played this turn": Zone.PLAYED,
    "played last turn": Zone.PLAYED_BEFORE,
}
# Each noun with its side, if it has one.
_NOUNS: dict[str, tuple[str, Side | None]] = {
    **{noun + s: (noun, None) for noun in ("character", "owner", "card") for s in ("", "s")},
    **dict.fromkeys(("player", "players"), ("owner", None)),
    **dict.fromkeys(("friend", "friends"), ("minion", Side.FRIENDLY)),
    **dict.fromkeys(("foe", "foes"), ("character", Side.ENEMY)),
    "enemies": ("minion", Side.ENEMY),
}
_PRINTED = {
    **{word + s: word for word in (*TYPE_WORDS, "token") for s in ("", "s")},
    **{word: word for word in CLASS_WORDS},
}
_PICKS = {
    "random": (Pick.RANDOM, Stat.ATTACK),
    **dict.fromkeys(("first", "leftmost", "bottom", "oldest"), (Pick.FIRST, Stat.ATTACK)),
    **dict.fromkeys(("last", "rightmost", "top", "newest"), (Pick.LAST, Stat.ATTACK)),
    "strongest": (Pick.HIGHEST, Stat.ATTACK),
    "weakest": (Pick.LOWEST, Stat.ATTACK),
    "healthiest": (Pick.HIGHEST, Stat.HEALTH),
    "frailest": (Pick.LOWEST, Stat.HEALTH),
    "dearest": (Pick.HIGHEST, Stat.COST),
    "cheapest": (Pick.LOWEST, Stat.COST),
}
_STATES = {
    **{word: State(word) for word in STATES if word != "friendly"},
    "wounded": State("damaged"),
    "sleeping": State("asleep"),
    "undamaged": State("damaged", negated=True),
    "awake": State("asleep", negated=True),
    "unlit": State("lit", negated=True),
    "alive": State("dead", negated=True),
}
_NEARS = {
    **dict.fromkeys(("beside", "adjacent to", "next to"), Near.BESIDE),
    "around": Near.AROUND,
    "owner of": Near.OWNER,
    "lane of": Near.LANE,
}
_OF_CLASS = {
    **dict.fromkeys(("of my class", "of your class"), OfClass.MY_CLASS),
    "of enemy class": OfClass.ENEMY_CLASS,
    "of another class": OfClass.OTHER_CLASS,
}
_FILLERS = ("all", "every", "each", "any", "a", "an", "the")
_VERBS = {
    **{verb: verb for verb in HAPPENINGS},
    **{verb.replace("is ", "are "): verb for verb in HAPPENINGS},
    **{"attacks": "strikes", "is attacked": "is struck", "takes damage": "is damaged"},
    **{"deals damage": "damages", "deals damage to": "damages", "gains armor": "gains armour"},
    **{"gain armour": "gains armour", "use power": "uses power", "dig": "digs", "ring": "rings"},
    **dict.fromkeys(("rings the bell", "ring the bell"), "rings"),
}
# `you play a spell` is `friendly spell is played`.
_DEEDS = {
    form: verb
    for stem, verb in {
        "play": "is played",
        "cast": "is cast",
        "summon": "is summoned",
        "draw": "is drawn",
        "discard": "is discarded",
    }.items()
    for form in (stem, f"{stem}s")
}
# What follows a selector in a step or a longer phrase, and so is never part of a tag.
_ENDINGS = (
    *("to", "if", "else", "for", "from", "into", "until", "toward", "times", "only", "amount"),
    *("left", "right", "light"),
    *("keyword", "lit bonus", "and", "or", "is", "are", "by", "on", "once", "of", "in", "has"),
    *(*CARD_STATS, *KEYWORDS, *_VERBS, *_DEEDS),
)
_SELECTOR_WORDS = (
    *(*_ANCHORS, *_SIDES, *_ZONES, *_NOUNS, *_PRINTED, *_PICKS, *_STATES, *_NEARS, *_FILLERS),
    *("with", "without", "except", "other", "another", "non", "not", "adjacent", "opposite", "its"),
    *("tagged", "named", "chosen", *ABILITY_WORDS),
)
RESERVED = frozenset(
    phrase for phrase in (*_ENDINGS, *_SELECTOR_WORDS) if " " not in phrase and "_" not in phrase
)
_RESERVED_PHRASES = [p for p in (*_ENDINGS, *_SELECTOR_WORDS) if p not in RESERVED]


def _too_many(parts: Any, kind: str) -> None:
    if len(parts) > MOST_PARTS:
        raise ValueError(f"has more than the limit of {MOST_PARTS} {kind}")


def _is_free_word(words: Words, ahead: int = 0) -> bool:
    key = words.peek(ahead)
    if not key or not key[0].isalpha() or key in RESERVED:
        return False
    return not words.sees(*(p for p in _RESERVED_PHRASES if p.startswith(key)), ahead=ahead)


def _printed_word(words: Words) -> str | None:
    """A type, a class, or a tag or name: in quotes, or a run of words that mean nothing else."""
    words.take("tagged", "named")
    if word := words.take_meaning(_PRINTED):
        return word
    first = words.at
    if words.peek() == "":
        words.at += 1
        return Label(words.words[first].text)
    while _is_free_word(words):
        words.at += 1
    return (
        Label(words.text[words.words[first].start : words.read_up_to]) if words.at > first else None
    )


def _printed(words: Words, negated: bool = False) -> Printed | None:
    found = []
    while word := _printed_word(words):
        found.append(word)
        _too_many(found, "alternatives")
        goes_on = words.peek(1) == "" or words.peek(1) in _PRINTED or _is_free_word(words, 1)
        is_clause = words.sees(
            "gathering", "combo", "chance", "no", "count", *PLAYER_STATS, ahead=1
        )
        if not goes_on or is_clause or not words.take("or"):
            break
    return Printed(tuple(found), negated) if found else None


def _anchor(words: Words) -> str:
    return words.take_meaning(_ANCHORS) or words.fail("what it is near or leaves out", ANCHORS)


def _bound(words: Words, stat: Stat, depth: int) -> Bound:
    sign = words.take(*SIGNS)
    amount = _amount(words, depth + 1)
    if not all(addend.is_plain and addend.kind != Term.DIE for addend in amount.addends):
        raise ValueError("a filter compares with numbers and single stats, not with a selector")
    sign = sign or words.take_meaning({"or less": "<=", "or more": ">="}) or "="
    return Bound(stat, sign, amount)


def _usual_order(found: Filter) -> tuple[bool, bool, bool, str]:
    """As English has them, so that the order of typing does not change a pool's hash."""
    is_printed = isinstance(found, Printed)
    is_type = isinstance(found, Printed) and found.words[0] in TYPE_WORDS
    return is_trailing(found), is_type, is_printed, repr(found).casefold()


class _SelectorReader:
    """The words of a selector come in any order, and each sets one thing."""

    def __init__(self, words: Words, depth: int) -> None:
        self.words, self.depth = words, depth
        self.fields: dict[str, Any] = {}
        self.filters: list[Filter] = []
        self.without: list[str] = []

    def _set(self, **fields: Any) -> bool:
        for field, value in fields.items():
            if self.fields.setdefault(field, value) != value:
                self.words.at -= 1
                self.words.fail(f"one {field} in a selector")
        return True

    def _add(self, found: Filter | None) -> bool:
        self.filters += [found] if found else []
        _too_many(self.filters, "filters")
        return found is not None

    def _is_bare(self) -> bool:
        return not (self.fields or self.filters)

    def _pick(self) -> bool:
        words = self.words
        if "pick" in self.fields or "choice" in self.fields:
            return False
        start = words.at
        count = words.take_number() if self._is_bare() else None
        if pick := words.take_meaning(_PICKS):
            count = count or words.take_number() or 1
            return self._set(pick=pick[0], by=pick[1], count=min(count, PILE_SIZE))
        words.at = start
        return False

    def _place(self) -> bool:
        words = self.words
        if words.take("this lane"):
            return self._set(zone=Zone.LANES, anchor="self", near=Near.LANE)
        if words.take("its owner"):
            return self._set(noun="owner", anchor="it", near=Near.OWNER)
        if near := words.take_meaning(_NEARS):
            if near == Near.LANE:
                self._set(zone=Zone.LANES)
            return self._set(near=near, anchor=_anchor(words))
        if word := words.take("adjacent", "opposite"):
            anchor = words.take_meaning(_ANCHORS) if word == "opposite" else None
            near = Near.BESIDE if word == "adjacent" else Near.OPPOSITE
            return self._set(near=near, anchor=anchor or "self")
        if zone := words.take_meaning(_ZONES):
            return self._set(zone=zone)
        start = words.at
        if words.take("in", "of") or (self.depth == 0 and words.take("from")):
            side = words.take_meaning(_SIDES | {"each": Side.BOTH, "the": None})
            if (zone := words.take_meaning(_ZONES)) and zone not in TABLE_ZONES:
                return self._set(zone=zone, **({"side": side} if side else {}))
        words.at = start
        return False

    def _quality(self, negated: bool) -> bool:
        """What follows `with` or `without`."""
        words = self.words
        words.take("a", "an", "the")
        if extreme := words.take_meaning({"highest": Pick.HIGHEST, "lowest": Pick.LOWEST}):
            stat = words.take_meaning(CARD_STATS)
            return self._set(pick=extreme, by=words.fail("a stat") if stat is None else stat)
        if keyword := words.take(*KEYWORDS):
            return self._add(State(keyword, negated))
        if ability := words.take(*ABILITY_WORDS):
            words.take("gift")
            return self._add(Printed((ability,), negated))
        if not negated and (stat := words.take_meaning(CARD_STATS)) is not None:
            return self._add(_bound(words, stat, self.depth))
        if words.take("tag", "name") and self._add(_printed(words, negated)):
            return True
        words.fail("a keyword, a kind of ability, a tag, or a stat to compare", CARD_STATS)

    def _filter(self) -> bool:
        words = self.words
        if word := words.take("with", "without"):
            return self._quality(word == "without")
        goes_on = self.filters and words.sees("and") and words.peek(2) != "of"
        if goes_on and words.sees(*CARD_STATS, *KEYWORDS, ahead=1):
            words.take("and")
            return self._quality(negated=False)
        if word := words.take("other", "another", "except"):
            self.without.append(_anchor(words) if word == "except" else "self")
            return True
        if of_class := words.take_meaning(_OF_CLASS):
            return self._set(of_class=of_class)
        negated = words.take("non", "not") is not None
        if state := words.take_meaning(_STATES):
            return self._add(replace(state, negated=state.negated != negated))
        return self._add(_printed(words, negated)) or (negated and words.fail("a tag or a type"))

    def _word(self) -> bool:
        words = self.words
        if words.sees("lit bonus"):
            return False
        if self._is_bare() and (choice := words.take("chosen", "second", "second chosen")):
            self._set(choice=1 if choice == "chosen" else 2)
            return not words.take("any") or self._set(noun="character")
        if words.take(*_FILLERS) or self._pick() or self._place():
            return True
        if self._is_bare() and (anchor := words.take_meaning(_ANCHORS)):
            return self._set(anchor=anchor)
        if noun := words.take_meaning(_NOUNS):
            return self._set(noun=noun[0], **({"side": noun[1]} if noun[1] else {}))
        if side := words.take_meaning(_SIDES):
            return self._set(side=side)
        return self._filter()

    def read(self, home: Zone | None, anchor: str | None = None) -> Selector:
        """`home` is the zone if none is named, or None for a party to an event."""
        start = self.words.at
        self.fields = {"anchor": anchor} if anchor else {}
        while self._word():
            pass
        if self.words.at == start:
            self.words.fail("a selector, such as 'all enemy minions'")
        return self._built(home)

    def read_quality(self, anchor: str) -> Selector:
        self._set(anchor=anchor)
        self._quality(negated=False)
        return self._built(Zone.BOARD)

    def _zone(self, home: Zone | None, noun: str | None) -> Zone:
        fields = self.fields
        if "zone" in fields or home is None:
            return fields.get("zone", Zone.BOARD)
        if home != Zone.BOARD and not fields.keys() & {"side", "anchor", "choice"}:
            return home
        if Printed(("trap",)) in self.filters and "anchor" not in fields:
            return Zone.TRAPS
        if "anchor" not in fields and (noun == "card" or Printed(("spell",)) in self.filters):
            raise ValueError("say where the cards are, such as 'in my hand' or 'in enemy deck'")
        return Zone.BOARD

    def _built(self, home: Zone | None) -> Selector:
        fields, filters = self.fields, self.filters
        noun = fields.pop("noun", None)
        if fields.keys() == {"choice"} and not (noun or filters or self.without):
            return Selector(anchor=ANCHORS[fields["choice"]])
        zone = self._zone(home, noun)
        is_anchor = "anchor" in fields and "near" not in fields
        if is_anchor:  # it is wherever it is, so the side and the kind become filters
            side, zone = fields.pop("side", Side.BOTH), Zone.BOARD
            filters += [State("friendly", side == Side.ENEMY)] * (side != Side.BOTH)
            filters += [Printed((noun,))] if noun in ("minion", "owner") else []
        elif zone == Zone.BOARD:
            noun = "owner" if fields.get("near") == Near.OWNER else noun
            fields |= {"minions": noun != "owner", "owners": noun in ("owner", "character")}
            if home is None and not filters and noun not in ("card", "owner", "character"):
                noun = "minion"
            filters += [Printed(("minion",))] * (home is None and noun == "minion")
        else:
            filters += [Printed(("minion",))] * (noun == "minion")
            if zone in POOL_ZONES:
                fields["side"] = Side.BOTH
            elif "near" not in fields:
                fields.setdefault("side", Side.FRIENDLY)
        implied = {Zone.TRAPS: "trap", Zone.BOARD: "minion", Zone.FALLEN: "minion"}.get(zone, "")
        if home is not None and not is_anchor:
            filters = [found for found in filters if found != Printed((implied,))]
        if fields.get("near") in (Near.BESIDE, Near.OPPOSITE) and fields["anchor"] == "self":
            fields.setdefault(
                "side", Side.FRIENDLY if fields["near"] == Near.BESIDE else Side.ENEMY
            )
        if "choice" in fields and zone not in TABLE_ZONES:
            raise ValueError("only a minion, an owner or a lane can be chosen; use a dig for cards")
        if "anchor" in fields and zone not in TABLE_ZONES:
            raise ValueError("only minions and lanes are beside or opposite something")
        return Selector(
            **fields | {"zone": zone},
            filters=tuple(sorted(dict.fromkeys(filters), key=_usual_order)),
            without=tuple(sorted(set(self.without))),
        )


def read_selector(words: Words, home: Zone | None = Zone.BOARD, depth: int = 0) -> Selector:
    return _SelectorReader(words, depth).read(home)


def read_origin(words: Words) -> Selector:
    """The card that a step makes. With no side or zone, it is from the dump."""
    words.take("a copy of", "copy of", "copies of")
    if not words.take("one of"):
        return read_selector(words, Zone.DUMP)
    names = _printed(words) or words.fail("the names of cards")
    return Selector(Zone.DUMP, filters=(names,), pick=Pick.RANDOM)


def _counted(side: Side, zone: Zone) -> Addend:
    return Addend(Term.COUNT, of=Selector(zone, side))


_SHORT_AMOUNTS = {
    "friends": Addend(Term.STAT, of=MY_OWNER, stat=Stat.MINIONS),
    "enemies": Addend(Term.STAT, of=ENEMY_OWNER, stat=Stat.MINIONS),
    "own_attack": Addend(Term.STAT, of=Selector(anchor="self")),
    "own_health": Addend(Term.STAT, of=Selector(anchor="self"), stat=Stat.HEALTH),
    "cards_played": _counted(Side.FRIENDLY, Zone.PLAYED),
    "minions_died": _counted(Side.BOTH, Zone.DIED),
    "that_much": Addend(Term.GIVEN),
    "armor": Addend(Term.STAT, of=MY_OWNER, stat=Stat.ARMOUR),
}


def _reading(words: Words, depth: int) -> list[Addend]:
    """What a term reads from the game."""
    if words.take("count of", "number of"):
        return list(Amount.counting(read_selector(words, depth=depth)).addends)
    start = words.at
    if words.take("random") and (least := words.take_number()) is not None and words.take("to"):
        most = words.take_number() or words.fail("the top of the range")
        return [Addend(Term.CONSTANT, least), Addend(Term.DIE, size=max(most - least, 0) + 1)]
    words.at = start
    is_own = words.take("its")
    words.take("total")
    if (stat := words.take_meaning(CARD_STATS)) is not None and is_own:
        return [Addend(Term.OWN, stat=stat)]
    if stat is not None and words.take("of"):
        return [Addend(Term.STAT, of=read_selector(words, depth=depth), stat=stat)]
    words.at = start
    if short := words.take_meaning(_SHORT_AMOUNTS):
        return [short]
    owner = ENEMY_OWNER if words.take_meaning(_SIDES) == Side.ENEMY else MY_OWNER
    if (stat := words.take_meaning(PLAYER_STATS)) is not None:
        return [Addend(Term.STAT, of=owner, stat=stat)]
    words.at = start
    words.fail("a number, a count such as 'friends', 'count of ...' or 'attack of ...'")


def _term(words: Words, depth: int) -> list[Addend]:
    times = words.take_number()
    if times is not None and not words.take("*", "x"):
        return [Addend(Term.CONSTANT, times)]
    halved = words.take("half", "half of") is not None
    addends = _reading(words, depth)
    if times is None and words.take("*"):
        times = words.take_number() or words.fail("a number")
    factor = 1 if times is None else times
    return [
        replace(a, times=a.times * factor, halved=halved and a.kind != Term.CONSTANT)
        for a in addends
    ]


def _amount(words: Words, depth: int) -> Amount:
    if depth > 1 + MOST_PARTS:
        raise ValueError("is nested too deeply")
    bracketed = words.take("(")
    addends: list[Addend] = []
    sign = words.take("+", "-") or "+"
    while sign:
        addends += [replace(a, times=-a.times) if sign == "-" else a for a in _term(words, depth)]
        _too_many(addends, "terms")
        sign = words.take("+", "-") or ""
    if bracketed and not words.take(")"):
        words.fail("')'")
    fixed = sum(addend.times for addend in addends if addend.kind == Term.CONSTANT)
    addends = [addend for addend in addends if addend.kind != Term.CONSTANT]
    addends += [Addend(Term.CONSTANT, fixed)] if fixed or not addends else []
    if any(abs(addend.times) > MAX_NUMBER for addend in addends):
        raise ValueError(f"a number in it is past {MAX_NUMBER}")
    return Amount(tuple(addends))


def read_amount(words: Words) -> Amount:
    return _amount(words, 0)


def _comparison(words: Words) -> Clause | None:
    start = words.at
    try:
        left = read_amount(words)
    except ValueError:
        left = None
    if left and (sign := words.take(*SIGNS)):
        return Clause("compare", sides=(left, read_amount(words)), sign=sign)
    if left and left.constant is None and (number := words.take_number()) is not None:
        sign = words.take_meaning({"or less": "<=", "or more": ">="}) or ">="
        return Clause("compare", sides=(left, constant(number)), sign=sign)
    words.at = start
    return None


_FACTS = {
    **{fact: Clause("fact", fact=fact) for fact in ("gathering", "combo", "my_turn")},
    "your turn": Clause("fact", fact="my_turn"),
    "enemy turn": Clause("fact", negated=True, fact="my_turn"),
}


def _plain_clause(words: Words) -> Clause:
    if fact := words.take_meaning(_FACTS):
        return fact
    if not words.sees("minion", "minions", "friend", "enemy", ahead=1) and words.take("lit"):
        return Clause("fact", fact="lit")
    if words.take("chance"):
        percent = words.take_number()
        words.take("%")
        if percent is None or percent > 100:
            raise ValueError("a chance is a number of times in 100, such as 'chance 50'")
        return Clause("chance", percent=percent)
    if comparison := _comparison(words):
        return comparison
    start = words.at
    if (anchor := words.take_meaning(_ANCHORS)) and (verb := words.take("is", "is not", "has")):
        reader = _SelectorReader(words, 0)
        if verb == "has":
            return Clause("exists", selector=reader.read_quality(anchor))
        return Clause("exists", verb == "is not", selector=reader.read(Zone.BOARD, anchor))
    words.at = start
    home = Zone.HAND if words.take("holding") else Zone.BOARD
    is_one_word = words.peek(1) in (None, "and", "or", "else", "once", "(", ":")
    if home == Zone.BOARD and is_one_word and _is_free_word(words):
        words.fail("a condition", ["gathering", "lit", "combo", "wake >= 3", "friendly Rat"])
    return Clause("exists", selector=read_selector(words, home))


def read_requirement(words: Words) -> Requirement:
    alternatives: list[list[Clause]] = [[]]
    while True:
        negated = words.take("not", "no") is not None
        clause = _plain_clause(words)
        alternatives[-1].append(replace(clause, negated=clause.negated != negated))
        _too_many([clause for clauses in alternatives for clause in clauses], "conditions")
        if words.take("or"):
            alternatives.append([])
        elif not words.take("and"):
            return Requirement(tuple(map(tuple, alternatives)))


def _party(words: Words) -> Selector:
    party = read_selector(words, home=None)
    if party.pick or party.choice or party.zone != Zone.BOARD or party.anchor not in (None, "self"):
        raise ValueError("a trigger says who it waits for, with no zone, choice or pick")
    return party


def read_trigger(words: Words) -> Trigger:
    words.take("when", "whenever", "after")
    subject, other = _party(words), None
    if verb := words.take_meaning(_DEEDS):
        side = subject.side
        words.take(*_FILLERS)
        is_named = not words.is_done and not words.sees("if", "once", ":")
        subject = replace(_party(words) if is_named else Selector(), side=side)
    else:
        verb = words.take_meaning(_VERBS) or words.fail("what happens", HAPPENINGS)
    happening = HAPPENINGS[verb]
    if happening.subject == "owner":
        subject = Selector(side=subject.side, minions=False, owners=True)
    has_other = not words.is_done and not words.sees("if", "once", ":")
    if (
        happening.link is not None
        and has_other
        and (not happening.link or words.take(happening.link))
    ):
        other = _party(words)
    once = words.take("once a turn", "once per turn")
    condition = read_requirement(words) if words.take("if") else None
    once = once or words.take("once a turn", "once per turn")
    return Trigger(subject, verb, other, condition, once is not None)


def whole(read: Callable[[Words], Read], text: str) -> Read:
    """Read all of a text as one phrase."""
    words = Words(text)
    phrase = read(words)
    if not words.is_done:
        rest = text[words.words[words.at].start :]
        raise ValueError(f"cannot read {quote(rest)} after {quote(text[: words.read_up_to])}")
    return phrase


_KIT_TARGETS = {
    Target.NONE: MY_OWNER,
    Target.CHOSEN_DARK_LANE: Selector(
        Zone.LANES, Side.FRIENDLY, choice=1, filters=(Bound(Stat.LIGHTABLE, "=", constant(1)),)
    ),
    Target.CHOSEN_MORTAL_FRIEND: Selector(
        side=Side.FRIENDLY, choice=1, filters=(State("nine_lives", negated=True),)
    ),
    Target.CHOSEN_MOVABLE_FRIEND: Selector(
        side=Side.FRIENDLY, choice=1, filters=(Bound(Stat.EMPTY_LANES, ">", constant(0)),)
    ),
}
_TRAP_EVENTS = {
    TrapEvent.MINION_PLAYED: "enemy minion is played",
    TrapEvent.SPELL_CAST: "enemy spell is cast",
    TrapEvent.BELL: "enemy rings",
    TrapEvent.OWNER_HIT: "my owner is damaged",
}


@cache
def selector_named(target: Target) -> Selector:
    return _KIT_TARGETS.get(target) or whole(read_selector, spelled(target))


@cache
def amount_named(tally: Tally) -> Amount:
    return whole(read_amount, spelled(tally))


@cache
def trigger_named(event: TrapEvent | str) -> Trigger:
    return whole(read_trigger, _TRAP_EVENTS[event] if isinstance(event, TrapEvent) else event)
