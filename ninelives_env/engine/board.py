"""Minions in their lanes: coming out, changing, moving and leaving."""

from ninecommon.engine.instructions import rarely
from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import clear_record, count_bits, nth_bit, swap_records

from .chance import below
from .constants import (
    GATHERING_LANES,
    LANES,
    MAX_NUMBER,
    NOBODY,
    NOWHERE,
    SEAT_SPOTS,
    WAKE_PER_GHOST,
)
from .events import announce
from .grammar import Event, Preview
from .memory import bounded, bounded_change, is_extended
from .places import follow_minions, forget_spot, refer_to_spot
from .state import Minion, Side, State
from .tables import GHOST, NO_CARD, Pool
from .vocabulary import (
    BOARD_CHANGED,
    DRAUGHT,
    LANTERN,
    LASTING,
    MINION_KEYWORDS,
    NEIGHBOURS,
    PASSING,
    RUSH,
    CardClass,
    Toward,
)


@inline_rule
def held_lanes(side: Side) -> int:
    """A bit for each lane with a minion."""
    lanes = 0
    for lane in range(LANES):
        lanes |= (side.lanes[lane].card != NO_CARD) << lane
    return lanes


@inline_rule
def lanes_in_use(pool: Pool) -> int:
    return (1 << pool.lanes) - 1


@inline_rule
def is_gathering(side: Side) -> bool:
    return count_bits(held_lanes(side)) >= GATHERING_LANES


@rule
def number_minions(g: State) -> None:
    """Give ids to a board that was written from outside."""
    g.last_id = 2 * SEAT_SPOTS
    for seat in range(2):
        for lane in range(LANES):
            spot = seat * SEAT_SPOTS + lane
            g.ids[spot] = NOBODY if g.sides[seat].lanes[lane].card == NO_CARD else spot + 1


@rule
def buff(g: State, seat: int, lane: int, attack: int, health: int, passing: bool) -> None:
    """Attack is bounded without the auras' share, which their next refresh puts right."""
    minion = g.sides[seat].lanes[lane]
    before = minion.attack - g.marks[seat].lanes[lane].aura_attack
    gained = bounded(before + attack) - before
    minion.attack += gained
    if passing:
        minion.passing_attack = bounded_change(minion.passing_attack + gained)
    minion.health = bounded(minion.health + health)
    minion.full_health = bounded(minion.full_health + health)


@rule
def give_keyword(g: State, seat: int, holder: int, keyword: int, passing: bool) -> None:
    """An owner can hold only the keywords after Echo, and those pass by a grant."""
    if keyword >= MINION_KEYWORDS:
        g.extras[seat].traits[holder].keywords |= 1 << keyword
    elif holder < LANES:
        minion = g.sides[seat].lanes[holder]
        if minion.keywords[keyword] != LASTING:
            minion.keywords[keyword] = PASSING if passing else LASTING
        if keyword == RUSH:
            minion.asleep = 0


@inline_rule
def set_full_health(minion: Minion, full_health: int) -> None:
    """Health rises with it, and falls only as far as it must."""
    if minion.health > 0:
        minion.health = min(minion.health + max(0, full_health - minion.full_health), full_health)
    minion.full_health = full_health


@rule
def set_aura_share(g: State, seat: int, lane: int, attack: int, health: int) -> None:
    minion, mark = g.sides[seat].lanes[lane], g.marks[seat].lanes[lane]
    own_attack = bounded(minion.attack - mark.aura_attack)
    minion.attack = bounded(own_attack + attack)
    mark.aura_attack = minion.attack - own_attack
    if health != mark.aura_health:
        full_health = minion.full_health - mark.aura_health + health
        mark.aura_health = health - max(0, full_health - MAX_NUMBER)
        set_full_health(minion, max(1, bounded(full_health)))


@inline_rule
def _arrive(g: State, seat: int, lane: int, takes_part: bool) -> None:
    side = g.sides[seat]
    if takes_part and side.part_attack[lane] | side.part_health[lane]:
        buff(g, seat, lane, side.part_attack[lane], side.part_health[lane], False)
        side.part_attack[lane] = 0
        side.part_health[lane] = 0
    if side.hero == CardClass.MOON and lane == g.light:
        side.lanes[lane].asleep = 0


@inline_rule
def print_minion(minion: Minion, pool: Pool, card: int, charge: int) -> None:
    printed = pool.cards[card]
    minion.card = card
    minion.attack = bounded(printed.attack + charge)
    minion.passing_attack = 0
    minion.health = bounded(printed.health + charge)
    minion.full_health = minion.health
    for keyword in range(MINION_KEYWORDS):
        minion.keywords[keyword] = printed.keywords[keyword]


@inline_rule
def take_up_abilities(g: State, pool: Pool, card: int) -> None:
    g.standing |= pool.cards[card].standing
    g.heard |= pool.cards[card].heard


