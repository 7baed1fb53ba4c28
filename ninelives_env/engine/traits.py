"""What minions and owners carry besides numbers: the later keywords, and granted abilities."""

from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import clear_record, copy_record

from .constants import GRANT_SLOTS, LANES
from .events import granted
from .grammar import Event
from .memory import is_extended
from .places import BOARD, HAND, card_at, index_in, zone_of
from .state import State
from .tables import NO_CARD, Pool
from .vocabulary import AURA, ECHO, FROM_AURA, GRANTED, MINION_KEYWORDS, Duration

ENDED = -1  # as a grant's `bells`, until `drop_ended_grants`


@inline_rule
def has_trait(g: State, seat: int, holder: int, keyword: int) -> bool:
    """For a keyword after Echo, on a minion or an owner."""
    if not is_extended(g):
        return False
    traits = g.extras[seat].traits[holder]
    return ((traits.keywords | traits.aura_keywords) >> keyword) & 1 != 0


@rule
def has_keyword(g: State, pool: Pool, place: int, keyword: int, with_auras: bool) -> bool:
    zone, seat, index = zone_of(place), place & 1, index_in(place)
    if zone != BOARD:
        printed = pool.cards[card_at(g, place)]
        bits = printed.traits | (keyword <= ECHO and printed.keywords[keyword] != 0) << keyword
        if zone == HAND:
            bits |= g.extras[seat].hand_buffs[index].keywords
        return (bits >> keyword) & 1 != 0
    if keyword >= MINION_KEYWORDS:
        traits = g.extras[seat].traits[index]
        return ((traits.keywords | traits.aura_keywords * with_auras) >> keyword) & 1 != 0
    held = g.sides[seat].lanes[index].keywords[keyword] if index < LANES else 0
    return held != 0 and (with_auras or held != FROM_AURA)


@inline_rule
def bells_until(g: State, seat: int, until: int) -> int:
    """How many turns must end, as `seat` counts its own next turn. 0 if time does not end it."""
    if until == Duration.END_OF_TURN or until == Duration.NEXT_USE_THIS_TURN:
        return 1
    if until == Duration.NEXT_TURN or until == Duration.END_OF_NEXT_TURN:
        return 1 + (seat == g.active) + (until == Duration.END_OF_NEXT_TURN)
    return 0


@rule
def add_grant(
    g: State, pool: Pool, seat: int, holder: int, card: int, ability: int,
    bells: int, attack: int, health: int,
) -> None:  # fmt: skip
    """With no free slot, the grant is lost."""
    for slot in range(GRANT_SLOTS):
        grant = g.extras[seat].traits[holder].grants[slot]
        if grant.card == NO_CARD:
            grant.card = card
            grant.ability = ability
            grant.bells = bells
            grant.attack = attack
            grant.health = health
            event = pool.abilities[granted(pool, grant)].event
            g.heard |= 1 << event
            g.standing |= (event == Event.AURA) << AURA | 1 << GRANTED
            return


@rule
def drop_ended_grants(g: State, seat: int, holder: int) -> None:
    grants, kept = g.extras[seat].traits[holder].grants, 0
    for slot in range(GRANT_SLOTS):
        if grants[slot].bells != ENDED:
            copy_record(grants[kept], grants[slot])
            kept += 1
    for slot in range(kept, GRANT_SLOTS):
        clear_record(grants[slot])


@rule
def drop_grants(g: State, pool: Pool, seat: int, lane: int, loans: bool) -> bool:
    """Drop a minion's loan, or all its other grants. True if it had a loan."""
    had_loan = False
    for slot in range(GRANT_SLOTS):
        grant = g.extras[seat].traits[lane].grants[slot]
        is_loan = grant.card != NO_CARD and pool.abilities[granted(pool, grant)].is_loan != 0
        had_loan |= is_loan
        grant.bells = ENDED if is_loan == loans else grant.bells
    drop_ended_grants(g, seat, lane)
    return had_loan


@rule
def age_traits(g: State) -> None:
    """At the end of a turn."""
    for seat in range(2):
        for holder in range(LANES + 1):
            traits = g.extras[seat].traits[holder]
            traits.spent = 0
            if traits.grants[0].card != NO_CARD:
                for slot in range(GRANT_SLOTS):
                    grant = traits.grants[slot]
                    grant.spent = 0
                    grant.bells = ENDED if grant.bells == 1 else max(grant.bells - 1, 0)
                drop_ended_grants(g, seat, holder)
