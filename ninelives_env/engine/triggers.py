"""The steps that a minion keeps while it stands. A bell or death frame runs them, one by one."""

from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import nth_bit

from .board import spot_of
from .constants import LANES, SEAT_SPOTS
from .state import Frame, State
from .tables import Pool
from .vocabulary import ALLY_DEATH, AT_BELL, TURN_START
from .zones import FrameKind


@inline_rule
def has_steps(g: State, pool: Pool, seat: int, lane: int, kind: int) -> bool:
    standing = pool.cards[g.sides[seat].lanes[lane].card].standing
    return (standing >> kind) & 1 != 0 and g.marks[seat].lanes[lane].silenced == 0


@rule
def take_up(g: State, pool: Pool, frame: Frame, seat: int, lane: int, kind: int) -> None:
    """Point a frame at one of a minion's standing effects."""
    minion = g.sides[seat].lanes[lane]
    frame.seat = seat
    frame.card = minion.card
    frame.lane = lane
    frame.self_id = g.ids[seat * SEAT_SPOTS + lane]
    frame.gathered = minion.gathered
    frame.step = pool.cards[minion.card].standing_steps[kind]
    frame.end = pool.cards[minion.card].standing_steps[kind + 1]


@rule
def line_up(g: State, pool: Pool, frame: Frame, seat: int, kind: int) -> None:
    """Note whose triggers are due, so that a minion that moves or arrives later adds none."""
    row = LANES * (kind == ALLY_DEATH)
    frame.seat = seat
    for lane in range(LANES):
        if has_steps(g, pool, seat, lane, kind):
            g.due_ids[row + lane] = g.ids[seat * SEAT_SPOTS + lane]
            frame.due |= 1 << lane


@rule
def next_trigger(g: State, pool: Pool, frame: Frame) -> None:
    kind = ALLY_DEATH
    if frame.kind == FrameKind.BELL:
        kind = AT_BELL if frame.stage < LANES else TURN_START
    spot = spot_of(g, g.due_ids[LANES * (kind == ALLY_DEATH) + nth_bit(frame.due, 0)])
    frame.due &= frame.due - 1
    if spot:
        lane = nth_bit(spot, 0) % SEAT_SPOTS
        if has_steps(g, pool, frame.seat, lane, kind):
            take_up(g, pool, frame, frame.seat, lane, kind)
