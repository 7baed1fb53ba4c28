"""The one loop that runs a move's effects to their end."""

from enum import IntEnum

from ninecommon.engine.instructions import rarely
from ninecommon.engine.jit import inline_rule, rule

from .auras import refresh_auras
from .bell import advance_bell
from .board import raise_ghost
from .constants import NOBODY, OWNER, STACK_DEPTH, STEPS_PER_MOVE
from .events import announce, is_heard
from .frames import announce_dying, begin_death, end_match, settle
from .grammar import CHOSEN, SELF, Event, FrameKind, Preview
from .moves import note_played, skip_idle_question
from .places import index_in, last_place, refer_to_spot
from .state import Frame, State
from .steps import next_step, run_step
from .tables import NO_CARD, Pool
from .triggers import answer_owner_hit, hear_events, start_trigger
from .vocabulary import AURA, BOARD_CHANGED, COUNTS_CHANGED, RESTLESS, Result
from .zones import add_to_hand


class Progress(IntEnum):
    DONE = 0
    RAN_STEP = 1  # the one that the top frame was at
    OTHER = 2


@inline_rule
def _finish(g: State, pool: Pool, frame: Frame) -> None:
    """The frame's steps are done."""
    actor, chosen = frame.anchors[SELF], frame.anchors[CHOSEN]
    if frame.replays > 0:
        frame.replays -= 1
        printed = pool.cards[frame.card]
        frame.step = printed.first_farewell if frame.dying else printed.first_step
    elif frame.kind == FrameKind.DEATH and frame.follow_up:
        frame.follow_up = 0
        raise_ghost(g, pool, frame.seat, index_in(last_place(actor)))
    else:
        g.depth -= 1
        if frame.kind == FrameKind.MINION or frame.kind == FrameKind.SPELL:
            g.stale |= COUNTS_CHANGED
            note_played(g, pool, frame.card, actor, chosen)
        if frame.kind == FrameKind.MINION:
            announce(g, Event.SUMMONED.value, actor, NOBODY, 0)
        elif frame.kind == FrameKind.POWER:
            announce(g, Event.POWER_USED.value, refer_to_spot(g, frame.seat, OWNER), chosen, 0)
        elif frame.follow_up:
            add_to_hand(g, pool, frame.seat, frame.card, True, True)


@inline_rule
def _is_trigger_due(g: State, frame: Frame) -> bool:
    """Those of a death wait for its Farewell Gift and its Ghost."""
    if not rarely(g.due_count) or g.due[g.due_count - 1].depth < g.depth:
        return False
    is_busy = frame.step < frame.end or frame.replays > 0 or frame.follow_up != 0
    return g.depth == 0 or frame.kind != FrameKind.DEATH or not is_busy


@inline_rule
def proceed(g: State, pool: Pool, is_watched: bool) -> int:
    """Do the next thing, and give the Progress. For a watcher, settling is a thing of its own.

    Before a frame goes on come all deaths, then owner-hit traps, then its other triggers.
    """
    if g.unsettled and is_heard(g, Event.DYING.value):
        announce_dying(g)
    if rarely(g.event_count):
        hear_events(g, pool)
    if g.unsettled:
        settle(g)
        if is_watched:
            return Progress.OTHER.value
    if rarely((g.standing >> AURA) & 1) and g.stale & (g.standing >> RESTLESS << 1 | BOARD_CHANGED):
        refresh_auras(g, pool)
    g.stale = 0
    if g.depth + g.due_count == 0:
        if g.choosing != NO_CARD and g.preview == Preview.OFF and skip_idle_question(g, pool):
            return Progress.OTHER.value
        g.steps = 0
        return Progress.DONE.value
    frame = g.stack[max(g.depth - 1, 0)]
    if rarely(g.steps > STEPS_PER_MOVE or g.depth >= STACK_DEPTH - 1):
        end_match(g, Result.CUT_OFF.value)
    elif g.depth > 0 and g.death_count > 0 and not frame.dying:
        begin_death(g, pool)
    elif g.depth > 0 and rarely(frame.strike_hits + frame.other_hits > 0):
        answer_owner_hit(g, pool, frame)
    elif _is_trigger_due(g, frame):
        start_trigger(g, pool)
    elif frame.step < frame.end:
        g.steps += pool.steps[frame.step].effort
        g.doer = frame.anchors[SELF]
        g.unsettled = 1
        if next_step(g, pool, frame):
            g.stale = BOARD_CHANGED
            run_step(g, pool, frame, pool.steps[frame.step - 1])
            return Progress.RAN_STEP.value
    elif frame.kind == FrameKind.BELL:
        advance_bell(g, pool, frame, is_watched)
    else:
        _finish(g, pool, frame)
    return Progress.OTHER.value


@rule
def resolve(g: State, pool: Pool) -> None:
    while True:  # as the loop's test, Python would write the call out twice
        if proceed(g, pool, False) == Progress.DONE:
            return
