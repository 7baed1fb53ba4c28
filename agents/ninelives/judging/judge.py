"""What each legal Nine Lives move comes to: whether it wins, is safe or is absurd."""

from typing import Annotated

import numba
import numpy as np

from ninecommon.card_pool import BasePool
from ninecommon.engine.arrays import Streams
from ninecommon.engine.jit import Kernel, rule
from ninelives_agents.core.game_parts import Verdicts
from ninelives_agents.ninelives.judging.absurd import Absurdity, absurdity
from ninelives_agents.ninelives.judging.scratch import SCRATCH, Scratch, Scratches, play_on_copy
from ninelives_agents.ninelives.planning.answers import MOST_QUESTIONS, next_answer, start_walk
from ninelives_agents.ninelives.planning.engine_call import THREAT, call_at, engine_address
from ninelives_agents.ninelives.planning.rows import records_of
from ninelives_agents.ninelives.planning.workspace import disarm_traps
from ninelives_env.engine.actions import ACTIONS, BELL
from ninelives_env.engine.constants import FULL_LIVES, MAX_NUMBER
from ninelives_env.engine.legal import refusal_for
from ninelives_env.engine.redeal import redeal
from ninelives_env.engine.state import OBSERVATION, SIDE, Observations, State
from ninelives_env.engine.tables import NO_CARD, Pool, Pools
from ninelives_env.engine.vocabulary import Phase, Result

Flags = Annotated[np.ndarray, numba.boolean[:, ::1]]
Numbers = Annotated[np.ndarray, numba.int16[:, ::1]]

ABSURDITIES = tuple(kind.name.lower() for kind in Absurdity)

_REDEALS = 48  # in all of which a win must hold, if a trap or chance has a say
_SAFE_REDEALS = 12  # the same for a move that stops a lethal Threat by chance
_MOST_LIVES_CUT, _MOST_OWN_LIVES_CUT = 18, 6
_NEAR_SAFE = 4  # the most lives that the bell may leave to spare in a made-up near loss
_NEAR_MISS = 1  # how far above a move's reach a made-up finish may leave the enemy
_EXACT_SHARE = 0.5
_ENEMY_LIVES = OBSERVATION.offset("theirs") + SIDE.offset("lives")
_OWN_LIVES = OBSERVATION.offset("mine") + SIDE.offset("lives")


@rule
def _ring(scratch: Scratch, pool: Pool, g: State) -> None:
    if g.phase == Phase.PLAY and g.active == 0:
        call_at(scratch.engine, g, pool, BELL)


@rule
def _lives_to_spare(scratch: Scratch, pool: Pool, rung: State) -> int:
    """What the enemy's Threat would leave seat 0, which has rung. It plays on `rung`."""
    if rung.phase == Phase.OVER:
        return MAX_NUMBER * (rung.result != Result.SEAT_1_WON)
    lives = rung.sides[0].lives + 0
    call_at(scratch.engine, rung, pool, THREAT)
    return max(lives - rung.threat, -MAX_NUMBER)


@rule
def _measure(scratch: Scratch, pool: Pool, g: State, answers: Numbers, action: int) -> int:
    """The most damage that the move and the bell do, with the best answers, which it notes."""
    rung, walk = scratch.rung[0], scratch.walk
    most = -g.sides[1].lives - 1
    scratch.by_chance, scratch.spare = 0, -MAX_NUMBER
    play_on_copy(scratch, pool, scratch.moved, g, action)
    start_walk(walk, rung, scratch.moved)
    asks = rung.choosing != NO_CARD
    while not asks or next_answer(walk, pool, rung):
        if asks:
            call_at(scratch.engine, rung, pool, walk.answer)
        if rung.choosing != NO_CARD:
            continue
        _ring(scratch, pool, rung)
        damage = g.sides[1].lives - rung.sides[1].lives
        scratch.by_chance |= rung.random[0] != g.random[0]
        if damage > most:
            most = damage
            for index in range(MOST_QUESTIONS):
                answers[action, index] = walk.actions[index] if index < walk.length else BELL
        scratch.spare = max(scratch.spare, _lives_to_spare(scratch, pool, rung))
        if not asks:
            break
    return most


@rule
def _wins_in(scratch: Scratch, pool: Pool, g: State, answers: Numbers, action: int) -> bool:
    trial = scratch.rung[0]
    play_on_copy(scratch, pool, trial, g, action)
    for index in range(MOST_QUESTIONS):
        if trial.phase == Phase.PLAY and trial.choosing != NO_CARD:
            if refusal_for(trial, pool, answers[action, index]):
                return False
            call_at(scratch.engine, trial, pool, answers[action, index])
    _ring(scratch, pool, trial)
    return trial.result == Result.SEAT_0_WON


