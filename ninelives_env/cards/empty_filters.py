"""Filters that nothing can pass, by themselves or among a pool's cards."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ..engine.constants import MAX_NUMBER
from ..engine.grammar import EQUAL, GREATER, LESS, Stat, Zone
from .phrase_writer import write_selector
from .phrases import POOL_ZONES, SIGNS, Bound, Selector, State
from .row_sets import RowSets
from .schema import Card

_CHANGING_ZONES = (Zone.BOARD, Zone.HAND, Zone.LANES, Zone.EMPTY_LANES)
_HOLDS = {Zone.FALLEN: "minion", Zone.DIED: "minion", Zone.TRAPS: "trap", Zone.TOKENS: "token"}
_ON_THE_TABLE = ("damaged", "asleep", "lit", "silenced")


def passes(left: int, sign: str, right: int) -> bool:
    return bool(SIGNS[sign] & (LESS if left < right else EQUAL if left == right else GREATER))


def _has_no_number(selector: Selector) -> bool:
    tests: dict[Stat, list[tuple[str, int]]] = defaultdict(list)
    for found in selector.filters:
        if isinstance(found, Bound) and found.amount.constant is not None:
            tests[found.stat].append((found.sign, found.amount.constant))
    for stat, limits in tests.items():
        near = {0, *(number + step for _, number in limits for step in (-1, 0, 1))}
        possible = (n for n in near if -(stat == Stat.LANE) <= n <= MAX_NUMBER)
        if not any(all(passes(n, *limit) for limit in limits) for n in possible):
            return True
    return False


def _has_no_state(selector: Selector) -> bool:
    states = [found for found in selector.filters if isinstance(found, State)]
    if any(replace(state, negated=not state.negated) in states for state in states):
        return True
    held = {state.word for state in states if not state.negated}
    if selector.zone == Zone.BOARD:
        return "dead" in held and not selector.is_anchor
    return selector.zone not in (Zone.LANES, Zone.EMPTY_LANES) and bool(held & {*_ON_THE_TABLE})


def _has_no_card(selector: Selector, sets: RowSets, is_party: bool) -> bool:
    rows = sets.every_card | (selector.zone not in POOL_ZONES)  # row 0 is an owner's
    if selector.zone == Zone.BOARD and not (selector.is_anchor or is_party):
        rows = sets.with_word("minion") * selector.minions | selector.owners
    elif selector.zone in _HOLDS:
        rows = sets.with_word(_HOLDS[selector.zone])
    for found in selector.filters:
        passing = sets.passing(found, as_printed=selector.zone not in _CHANGING_ZONES)
        rows &= rows if passing is None else passing
    return not rows


def empty_filters(card: Card, sets: RowSets) -> Iterator[str]:
    """A line for each, which starts with its place on the card."""
    for place, part in () if card.is_basic else card.placed_parts():
        if not isinstance(part, Selector) or not part.filters:
            continue
        text = write_selector(part, every="any")
        if _has_no_number(part) or _has_no_state(part):
            yield f"{place}: has no effect here: nothing can be {text!r}"
        elif _has_no_card(part, sets, is_party=place.endswith("when")):
            yield f"{place}: has no effect here: no card of the pool is {text!r}"
