"""From the bell to the next player's draw, in stages between which effects can resolve."""

from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import clear_record

from .board import buff, hurt_minion, striking_attack
from .constants import DOWNPOUR_PERIOD, LANES, MAX_PURR, NOBODY, SEAT_SPOTS
from .digs import open_waiting_dig, take_option
from .frames import end_match, push, settle, spring_trap
from .memory import bounded
from .state import Frame, State
from .tables import NO_CARD, Pool
from .triggers import line_up
from .vocabulary import (
    AT_BELL,
    CHARGE,
    CLAWS,
    DOWNPOUR,
    LANTERN,
    MINION_KEYWORDS,
    PASSING,
    TURN_START,
    Result,
    TrapEvent,
)
from .zones import FrameKind, Preview, draw, hurt_owner

# The stages between the first two are the lanes of the volley, and after the last comes the draw.
RING = -1
END_TURN, START_TURN, TURN_TRIGGERS = range(LANES, LANES + 3)


@inline_rule
def push_bell(g: State, pool: Pool, stage: int) -> None:
    g.between_turns = 1
    for lane in range(LANES):
        clear_record(g.volley[lane])
    push(g, pool, FrameKind.BELL.value, g.active, NO_CARD).stage = stage


@rule
def close_digs(g: State, pool: Pool) -> None:
    open_waiting_dig(g, pool, g.active)
    while g.sides[g.active].dig_size > 0:
        take_option(g, pool, g.active, 0)


@rule
def ring_bell(g: State, pool: Pool) -> None:
    close_digs(g, pool)
    push_bell(g, pool, RING)
    spring_trap(g, pool, TrapEvent.BELL.value, NOBODY)


@rule
def _strike(g: State, pool: Pool, lane: int) -> None:
    seat, enemy = g.active, 1 - g.active
    damage = striking_attack(g, pool, seat, lane)
    if damage == 0:
        return
    strike = g.volley[lane]
    strike.damage = damage
    reach = 1 if g.sides[seat].lanes[lane].keywords[CLAWS] else 0
    for hit_lane in range(max(0, lane - reach), min(LANES, lane + reach + 1)):
        victim = g.sides[enemy].lanes[hit_lane]
        if victim.card == NO_CARD:
            strike.owner_lanes |= 1 << hit_lane
            hurt_owner(g, enemy, damage, g.ids[seat * SEAT_SPOTS + lane])
        else:
            strike.minion_lanes |= 1 << hit_lane
            hurt_minion(victim, damage)
    settle(g)


@inline_rule
def _ripen_hand(g: State, pool: Pool) -> None:
    for index in range(g.sides[g.active].hand_size):
        entry = g.secrets[g.active].hand[index]
        entry.held = bounded(entry.held + 1)
        entry.charge = bounded(entry.charge + pool.cards[entry.card].keywords[CHARGE])


@inline_rule
def end_passing_effects_and_move_light(g: State) -> None:
    for seat in range(2):
        for lane in range(LANES):
            minion = g.sides[seat].lanes[lane]
            if minion.passing_attack:
                buff(g, seat, lane, -minion.passing_attack, 0, False)
                minion.passing_attack = 0
            for keyword in range(MINION_KEYWORDS):
                minion.keywords[keyword] &= ~PASSING
    side = g.sides[g.active]
    if not side.light_held and not g.yard_rules[LANTERN]:
        g.light = (g.light + 1) % LANES
    side.light_held = 0


@inline_rule
def wake_minions(g: State) -> None:
    for lane in range(LANES):
        g.sides[g.active].lanes[lane].asleep >>= 1


@inline_rule
def _start_turn(g: State) -> None:
    g.turn += 1
    g.moves = 0
    side = g.sides[g.active]
    side.max_purr = min(side.max_purr + 1, MAX_PURR)
    side.purr = side.max_purr
    side.power_used = 0
    wake_minions(g)
    if g.yard_rules[DOWNPOUR] and g.turn % DOWNPOUR_PERIOD == 0:
        for seat in range(2):
            for lane in range(LANES):
                hurt_minion(g.sides[seat].lanes[lane], 1)
        settle(g)


@rule
def advance_bell(g: State, pool: Pool, frame: Frame) -> None:
    stage = frame.stage
    if stage == RING:
        stage = frame.stage = 0
        if (g.standing >> AT_BELL) & 1:
            line_up(g, pool, frame, g.active, AT_BELL)
            return
    lanes = g.sides[g.active].lanes
    while stage < LANES and (lanes[stage].card == NO_CARD) | (lanes[stage].asleep != 0):
        stage += 1
    frame.stage = stage + 1
    if stage < LANES:
        _strike(g, pool, stage)
    elif g.preview != Preview.OFF:
        g.depth = 0
    elif stage == END_TURN:
        _ripen_hand(g, pool)
        end_passing_effects_and_move_light(g)
        if g.turn >= pool.max_turns:
            end_match(g, Result.CUT_OFF.value)
        else:
            g.active = 1 - g.active
    elif stage == START_TURN:
        _start_turn(g)
    elif stage == TURN_TRIGGERS and (g.standing >> TURN_START) & 1:
        line_up(g, pool, frame, g.active, TURN_START)
    else:
        g.depth = 0
        g.between_turns = 0
        draw(g, g.active)
        open_waiting_dig(g, pool, g.active)
        if g.sides[0].lives == 0 or g.sides[1].lives == 0:
            settle(g)
