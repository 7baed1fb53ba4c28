"""From the bell to the next player's draw, in stages between which effects can resolve."""

from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import clear_record, nth_bit

from .board import buff
from .constants import DOWNPOUR_PERIOD, LANES, NOBODY, OWNER, SEAT_SPOTS, TURN_MEMORY
from .digs import open_waiting_dig, take_option
from .events import announce, is_heard, note_listeners
from .frames import end_match, has_losses, push
from .grammar import SELF, Event, FrameKind, Preview
from .harm import hurt_minion
from .memory import bounded, is_extended
from .places import refer_to_spot
from .state import Frame, State
from .tables import NO_CARD, Pool
from .traits import age_traits, has_trait
from .vocabulary import (
    AURA,
    BOARD_CHANGED,
    CHARGE,
    COUNTS_CHANGED,
    DOUBLE_STRIKE,
    DOWNPOUR,
    LANTERN,
    MINION_KEYWORDS,
    PASSING,
    Result,
)
from .volley import announce_strike, strike, strike_damage
from .zones import draw

# The stages between these two lines are the lanes of the volley.
RING, TRIGGERS = -2, -1
TURN_ENDS, END_TURN, START_TURN, TURN_STARTS, DRAW = range(LANES, LANES + 5)
# How far a lane has got. Each strike is announced, and then lands.
_ANNOUNCED, _SECOND = 1, 2


@inline_rule
def push_bell(g: State, pool: Pool, stage: int) -> None:
    g.between_turns = 1
    for lane in range(2 * LANES):
        clear_record(g.volley[lane])
    push(g, pool, FrameKind.BELL.value, g.active, NO_CARD, NOBODY).stage = stage


@rule
def close_digs(g: State, pool: Pool) -> None:
    open_waiting_dig(g, pool, g.active)
    while g.sides[g.active].dig_size > 0:
        take_option(g, pool, g.active, 0)


@rule
def ring_bell(g: State, pool: Pool) -> None:
    close_digs(g, pool)
    push_bell(g, pool, RING)


@inline_rule
def _ripen_hand(g: State, pool: Pool) -> None:
    hand = g.secrets[g.active].hand
    for index in range(g.sides[g.active].hand_size):
        entry = hand[index]
        entry.held = bounded(entry.held + 1)
        entry.charge = bounded(entry.charge + pool.cards[entry.card].keywords[CHARGE])


@rule
def _forget_turn(g: State) -> None:
    mover = g.extras[g.active]
    mover.played_before_count = mover.played_count
    for index in range(TURN_MEMORY):
        mover.played_before[index] = mover.played[index]
    for seat in range(2):
        extras = g.extras[seat]
        extras.played_count = extras.died_count = extras.cards_drawn = extras.damage_taken = 0
        for index in range(TURN_MEMORY):
            extras.played[index] = extras.died[index] = NO_CARD


@inline_rule
def end_passing_effects_and_move_light(g: State, pool: Pool) -> None:
    for seat in range(2):
        for lane in range(LANES):
            minion = g.sides[seat].lanes[lane]
            if minion.passing_attack:
                buff(g, seat, lane, -minion.passing_attack, 0, False)
                minion.passing_attack = 0
            for keyword in range(MINION_KEYWORDS):
                minion.keywords[keyword] &= ~PASSING
    if is_extended(g):
        age_traits(g)
        _forget_turn(g)
        note_listeners(g, pool)
    g.stale |= BOARD_CHANGED
    side = g.sides[g.active]
    if not side.light_held and not g.yard_rules[LANTERN]:
        g.light = g.light + 1 if g.light + 1 < pool.lanes else 0
    side.light_held = 0


@inline_rule
def wake_minions(g: State) -> None:
    lanes = g.sides[g.active].lanes
    for lane in range(LANES):
        lanes[lane].asleep >>= 1


@rule
def start_turn(g: State, pool: Pool) -> None:
    g.turn += 1
    g.moves = 0
    side = g.sides[g.active]
    side.max_purr = min(side.max_purr + 1, pool.max_purr)
    side.purr = side.max_purr
    side.power_used = 0
    wake_minions(g)
    if g.yard_rules[DOWNPOUR] and g.turn % DOWNPOUR_PERIOD == 0:
        for spot in range(2 * LANES):
            seat, lane = g.active ^ spot // LANES, spot % LANES
            if g.sides[seat].lanes[lane].card != NO_CARD:
                hurt_minion(g, pool, seat, lane, 1, NOBODY)
        g.doer = NOBODY
        g.unsettled = 1


