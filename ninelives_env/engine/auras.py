"""Auras. Each refresh adds them all up afresh, and changes each minion by the difference."""

from ninecommon.engine.jit import rule
from ninecommon.engine.memory import clear_record, nth_bit

from .board import set_aura_share
from .constants import LANES, SEAT_SPOTS, STACK_DEPTH
from .counting import applies, number
from .memory import bounded, bounded_change
from .state import Frame, State
from .tables import NO_CARD, Pool, Step
from .targets import spots_reached
from .triggers import has_steps, take_up
from .verbs import Verb
from .vocabulary import AURA, FROM_AURA, HAND_TYPES, MARKED, MINION_KEYWORDS, RUSH
from .zones import FrameKind


@rule
def _add_step(g: State, pool: Pool, frame: Frame, step: Step) -> None:
    amount = number(g, pool, frame, step, step.amount)
    attack = number(g, pool, frame, step, step.attack)
    health = number(g, pool, frame, step, step.health)
    spots = spots_reached(g, frame, step.target)
    while spots:
        spot = nth_bit(spots, 0)
        spots &= spots - 1
        seat, lane = spot // SEAT_SPOTS, spot % SEAT_SPOTS
        if step.verb == Verb.CHANGE_COST:
            costs = g.marks[seat].aura_cost
            for index in range(HAND_TYPES):
                if (step.detail == 0) | (step.detail == index + 1):
                    costs[index] = bounded_change(costs[index] + amount)
        elif step.verb == Verb.GIVE:
            g.boosts[seat * LANES + lane].keywords |= 1 << step.detail
        else:
            boost = g.boosts[seat * LANES + lane]
            boost.attack = bounded_change(boost.attack + attack)
            boost.health = bounded(boost.health + health)


@rule
def _apply_boost(g: State, seat: int, lane: int) -> None:
    minion, boost = g.sides[seat].lanes[lane], g.boosts[seat * LANES + lane]
    set_aura_share(g, seat, lane, boost.attack, boost.health)
    for keyword in range(MINION_KEYWORDS):
        if not (boost.keywords >> keyword) & 1:
            minion.keywords[keyword] &= ~FROM_AURA
        elif minion.keywords[keyword] == 0:
            minion.keywords[keyword] = FROM_AURA
            if keyword == RUSH:
                minion.asleep = 0


@rule
def refresh_auras(g: State, pool: Pool) -> None:
    """A second refresh changes nothing, so a saved position loads as it was."""
    for place in range(2 * LANES):
        clear_record(g.boosts[place])
    for seat in range(2):
        for index in range(HAND_TYPES):
            g.marks[seat].aura_cost[index] = 0
    frame = g.stack[STACK_DEPTH - 1]  # spare: a match that needs this frame is cut off
    frame.kind = FrameKind.AURA.value
    g.standing &= ~(1 << AURA)
    for seat in range(2):
        for lane in range(LANES):
            if has_steps(g, pool, seat, lane, AURA):
                g.standing |= 1 << AURA
                take_up(g, pool, frame, seat, lane, AURA)
                for index in range(frame.step, frame.end):
                    if applies(g, frame, pool.steps[index]):
                        _add_step(g, pool, frame, pool.steps[index])
    for seat in range(2):
        for lane in range(LANES):
            if g.sides[seat].lanes[lane].card != NO_CARD:
                _apply_boost(g, seat, lane)


@rule
def restore_standing_effects(g: State, pool: Pool) -> None:
    """For a board that was written from outside, once its minions have ids."""
    for seat in range(2):
        for lane in range(LANES):
            g.standing |= pool.cards[g.sides[seat].lanes[lane].card].standing
        for word in range(len(g.marks[seat].words)):
            g.standing |= (g.marks[seat].words[word] != 0) << MARKED
    refresh_auras(g, pool)
