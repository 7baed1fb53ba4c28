"""Rollouts in which a policy network plays both seats, batched over moves and redeals."""

import time
from collections.abc import Callable

import numpy as np

from ninecommon.engine.arrays import Integers, Streams
from ninecommon.engine.jit import Kernel
from ninecommon.engine.move_sets import count_moves, nth_move, write_mask
from ninelives_agents.ninelives.planning.guess import guess_world
from ninelives_agents.ninelives.planning.rows import records_of
from ninelives_agents.ninelives.planning.wins import find_wins
from ninelives_agents.ninelives.planning.workspace import Works, has_won, play, workspace
from ninelives_env import CardPool
from ninelives_env.engine.actions import ACTIONS
from ninelives_env.engine.legal import list_moves, refusal_for
from ninelives_env.engine.move_sets import MASK, Masks
from ninelives_env.engine.observe import observe
from ninelives_env.engine.state import GAME, OBSERVATION, Observations, States
from ninelives_env.engine.tables import Pools
from ninelives_env.engine.vocabulary import Phase

Evaluate = Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]

_TURNS = 2  # the mover's and the enemy's reply
_MOST_DECISIONS = 40  # a rollout that is still going takes the value where it stands
_REPLY_WEIGHT = 0.3  # of the value before the enemy's reply, which steadies the one after it
_ROWS_AT_ONCE = 48  # between looks at the clock
_TICK = 1e-6
_OVER = -1  # in place of the seat to move


def _factors() -> np.ndarray:
    """For a hash of an observation that ignores the order of the moves that led to it."""
    factors = np.random.default_rng(0).integers(2**63, size=OBSERVATION.words)
    ordered = [".shown[" in path or ".fallen[" in path for path, _ in OBSERVATION.leaves()]
    return np.where(ordered, 0, factors)


_FACTORS = _factors()


@Kernel
def _deal(pools: Pools, seen: Observations, streams: Streams, games: States) -> None:
    for i in range(len(games)):
        games[i].random[0] = streams[i]
        guess_world(games[i], pools[0], seen[0])


@Kernel
def _advance(
    works: Works,
    pools: Pools,
    games: States,
    rows: Integers,
    actions: Integers,
    seen: Observations,
    masks: Masks,
    report: Integers,
) -> None:
    """Make a move and any forced ones after it. Reports a seat, a turn and a key or reward each."""
    work, pool = works[0], pools[0]
    moves = work.path[0].moves
    for i in range(len(rows)):
        g, action = games[rows[i]], actions[i]
        refused = refusal_for(g, pool, action) != 0  # another engine's view may list such a move
        while not refused:
            play(work, g, pool, action)
            list_moves(g, pool, moves)
            if count_moves(moves) != 1:
                break
            action = nth_move(moves, 0)
        if refused or g.phase == Phase.OVER:
            report[3 * i] = _OVER
            report[3 * i + 2] = int(has_won(g, 0)) - int(refused or has_won(g, 1))
            continue
        observe(g, g.active, seen[i])
        write_mask(moves, masks[i])
        key = 0
        for word in range(len(_FACTORS)):
            key += seen[i].words[word] * _FACTORS[word]
        report[3 * i], report[3 * i + 1], report[3 * i + 2] = g.active, g.turn, key


def guessed_worlds(cards: CardPool, observation: np.ndarray, streams: np.ndarray) -> np.ndarray:
    """A game for each random stream, in which seat 0 has this observation."""
    worlds = GAME.zeros(len(streams))
    _deal(cards.table, records_of(observation[None].copy(), cards), streams, worlds)
    return worlds


class OutOfTime(Exception):
    """The next call to the network would end after the deadline."""


class PolicyRollouts:
    """The rollouts of one decision. The network sees each distinct observation once."""

    def __init__(
        self,
        evaluate: Evaluate,
        cards: CardPool,
        observation: np.ndarray,
        deadline: float,
        seconds_a_row: float,
    ) -> None:
        self._evaluate, self._cards, self._deadline = evaluate, cards, deadline
        self._observation = observation
        self._answers: dict[int, tuple[int, float]] = {}
        self._seconds_a_row = max(seconds_a_row, _TICK)

    def _ask(self, seen: np.ndarray, masks: np.ndarray, keys: list[int]) -> np.ndarray:
        """The policy's action and value for each row."""
        new = list({key: row for row, key in enumerate(keys) if key not in self._answers}.values())
        while new:
            started = time.perf_counter()
            count = int(min(_ROWS_AT_ONCE, (self._deadline - started) / self._seconds_a_row))
            if count < 1:
                raise OutOfTime
            rows, new = new[:count], new[count:]
            probabilities, values = self._evaluate(seen[rows], masks[rows])
            actions = np.where(masks[rows], probabilities, -1).argmax(axis=1)
            answers = zip(actions.tolist(), values.reshape(-1).tolist(), strict=True)
            self._answers.update(zip([keys[row] for row in rows], answers, strict=True))
            self._seconds_a_row = max(time.perf_counter() - started, _TICK) / len(rows)
        return np.array([self._answers[key] for key in keys]).reshape(-1, 2)

    def rewards(self, first_actions: np.ndarray, streams: np.ndarray) -> np.ndarray:
        """The mover's expected reward after each action (rows) in each stream's redeal."""
        worlds = guessed_worlds(self._cards, self._observation, streams)
        games = GAME.over(np.tile(worlds["words"], (len(first_actions), 1)))
        turn = int(worlds["turn"][0])
        rows, actions = np.arange(len(games)), np.repeat(first_actions, len(streams))
        last, before_reply = np.zeros(len(games)), np.full(len(games), np.nan)
        for _ in range(_MOST_DECISIONS):
            seen = np.empty((len(rows), OBSERVATION.words), np.int16)
            masks, report = np.empty((len(rows), ACTIONS), np.int8), np.zeros((len(rows), 3), int)
            outputs = OBSERVATION.over(seen), MASK.over(masks), report.reshape(-1)
            _advance(workspace(), self._cards.table, games, rows, actions, *outputs)
            over = report[:, 0] == _OVER
            last[rows[over]] = before_reply[rows[over]] = report[over, 2]
            rows, (seats, turns, keys) = rows[~over], report[~over].T
            answers = self._ask(seen[~over], masks[~over], keys.tolist())
            last[rows] = answers[:, 1] * (1 - 2 * seats)
            replying = rows[(turns > turn) & np.isnan(before_reply[rows])]
            before_reply[replying] = last[replying]
            going = turns < turn + _TURNS
            rows, actions = rows[going], answers[going, 0].astype(np.int64)
            if not len(rows):
                break
        before_reply = np.where(np.isnan(before_reply), last, before_reply)
        return (last + _REPLY_WEIGHT * (before_reply - last)).reshape(len(first_actions), -1)


def load_kernels() -> None:
    """Loading takes longer than a move may, so a bot does it when it is made."""
    _ = workspace(), _deal.compiled, _advance.compiled, find_wins.compiled
