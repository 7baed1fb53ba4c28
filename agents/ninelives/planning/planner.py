"""What `scripted` and `mcts` share: a win if there is one, or else the best whole turn."""

from dataclasses import dataclass

import numpy as np

from ninecommon.engine.arrays import Integers, Streams
from ninecommon.engine.jit import Kernel, rule
from ninelives_agents.ninelives.planning.beam import plan_turn
from ninelives_agents.ninelives.planning.evaluation import (
    JUDGE,
    SIDE_TERMS,
    TERMS,
    UNIT,
    Judge,
    Judges,
)
from ninelives_agents.ninelives.planning.rollouts import best_plan
from ninelives_agents.ninelives.planning.rows import records_of
from ninelives_agents.ninelives.planning.weights import WEIGHTS
from ninelives_agents.ninelives.planning.wins import NO_WIN, find_win, take_view
from ninelives_agents.ninelives.planning.workspace import Legal, Work, Works, workspace
from ninelives_env import CardPool
from ninelives_env.engine.actions import (
    DIG_GROUP,
    GROUP_START,
    MULLIGAN_CARDS,
    MULLIGAN_GROUP,
)
from ninelives_env.engine.state import Observations
from ninelives_env.engine.tables import FIRST_ITEM, Pool, Pools
from ninelives_env.engine.vocabulary import CardType, Phase

_FIRST_ITEM_TERM = SIDE_TERMS.offset("items")
_DEAREST_KEPT = 3
_NO_ACTION = -1
FITTED = tuple(WEIGHTS[name] for name, _ in TERMS.leaves())


def judge_with(weights: tuple[float, ...]) -> np.ndarray:
    judge = JUDGE.zeros()
    judge["weights"] = np.rint(np.array(weights) * UNIT)
    return judge


@rule
def opening_move(work: Work, judge: Judge, pool: Pool) -> int:
    """Take the item that the evaluation likes best, and keep only cheap minions."""
    g = work.world
    own = g.secrets[0]
    if g.phase == Phase.ITEMS:
        best, most = 0, -np.inf
        for option in range(g.sides[0].dig_size):
            if FIRST_ITEM <= own.dig[option] < FIRST_ITEM + len(judge.terms.rang.items):
                worth = judge.weights[_FIRST_ITEM_TERM + own.dig[option] - FIRST_ITEM]
                if worth > most:
                    best, most = option, worth
        return GROUP_START[DIG_GROUP] + best
    action = GROUP_START[MULLIGAN_GROUP]
    for index in range(min(g.sides[0].hand_size, MULLIGAN_CARDS)):
        printed = pool.cards[own.hand[index].card]
        keep = printed.type == CardType.MINION and printed.cost <= _DEAREST_KEPT
        if not keep and work.allowed[action + (1 << index)]:
            action += 1 << index
    return action


@Kernel
def _choose(
    works: Works,
    judges: Judges,
    pools: Pools,
    seen: Observations,
    legal: Legal,
    streams: Streams,
    win_effort: int,
    width: int,
    plans: int,
    rollouts: int,
    turns: int,
    actions: Integers,
) -> None:
    work, judge, pool = works[0], judges[0], pools[0]
    for i in range(len(seen)):
        take_view(work, pool, seen, legal, streams, i)
        actions[i] = _NO_ACTION
        if work.world.active != 0 or work.world.phase == Phase.OVER:
            continue
        if work.world.phase != Phase.PLAY:
            actions[i] = opening_move(work, judge, pool)
            continue
        actions[i] = find_win(work, pool, seen[i], win_effort)
        if actions[i] == NO_WIN:
            plan_turn(work, judge, pool, work.world, width, plans)
            if work.plans.count > 0:
                actions[i] = best_plan(work, judge, pool, seen[i], rollouts, turns)


@dataclass(frozen=True)
class Planner:
    width: int  # of the beam, up to MAX_LINES
    plans: int  # whole turns that rollouts compare: a power of two, up to MAX_LINES
    rollouts: int
    turns: int  # that a rollout plays after the mover's
    win_effort: int = 2_000_000  # moves made in search of a win
    weights: tuple[float, ...] = FITTED

    def choose(
        self, cards: CardPool, observations: np.ndarray, legal: np.ndarray, streams: np.ndarray
    ) -> np.ndarray:
        """An action for each row, which depends on that row and its random stream alone."""
        actions = legal.argmax(axis=1)
        rows = np.flatnonzero(legal.sum(axis=1) > 1)
        chosen = np.empty(len(rows), np.int64)
        _choose(
            workspace(), judge_with(self.weights), cards.table,
            records_of(observations[rows], cards, legal[rows]), legal[rows], streams[rows],
            self.win_effort, self.width, self.plans, self.rollouts, self.turns, chosen,
        )  # fmt: skip
        # Another engine's view may list moves that ours would not, or leave some out.
        usable = (chosen != _NO_ACTION) & legal[rows, chosen]
        actions[rows[usable]] = chosen[usable]
        return actions
