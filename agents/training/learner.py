"""All that a run changes as it goes, and one round of playing and learning."""

import time
from typing import Any

import numpy as np
import torch

from ..bots.base import CompactBot
from ..bots.registry import load_bot
from ..evaluation.match import play_match
from ..games import game_package
from . import ppo
from .league import League
from .network import PointerNetwork
from .options import TrainOptions
from .rollout import Collector

_GAMES, _WEIGHTS, _CHOICES, _BASELINES = range(4)


def _seed(options: TrainOptions, purpose: int) -> int:
    """Far above any seed that `evaluate.py` takes, so that it never replays a training deal."""
    return (purpose + 1) << 128 | options.seed


def _torch_seed(options: TrainOptions, purpose: int) -> int:
    return int(np.random.SeedSequence(_seed(options, purpose)).generate_state(1)[0])


def pick_device(asked: str) -> torch.device:
    if asked == "cuda" and not torch.cuda.is_available():
        raise ValueError("device: torch finds no CUDA device")
    return torch.device("cuda" if asked != "cpu" and torch.cuda.is_available() else "cpu")


class _LearnerBot(CompactBot):
    """The network's likeliest move, as its export would play."""

    def __init__(self, learner: "Learner") -> None:
        super().__init__(0, learner.pool, learner.options.game.name)
        self._learner = learner

    @torch.no_grad()
    def _decide(self, observations: np.ndarray, legal: np.ndarray) -> np.ndarray:
        table = self._learner.card_table
        inputs = (torch.as_tensor(array, device=table.device) for array in (observations, legal))
        return self._learner.network(*inputs, table)[0].argmax(1).cpu().numpy()


class Learner:
    def __init__(self, options: TrainOptions, pool: Any) -> None:
        self.options = options
        self.pool = pool
        self.package = game_package(options.game.name)
        self.updates = 0
        self.decisions = 0
        self.seconds = 0.0
        device = pick_device(options.device)
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(_torch_seed(options, _WEIGHTS))
            self.network = PointerNetwork(self.package.LAYOUT, options.model).to(device)
        self.optimiser = torch.optim.Adam(self.network.parameters(), eps=1e-6, fused=True)
        self.rng = torch.Generator().manual_seed(_torch_seed(options, _CHOICES))
        self.card_table = torch.as_tensor(pool.features, device=device)
        self.league = League(self.network, options.league)
        self._deal = {"cards": pool, "decks": options.decks, "yard_rules": options.yard_rules}
        self.batch = self.package.Batch(
            options.ppo.games, seed=_seed(options, _GAMES), skip_forced=True, **self._deal
        )
        league_games = round(options.league.share * options.ppo.games)
        self.collector = Collector(self.batch, options.ppo.steps, league_games, self.card_table)

    def _scheduled(self, first: float, final: float) -> float:
        return first + (final - first) * self.decisions / self.options.decisions

    def play_and_learn(self) -> dict[str, float]:
        """Gives the figures to log."""
        options = self.options.ppo
        learning_rate = self._scheduled(options.learning_rate, options.final_learning_rate)
        entropy_weight = self._scheduled(options.entropy, options.final_entropy)
        self.optimiser.param_groups[0]["lr"] = learning_rate
        started = time.perf_counter()
        rollout = self.collector.collect(self.network, self.league.opponent, self.rng)
        played = time.perf_counter()
        figures = ppo.update(
            *(self.network, self.optimiser, rollout, self.card_table),
            *(options, entropy_weight, self.rng),
        )
        league_games = slice(self.collector.league_games)
        games = int(rollout.done[:, league_games].sum())
        opponent_points = (games - float(rollout.rewards[:, league_games].sum())) / 2
        self.league.record(opponent_points, games)
        if games:
            figures["league/score"] = 1 - opponent_points / games
        self.updates += 1
        self.decisions += rollout.actions.numel()
        self.league.advance(self.updates, self.network, self.rng)
        seconds = time.perf_counter() - started
        self.seconds += seconds
        return figures | {
            "schedule/learning_rate": learning_rate,
            "schedule/entropy_weight": entropy_weight,
            "speed/decisions_per_second": rollout.actions.numel() / seconds,
            "speed/rollout_share": (played - started) / seconds,
        }

    def baseline_scores(self) -> dict[str, float]:
        """The same deals each time, with no effect on what is learnt."""
        options, seed = self.options, _seed(self.options, _BASELINES)
        scores = {}
        for name in options.eval.opponents:
            opponent = load_bot(name, seed, self.pool, options.game.name)
            scores[name] = play_match(
                *(_LearnerBot(self), opponent, self.package, options.eval.games // 2, seed),
                **self._deal,
                skip_forced=True,
            ).score
        return scores

    def state_dict(self) -> dict[str, Any]:
        games = {
            key: torch.from_numpy(value) if isinstance(value, np.ndarray) else value
            for key, value in self.batch.get_state().items()
        }
        return {
            "network": self.network.state_dict(),
            "optimiser": self.optimiser.state_dict(),
            "league": self.league.state_dict(),
            "players": [{"games": games, "rng": self.rng.get_state()}],
            "updates": self.updates,
            "decisions": self.decisions,
            "seconds": self.seconds,
        }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.network.load_state_dict(state["network"])
        self.optimiser.load_state_dict(state["optimiser"])
        self.league.load_state_dict(state["league"])
        player = state["players"][0]
        self.rng.set_state(player["rng"])
        self.batch.set_state(
            {k: v.numpy() if torch.is_tensor(v) else v for k, v in player["games"].items()}
        )
        self.updates, self.decisions = state["updates"], state["decisions"]
        self.seconds = state["seconds"]
