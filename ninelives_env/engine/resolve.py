"""The one loop that runs a move's effects to their end."""

from ninecommon.engine.jit import inline_rule, rule

from .auras import refresh_auras
from .bell import advance_bell
from .board import raise_ghost
from .constants import NOBODY, STACK_DEPTH, STEPS_PER_MOVE
from .frames import begin_death, end_match, settle, spring_trap
from .state import Frame, State
from .tables import Pool
from .triggers import next_trigger
from .verbs import run_step
from .vocabulary import AURA, Result, TrapEvent
from .zones import FrameKind, add_to_hand


@inline_rule
def _answer_hit(g: State, pool: Pool, frame: Frame) -> None:
    striker_id = NOBODY
    if frame.strike_hits > 0:
        frame.strike_hits -= 1
        striker_id = frame.striker_id
    else:
        frame.other_hits -= 1
    spring_trap(g, pool, TrapEvent.OWNER_HIT.value, striker_id)


@inline_rule
def _finish(g: State, pool: Pool, frame: Frame) -> None:
    """The frame's steps are done. It stays on the stack while ally-death triggers are due."""
    g.depth -= frame.due == 0
    if frame.kind == FrameKind.MINION:
        spring_trap(g, pool, TrapEvent.MINION_PLAYED.value, frame.self_id)
    elif frame.follow_up and frame.kind == FrameKind.SPELL:
        add_to_hand(g, frame.seat, frame.card, True, True)
    elif frame.follow_up:
        frame.follow_up = 0
        raise_ghost(g, pool, frame.seat, frame.lane)


@rule
def resolve(g: State, pool: Pool) -> None:
    """Before a frame goes on come all deaths, then owner-hit traps. Neither cuts into a death."""
    steps = 0
    while True:
        if (g.standing >> AURA) & 1:
            refresh_auras(g, pool)
        if g.depth == 0:
            return
        frame = g.stack[g.depth - 1]
        if steps > STEPS_PER_MOVE or g.depth == STACK_DEPTH:
            end_match(g, Result.CUT_OFF.value)
        elif g.death_count > 0 and frame.kind != FrameKind.DEATH:
            begin_death(g, pool)
        elif frame.strike_hits + frame.other_hits > 0:
            _answer_hit(g, pool, frame)
        elif frame.step < frame.end:
            frame.step += 1
            steps += 1
            run_step(g, pool, frame, pool.steps[frame.step - 1])
            settle(g)
        elif frame.due and not frame.follow_up:
            next_trigger(g, pool, frame)
        elif frame.kind == FrameKind.BELL:
            advance_bell(g, pool, frame)
        else:
            _finish(g, pool, frame)
