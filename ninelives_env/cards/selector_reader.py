"""From words to a selector. They come in any order, and each sets one thing."""

from dataclasses import replace
from typing import Any

from ..engine.constants import PILE_SIZE
from ..engine.grammar import Near, Pick, Stat, Term, Zone
from . import lexicon
from .amount_reader import read_sum
from .phrases import (
    ANCHORS,
    CARD_STATS,
    POOL_ZONES,
    TABLE_ZONES,
    Bound,
    Filter,
    Label,
    Printed,
    Selector,
    Side,
    State,
    constant,
)
from .words import Words, check_parts

_STARTS_CLAUSE = (
    *(*lexicon.FACTS, *lexicon.SHORT_AMOUNTS, "chance", "no", "holding", "count", "number", "half"),
    *(lexicon.PLAYER_STATS.keys() - lexicon.KINDS.keys()),
)
_SINGULARS = ("minion", "character", "card", "spell", "trap", "friend", "foe")
_IMPLIED = {Zone.TRAPS: "trap", Zone.BOARD: "minion", Zone.FALLEN: "minion", Zone.DIED: "minion"}
_MINION = Printed(("minion",))


def is_free_word(words: Words, ahead: int = 0) -> bool:
    key = words.peek(ahead)
    if not key or not key[0].isalpha() or key in lexicon.RESERVED:
        return False
    return not words.sees(*lexicon.RESERVED_PHRASES, ahead=ahead)


def _printed_word(words: Words) -> str | None:
    """A type, a class, or a tag or name: in quotes, or a run of words that mean nothing else."""
    words.take("tagged", "named")
    if word := words.take_meaning(lexicon.KINDS):
        return word
    first = words.at
    if words.peek() == "":
        words.at += 1
        return Label(words.words[first].text)
    while is_free_word(words):
        words.at += 1
    return Label(words.typed_since(first)) if words.at > first else None


def read_printed(words: Words, negated: bool = False) -> Printed | None:
    found = []
    while word := _printed_word(words):
        found.append(word)
        check_parts(found, "alternatives")
        goes_on = words.peek(1) == "" or words.peek(1) in lexicon.KINDS or is_free_word(words, 1)
        is_clause = words.sees(*_STARTS_CLAUSE, ahead=1) or words.sees(
            *lexicon.SIGNS, "+", "-", ahead=2
        )
        if not goes_on or is_clause or not words.take("or"):
            break
    return Printed(tuple(found), negated) if found else None


def _anchor(words: Words) -> str:
    return words.take_meaning(lexicon.ANCHORS) or words.fail("what it is near or omits", ANCHORS)


def _bound(words: Words, stat: Stat) -> Bound:
    sign = words.take_meaning(lexicon.SIGNS)
    is_bracketed = words.take("(")
    amount = read_sum(words, read_selector)
    if is_bracketed:
        words.expect(")")
    if not all(addend.is_plain and addend.kind != Term.DIE for addend in amount.addends):
        raise ValueError("a filter compares with numbers and single stats, not with a selector")
    return Bound(stat, sign or words.take_meaning(lexicon.OR_MORE) or "=", amount)


def _bound_before_stat(words: Words) -> Bound | None:
    """`3 or less attack`, or `at least 5 health`."""
    start, sign = words.at, words.take_meaning(lexicon.SIGNS)
    if (number := words.take_number()) is not None:
        sign = sign or words.take_meaning(lexicon.OR_MORE) or "="
        if (stat := words.take_meaning(CARD_STATS)) is not None:
            return Bound(stat, sign, constant(number))
    words.at = start
    return None


