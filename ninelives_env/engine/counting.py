"""What a step or a card reads from the game: conditions, counted numbers and costs."""

from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import count_bits, nth_bit

from .board import held_lanes, spot_of
from .constants import FULL_LIVES, MAX_NUMBER, SEAT_SPOTS
from .memory import bounded, bounded_change
from .state import Frame, State
from .tables import Pool, Step
from .vocabulary import COUNTED, HAND_TYPES, Condition, Tally
from .zones import FrameKind


@inline_rule
def applies(g: State, frame: Frame, step: Step) -> bool:
    if step.condition == Condition.GATHERING:
        return frame.gathered != 0
    if step.condition == Condition.LIT:
        return frame.lane == g.light
    return g.sides[frame.seat].wake >= step.least_wake


@rule
def _count(g: State, seat: int, tally: int) -> int:
    """Each tally is a public fact, so that neither a cost nor a preview gives a secret away."""
    side, enemy = g.sides[seat], g.sides[1 - seat]
    if tally == Tally.WAKE:
        return side.wake
    if tally == Tally.FRIENDS:
        return count_bits(held_lanes(side))
    if tally == Tally.ENEMIES:
        return count_bits(held_lanes(enemy))
    if tally == Tally.HAND:
        return side.hand_size
    if tally == Tally.ENEMY_HAND:
        return enemy.hand_size
    if tally == Tally.TRAPS:
        return side.trap_count
    if tally == Tally.FALLEN:
        return side.fallen_count
    if tally == Tally.MISSING_LIVES:
        return max(0, FULL_LIVES - side.lives)
    return side.purr


@rule
def _own_attack(g: State, pool: Pool, frame: Frame) -> int:
    spot = spot_of(g, frame.self_id)
    if spot == 0:
        return pool.cards[frame.card].attack
    lane = nth_bit(spot, 0) % SEAT_SPOTS
    attack = g.sides[frame.seat].lanes[lane].attack
    if frame.kind == FrameKind.AURA:  # or auras would feed on each other
        return bounded(attack - g.marks[frame.seat].lanes[lane].aura_attack)
    return attack


@inline_rule
def number(g: State, pool: Pool, frame: Frame, step: Step, written: int) -> int:
    """The value of a step's amount, attack or health."""
    if written >= -MAX_NUMBER:
        return written
    tally = written - COUNTED
    if tally == Tally.OWN_ATTACK:
        return bounded_change(step.times * _own_attack(g, pool, frame))
    return bounded_change(step.times * _count(g, frame.seat, tally))


@rule
def _cost_change(g: State, pool: Pool, seat: int, index: int) -> int:
    printed, marks = pool.cards[g.secrets[seat].hand[index].card], g.marks[seat]
    change = marks.cost_change[index] + marks.aura_cost[min(printed.type, HAND_TYPES) - 1]
    return change - (_count(g, seat, printed.cheaper_by) if printed.cheaper_by else 0)


@inline_rule
def hand_cost(g: State, pool: Pool, seat: int, index: int) -> int:
    """What a card in hand costs now."""
    entry = g.secrets[seat].hand[index]
    printed = pool.cards[entry.card]
    cost = printed.cost + entry.twin
    if g.standing | printed.cheaper_by:
        return max(0, cost + _cost_change(g, pool, seat, index))
    return cost
