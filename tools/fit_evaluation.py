"""Fit the evaluation of `scripted` and `mcts`, and write agents/ninelives/planning/weights.py.

Each round plays games with the weights so far (the first, with `greedy`), and fits a logistic
regression from the terms at the start of each turn to how the game went on.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.special import expit

from ninecommon.batch import BaseBatch
from ninelives_agents.bots.base import CompactBot
from ninelives_agents.matches.match import AT_RANDOM, LocalPlayer, play_games
from ninelives_agents.ninelives.bots.greedy import GreedyBot
from ninelives_agents.ninelives.bots.scripted import ScriptedBot
from ninelives_agents.ninelives.planning.evaluation import TERMS, terms_of
from ninelives_agents.ninelives.planning.planner import Planner
from ninelives_env import Batch
from ninelives_env.engine.state import GAME
from ninelives_env.engine.vocabulary import Phase

WEIGHTS_FILE = Path(__file__).parent.parent / "agents/ninelives/planning/weights.py"
QUICK = Planner(width=2, plans=1, rollouts=0, turns=0, win_effort=0)
GAMES_AT_ONCE = 1000
RANDOM_MOVES = 0.04  # so that the data shows what poor moves lead to
LAMBDA = 0.6  # a target is this much the next turn's target, and the rest its evaluation
RIDGE = 20.0
ROUNDS_REMEMBERED = 3

Turns = list[tuple[np.ndarray, np.ndarray]]  # the games that started a turn, with its terms
Games = tuple[Turns, np.ndarray]  # and the score of the side that rang each game's last such bell


class Explorer(LocalPlayer):
    """Leaves its opening item and a few other moves to chance."""

    def __init__(self, bot: CompactBot, seed: int) -> None:
        super().__init__(bot)
        self._random = np.random.default_rng(seed)

    def choose(self, batch: BaseBatch, games: np.ndarray) -> np.ndarray:
        thinking = self._random.random(len(batch)) > RANDOM_MOVES
        thinking &= GAME.over(batch.get_state()["games"])["phase"] != Phase.ITEMS
        actions = np.full(len(games), AT_RANDOM)
        actions[thinking[games]] = super().choose(batch, games[thinking[games]])
        return actions


def sample_games(bot: CompactBot, seed: int) -> Games:
    batch, rang = Batch(GAMES_AT_ONCE, seed=seed, yard_rules=None), np.zeros(GAMES_AT_ONCE, int)
    turns: Turns = []

    def note(live: np.ndarray, _: np.ndarray) -> None:
        states = GAME.over(batch.get_state()["games"])
        starting = live[((states["moves"] == 0) & (states["turn"] > 1))[live]]
        turns.append((starting, terms_of(states[starting], batch.cards)))
        rang[starting] = 1 - batch.to_move[starting]

    rewards = play_games(batch, [Explorer(bot, seed)], (0, 0), note).rewards
    return turns, (rewards[np.arange(len(batch)), rang] + 1) / 2


def targets_of(games: Games, weights: np.ndarray, trust: float) -> np.ndarray:
    turns, later = games[0], games[1].copy()
    targets = []
    for rows, terms in reversed(turns):
        targets.append(later[rows])
        later[rows] = 1 - (trust * expit(terms @ weights) + (1 - trust) * later[rows])
    return np.concatenate(targets[::-1])


def fit(played: list[Games], weights: np.ndarray) -> np.ndarray:
    """Newton's method, with the targets following the weights."""
    terms = np.concatenate([terms for turns, _ in played for _, terms in turns]).astype(np.float32)
    ridge = RIDGE * np.eye(len(weights))
    for step in range(8):
        trust = (1 - LAMBDA) * (step > 2)
        targets = np.concatenate([targets_of(games, weights, trust) for games in played])
        chances = expit(terms @ weights.astype(np.float32))
        curvature = terms.T @ (terms * (chances * (1 - chances))[:, None]) + ridge
        slope = terms.T @ (chances - targets).astype(np.float32) + ridge @ weights
        weights = weights - np.linalg.solve(curvature, slope)
    return weights


def write_weights(weights: np.ndarray) -> None:
    names = (name for name, _ in TERMS.leaves())
    lines = [f'    "{name}": {weight:.4f},\n' for name, weight in zip(names, weights, strict=True)]
    heading = '"""Log-odds for each term of the evaluation. Written by tools/fit_evaluation.py."""'
    WEIGHTS_FILE.write_text(f"{heading}\n\nWEIGHTS = {{\n{''.join(lines)}}}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--thousands", type=int, default=3, help="of games in each round")
    options = parser.parse_args()
    bot: CompactBot = GreedyBot(0)
    weights = np.zeros(TERMS.words)
    played: list[Games] = []
    for number in range(options.rounds):
        first_seed = 1_000_000 + number * options.thousands
        played += [sample_games(bot, first_seed + part) for part in range(options.thousands)]
        played = played[-ROUNDS_REMEMBERED * options.thousands :]
        weights = fit(played, np.zeros_like(weights))
        bot = ScriptedBot(number)
        bot.planner = replace(QUICK, weights=tuple(weights))
        write_weights(weights)
        print(f"round {number + 1} of {options.rounds}", flush=True)


if __name__ == "__main__":
    main()