class SelectorReader:
    def __init__(self, words: Words, anchor: str | None = None) -> None:
        self.words, self.start = words, words.at
        self.fields: dict[str, Any] = {"anchor": anchor} if anchor else {}
        self.filters: list[Filter] = []
        self.without: list[str] = []
        self.article: str | None = None

    def _set(self, **fields: Any) -> bool:
        for field, value in fields.items():
            if value is not None and self.fields.setdefault(field, value) != value:
                self.words.at -= 1
                self.words.fail(f"one {field} in a selector")
        return True

    def _add(self, found: Filter | None) -> bool:
        self.filters += [found] if found else []
        check_parts(self.filters, "filters")
        return found is not None

    def _is_bare(self) -> bool:
        return not (self.fields or self.filters)

    def _pick(self) -> bool:
        words, start = self.words, self.words.at
        if "pick" in self.fields or "choice" in self.fields:
            return False
        count = words.take_number() if self._is_bare() else None
        if pick := words.take_meaning(lexicon.PICKS):
            count = words.take_number() if count is None else count
            if count is not None and not 1 <= count <= PILE_SIZE:
                raise ValueError(f"a selector picks from 1 to {PILE_SIZE} things, not {count}")
            return self._set(pick=pick[0], by=pick[1], count=count or 1)
        words.at = start
        return False

    def _near(self) -> bool:
        words = self.words
        if words.sees(*lexicon.OF_CLASS, ahead=1) and words.sees("owner", "lane"):
            return False
        if words.take("this lane"):
            return self._set(zone=Zone.LANES, anchor="self", near=Near.LANE)
        if words.take("its owner", "its controller"):
            return self._set(noun="owner", anchor="it", near=Near.OWNER)
        if near := words.take_meaning(lexicon.NEARS):
            zone = Zone.LANES if near == Near.LANE else None
            return self._set(zone=zone, near=near, anchor=_anchor(words))
        if words.take("opposite"):
            return self._set(
                near=Near.OPPOSITE, anchor=words.take_meaning(lexicon.ANCHORS) or "self"
            )
        return bool(words.take("adjacent")) and self._set(near=Near.BESIDE, anchor="self")

    def _place(self) -> bool:
        words, start = self.words, self.words.at
        if zone := words.take_meaning(lexicon.ZONES):
            return self._set(zone=zone)
        if words.take("in", "of", "from", "among"):
            side = words.take_meaning(lexicon.SIDES | {"each": Side.BOTH, "the": None})
            if (zone := words.take_meaning(lexicon.ZONES)) and zone not in TABLE_ZONES:
                return self._set(zone=zone, side=side)
        words.at = start
        return False

    def quality(self, negated: bool = False) -> bool:
        """What follows `with`, `without` or `has`."""
        words = self.words
        words.take("a", "an", "the")
        if extreme := words.take_meaning({"highest": Pick.HIGHEST, "lowest": Pick.LOWEST}):
            stat = words.take_meaning(CARD_STATS)
            return self._set(pick=extreme, by=words.fail("a stat") if stat is None else stat)
        if keyword := words.take_meaning(lexicon.KEYWORDS):
            return self._add(State(keyword, negated))
        if ability := words.take_meaning(lexicon.ABILITIES):
            kinds = [ability]
            while words.sees(*lexicon.ABILITIES, ahead=1) and words.take("or"):
                kinds.append(words.take_meaning(lexicon.ABILITIES) or "")
            return self._add(Printed(tuple(kinds), negated))
        if not negated and (stat := words.take_meaning(CARD_STATS)) is not None:
            return self._add(_bound(words, stat))
        if not negated and self._add(_bound_before_stat(words)):
            return True
        if words.take("tag", "name") and self._add(read_printed(words, negated)):
            return True
        words.fail("a keyword, a kind of ability, a tag, or a stat to compare", CARD_STATS)

    def _filter(self) -> bool:
        words = self.words
        if word := words.take("with", "without"):
            return self.quality(word == "without")
        if words.take("that costs", "that cost", "costing"):
            return self._add(_bound(words, Stat.COST))
        goes_on = self.filters and words.sees(*CARD_STATS, *lexicon.KEYWORDS, ahead=1)
        if goes_on and "of" not in (words.peek(2), words.peek(3)) and words.take("and"):
            return self.quality()
        if word := words.take("other", "another", "except"):
            self.article = "an" if word == "another" else self.article
            self.without.append(_anchor(words) if word == "except" else "self")
            return True
        if of_class := words.take_meaning(lexicon.OF_CLASS):
            return self._set(of_class=of_class)
        negated = words.take("non", "not") is not None
        if state := words.take_meaning(lexicon.STATES):
            return self._add(replace(state, negated=state.negated != negated))
        found = read_printed(words, negated)
        return self._add(found) or (negated and words.fail("a tag or a type"))

    def _word(self) -> bool:
        words = self.words
        if words.sees("lit bonus"):
            return False
        if self._is_bare():
            if words.take("any target", "chosen any", "chosen target"):
                return self._set(choice=1, noun="character")
            if choice := words.take("chosen", "second", "second chosen"):
                self._set(choice=1 if choice == "chosen" else 2)
                return not words.take("any") or self._set(noun="character")
            if not words.sees("this lane", *lexicon.ZONES) and (
                anchor := words.take_meaning(lexicon.ANCHORS)
            ):
                return self._set(anchor=anchor)
        if self._pick() or self._near() or self._place():
            return True
        if noun := words.take_meaning(lexicon.NOUNS):
            return self._set(noun=noun[0], side=noun[1])
        if side := words.take_meaning(lexicon.SIDES):
            return self._set(side=side)
        if article := words.take(*lexicon.EVERY, *lexicon.ONE, "the"):
            self.article = self.article or article
            return True
        return self._filter()

    def read(self) -> "SelectorReader":
        while self._word():
            pass
        if self._is_bare() and not (self.without or self.article in (*lexicon.EVERY, "any")):
            self.words.fail("a selector, such as 'all enemy minions'")
        is_side = self.fields.keys() == {"side"} and not self.filters
        if is_side and self.words.peek(-1) in lexicon.PLAYERS:
            self._set(noun="owner")
        return self

    def settle_how_many(self, home: Zone) -> "SelectorReader":
        """For what a step acts on, `a minion` is the player's choice, as in rules text."""
        fields = self.fields
        is_one = fields.get("noun") == "owner" and "side" in fields
        is_one |= "anchor" in fields and fields.get("near") not in (Near.BESIDE, Near.AROUND)
        if is_one or fields.keys() & {"pick", "choice"} or self.article in lexicon.EVERY:
            return self
        keys = {word.key for word in self.words.words[self.start : self.words.at]}
        if self.article in lexicon.ONE and self._zone(home) in TABLE_ZONES:
            self._set(choice=1)
        elif self.article in lexicon.ONE or ("anchor" not in fields and keys & {*_SINGULARS}):
            ways = "'chosen', " * (self._zone(home) in TABLE_ZONES)
            raise ValueError(f"say which, with a word such as {ways}'random' or 'all'")
        return self

    def _zone(self, home: Zone | None) -> Zone:
        fields = self.fields
        if "zone" in fields or home is None:
            return fields.get("zone", Zone.BOARD)
        if home != Zone.BOARD and not fields.keys() & {"side", "anchor", "choice"}:
            return home
        if "anchor" in fields:
            return Zone.BOARD
        if Printed(("trap",)) in self.filters:
            return Zone.TRAPS
        if fields.get("noun") == "card" or Printed(("spell",)) in self.filters:
            raise ValueError("say where the cards are, such as 'in my hand' or 'in enemy deck'")
        return Zone.BOARD

    def _fill_in(self, zone: Zone, noun: str | None, home: Zone | None) -> None:
        """What the zone implies, and what it makes needless."""
        fields, near = self.fields, self.fields.get("near")
        if zone == Zone.BOARD:
            noun = "owner" if near == Near.OWNER else noun
            fields |= {"minions": noun != "owner", "owners": noun in ("owner", "character")}
            noun = "minion" if noun is None and not self.filters else noun
        elif noun in ("owner", "character"):
            raise ValueError("an owner is in no lane or pile; say 'card' or 'minion'")
        elif zone in POOL_ZONES:
            fields["side"] = Side.BOTH
        elif not near:
            fields.setdefault("side", Side.FRIENDLY)
        self.filters += [_MINION] * (noun == "minion")
        if home is not None:
            self.filters = [f for f in self.filters if f != Printed((_IMPLIED.get(zone, ""),))]
        if near in (Near.BESIDE, Near.OPPOSITE) and fields["anchor"] == "self":
            fields.setdefault("side", Side.FRIENDLY if near == Near.BESIDE else Side.ENEMY)

    def built(self, home: Zone | None) -> Selector:
        """`home` is the zone if none is named, or None for a party to an event."""
        fields = self.fields
        if fields.keys() == {"choice"} and not (self.filters or self.without):
            return Selector(anchor=ANCHORS[fields["choice"]])
        zone, noun = self._zone(home), fields.pop("noun", None)
        if "anchor" in fields and "near" not in fields:
            # It is wherever it is, so the side and the kind become filters.
            side, zone = fields.pop("side", Side.BOTH), Zone.BOARD
            self.filters += [State("friendly", side == Side.ENEMY)] * (side != Side.BOTH)
            self.filters += [Printed((noun,))] if noun in ("minion", "owner") else []
        else:
            self._fill_in(zone, noun, home)
        if "choice" in fields and zone not in TABLE_ZONES:
            raise ValueError("only a minion, an owner or a lane can be chosen; use a dig for cards")
        if "anchor" in fields and zone not in TABLE_ZONES:
            raise ValueError("only minions and lanes are beside or opposite something")
        if "choice" in fields and "pick" in fields:
            raise ValueError("what is chosen cannot also be the highest or the lowest")
        check_parts(self.filters, "filters")
        fields |= {"zone": zone, "filters": tuple(self.filters), "without": tuple(self.without)}
        return Selector(**fields)


def read_selector(words: Words, home: Zone | None = Zone.BOARD) -> Selector:
    """Where `a minion` is any minion: in a count, a condition or an event."""
    return SelectorReader(words).read().built(home)


def read_target(words: Words, home: Zone = Zone.BOARD) -> Selector:
    return SelectorReader(words).read().settle_how_many(home).built(home)
