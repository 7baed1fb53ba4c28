"""Minions in their lanes: coming out, moving, being hurt and leaving."""

from .constants import GATHERING_LANES, LANES, NOBODY, NOWHERE, SEAT_SPOTS, WAKE_PER_GHOST
from .jit import inline_rule, rule
from .memory import bounded, clear_record, copy_record, count_bits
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


@inline_rule
def buff(minion: Minion, attack: int, health: int, passing: bool) -> None:
    gained = bounded(minion.attack + attack) - minion.attack
    minion.attack += gained
    if passing:
        total = minion.passing_attack + gained
        minion.passing_attack = bounded(total) - bounded(-total)
    minion.health = bounded(minion.health + health)
    minion.full_health = bounded(minion.full_health + health)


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
    minion = side.lanes[lane]
    buff(minion, side.part_attack[lane], side.part_health[lane], False)
    side.part_attack[lane] = 0
    side.part_health[lane] = 0
    if side.hero == CardClass.MOON and lane == g.light:
        minion.asleep = 0


@rule
def come_out(g: State, pool: Pool, seat: int, lane: int, card: int, charge: int) -> None:
    side, printed = g.sides[seat], pool.cards[card]
    minion = side.lanes[lane]
    minion.card = card
    minion.attack = bounded(printed.attack + charge)
    minion.health = bounded(printed.health + charge)
    minion.full_health = minion.health
    for keyword in range(MINION_KEYWORDS):
        minion.keywords[keyword] = printed.keywords[keyword]
    minion.asleep = (printed.keywords[RUSH] | g.yard_rules[DRAUGHT]) == 0
    minion.gathered = is_gathering(side)
    g.last_id += 1
    g.ids[seat * SEAT_SPOTS + lane] = g.last_id
    _arrive(g, seat, lane)


@rule
def summon(g: State, pool: Pool, seat: int, card: int, preferred_lane: int) -> None:
    """Bring a minion out in that lane if it is empty, else in the leftmost empty one, if any."""
    lanes = g.sides[seat].lanes
    lane = preferred_lane
    if lane == NOWHERE or lanes[lane].card != NO_CARD:
        lane = 0
        while lane < LANES and lanes[lane].card != NO_CARD:
            lane += 1
    if lane < LANES:
        come_out(g, pool, seat, lane, card, 0)


@inline_rule
def leave(g: State, seat: int, lane: int) -> None:
    clear_record(g.sides[seat].lanes[lane])
    g.ids[seat * SEAT_SPOTS + lane] = NOBODY


@rule
def move_minion(g: State, seat: int, lane: int, new_lane: int) -> None:
    copy_record(g.sides[seat].lanes[new_lane], g.sides[seat].lanes[lane])
    g.ids[seat * SEAT_SPOTS + new_lane] = g.ids[seat * SEAT_SPOTS + lane]
    leave(g, seat, lane)
    _arrive(g, seat, new_lane)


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
