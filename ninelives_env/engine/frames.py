"""The stack of effects in progress, and what puts a frame on it: traps and deaths."""

from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import clear_record, close_up

from .board import leave, raise_wake
from .constants import LANES, NOWHERE, SEAT_SPOTS, WAITING_DEATHS
from .state import NO_GIFT, Frame, State
from .tables import NO_CARD, Pool
from .triggers import line_up
from .vocabulary import ALLY_DEATH, DUMPSTER, Phase, Result
from .zones import FrameKind, Preview, add_to_deck, add_to_fallen, is_token, show


@inline_rule
def push(g: State, pool: Pool, kind: int, seat: int, card: int) -> Frame:
    """Start a card's Purrcry, cast or fire."""
    frame = g.stack[g.depth]
    g.depth += 1
    clear_record(frame)
    frame.kind = kind
    frame.seat = seat
    frame.card = card
    frame.step = pool.cards[card].first_step
    frame.end = pool.cards[card].first_farewell
    frame.lane = NOWHERE
    frame.aim = NOWHERE
    return frame


@rule
def end_match(g: State, result: int) -> None:
    g.phase = Phase.OVER.value
    g.result = result
    g.depth = 0
    g.death_count = 0
    g.between_turns = 0


@inline_rule
def settle(g: State) -> None:
    """After a step or a strike: end the match, or take the dead off the board together."""
    seat_0_lost, seat_1_lost = g.sides[0].lives == 0, g.sides[1].lives == 0
    if seat_0_lost or seat_1_lost:
        result = Result.SEAT_1_WON if seat_0_lost else Result.SEAT_0_WON
        end_match(g, Result.DRAW.value if seat_0_lost and seat_1_lost else result.value)
        return
    for order in range(2):
        seat = g.active ^ order
        for lane in range(LANES):
            minion = g.sides[seat].lanes[lane]
            if (minion.card != NO_CARD) & (minion.health == 0):
                if g.death_count == WAITING_DEATHS:
                    end_match(g, Result.CUT_OFF.value)
                    return
                death = g.deaths[(g.death_start + g.death_count) % WAITING_DEATHS]
                death.card = minion.card
                death.spot = seat * SEAT_SPOTS + lane
                silenced = g.standing != 0 and g.marks[seat].lanes[lane].silenced != 0
                death.gathered = NO_GIFT if silenced else minion.gathered
                g.death_count += 1
                leave(g, seat, lane)


@rule
def begin_death(g: State, pool: Pool) -> None:
    death = g.deaths[g.death_start]
    g.death_start = (g.death_start + 1) % WAITING_DEATHS
    g.death_count -= 1
    seat, card = death.spot // SEAT_SPOTS, death.card
    frame = push(g, pool, FrameKind.DEATH.value, seat, card)
    frame.step = pool.cards[card].first_farewell
    frame.end = frame.step if death.gathered == NO_GIFT else pool.cards[card].end
    frame.lane = death.spot % SEAT_SPOTS
    frame.gathered = death.gathered
    frame.follow_up = raise_wake(g.sides[seat], 1)
    if (g.standing >> ALLY_DEATH) & 1:
        line_up(g, pool, frame, seat, ALLY_DEATH)
    if is_token(pool, card):
        return
    if g.yard_rules[DUMPSTER]:
        add_to_deck(g, seat, card, 0)
    else:
        add_to_fallen(g.sides[seat], card)


@rule
def spring_trap(g: State, pool: Pool, event: int, cause_id: int) -> None:
    """Fire the waiting player's oldest trap for this event, if there is one."""
    if g.preview != Preview.OFF:
        return
    seat = 1 - g.active
    side, traps = g.sides[seat], g.secrets[seat].traps
    for index in range(side.trap_count):
        card = traps[index]
        if pool.cards[card].event == event:
            frame = push(g, pool, FrameKind.PLAIN.value, seat, card)
            frame.cause_id = cause_id
            frame.gathered = side.trap_gathered[index]
            close_up(traps, index, side.trap_count)
            close_up(side.trap_gathered, index, side.trap_count)
            side.trap_count -= 1
            show(side, card)
            return
