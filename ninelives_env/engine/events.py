"""Announcing what happens. `triggers.py` hears it before the game goes on."""

from ninecommon.engine.instructions import rarely
from ninecommon.engine.jit import inline_rule, rule

from .constants import GRANT_SLOTS, LANES, WAITING_EVENTS
from .memory import bounded
from .state import Grant, State
from .tables import NO_CARD, Pool
from .vocabulary import GRANTED


@inline_rule
def is_heard(g: State, event: int) -> bool:
    return rarely((g.heard >> event) & 1 != 0)


@rule
def _queue(g: State, event: int, source: int, victim: int, amount: int) -> None:
    if g.event_count < WAITING_EVENTS:
        entry = g.events[g.event_count]
        entry.kind = event
        entry.source = source
        entry.victim = victim
        entry.amount = bounded(amount)
        g.event_count += 1


@inline_rule
def announce(g: State, event: int, source: int, victim: int, amount: int) -> None:
    if is_heard(g, event):
        _queue(g, event, source, victim, amount)


@inline_rule
def granted(pool: Pool, grant: Grant) -> int:
    """The index of its ability."""
    return pool.cards[grant.card].first_granted + grant.ability


@rule
def note_listeners(g: State, pool: Pool) -> None:
    """Work `heard` out afresh. In between it only grows."""
    heard, holders = 0, (LANES + 1) * ((g.standing >> GRANTED) & 1)
    g.standing &= ~(1 << GRANTED)
    for seat in range(2):
        for index in range(g.sides[seat].trap_count):
            heard |= pool.cards[g.secrets[seat].traps[index]].heard
        for lane in range(LANES):
            heard |= pool.cards[g.sides[seat].lanes[lane].card].heard
        for holder in range(holders):
            for slot in range(GRANT_SLOTS):
                grant = g.extras[seat].traits[holder].grants[slot]
                if grant.card == NO_CARD:
                    break
                g.standing |= 1 << GRANTED
                heard |= 1 << pool.abilities[granted(pool, grant)].event
    g.heard = heard