@Kernel
def _judge(
    scratches: Scratches,
    pools: Pools,
    seen: Observations,
    legal: Flags,
    streams: Streams,
    absurd: Numbers,
    wins: Flags,
    damage: Numbers,
    spare: Numbers,
    answers: Numbers,
) -> None:
    scratch, pool = scratches[0], pools[0]
    root, armed = scratch.root, scratch.armed
    for i in range(len(seen)):
        root.random[0] = streams[i]
        redeal(root, pool, seen[i], 0)
        disarm_traps(root, 1)
        if root.phase != Phase.PLAY:
            continue
        hopes, in_doubt = 0, root.sides[1].trap_count > 0
        armed.random[0] = root.random[0]
        for action in range(ACTIONS - 1, -1, -1):  # the bell first, as others are set against it
            if legal[i, action]:
                damage[i, action] = _measure(scratch, pool, root, answers, action)
                spare[i, action] = scratch.spare
                if damage[i, action] >= root.sides[1].lives:
                    wins[i, action] = True
                    hopes += 1
                    in_doubt |= scratch.by_chance != 0
                    continue
                if scratch.by_chance and spare[i, action] > 0 >= spare[i, BELL]:
                    for _ in range(_SAFE_REDEALS):
                        redeal(armed, pool, seen[i], 0)
                        disarm_traps(armed, 1)
                        _measure(scratch, pool, armed, answers, action)
                        spare[i, action] = min(spare[i, action], scratch.spare)
                absurd[i, action] = absurdity(scratch, pool, action)
        for _ in range((_REDEALS if in_doubt else 1) * (hopes > 0)):
            redeal(armed, pool, seen[i], 0)
            for action in range(ACTIONS):
                if wins[i, action]:
                    wins[i, action] = _wins_in(scratch, pool, armed, answers, action)


def judge(
    observations: np.ndarray, legal: np.ndarray, cards: BasePool, random: np.random.Generator
) -> Verdicts:
    """From compact observations and boolean masks."""
    scratch = SCRATCH.zeros()
    scratch["engine"] = engine_address()
    streams = random.integers(2**64, size=len(legal), dtype=np.uint64)
    found = Verdicts(*(np.zeros(legal.shape, t) for t in (np.int16, bool, np.int16, np.int16)))
    answers = np.zeros((ACTIONS, MOST_QUESTIONS), np.int16)
    seen = records_of(observations, cards, legal)
    _judge(scratch, cards.table, seen, legal, streams, *found, answers)
    found.absurd[(legal == (found.absurd > 0)).all(axis=1)] = 0
    return found


def near_finishes(
    observations: np.ndarray, verdicts: Verdicts, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Rows in which some move adds damage, and copies with the enemy at about that many lives.

    Real games offer a win in one move too seldom to learn it from.
    """
    lives = observations[:, _ENEMY_LIVES]
    by_bell, most = verdicts.damage[:, BELL].clip(0), verdicts.damage.max(axis=1)
    rows = np.flatnonzero((most > by_bell) & (lives - most <= _MOST_LIVES_CUT))
    copies = observations[rows]
    cut = random.integers(by_bell[rows] + 1, most[rows] + _NEAR_MISS, endpoint=True)
    # The hard finishes are those that only the best move makes.
    cut = np.where(random.random(len(rows)) < _EXACT_SHARE, most[rows], cut)
    copies[:, _ENEMY_LIVES] = np.minimum(cut, FULL_LIVES)
    return rows, copies


def near_losses(
    observations: np.ndarray, legal: np.ndarray, verdicts: Verdicts, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Rows in which a move lessens the Threat, and copies with about as many lives as that takes.

    In some it is not quite lethal, or a student would learn to block always.
    """
    spare = verdicts.spare
    by_bell, most = spare[:, BELL], np.minimum(spare.max(axis=1), observations[:, _OWN_LIVES])
    rows = np.flatnonzero(legal[:, BELL] & (by_bell < most) & (by_bell <= _MOST_OWN_LIVES_CUT))
    copies = observations[rows]
    cut = random.integers(by_bell[rows] - _NEAR_SAFE, most[rows])
    copies[:, _OWN_LIVES] -= np.maximum(cut, copies[:, _OWN_LIVES] - FULL_LIVES).astype(np.int16)
    return rows, copies


def drills(
    observations: np.ndarray, legal: np.ndarray, verdicts: Verdicts, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Some finishes are under a lethal Threat too, or a student would learn to block instead."""
    threatened, losses = near_losses(observations, legal, verdicts, random)
    mixed = observations.copy()
    mixed[threatened] = losses
    finishes = (near_finishes(rows, verdicts, random) for rows in (observations, mixed))
    rows, copies = map(np.concatenate, zip(*finishes, (threatened, losses), strict=True))
    return rows, copies
