"""Making a minion into something else: silence, swapped stats, copies and transformations."""

from ninecommon.engine.jit import rule
from ninecommon.engine.memory import clear_record, copy_record, nth_bit

from .board import (
    enter,
    first_empty_lane,
    print_minion,
    set_aura_share,
    set_full_health,
    spot_of,
)
from .constants import LANES, SEAT_SPOTS
from .memory import bounded
from .state import Frame, State
from .tables import Pool
from .vocabulary import FROM_AURA, MARKED, MINION_KEYWORDS, RUSH


@rule
def silence(g: State, pool: Pool, seat: int, lane: int) -> None:
    """What other minions' auras give it stays."""
    minion, mark = g.sides[seat].lanes[lane], g.marks[seat].lanes[lane]
    printed = pool.cards[minion.card]
    mark.silenced = 1
    g.standing |= 1 << MARKED
    minion.attack = printed.attack + mark.aura_attack
    minion.passing_attack = 0
    set_full_health(minion, bounded(printed.health + mark.aura_health))
    for keyword in range(MINION_KEYWORDS):
        minion.keywords[keyword] &= FROM_AURA


@rule
def swap_stats(g: State, seat: int, lane: int) -> None:
    set_aura_share(g, seat, lane, 0, 0)
    minion = g.sides[seat].lanes[lane]
    minion.attack, minion.health = minion.health, minion.attack
    minion.full_health = minion.health
    minion.passing_attack = 0


@rule
def _copy_minion(g: State, seat: int, lane: int, from_seat: int, from_lane: int) -> None:
    """The copy leaves out what auras gave the original."""
    minion = g.sides[seat].lanes[lane]
    copy_record(minion, g.sides[from_seat].lanes[from_lane])
    copy_record(g.marks[seat].lanes[lane], g.marks[from_seat].lanes[from_lane])
    set_aura_share(g, seat, lane, 0, 0)
    for keyword in range(MINION_KEYWORDS):
        minion.keywords[keyword] &= ~FROM_AURA


@rule
def summon_copy(g: State, pool: Pool, seat: int, from_seat: int, from_lane: int) -> None:
    lane = first_empty_lane(g.sides[seat])
    if lane < LANES:
        _copy_minion(g, seat, lane, from_seat, from_lane)
        enter(g, pool, seat, lane)


@rule
def become_copy(g: State, frame: Frame, from_seat: int, from_lane: int) -> None:
    spot = spot_of(g, frame.self_id)
    if spot == 0 or spot == 1 << (from_seat * SEAT_SPOTS + from_lane):
        return
    lane = nth_bit(spot, 0) % SEAT_SPOTS
    minion = g.sides[frame.seat].lanes[lane]
    asleep, gathered = minion.asleep, minion.gathered
    _copy_minion(g, frame.seat, lane, from_seat, from_lane)
    minion.asleep = 0 if minion.keywords[RUSH] else asleep
    minion.gathered = gathered


@rule
def transform(g: State, pool: Pool, seat: int, lane: int, card: int) -> None:
    minion = g.sides[seat].lanes[lane]
    clear_record(g.marks[seat].lanes[lane])
    print_minion(minion, pool, card, 0)
    if minion.keywords[RUSH]:
        minion.asleep = 0
    g.standing |= pool.cards[card].standing
