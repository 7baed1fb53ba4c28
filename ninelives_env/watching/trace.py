"""A move in slow motion.

The engine resolves a move in one call. Here the interpreter runs that same loop, `resolve`, over
the same compiled rules, so that the game can be copied after each of them.
"""

from copy import copy
from enum import IntEnum
from functools import partial
from types import FunctionType
from typing import Any, NamedTuple

import numpy as np

from ninecommon.engine.jit import Kernel

from ..engine import resolve as loop
from ..engine.auras import refresh_auras
from ..engine.bell import advance_bell
from ..engine.frames import begin_death, end_match, settle
from ..engine.moves import begin_move
from ..engine.resolve import _answer_hit, _finish
from ..engine.state import GAME, States
from ..engine.tables import Pools
from ..engine.triggers import next_trigger
from ..engine.verbs import Verb, run_step
from ..game import Game
from ..moves import move_to_action


class Effect(NamedTuple):
    """One step of a card, item or power. By the time it runs, both seats have seen the card."""

    seat: int
    row: int
    minion_id: int
    verb: Verb


class Beat(NamedTuple):
    state: np.ndarray  # a GAME record in the middle of a move: fit to look at, not to play on
    effect: Effect | None


class _Rule(IntEnum):
    """What starts a move, and all that `resolve` calls, by their names there."""

    begin_move = 0
    refresh_auras = 1
    end_match = 2
    begin_death = 3
    _answer_hit = 4
    run_step = 5
    settle = 6
    next_trigger = 7
    advance_bell = 8
    _finish = 9


@Kernel
def _call(game: States, pools: Pools, rule: int, number: int) -> None:
    """Python cannot pass a record to a rule. Each frame that `resolve` passes is the top one."""
    g, pool = game[0], pools[0]
    frame = g.stack[max(g.depth - 1, 0)]
    if rule == _Rule.begin_move:
        begin_move(g, pool, number)
    elif rule == _Rule.refresh_auras:
        refresh_auras(g, pool)
    elif rule == _Rule.end_match:
        end_match(g, number)
    elif rule == _Rule.begin_death:
        begin_death(g, pool)
    elif rule == _Rule._answer_hit:
        _answer_hit(g, pool, frame)
    elif rule == _Rule.run_step:
        run_step(g, pool, frame, pool.steps[frame.step - 1])
    elif rule == _Rule.settle:
        settle(g)
    elif rule == _Rule.next_trigger:
        next_trigger(g, pool, frame)
    elif rule == _Rule.advance_bell:
        advance_bell(g, pool, frame)
    else:
        _finish(g, pool, frame)


def trace(game: Game, move: str) -> list[Beat]:
    """The game after each thing that the move does. `game` itself is left as it is."""
    copy(game).play(move)  # the rules below take it for granted that the move is legal
    words = game._words.copy()
    state, table = GAME.over(words), game.cards.table
    beats = []

    def call(rule: _Rule, *arguments: Any) -> None:
        effect = None
        if rule == _Rule.run_step:
            frame, step = arguments[2:]
            effect = Effect(int(frame.seat), int(frame.card), int(frame.self_id), Verb(step.verb))
        last = arguments[-1]
        _call(state, table, rule.value, last if isinstance(last, int) else 0)
        beats.append(Beat(GAME.over(words.copy()), effect))

    call(_Rule.begin_move, move_to_action(move))
    compiled: Any = loop.resolve
    rules = {rule.name: partial(call, rule) for rule in _Rule}
    interpreted = FunctionType(compiled.py_func.__code__, vars(loop) | rules)
    interpreted(state.view(np.recarray)[0], table.view(np.recarray)[0])
    return beats
