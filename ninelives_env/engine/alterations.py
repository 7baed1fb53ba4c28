"""Making a minion into something else: silence, new stats, copies, transformations and theft."""

from ninecommon.engine.jit import rule
from ninecommon.engine.memory import clear_record, copy_record

from .board import (
    enter,
    exchange,
    lane_for,
    print_minion,
    set_aura_share,
    set_full_health,
    take_up_abilities,
)
from .constants import NOBODY, NOWHERE
from .events import announce
from .grammar import SELF, Event
from .memory import bounded, is_extended
from .places import BOARD, anchored, index_in, is_minion, place_of, refer_to_spot
from .state import Frame, State
from .tables import Pool
from .traits import drop_grants
from .vocabulary import DRAUGHT, FROM_AURA, MARKED, MINION_KEYWORDS, RUSH


@rule
def change_sides(g: State, pool: Pool, seat: int, lane: int) -> None:
    """It keeps its lane if it can, and stays if the other side is full."""
    new_lane = lane_for(g, pool, 1 - seat, lane)
    if new_lane != NOWHERE:
        minion = g.sides[seat].lanes[lane]
        minion.asleep = (minion.keywords[RUSH] & ~FROM_AURA | g.yard_rules[DRAUGHT]) == 0
        exchange(g, pool, seat, lane, 1 - seat, new_lane)


@rule
def _clear_traits(g: State, pool: Pool, seat: int, lane: int) -> bool:
    """True if it is on loan, which stays. The auras' next refresh gives their keywords back."""
    traits = g.extras[seat].traits[lane]
    traits.keywords = traits.aura_keywords = traits.spent = 0
    return drop_grants(g, pool, seat, lane, False)


@rule
def silence(g: State, pool: Pool, seat: int, lane: int) -> None:
    """What other minions' auras give it stays. A borrowed minion goes back."""
    minion, mark = g.sides[seat].lanes[lane], g.marks[seat].lanes[lane]
    printed = pool.cards[minion.card]
    mark.silenced = 1
    g.standing |= 1 << MARKED
    minion.attack = printed.attack + mark.aura_attack
    minion.passing_attack = 0
    set_full_health(minion, bounded(printed.health + mark.aura_health))
    for keyword in range(MINION_KEYWORDS):
        minion.keywords[keyword] &= FROM_AURA
    if _clear_traits(g, pool, seat, lane) and lane_for(g, pool, 1 - seat, lane) != NOWHERE:
        drop_grants(g, pool, seat, lane, True)
        change_sides(g, pool, seat, lane)


@rule
def set_attack(g: State, seat: int, lane: int, attack: int) -> None:
    minion = g.sides[seat].lanes[lane]
    g.marks[seat].lanes[lane].aura_attack = 0  # the auras' next refresh adds it again
    minion.attack = attack
    minion.passing_attack = 0


@rule
def set_health(g: State, seat: int, lane: int, health: int) -> None:
    minion = g.sides[seat].lanes[lane]
    g.marks[seat].lanes[lane].aura_health = 0
    minion.health = health
    minion.full_health = health


@rule
def swap_stats(g: State, seat: int, lane: int) -> None:
    set_aura_share(g, seat, lane, 0, 0)
    attack, health = g.sides[seat].lanes[lane].attack + 0, g.sides[seat].lanes[lane].health + 0
    set_attack(g, seat, lane, health)
    set_health(g, seat, lane, attack)


@rule
def _copy_minion(
    g: State, pool: Pool, seat: int, lane: int, from_seat: int, from_lane: int
) -> None:
    """The copy leaves out what auras gave the original."""
    minion = g.sides[seat].lanes[lane]
    copy_record(minion, g.sides[from_seat].lanes[from_lane])
    copy_record(g.marks[seat].lanes[lane], g.marks[from_seat].lanes[from_lane])
    copy_record(g.extras[seat].traits[lane], g.extras[from_seat].traits[from_lane])
    drop_grants(g, pool, seat, lane, True)
    set_aura_share(g, seat, lane, 0, 0)
    for keyword in range(MINION_KEYWORDS):
        minion.keywords[keyword] &= ~FROM_AURA


@rule
def summon_copy(g: State, pool: Pool, seat: int, from_seat: int, from_lane: int) -> int:
    """Gives the copy's place, or 0."""
    lane = lane_for(g, pool, seat, NOWHERE)
    if lane == NOWHERE:
        return 0
    _copy_minion(g, pool, seat, lane, from_seat, from_lane)
    enter(g, pool, seat, lane)
    announce(g, Event.SUMMONED.value, refer_to_spot(g, seat, lane), NOBODY, 0)
    return place_of(BOARD, seat, lane)


@rule
def become_copy(g: State, pool: Pool, frame: Frame, from_seat: int, from_lane: int) -> None:
    place = anchored(g, frame, SELF)
    if not is_minion(place) or place == place_of(BOARD, from_seat, from_lane):
        return
    minion = g.sides[place & 1].lanes[index_in(place)]
    asleep, gathered = minion.asleep, minion.gathered
    _copy_minion(g, pool, place & 1, index_in(place), from_seat, from_lane)
    minion.asleep = 0 if minion.keywords[RUSH] else asleep
    minion.gathered = gathered


@rule
def transform(g: State, pool: Pool, seat: int, lane: int, card: int) -> None:
    minion = g.sides[seat].lanes[lane]
    clear_record(g.marks[seat].lanes[lane])
    if is_extended(g):
        _clear_traits(g, pool, seat, lane)
        g.extras[seat].traits[lane].keywords = pool.cards[card].traits
    print_minion(minion, pool, card, 0)
    if minion.keywords[RUSH]:
        minion.asleep = 0
    take_up_abilities(g, pool, card)
