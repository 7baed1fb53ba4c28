"""The `greedy` baseline for Nine Lives: one move ahead, on a redeal of what it cannot see."""

from typing import Annotated

import numba
import numpy as np

from ninecommon.engine.arrays import Integers, Streams
from ninecommon.engine.jit import Kernel, rule
from ninelives_agents.ninelives.bots.redeal import RedealBot
from ninelives_agents.ninelives.planning.answers import WALK, Walk, Walks, next_answer, start_walk
from ninelives_env.engine.actions import (
    ACTIONS,
    BELL,
    GROUP_START,
    MULLIGAN_CARDS,
    MULLIGAN_GROUP,
)
from ninelives_env.engine.board import held_lanes, lanes_in_use, striking_attack
from ninelives_env.engine.constants import LANES
from ninelives_env.engine.legal import refusal_for
from ninelives_env.engine.memory import copy_game
from ninelives_env.engine.moves import begin_move
from ninelives_env.engine.preview import begin_volley_preview
from ninelives_env.engine.redeal import redeal
from ninelives_env.engine.resolve import resolve
from ninelives_env.engine.state import GAME, OBSERVATION, Observations, State, States
from ninelives_env.engine.tables import NO_CARD, YARN_BALL, Pool, Pools
from ninelives_env.engine.vocabulary import CLAWS, NEIGHBOURS, NINE_LIVES, CardType, Phase, Result

Legal = Annotated[np.ndarray, numba.boolean[:, ::1]]

# Worth, in points of a minion's attack.
_WIN = 1e6
_LIFE = 0.6
_BODY, _HEALTH, _KEYWORD = 1.0, 0.7, 1.5
_PART = 0.6
_HAND_CARD, _HAND_COST = 0.8, 0.05
_TRAP = 3.5
_ITEM = 2.0
_WAKE = 0.1
_SPENDABLE_PURR = 1.0
_FACING_DEFEAT = 50.0
_DEAREST_KEPT = 3.5  # the mulligan swaps cards that cost more


@rule
def _lives(g: State, seat: int) -> int:
    return g.sides[seat].lives + g.extras[seat].armour


@rule
def _worth(g: State, pool: Pool, seat: int) -> float:
    side = g.sides[seat]
    worth = _LIFE * _lives(g, seat) + _TRAP * side.trap_count + _ITEM * side.item_count
    worth += _WAKE * side.wake
    for index in range(side.hand_size):
        card = g.secrets[seat].hand[index].card
        worth += _HAND_CARD * (card != YARN_BALL) + _HAND_COST * pool.cards[card].cost
    for lane in range(LANES):
        minion = side.lanes[lane]
        worth += _PART * (side.part_attack[lane] + side.part_health[lane])
        if minion.card != NO_CARD:
            attack = minion.attack - minion.passing_attack
            worth += _BODY + attack * (1 + (minion.keywords[CLAWS] > 0)) + _HEALTH * minion.health
            worth += _KEYWORD * (minion.keywords[NINE_LIVES] + minion.keywords[NEIGHBOURS])
    return worth


@rule
def _danger(g: State, pool: Pool) -> float:
    """The cost to seat 0 of the enemies that face its empty lanes."""
    damage = 0
    for lane in range(LANES):
        if g.sides[1].lanes[lane].card != NO_CARD and g.sides[0].lanes[lane].card == NO_CARD:
            damage += striking_attack(g, pool, 1, lane)
    return _LIFE * damage + _FACING_DEFEAT * (damage >= _lives(g, 0))


@rule
def _spendable_purr(g: State, pool: Pool) -> int:
    """The cost of the dearest minion that seat 0 could still play."""
    side = g.sides[0]
    dearest = 0
    for index in range(side.hand_size * (held_lanes(side) != lanes_in_use(pool))):
        card = pool.cards[g.secrets[0].hand[index].card]
        if card.type == CardType.MINION and card.cost <= side.purr:
            dearest = max(dearest, card.cost)
    return dearest


@rule
def _score_after_volley(g: State, pool: Pool, turn_goes_on: bool) -> float:
    """Plays the volley out on `g`, and scores what it leaves for seat 0."""
    bonus = _SPENDABLE_PURR * _spendable_purr(g, pool) * turn_goes_on
    if g.phase == Phase.PLAY:
        begin_volley_preview(g, pool)
        resolve(g, pool)
    if g.phase == Phase.OVER:
        return _WIN * (int(g.result == Result.SEAT_0_WON) - int(g.result == Result.SEAT_1_WON))
    return _worth(g, pool, 0) - _worth(g, pool, 1) - _danger(g, pool) + bonus


@rule
def _score_mulligan(g: State, pool: Pool, swapped: int) -> float:
    score = 0.0
    for index in range(MULLIGAN_CARDS):
        if (swapped >> index) & 1:
            score += pool.cards[g.secrets[0].hand[index].card].cost - _DEAREST_KEPT
    return score


@rule
def _score_move(scratch: States, pool: Pool, walk: Walk, action: int) -> float:
    """`scratch[0]` is the redeal. A move that asks questions scores by its best answers."""
    root, after, chosen = scratch[0], scratch[1], scratch[2]
    if root.phase == Phase.ITEMS:
        return 0.0
    if root.phase == Phase.MULLIGAN:
        return _score_mulligan(root, pool, action - GROUP_START[MULLIGAN_GROUP])
    copy_game(after, root)
    if action != BELL:
        begin_move(after, pool, action)
        resolve(after, pool)
    if after.choosing == NO_CARD:
        return _score_after_volley(after, pool, action != BELL)
    best = -np.inf
    start_walk(walk, chosen, after)
    while next_answer(walk, pool, chosen):
        begin_move(chosen, pool, walk.answer)
        resolve(chosen, pool)
        if chosen.choosing == NO_CARD:
            best = max(best, _score_after_volley(chosen, pool, True))
    return best


@Kernel
def _choose(
    seen: Observations,
    legal: Legal,
    pool: Pools,
    streams: Streams,
    scratch: States,
    walks: Walks,
    actions: Integers,
) -> None:
    for i in range(len(seen)):
        scratch[0].random[0] = streams[i]
        redeal(scratch[0], pool[0], seen[i], 0)
        best = -np.inf
        for action in range(ACTIONS - 1, -1, -1):  # the bell comes first, and so wins ties
            # Another engine may offer a move that ours cannot make.
            if legal[i, action] and not refusal_for(scratch[0], pool[0], action):
                score = _score_move(scratch, pool[0], walks[0], action)
                if score > best:
                    best = score
                    actions[i] = action


class GreedyBot(RedealBot):
    """Tries each move on a redeal, and takes the one after which the bell leaves the best board."""

    def _decide(self, observations: np.ndarray, legal: np.ndarray) -> np.ndarray:
        actions = legal.argmax(axis=1)
        streams = self.random.integers(2**64, size=len(legal), dtype=np.uint64)
        seen, scratch = OBSERVATION.over(observations), GAME.zeros(3)
        _choose(seen, legal, self.cards.table, streams, scratch, WALK.zeros(), actions)
        return actions
