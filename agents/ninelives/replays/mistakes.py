"""The moves that cost most, judged on what their player could know."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

import numpy as np

from ninelives_agents.ninelives.replays.adviser import Adviser, Opinion
from ninelives_env import Game

_REDEALS = 24
_SUSPECTS = 6  # for each seat
_SHOWN = 3  # for each seat
_LEAST_COST = 0.02


class Mistake(NamedTuple):
    ply: int  # moves made before it
    seat: int
    better: str
    cost: float  # in chance of winning


def final_chance(game: Game, seat: int) -> float:
    return 0.5 if game.winner is None else float(game.winner == seat)


def _chances_next_turn(games: list[Game], seat: int, adviser: Adviser) -> np.ndarray:
    """The adviser plays both seats until `seat` has had the enemy's reply."""
    chances = np.zeros(len(games))
    handed_over = [False] * len(games)
    waiting = list(range(len(games)))
    while waiting:
        for index in waiting:
            chances[index] = final_chance(games[index], seat)
        live, waiting = [index for index in waiting if not games[index].over], []
        opinions = adviser.opinions([games[index] for index in live], redeals=1)
        for index, opinion in zip(live, opinions, strict=True):
            game = games[index]
            if handed_over[index] and game.to_move == seat:
                chances[index] = opinion.chance
            else:
                handed_over[index] |= game.to_move != seat
                game.play(opinion.best)
                waiting.append(index)
    return chances


def _costs(game: Game, better: str, played: str, adviser: Adviser) -> np.ndarray:
    """On each redeal of what the mover could not see, so that bad luck is no mistake."""
    seat, trials = game.to_move, []
    for seed in range(_REDEALS):
        redealt = game.redeal(seat, seed)
        for move in (better, played):
            trials.append(copy(redealt))
            trials[-1].play(move)
    chances = _chances_next_turn(trials, seat, adviser)
    return chances[::2] - chances[1::2]


def costliest_mistakes(
    games: Sequence[Game], moves: Sequence[str], opinions: Sequence[Opinion], adviser: Adviser
) -> list[Mistake]:
    """The opinions pick the suspects. Playing on then prices them, free of that pick's luck."""
    drops = [opinions[ply].chance - opinions[ply].chances[move] for ply, move in enumerate(moves)]
    suspects = [ply for ply, drop in enumerate(drops) if drop >= _LEAST_COST]
    mistakes: list[Mistake] = []
    for seat in range(2):
        own = sorted((p for p in suspects if games[p].to_move == seat), key=lambda p: -drops[p])
        found = []
        for ply in own[:_SUSPECTS]:
            sample = _costs(games[ply], opinions[ply].best, moves[ply], adviser)
            cost, error = sample.mean(), sample.std(ddof=1) / np.sqrt(len(sample))
            if cost >= max(_LEAST_COST, 2 * error):
                found.append(Mistake(ply, seat, opinions[ply].best, float(cost)))
        mistakes += sorted(found, key=lambda mistake: -mistake.cost)[:_SHOWN]
    return sorted(mistakes, key=lambda mistake: -mistake.cost)
