"""What a step or a card reads from the game: amounts, conditions and costs."""

from ninecommon.engine.instructions import rarely
from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import clear_record

from .board import is_gathering
from .constants import STACK_DEPTH
from .grammar import SELF, Term, Then
from .memory import bounded_change, is_extended
from .places import HAND, place_of, refer_to
from .selectors import select
from .state import Frame, State
from .stats import compares, cost_with_marks, is_constant, plain_sum, stat_at
from .tables import COUNTED, Pool
from .vocabulary import POWER_COST


@rule
def spare_frame(g: State, seat: int, card: int, holder: int) -> Frame:
    """For reading the game from a card's side, outside any effect. A match never stacks so high."""
    frame = g.stack[STACK_DEPTH - 1]
    clear_record(frame)
    frame.seat = seat
    frame.card = card
    frame.anchors[SELF] = holder
    return frame


@rule
def _sum(g: State, pool: Pool, frame: Frame, written: int) -> int:
    total, index = plain_sum(g, pool, frame, written, 0), written - COUNTED
    while True:
        term = pool.terms[index]
        if term.kind >= Term.COUNT:
            found = count = select(g, pool, frame, term.subject, 0, 0)
            if term.kind == Term.TOTAL:
                found = 0
                for slot in range(count):
                    found += stat_at(g, pool, frame, g.reached[slot], term.stat)
            total += term.times * (found >> term.halved)
        if term.last:
            return bounded_change(total)
        index += 1


@inline_rule
def number(g: State, pool: Pool, frame: Frame, written: int) -> int:
    """All but the terms that read each target. It overwrites `g.reached`."""
    return _sum(g, pool, frame, written) if rarely(not is_constant(written)) else written


@rule
def _holds(g: State, pool: Pool, frame: Frame, index: int) -> bool:
    so_far = True
    while True:
        part = pool.comparisons[index]
        if so_far:
            left = number(g, pool, frame, part.left)
            so_far = compares(left, part.outcomes, number(g, pool, frame, part.right))
        if part.then == Then.END or (so_far and part.then == Then.OR):
            return so_far
        so_far |= part.then == Then.OR
        index += 1


@inline_rule
def holds(g: State, pool: Pool, frame: Frame, condition: int) -> bool:
    return not rarely(condition) or _holds(g, pool, frame, condition)


@rule
def _own_discount(g: State, pool: Pool, seat: int, index: int) -> int:
    card = g.secrets[seat].hand[index].card
    frame = spare_frame(g, seat, card, refer_to(g, place_of(HAND, seat, index)))
    frame.gathered = is_gathering(g.sides[seat])
    if holds(g, pool, frame, pool.cards[card].cheaper_if):
        return number(g, pool, frame, pool.cards[card].cheaper_by)
    return 0


@inline_rule
def hand_cost(g: State, pool: Pool, seat: int, index: int) -> int:
    """What a card in hand costs now."""
    entry = g.secrets[seat].hand[index]
    printed = pool.cards[entry.card]
    if g.standing | printed.cheaper_by == 0:
        return printed.cost + entry.twin
    cost = cost_with_marks(g, pool, seat, index, True)
    return max(0, cost - _own_discount(g, pool, seat, index) if printed.cheaper_by else cost)


@inline_rule
def power_cost(g: State, pool: Pool, seat: int) -> int:
    cost = pool.cards[g.sides[seat].hero].cost
    return max(0, cost + g.extras[seat].modifiers[POWER_COST]) if is_extended(g) else cost + 0
