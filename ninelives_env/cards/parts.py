"""From phrases to the engine's tables of selectors, filters, terms and comparisons."""

from collections.abc import Sequence
from functools import cache, reduce
from operator import or_

import numpy as np

from ninecommon.engine.records import Record

from ..engine.actions import AIM_ME, AIM_MINE, AIM_NONE, AIM_THEIRS, AIM_THEM
from ..engine.constants import ALL_LANES, MAX_NUMBER, OWNER, SEAT_SPOTS
from ..engine.grammar import (
    EQUAL,
    GREATER,
    HAS_KEYWORD,
    LESS,
    NO_ANCHOR,
    Anchor,
    Stat,
    Term,
    Then,
    Zone,
)
from ..engine.tables import COMPARISON, COUNTED, FILTER, ROW_SET_WORDS, SELECTOR, TERM
from .phrases import (
    ENEMY_OWNER,
    KEYWORDS,
    MY_OWNER,
    SIGNS,
    STATES,
    TABLE_ZONES,
    Addend,
    Amount,
    Bound,
    Clause,
    Filter,
    Requirement,
    Selector,
    Side,
    State,
    constant,
)
from .row_sets import RowSets
from .schema import Card

_FACTS = {
    "gathering": Addend(Term.GATHERED),
    "lit": Addend(Term.LIT),
    "combo": Addend(Term.COUNT, of=Selector(Zone.PLAYED, Side.FRIENDLY)),
    "my_turn": Addend(Term.STAT, of=MY_OWNER, stat=Stat.ACTIVE),
}
_EVERY_OUTCOME = LESS | EQUAL | GREATER


class Table:
    """Rows of one record, as they are added. It is written to the pool at the end."""

    def __init__(self, name: str, record: Record, first_is_none: bool = False) -> None:
        self.name, self._fields = name, [field.name for field in record.fields]
        self.rows: list[dict[str, int]] = [{}] if first_is_none else []

    def add(self, **fields: int) -> int:
        self.rows.append(fields)
        return len(self.rows) - 1

    def write(self, pool: np.void) -> None:
        rows = pool[self.name]
        for field in self._fields:
            rows[field][: len(self.rows)] = [row.get(field, 0) for row in self.rows]

    def check_room(self, most: int) -> None:
        if len(self.rows) > most:
            raise ValueError(f"cards: the pool has more than the limit of {most:,} {self.name}")


