"""Comparing plans by playing each out on the same redeals, with traps, draws and chance."""

import math
from typing import Annotated, Any

import numba
import numpy as np

from ninecommon.engine.jit import rule
from ninecommon.engine.memory import copy_record
from ninecommon.engine.records import Field, Record
from ninelives_agents.ninelives.lookahead.network import Network
from ninelives_agents.ninelives.lookahead.outcomes import (
    Outlook,
    appraise,
    best_outcome,
    chance,
    list_outcomes,
)
from ninelives_agents.ninelives.lookahead.plans import UNIT, see_as_mover
from ninelives_agents.ninelives.planning.beam import know_hand
from ninelives_agents.ninelives.planning.guess import guess_world
from ninelives_agents.ninelives.planning.rollouts import is_settled, sort_lines
from ninelives_agents.ninelives.planning.workspace import Line, Work, play
from ninelives_env.engine.actions import ACTIONS, BELL
from ninelives_env.engine.legal import refusal_for
from ninelives_env.engine.memory import copy_game
from ninelives_env.engine.state import Observation, State
from ninelives_env.engine.tables import NO_CARD, Pool
from ninelives_env.engine.vocabulary import Phase

EFFORT = Record(
    Field("width", "of the beam; 0 to play the policy's move", of=np.int32),
    Field("plans", "whole turns that rollouts compare", of=np.int32),
    Field("rollouts", "the most for one move", of=np.int32),
    Field("turns", "that a rollout plays after the mover's", of=np.int32),
    Field("win_moves", "the most to make in search of a sure win", of=np.int32),
    Field("win_reach", "no such search if every plan leaves the enemy more lives", of=np.int32),
    Field("prior", "the rollouts that a plan's own evaluation counts for", of=np.float32),
    Field(
        "reach", "a plan this far behind, over the root of its rollouts, drops out", of=np.float32
    ),
    Field("fade", "the weight of a rollout's bell, against the next", of=np.float32),
    Field("softness", "divides log-odds, so that no lopsided redeal decides alone", of=np.float32),
)
Effort = Annotated[Any, numba.from_dtype(EFFORT.dtype)]
Efforts = Annotated[np.ndarray, numba.from_dtype(EFFORT.dtype)[::1]]


@rule
def _follow(work: Work, pool: Pool, g: State, line: Line) -> bool:
    """Make the line's moves. Gives whether a new card, a trap or chance calls for more thought."""
    enemy = g.sides[1 - g.active]
    traps = enemy.trap_count + 0
    for index in range(line.length):
        if refusal_for(g, pool, line.actions[index]):
            return True
        play(work, g, pool, line.actions[index])
        if enemy.trap_count < traps:
            return True
    return line.bonus > 0 or g.choosing != NO_CARD


@rule
def _play_turn(work: Work, look: Outlook, net: Network, pool: Pool, g: State) -> None:
    """The policy's moves, up to the bell."""
    while g.phase != Phase.OVER:
        see_as_mover(look, g)
        list_outcomes(work, look, net, pool, look.start, True, 0.0)
        outcome = look.outcomes[best_outcome(look)]
        if outcome.actions[0] == BELL:
            return
        for place in range(outcome.length):
            if place > 0 and refusal_for(g, pool, outcome.actions[place]):
                break
            play(work, g, pool, outcome.actions[place])
        if not (outcome.goes_on or outcome.ends) and g.choosing == NO_CARD:
            return


@rule
def _rollout(
    work: Work, look: Outlook, net: Network, pool: Pool, effort: Effort, line: Line
) -> float:
    """Seat 0's chance of winning, averaged over the bells of this turn and the next few."""
    g, outcome = work.trial, look.outcomes[0]
    copy_game(g, work.world)
    thinks = _follow(work, pool, g, line)
    total = weights = 0.0
    for turn in range(effort.turns + 1):
        seat = turn % 2
        if thinks or turn > 0:
            _play_turn(work, look, net, pool, g)
        if g.phase != Phase.OVER:
            play(work, g, pool, BELL)
        copy_game(look.start, g)
        know_hand(look.start, seat)
        appraise(work, look, net, pool, look.start, seat, Phase.PLAY.value, False, outcome)
        total = effort.fade * total + chance(outcome.ring * (1 - 2 * seat) / effort.softness)
        weights = effort.fade * weights + 1
    return total / weights + line.bonus / UNIT / 4 / effort.softness


@rule
def _drop_the_beaten(work: Work, look: Outlook, effort: Effort) -> None:
    best = work.candidates
    sort_lines(best, work.line)
    out_of_reach = best.lines[0].total - effort.reach * math.sqrt(effort.prior + look.redeals)
    while best.lines[best.count - 1].total < out_of_reach:
        best.count -= 1


@rule
def start_race(work: Work, look: Outlook, effort: Effort) -> None:
    """Make `work.plans`, of which there is one at least, the candidates. The leader is first."""
    best = work.candidates
    copy_record(best, work.plans)
    for index in range(best.count):
        best.lines[index].total = effort.prior * chance(
            best.lines[index].score / UNIT / effort.softness
        )
    for action in range(ACTIONS):
        work.allowed[action] = 1
    look.redeals = 0
    _drop_the_beaten(work, look, effort)


@rule
def race(
    work: Work, look: Outlook, net: Network, pool: Pool, effort: Effort, seen: Observation
) -> int:
    """Go on until the candidates agree on a move or the rollouts run out. Gives those made."""
    best, made = work.candidates, 0
    while not is_settled(best) and made + best.count <= effort.rollouts:
        guess_world(work.world, pool, seen)
        for index in range(best.count):
            best.lines[index].total += _rollout(work, look, net, pool, effort, best.lines[index])
        made += best.count
        look.redeals += 1
        _drop_the_beaten(work, look, effort)
    return made
