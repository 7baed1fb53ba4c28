"""A quick score for every legal move, for a policy to learn from.

A move scores what the evaluation makes of ringing straight after it, plus what the rest of the turn
would add. That rest is planned once for each card, after the card's best move.
"""

from typing import Annotated

import numba
import numpy as np

from ninecommon.engine.arrays import Streams
from ninecommon.engine.jit import Kernel, rule
from ninelives_agents.ninelives.planning.answers import next_answer, start_walk
from ninelives_agents.ninelives.planning.beam import know_hand, plan_turn
from ninelives_agents.ninelives.planning.evaluation import UNIT, Judge, Judges, score_bell
from ninelives_agents.ninelives.planning.planner import FITTED, judge_with, opening_move
from ninelives_agents.ninelives.planning.rows import records_of
from ninelives_agents.ninelives.planning.wins import take_view
from ninelives_agents.ninelives.planning.workspace import (
    Legal,
    Work,
    Works,
    disarm_traps,
    play,
    workspace,
)
from ninelives_env import CardPool
from ninelives_env.engine.actions import ACTIONS, BELL, GROUP_SIZE, GROUP_START, GROUPS
from ninelives_env.engine.memory import copy_game
from ninelives_env.engine.state import Observations
from ninelives_env.engine.tables import NO_CARD, Pool, Pools
from ninelives_env.engine.vocabulary import Phase

Scores = Annotated[np.ndarray, numba.float32[:, ::1]]

_WON = 40.0  # in log-odds, above any evaluation
_SOONER = 0.5  # for a win that takes one step less
_LATER = 0.95  # of what the rest of the turn adds, so that the weightiest move comes first
_OPENING = 0.1  # for the planner's own choice, which is only a rule of thumb


@rule
def _log_odds(score: int) -> float:
    return max(-_WON, min(score / UNIT, _WON))


@rule
def _score_move(work: Work, judge: Judge, pool: Pool, action: int) -> float:
    """With the best answers, if it asks any. Leaves the move made in `work.trial`."""
    moved, walk, chosen = work.trial, work.walk, work.path[0].game
    copy_game(moved, work.world)
    play(work, moved, pool, action)
    if moved.phase == Phase.OVER or moved.choosing == NO_CARD:
        score = _log_odds(score_bell(work, judge, moved, pool, 0))
        return score + _SOONER * (score == _WON and moved.phase == Phase.OVER)
    best = -_WON
    start_walk(walk, chosen, moved)
    while next_answer(walk, pool, chosen):
        play(work, chosen, pool, walk.answer)
        if chosen.choosing == NO_CARD:
            best = max(best, _log_odds(score_bell(work, judge, chosen, pool, 0)))
    return best


@rule
def _score_group(
    work: Work, judge: Judge, pool: Pool, group: int, legal: Legal, scores: Scores, row: int
) -> None:
    actions, best = range(GROUP_START[group], GROUP_START[group] + GROUP_SIZE[group]), BELL
    for action in actions:
        if legal[row, action]:
            scores[row, action] = _score_move(work, judge, pool, action)
            if best == BELL or scores[row, action] > scores[row, best]:
                best = action
    if best == BELL or abs(scores[row, best]) >= _WON:
        return
    copy_game(work.trial, work.world)
    play(work, work.trial, pool, best)
    plan_turn(work, judge, pool, work.trial, 1, 1)
    if work.plans.count == 0:
        return
    ending = _log_odds(work.plans.lines[0].score)
    if ending == _WON:  # which the card's other moves may not lead to
        scores[row, best] = _WON - _SOONER
        return
    rest = _LATER * (ending - scores[row, best])
    for action in actions:
        scores[row, action] += rest * legal[row, action]


@Kernel
def _score_rows(
    works: Works,
    judges: Judges,
    pools: Pools,
    seen: Observations,
    legal: Legal,
    streams: Streams,
    scores: Scores,
) -> None:
    work, judge, pool = works[0], judges[0], pools[0]
    g = work.world
    for row in range(len(seen)):
        take_view(work, pool, seen, legal, streams, row)
        if g.phase != Phase.PLAY:
            scores[row, opening_move(work, judge, pool)] = _OPENING
            continue
        know_hand(g, 0)
        disarm_traps(g, 1)
        for action in range(ACTIONS):
            work.allowed[action] = 1
        for group in range(GROUPS):
            _score_group(work, judge, pool, group, legal, scores, row)


def score_moves(
    cards: CardPool, observations: np.ndarray, legal: np.ndarray, streams: np.ndarray
) -> np.ndarray:
    """(rows, actions), in log-odds of winning, on one redeal of each row and blind to traps."""
    scores, seen = np.zeros(legal.shape, np.float32), records_of(observations, cards, legal)
    _score_rows(workspace(), judge_with(FITTED), cards.table, seen, legal, streams, scores)
    return scores