class Parts:
    """Each method gives what a step stores for a phrase. Equal phrases share their rows.

    `that` is the anchor that the word stands for, in the effect at hand.
    """

    def __init__(self, rows: Sequence[Card], lanes: int) -> None:
        self._sets, self._lanes = RowSets(rows), (1 << lanes) - 1
        self._set_words = len(rows) // 32 + 1
        self._set_starts: dict[int, int] = {}
        self.selectors = Table("selectors", SELECTOR, first_is_none=True)
        self.selectors.rows[0] = {"held_aims": 1 << AIM_NONE, "anchor": NO_ANCHOR}
        self._filters, self._terms = Table("filters", FILTER), Table("terms", TERM)
        self._comparisons = Table("comparisons", COMPARISON, first_is_none=True)
        self.described = cache(self._described)
        self.number = cache(self._number)
        self.condition = cache(self._condition)

    def write(self, pool: np.void, *others: Table) -> None:
        tables = (self.selectors, self._filters, self._terms, self._comparisons, *others)
        for table in tables:  # first, as one's indices past their limit would not fit in another
            table.check_room(len(pool[table.name]))
        for table in tables:
            table.write(pool)
        for rows, start in self._set_starts.items():
            words = np.frombuffer(rows.to_bytes(4 * self._set_words, "little"), "<u4")
            pool["row_sets"][start : start + self._set_words] = words

    def _row_set(self, rows: int) -> int:
        start = self._set_starts.setdefault(rows, 1 + len(self._set_starts) * self._set_words)
        if start + self._set_words > ROW_SET_WORDS:
            most = ROW_SET_WORDS // self._set_words
            raise ValueError(
                f"cards: the pool has more than the limit of {most:,} filters on cards"
            )
        return start

    def selector(self, selector: Selector, that: Anchor) -> int:
        """What has been chosen is simply that thing, whether or not it still passes."""
        if selector.choice:
            selector = Selector(anchor="chosen" if selector.choice == 1 else "second")
        return self.described(selector, that)

    def _filter(self, found: Filter, that: Anchor) -> dict[str, int]:
        if isinstance(found, Bound):
            number = self.number(found.amount, that)
            return {"stat": found.stat, "outcomes": SIGNS[found.sign], "number": number}
        assert isinstance(found, State)
        stat = STATES[found.word] if found.word in STATES else HAS_KEYWORD + KEYWORDS[found.word]
        return {"stat": stat, "outcomes": SIGNS["=" if found.negated else ">"]}

    def _aims(self, selector: Selector) -> dict[str, int]:
        lanes = self._lanes * (selector.minions or selector.zone != Zone.BOARD)
        aims = (lanes << AIM_MINE | selector.owners << AIM_ME) * (Side.FRIENDLY in selector.side)
        aims |= (lanes << AIM_THEIRS | selector.owners << AIM_THEM) * (Side.ENEMY in selector.side)
        return {
            "held_aims": aims * (selector.zone != Zone.EMPTY_LANES),
            "empty_aims": aims * (selector.zone != Zone.BOARD),
        }

    def _described(self, selector: Selector, that: Anchor) -> int:
        zone, rows, filters = selector.zone, None, []
        as_printed = zone not in (*TABLE_ZONES, Zone.HAND)
        for found in selector.filters:
            passing = self._sets.passing(found, as_printed)
            if passing is None:
                filters.append(self._filter(found, that))
            else:
                rows = passing if rows is None else rows & passing
        if zone == Zone.DUMP and rows is not None:
            # It takes the tokens that it names, and any that fit if no other card does.
            zone, tokens = Zone.CARD, self._sets.with_word("token")
            named = reduce(or_, map(self._sets.named, selector.filters))
            rows &= self._sets.every_card
            rows &= ~tokens | named if rows & ~tokens else rows
        spots = ALL_LANES * selector.minions | (selector.owners or selector.is_anchor) << OWNER
        sides = (Side.FRIENDLY in selector.side) | (Side.ENEMY in selector.side) << SEAT_SPOTS
        first = len(self._filters.rows)
        self._filters.rows += filters
        is_narrowed = selector.is_filtered or (selector.choice and selector.anchor)
        return self.selectors.add(
            rows=0 if rows is None else self._row_set(rows),
            zone=zone,
            spots=spots * sides,
            anchor=NO_ANCHOR if selector.anchor is None else _anchor(selector.anchor, that),
            near=selector.near,
            without=sum({1 << _anchor(anchor, that) for anchor in selector.without}),
            of_class=selector.of_class,
            first_filter=first,
            end_filter=first + len(filters),
            filtered=bool(is_narrowed),
            pick=selector.pick,
            count=selector.count,
            by=selector.by,
            **self._aims(selector),
        )

    def _term(self, addend: Addend, that: Anchor) -> dict[str, int]:
        kind, subject = addend.kind, addend.size
        if addend.of in (MY_OWNER, ENEMY_OWNER) and kind == Term.STAT:
            subject = Anchor.MY_OWNER if addend.of == MY_OWNER else Anchor.ENEMY_OWNER
        elif addend.of and addend.of.anchor and addend.is_plain:
            subject = _anchor(addend.of.anchor, that)
        elif addend.of:
            kind = Term.COUNT if kind == Term.COUNT else Term.TOTAL
            subject = self.selector(addend.of, that)
        fields = {"times": addend.times, "stat": addend.stat, "halved": addend.halved}
        return {"kind": kind, "subject": subject, **fields}

    def _number(self, amount: Amount, that: Anchor) -> int:
        if amount.constant is not None:
            return max(-MAX_NUMBER, min(amount.constant, MAX_NUMBER))
        terms = [self._term(addend, that) for addend in amount.addends]
        terms[-1]["last"] = True
        self._terms.rows += terms
        return COUNTED + len(self._terms.rows) - len(terms)

    def _comparison(self, clause: Clause, that: Anchor) -> dict[str, int]:
        sides, sign = clause.sides, clause.sign or ">="
        if clause.kind == "chance":  # a preview's die shows 0, and so fails
            sides = Amount((Addend(Term.DIE, size=100),)), constant(100 - clause.percent)
        elif clause.selector:
            sides = Amount.counting(clause.selector), constant(1)
        elif clause.fact:
            sides = Amount((_FACTS[clause.fact],)), constant(1)
        left, right = (self.number(side, that) for side in sides)
        return {
            "left": left,
            "outcomes": SIGNS[sign] ^ _EVERY_OUTCOME * clause.negated,
            "right": right,
        }

    def _condition(self, requirement: Requirement | None, that: Anchor) -> int:
        if requirement is None:
            return 0
        rows = []
        for clauses in requirement.alternatives:
            rows += [self._comparison(clause, that) | {"then": Then.AND} for clause in clauses]
            rows[-1]["then"] = Then.OR
        rows[-1]["then"] = Then.END
        self._comparisons.rows += rows
        return len(self._comparisons.rows) - len(rows)


def _anchor(word: str, that: Anchor) -> Anchor:
    return that if word == "that" else Anchor[word.upper()]
