"""Whole games in compiled code, with a record of each move that the learner made."""

import math
from typing import Annotated, Any

import numba
import numpy as np

from ninecommon.engine.arrays import Integers, Streams
from ninecommon.engine.chance import stream_below
from ninecommon.engine.jit import Kernel, rule
from ninecommon.engine.memory import copy_record
from ninecommon.engine.move_sets import write_mask
from ninecommon.engine.records import Field, Record
from ninelives_agents.ninelives.lookahead.network import NARROW, Network, Networks
from ninelives_agents.ninelives.lookahead.outcomes import (
    Outlook,
    Outlooks,
    chance,
    list_outcomes,
)
from ninelives_agents.ninelives.lookahead.rows import BAGS, INPUTS
from ninelives_agents.ninelives.planning.beam import know_hand
from ninelives_agents.ninelives.planning.workspace import Works, disarm_traps, play
from ninelives_agents.training.rollout import OPPONENT_SEAT
from ninelives_env.engine.actions import ACTIONS, BELL
from ninelives_env.engine.legal import list_moves
from ninelives_env.engine.memory import copy_game
from ninelives_env.engine.move_sets import Masks
from ninelives_env.engine.observe import observe
from ninelives_env.engine.redeal import redeal
from ninelives_env.engine.state import Observations, States
from ninelives_env.engine.tables import Pools
from ninelives_env.engine.vocabulary import Phase

SHORTLIST = 8  # moves that the policy draws from: the best, by the evaluation
NO_ACTION = -1
_RESOLUTION = 1 << 30

STEP = Record(
    Field("game", "its number in the rollout", of=np.int32),
    Field("seat", "that moved", of=np.int32),
    Field("count", "moves on the shortlist", of=np.int32),
    Field("chosen", "its place there", of=np.int32),
    Field("settles", "1 for a bell or a move of the opening", of=np.int32),
    Field("goes_on", "1 if the mover had more than the bell left", of=np.int32),
    Field("ends", "1 if the look-ahead saw the match end", of=np.int32),
    Field("log_probability", "of the move, as it was drawn", of=np.float32),
    Field("chance", "of winning after the move, by the evaluation", of=np.float32),
    Field("rest", "the part of its promise that is not the network's", of=np.float32),
    Field("expected", "the same, over the policy's moves", of=np.float32),
    Field("regret", "what the policy's likeliest move had more", of=np.float32),
    Field("outcomes", "the shortlist's places among all", SHORTLIST, np.int32),
    Field("values", "of the shortlist, in log-odds", SHORTLIST, np.float32),
    Field("turns", "what the policy read of each", SHORTLIST, NARROW),
    Field("inputs", "of the position that the move led to", of=INPUTS),
)
Step = Annotated[Any, numba.from_dtype(STEP.dtype)]
Steps = Annotated[np.ndarray, numba.from_dtype(STEP.dtype)[::1]]


@rule
def _shortlist(look: Outlook, step: Step) -> int:
    """Fill `step.outcomes` by falling value, with one for each move. Gives how many."""
    best, count, index = step.outcomes, 0, 0
    while index < look.count:
        pick, action = index, look.outcomes[index].actions[0]
        while index < look.count and look.outcomes[index].actions[0] == action:
            pick = index if look.outcomes[index].value > look.outcomes[pick].value else pick
            index += 1
        place = count
        count = min(count + 1, SHORTLIST)
        while place > 0 and look.outcomes[best[place - 1]].value < look.outcomes[pick].value:
            if place < SHORTLIST:
                best[place] = best[place - 1]
            place -= 1
        if place < SHORTLIST:
            best[place] = pick
    return count


@rule
def _draw(look: Outlook, net: Network, uniform: float, step: Step) -> int:
    """Draw a move from the policy, and record it. Gives its outcome."""
    count, best = _shortlist(look, step), step.outcomes
    top = best[0]
    for place in range(count):
        top = best[place] if look.outcomes[best[place]].score > look.outcomes[top].score else top
    total = expected = 0.0
    for place in range(count):
        outcome = look.outcomes[best[place]]
        odds = math.exp(net.sharpness * (outcome.score - look.outcomes[top].score))
        total += odds
        expected += odds * chance(outcome.value)
        step.values[place] = outcome.value
        copy_record(step.turns[place], outcome.turn)
    left, logit = uniform * total, 0.0
    for place in range(count):
        if left >= 0:
            logit = net.sharpness * (look.outcomes[best[place]].score - look.outcomes[top].score)
            left -= math.exp(logit)
            step.chosen = place
    outcome = look.outcomes[best[step.chosen]]
    step.count, step.rest = count, outcome.rest
    step.goes_on, step.ends = outcome.goes_on, outcome.ends
    step.log_probability = logit - math.log(total)
    step.chance, step.expected = chance(outcome.value), expected / total
    step.regret = chance(look.outcomes[top].value) - step.chance
    copy_record(step.inputs, outcome.inputs)
    return best[step.chosen]


@Kernel
def play_on(
    works: Works,
    looks: Outlooks,
    nets: Networks,
    pools: Pools,
    games: States,
    streams: Streams,
    rival_actions: Integers,
    seen: Observations,
    masks: Masks,
    steps: Steps,
    count: int,
) -> int:
    """Play each game until it ends, a rival must move in it, or `steps` is full.

    The first games have a rival, with an entry in `rival_actions`, `seen` and `masks`; `seen` has
    one more. Gives the new count of steps.
    """
    work, look, net, pool = works[0], looks[0], nets[0], pools[0]
    g, view = work.trial, seen[len(seen) - 1]
    for action in range(ACTIONS):
        work.allowed[action] = 1
    for i in range(len(games)):
        has_rival = i < len(rival_actions)
        if games[i].phase == Phase.OVER:
            continue
        copy_game(g, games[i])
        if has_rival and rival_actions[i] != NO_ACTION:
            play(work, g, pool, rival_actions[i])
        while g.phase != Phase.OVER and count < len(steps):
            seat, step = g.active + 0, steps[count]
            if has_rival and seat == OPPONENT_SEAT:
                break
            observe(g, seat, view)
            look.start.random[0] = stream_below(streams, i, _RESOLUTION) << 32 | i
            redeal(look.start, pool, view, 0)
            know_hand(look.start, 0)
            disarm_traps(look.start, 1)
            list_outcomes(work, look, net, pool, look.start, True, 0.0)
            uniform = stream_below(streams, i, _RESOLUTION) / _RESOLUTION
            action = look.outcomes[_draw(look, net, uniform, step)].actions[0]
            step.game, step.seat = i, seat
            step.settles = action == BELL or g.phase != Phase.PLAY
            count += 1
            play(work, g, pool, action)
        if has_rival:
            observe(g, OPPONENT_SEAT, seen[i])
            list_moves(g, pool, look.moves)
            write_mask(look.moves, masks[i])
        copy_game(games[i], g)
    return count


@Kernel
def renumber_rows(steps: Steps, numbers: Integers) -> None:
    """So that games of two pools can share one first layer."""
    for step in steps:
        for place in range(step.inputs.starts[BAGS]):
            step.inputs.rows[place] = numbers[step.inputs.rows[place]]
