"""The numbers of a minion, a card or a player, and the sums that need no selector."""

from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import count_bits

from .board import held_lanes, lanes_in_use
from .chance import below
from .constants import HAND_SIZE, LANES, MAX_NUMBER, SEAT_SPOTS
from .grammar import HAS_KEYWORD, SELF, FrameKind, Preview, Stat, Term
from .memory import bounded
from .places import (
    BOARD,
    CARD,
    HAND,
    LANE,
    anchored,
    card_at,
    index_in,
    last_place,
    spot_bit,
    zone_of,
)
from .state import Frame, State
from .tables import COUNTED, Pool
from .traits import has_keyword
from .vocabulary import HAND_TYPES, LANTERN, SPELL_DAMAGE, CardType


@rule
def _player_stat(g: State, pool: Pool, seat: int, stat: int) -> int:
    """Each is a public fact, so that neither a cost nor a preview gives a secret away."""
    side, extras = g.sides[seat], g.extras[seat]
    if stat == Stat.WAKE:
        return side.wake
    if stat == Stat.MINIONS:
        return count_bits(held_lanes(side))
    if stat == Stat.EMPTY_LANES:
        return count_bits(lanes_in_use(pool) & ~held_lanes(side))
    if stat == Stat.HAND:
        return side.hand_size
    if stat == Stat.DECK:
        return side.deck_size
    if stat == Stat.TRAPS:
        return side.trap_count
    if stat == Stat.FALLEN:
        return side.fallen_count
    if stat == Stat.PURR:
        return side.purr
    if stat == Stat.MAX_PURR:
        return side.max_purr
    if stat == Stat.ARMOUR:
        return extras.armour
    if stat == Stat.SPELLS_CAST:
        return extras.spells_cast
    if stat == Stat.CARDS_DRAWN:
        return extras.cards_drawn
    if stat == Stat.DAMAGE_TAKEN:
        return extras.damage_taken
    if stat == Stat.SPELL_DAMAGE:
        return extras.modifiers[SPELL_DAMAGE]
    return g.turn if stat == Stat.TURN else int(seat == g.active)


@inline_rule
def cost_with_marks(g: State, pool: Pool, seat: int, index: int, with_auras: bool) -> int:
    """Of a card in hand, before its own discount. It may be below 0."""
    entry, marks = g.secrets[seat].hand[index], g.marks[seat]
    printed = pool.cards[entry.card]
    cost = printed.cost + entry.twin + marks.cost_change[index]
    if with_auras:
        cost += marks.aura_cost[max(1, min(printed.type, HAND_TYPES)) - 1]
        cost += g.aura_costs[seat * HAND_SIZE + index].change
    return cost


@rule
def _card_stat(g: State, pool: Pool, place: int, stat: int, with_auras: bool) -> int:
    """As printed, with what it has gained if it is in a hand."""
    printed, seat, index = pool.cards[card_at(g, place)], place & 1, index_in(place)
    in_hand = zone_of(place) == HAND
    if stat == Stat.COST:
        return (
            bounded(cost_with_marks(g, pool, seat, index, with_auras)) if in_hand else printed.cost
        )
    if stat > Stat.FULL_HEALTH or printed.type != CardType.MINION:
        return 0
    number = printed.attack if stat == Stat.ATTACK else printed.health
    if in_hand:
        gained = g.extras[seat].hand_buffs[index]
        number += g.secrets[seat].hand[index].charge
        number += gained.attack if stat == Stat.ATTACK else gained.health
    return bounded(number)


@rule
def stat_at(g: State, pool: Pool, frame: Frame, place: int, stat: int) -> int:
    """An aura reads attack, keywords and cost without the auras' share, or it would feed itself."""
    zone, seat, index = zone_of(place), place & 1, index_in(place)
    with_auras = frame.kind != FrameKind.AURA
    if place == 0:
        return int(stat == Stat.GONE)
    if stat >= HAS_KEYWORD:
        return int(has_keyword(g, pool, place, stat - HAS_KEYWORD, with_auras))
    if stat >= Stat.ARMOUR:
        return _player_stat(g, pool, seat, stat)
    in_lane = zone <= LANE and index < LANES
    if stat == Stat.LIT or stat == Stat.LIGHTABLE:
        lit = in_lane and index == g.light
        return int(lit) if stat == Stat.LIT else int(not lit and g.yard_rules[LANTERN] == 0)
    if stat == Stat.LANE:
        return index if in_lane else -1
    if stat == Stat.FRIENDLY:
        return int(seat == frame.seat)
    if stat == Stat.GONE:
        return int(zone == CARD)
    if zone != BOARD or stat == Stat.COST:
        return _card_stat(g, pool, place, stat, with_auras)
    if not in_lane:
        lives = g.sides[seat].lives
        if stat == Stat.WOUNDS:
            return max(0, pool.lives - lives)
        return lives if stat == Stat.HEALTH else pool.lives * (stat == Stat.FULL_HEALTH)
    minion, mark = g.sides[seat].lanes[index], g.marks[seat].lanes[index]
    if stat == Stat.ATTACK:
        return minion.attack if with_auras else bounded(minion.attack - mark.aura_attack)
    if stat == Stat.HEALTH:
        return minion.health
    if stat == Stat.FULL_HEALTH:
        return minion.full_health
    if stat == Stat.WOUNDS:
        return minion.full_health - minion.health
    return int(minion.asleep != 0) if stat == Stat.ASLEEP else mark.silenced


@inline_rule
def is_constant(written: int) -> bool:
    return written >= -MAX_NUMBER


@inline_rule
def _plain_term(g: State, pool: Pool, frame: Frame, index: int) -> int:
    term = pool.terms[index]
    if term.kind == Term.STAT:
        return stat_at(g, pool, frame, anchored(g, frame, term.subject), term.stat)
    if term.kind == Term.GIVEN:
        return frame.given[term.subject]
    if term.kind == Term.GATHERED:
        return frame.gathered
    if term.kind == Term.LIT:  # by the lane where it last stood
        lit_spots = (1 | 1 << SEAT_SPOTS) << g.light
        return int(spot_bit(last_place(frame.anchors[SELF])) & lit_spots != 0)
    if term.kind == Term.OPTION:
        return frame.option
    if term.kind == Term.ROLLED:
        return frame.roll
    if term.kind == Term.DIE:
        return below(g, term.subject) if g.preview == Preview.OFF else 0
    return int(term.kind == Term.CONSTANT)


@rule
def plain_sum(g: State, pool: Pool, frame: Frame, written: int, target: int) -> int:
    """With a target, the terms that read it. With 0, all others that have no selector."""
    if is_constant(written):
        return 0 if target else written
    total, index = 0, written - COUNTED
    while True:
        term = pool.terms[index]
        if target and term.kind == Term.OWN:
            total += term.times * (stat_at(g, pool, frame, target, term.stat) >> term.halved)
        elif not target:
            total += term.times * (_plain_term(g, pool, frame, index) >> term.halved)
        if term.last:
            return total
        index += 1


@inline_rule
def compares(left: int, outcomes: int, right: int) -> bool:
    return (outcomes >> ((left > right) + (left >= right))) & 1 != 0
