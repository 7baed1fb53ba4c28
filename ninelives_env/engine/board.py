"""Minions in their lanes: coming out, moving, being hurt and leaving."""

from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import clear_record, count_bits, swap_records

from .constants import (
    GATHERING_LANES,
    LANES,
    MAX_NUMBER,
    NOBODY,
    NOWHERE,
    SEAT_SPOTS,
    WAKE_PER_GHOST,
)
from .memory import bounded, bounded_change
from .state import Minion, Side, State
from .tables import GHOST, NO_CARD, Pool
from .vocabulary import (
    DRAUGHT,
    LANTERN,
    MINION_KEYWORDS,
    NEIGHBOURS,
    NINE_LIVES,
    RUSH,
    CardClass,
)


@inline_rule
def held_lanes(side: Side) -> int:
    """A bit for each lane with a minion."""
    lanes = 0
    for lane in range(LANES):
        lanes |= (side.lanes[lane].card != NO_CARD) << lane
    return lanes


@inline_rule
def is_gathering(side: Side) -> bool:
    return count_bits(held_lanes(side)) >= GATHERING_LANES


@rule
def spot_of(g: State, minion_id: int) -> int:
    """The minion's spot as a bit, or 0 if it has left."""
    if minion_id != NOBODY:
        for spot in range(2 * SEAT_SPOTS):
            if g.ids[spot] == minion_id:
                return 1 << spot
    return 0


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
def hurt_minion(minion: Minion, damage: int) -> None:
    if damage <= 0:
        return
    if damage >= minion.health and minion.keywords[NINE_LIVES]:
        minion.health = 1
        minion.keywords[NINE_LIVES] = 0
    else:
        minion.health = max(0, minion.health - damage)


@inline_rule
def _arrive(g: State, seat: int, lane: int) -> None:
    side = g.sides[seat]
    if side.part_attack[lane] | side.part_health[lane]:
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
def enter(g: State, pool: Pool, seat: int, lane: int) -> None:
    """The rest of coming out, for a minion that has been written into its lane."""
    minion = g.sides[seat].lanes[lane]
    minion.asleep = (minion.keywords[RUSH] | g.yard_rules[DRAUGHT]) == 0
    minion.gathered = is_gathering(g.sides[seat])
    g.last_id += 1
    g.ids[seat * SEAT_SPOTS + lane] = g.last_id
    g.standing |= pool.cards[minion.card].standing
    _arrive(g, seat, lane)


@rule
def come_out(g: State, pool: Pool, seat: int, lane: int, card: int, charge: int) -> None:
    print_minion(g.sides[seat].lanes[lane], pool, card, charge)
    enter(g, pool, seat, lane)


@inline_rule
def first_empty_lane(side: Side) -> int:
    """LANES if there is none."""
    lane = 0
    while lane < LANES and side.lanes[lane].card != NO_CARD:
        lane += 1
    return lane


@rule
def summon(g: State, pool: Pool, seat: int, card: int, preferred_lane: int) -> None:
    """Bring a minion out in that lane if it is empty, else in the leftmost empty one, if any."""
    lane = preferred_lane
    if lane == NOWHERE or g.sides[seat].lanes[lane].card != NO_CARD:
        lane = first_empty_lane(g.sides[seat])
    if lane < LANES:
        come_out(g, pool, seat, lane, card, 0)


@inline_rule
def leave(g: State, seat: int, lane: int) -> None:
    clear_record(g.sides[seat].lanes[lane])
    if g.standing:
        clear_record(g.marks[seat].lanes[lane])
    g.ids[seat * SEAT_SPOTS + lane] = NOBODY


@rule
def _settle_in(g: State, seat: int, lane: int) -> None:
    """After a change of lane. The minion's effects in progress follow it."""
    if g.sides[seat].lanes[lane].card == NO_CARD:
        return
    _arrive(g, seat, lane)
    for level in range(g.depth):
        if g.stack[level].self_id == g.ids[seat * SEAT_SPOTS + lane]:
            g.stack[level].lane = lane


@rule
def exchange_lanes(g: State, seat: int, lane: int, other: int) -> None:
    """Move a minion to another lane of its side, and whatever stands there to the one it left."""
    swap_records(g.sides[seat].lanes[lane], g.sides[seat].lanes[other])
    swap_records(g.marks[seat].lanes[lane], g.marks[seat].lanes[other])
    spot, other_spot = seat * SEAT_SPOTS + lane, seat * SEAT_SPOTS + other
    g.ids[spot], g.ids[other_spot] = g.ids[other_spot], g.ids[spot]
    _settle_in(g, seat, lane)
    _settle_in(g, seat, other)


@rule
def raise_wake(side: Side, amount: int) -> int:
    """Raise Wake, and count the Ghosts that this earns."""
    before = side.wake
    side.wake = bounded(before + amount)
    if side.hero != CardClass.BASEMENT:
        return 0
    return side.wake // WAKE_PER_GHOST - before // WAKE_PER_GHOST


@rule
def raise_ghost(g: State, pool: Pool, seat: int, lane: int) -> None:
    summon(g, pool, seat, GHOST, lane)


@inline_rule
def striking_attack(g: State, pool: Pool, seat: int, lane: int) -> int:
    lanes = g.sides[seat].lanes
    attack = lanes[lane].attack + 0
    if attack > 0:
        attack += lane > 0 and lanes[lane - 1].keywords[NEIGHBOURS] != 0
        attack += lane < LANES - 1 and lanes[lane + 1].keywords[NEIGHBOURS] != 0
    if lane == g.light:
        attack += 1 + g.yard_rules[LANTERN] * pool.lantern_bonus
    return bounded(attack)