@inline_rule
def enter(g: State, pool: Pool, seat: int, lane: int) -> None:
    """The rest of coming out, for a minion that has been written into its lane."""
    minion = g.sides[seat].lanes[lane]
    minion.asleep = (minion.keywords[RUSH] | g.yard_rules[DRAUGHT]) == 0
    counted = count_bits(held_lanes(g.sides[seat])) - 1 + pool.gathering_counts_itself
    minion.gathered = counted >= GATHERING_LANES
    g.stale |= BOARD_CHANGED
    g.last_id += 1
    g.ids[seat * SEAT_SPOTS + lane] = g.last_id
    take_up_abilities(g, pool, minion.card)
    _arrive(g, seat, lane, True)


@rule
def come_out(g: State, pool: Pool, seat: int, lane: int, card: int, charge: int) -> None:
    print_minion(g.sides[seat].lanes[lane], pool, card, charge)
    if pool.cards[card].traits:
        g.extras[seat].traits[lane].keywords = pool.cards[card].traits
    enter(g, pool, seat, lane)


@rule
def lane_for(g: State, pool: Pool, seat: int, preferred_lane: int) -> int:
    """That lane if it is empty, else the leftmost empty one, else NOWHERE."""
    empty = lanes_in_use(pool) & ~held_lanes(g.sides[seat])
    if preferred_lane != NOWHERE and (empty >> preferred_lane) & 1:
        return preferred_lane
    return nth_bit(empty, 0) if empty else NOWHERE


@rule
def summon(g: State, pool: Pool, seat: int, card: int, preferred_lane: int) -> int:
    """Gives the lane, or NOWHERE if the side is full."""
    lane = lane_for(g, pool, seat, preferred_lane)
    if lane != NOWHERE:
        come_out(g, pool, seat, lane, card, 0)
        announce(g, Event.SUMMONED.value, refer_to_spot(g, seat, lane), NOBODY, 0)
    return lane


@inline_rule
def leave(g: State, seat: int, lane: int) -> None:
    clear_record(g.sides[seat].lanes[lane])
    if rarely(g.standing):
        clear_record(g.marks[seat].lanes[lane])
        if is_extended(g):
            clear_record(g.extras[seat].traits[lane])
            forget_spot(g, seat * SEAT_SPOTS + lane)
    g.ids[seat * SEAT_SPOTS + lane] = NOBODY


@rule
def exchange(g: State, pool: Pool, seat: int, lane: int, other_seat: int, other_lane: int) -> None:
    """Move a minion to another spot, and whatever stands there to the one that it left."""
    swap_records(g.sides[seat].lanes[lane], g.sides[other_seat].lanes[other_lane])
    swap_records(g.marks[seat].lanes[lane], g.marks[other_seat].lanes[other_lane])
    if is_extended(g):
        swap_records(g.extras[seat].traits[lane], g.extras[other_seat].traits[other_lane])
    spot, other_spot = seat * SEAT_SPOTS + lane, other_seat * SEAT_SPOTS + other_lane
    g.ids[spot], g.ids[other_spot] = g.ids[other_spot], g.ids[spot]
    follow_minions(g, spot, other_spot)
    if g.ids[spot] != NOBODY:
        _arrive(g, seat, lane, pool.moved_minions_take_parts != 0)
    _arrive(g, other_seat, other_lane, pool.moved_minions_take_parts != 0)


@rule
def lane_toward(g: State, pool: Pool, seat: int, lane: int, toward: int, swapping: bool) -> int:
    """Where a minion moves or swaps to, or NOWHERE."""
    held, here = held_lanes(g.sides[seat]), 1 << lane
    open_lanes = lanes_in_use(pool) & ~(here if swapping else held)
    if toward == Toward.LEFT:
        there = here >> 1
    elif toward == Toward.RIGHT:
        there = here << 1
    elif toward == Toward.LIGHT:
        there = 1 << g.light
    else:
        there = open_lanes & held if swapping else open_lanes
        if there == 0 or g.preview != Preview.OFF:
            return NOWHERE
        return nth_bit(there, below(g, count_bits(there)))
    return nth_bit(there, 0) if there & open_lanes else NOWHERE


@rule
def raise_wake(side: Side, amount: int) -> int:
    """Raise Wake, and count the Ghosts that this earns."""
    before = side.wake
    side.wake = bounded(before + amount)
    if side.hero != CardClass.BASEMENT:
        return 0
    return side.wake // WAKE_PER_GHOST - before // WAKE_PER_GHOST


@inline_rule
def raise_ghost(g: State, pool: Pool, seat: int, lane: int) -> None:
    summon(g, pool, seat, GHOST, lane)


@inline_rule
def striking_attack(g: State, pool: Pool, seat: int, lane: int) -> int:
    lanes = g.sides[seat].lanes
    attack = lanes[lane].attack + 0
    if attack > 0:
        attack += lane > 0 and lanes[lane - 1].keywords[NEIGHBOURS] != 0
        attack += lane < LANES - 1 and lanes[lane + 1].keywords[NEIGHBOURS] != 0
    if lane == g.light and attack + pool.light_helps_walls > 0:
        attack += 1 + g.yard_rules[LANTERN] * pool.lantern_bonus
    return bounded(attack)