@inline_rule
def _advance_lane(g: State, pool: Pool, frame: Frame, lane: int) -> bool:
    """True if something happened. Only the minion that began striking can go on with it."""
    damage, progress = strike_damage(g, pool, lane), frame.repeats
    if progress and g.ids[g.active * SEAT_SPOTS + lane] != frame.anchors[SELF] >> 32:
        damage = 0
    if damage == 0:
        return False
    frame.stage, frame.repeats = lane, 0
    if is_extended(g):
        frame.anchors[SELF] = refer_to_spot(g, g.active, lane)
        is_awaited = is_heard(g, Event.STRIKES.value) or is_heard(g, Event.STRUCK.value)
        if is_awaited and not progress & _ANNOUNCED:
            announce_strike(g, pool, lane)
            frame.repeats = progress | _ANNOUNCED
            return True
        if progress < _SECOND and has_trait(g, g.active, lane, DOUBLE_STRIKE):
            frame.repeats = _SECOND
    frame.stage += frame.repeats == 0
    strike(g, pool, lane, damage, progress >= _SECOND)
    return True


@inline_rule
def _announce_turn(g: State, event: int) -> bool:
    """True if it must be heard before the next stage."""
    announce(g, event, refer_to_spot(g, g.active, OWNER), NOBODY, 0)
    return g.event_count > 0


@inline_rule
def _is_quiet(g: State, frame: Frame) -> bool:
    """True if nothing can come between this stage and the next."""
    return g.unsettled | g.event_count | frame.strike_hits | g.standing & 1 << AURA == 0


@rule
def advance_bell(g: State, pool: Pool, frame: Frame, is_watched: bool) -> None:
    """A watcher sees each strike and each stage apart."""
    if frame.stage == RING:
        frame.stage = TRIGGERS
        if _announce_turn(g, Event.RINGING.value):
            return
    if frame.stage == TRIGGERS:
        frame.stage = 0
        if _announce_turn(g, Event.RINGS.value):
            return
    awake = 0
    for lane in range(LANES):
        minion = g.sides[g.active].lanes[lane]
        awake |= ((minion.card != NO_CARD) & (minion.asleep == 0)) << lane
    awake = awake >> frame.stage << frame.stage
    frame.repeats *= (awake >> frame.stage) & 1
    while awake:
        if _advance_lane(g, pool, frame, nth_bit(awake, 0)):
            if is_watched or frame.repeats:
                return
            g.unsettled = has_losses(g)
            if not _is_quiet(g, frame):
                return
        awake &= awake - 1
        frame.repeats = 0
    frame.stage = max(frame.stage, LANES)
    if g.preview != Preview.OFF:
        g.depth = 0
        return
    if frame.stage == TURN_ENDS:
        frame.stage = END_TURN
        if _announce_turn(g, Event.TURN_ENDS.value):
            return
    if frame.stage == END_TURN:
        frame.stage = START_TURN
        g.stale |= COUNTS_CHANGED
        _ripen_hand(g, pool)
        end_passing_effects_and_move_light(g, pool)
        if g.turn >= pool.max_turns:
            end_match(g, Result.CUT_OFF.value)
            return
        g.active = 1 - g.active
        if is_watched or not _is_quiet(g, frame):
            return
    if frame.stage == START_TURN:
        frame.stage = TURN_STARTS
        g.stale |= COUNTS_CHANGED
        start_turn(g, pool)
        if is_watched or not _is_quiet(g, frame):
            return
    if frame.stage == TURN_STARTS:
        frame.stage = DRAW
        if _announce_turn(g, Event.TURN_STARTS.value):
            return
    frame.stage += 1
    g.stale |= COUNTS_CHANGED
    g.depth = 0
    g.between_turns = 0
    draw(g, pool, g.active)
    open_waiting_dig(g, pool, g.active)
    g.doer = NOBODY
    g.unsettled = g.sides[0].lives == 0 or g.sides[1].lives == 0
