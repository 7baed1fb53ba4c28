"""All that a run changes as it goes, and one round of playing and learning."""

import copy
import time
from functools import partial
from typing import Any

import torch
from torch import Tensor

from ninelives_agents.games import game_package
from ninelives_agents.training.gpu_rollout import GpuCollector, fastest, places_for_games
from ninelives_agents.training.league import League
from ninelives_agents.training.network import PointerNetwork
from ninelives_agents.training.optimiser import Optimiser
from ninelives_agents.training.options import TrainOptions
from ninelives_agents.training.ppo import FIGURES, Lesson
from ninelives_agents.training.rollout import Collector
from ninelives_agents.training.seeds import Purpose, seed_for, torch_seed_for
from ninelives_agents.training.team import Team

_COUNTERS = ("updates", "decisions", "seconds")


class Learner:
    """Every rank holds the same weights, and each of its threads plays games of its own."""

    def __init__(self, options: TrainOptions, pool: Any, team: Team) -> None:
        self.options = options
        self.pool = pool
        self.team = team
        self.package = game_package(options.game.name)
        self.updates = 0
        self.decisions = 0
        self.seconds = 0.0
        self.decisions_per_update = options.ppo.games * options.ppo.steps * team.ranks
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(torch_seed_for(options.seed, Purpose.WEIGHTS))
            self.network = PointerNetwork(self.package.LAYOUT, options.model).to(team.device)
        self.average = copy.deepcopy(self.network).requires_grad_(False)
        self.optimiser = Optimiser(self.network)
        self.card_table = torch.as_tensor(pool.features, device=team.device)
        league_seed = torch_seed_for(options.seed, Purpose.LEAGUE)
        self.league = League(self.network, options.league, league_seed)
        self.batch_options = {
            "cards": pool,
            "decks": options.decks,
            "yard_rules": options.yard_rules,
            "skip_forced": True,
        }
        self.collectors = self._new_collectors()

    def _new_collector(self, thread: int, games: int) -> Collector:
        options, team = self.options, self.team
        league_games = int(options.league.share * games)
        if (games - league_games) * options.ppo.steps < 2 * options.ppo.minibatches:
            raise ValueError("ppo.minibatches: too many for so few games and steps a thread")
        stream = (team.rank, thread, self.updates)
        games_seed = seed_for(options.seed, Purpose.GAMES, *stream)
        moves_seed = torch_seed_for(options.seed, Purpose.MOVES, *stream)
        threads = 1 if team.device.type == "cpu" else team.cores
        candidates = []
        for place in places_for_games(team.device, options.games_on):
            batch = self.package.Batch(
                games, seed=games_seed, threads=threads, device=place, **self.batch_options
            )
            kind = Collector if place == "cpu" else GpuCollector
            candidates.append(
                kind(batch, options.ppo.steps, league_games, self.card_table, moves_seed)
            )
        return fastest(candidates, self.network, self.league.opponent)

    def _new_collectors(self) -> list[Collector]:
        games, threads = self.options.ppo.games, self.team.threads
        return [self._new_collector(n, len(range(n, games, threads))) for n in range(threads)]

    def _scheduled(self, first: float, final: float) -> float:
        return first + (final - first) * self.decisions / self.options.decisions

    def _play(self, collector: Collector) -> Lesson:
        rollout = collector.collect(self.network, self.league.opponent)
        return Lesson(rollout, self.options.ppo, collector.rng)

    def _learn(self, lessons: list[Lesson], learning_rate: float, entropy_weight: float) -> Tensor:
        """One step for each minibatch, on the mean gradient of all threads and ranks."""
        figures = []
        for minibatch in range(len(lessons[0].minibatches)):
            work = partial(
                Lesson.gradient,
                network=self.network,
                card_table=self.card_table,
                minibatch=minibatch,
                entropy_weight=entropy_weight,
            )
            own = torch.stack(self.team.map(work, lessons)).mean(0)
            mean = self.team.total(own) / self.team.ranks
            gradient = mean[: -len(FIGURES)]
            gradient /= (gradient.norm() / self.options.ppo.max_gradient_norm).clamp(min=1)
            self.optimiser.step(gradient, learning_rate)
            self._follow_with_average(len(lessons[0].minibatches) * self.updates + minibatch)
            figures.append(mean[-len(FIGURES) :])
        return torch.stack(figures).mean(0)

    def _follow_with_average(self, steps_taken: int) -> None:
        weight = 1 / (1 + self.options.ppo.averaging * steps_taken)
        with torch.no_grad():
            torch._foreach_lerp_(list(self.average.parameters()), self.optimiser.weights, weight)

    def _update_league(self) -> dict[str, float]:
        records = [collector.league_record() for collector in self.collectors]
        points, games = self.team.totals(*map(sum, zip(*records, strict=True)))
        self.league.record(points, games)
        self.league.advance(self.updates, self.network)
        return {"league/score": 1 - points / games} if games else {}

    def play_and_learn(self) -> dict[str, float]:
        """Gives the figures to log."""
        options = self.options.ppo
        learning_rate = self._scheduled(options.learning_rate, options.final_learning_rate)
        entropy_weight = self._scheduled(options.entropy, options.final_entropy)
        started = time.perf_counter()
        lessons = self.team.map(self._play, self.collectors)
        played = time.perf_counter()
        figures = self._learn(lessons, learning_rate, entropy_weight).tolist()
        self.updates += 1
        self.decisions += self.decisions_per_update
        league_figures = self._update_league()
        seconds = time.perf_counter() - started
        self.seconds += seconds
        return {
            **dict(zip(FIGURES, figures, strict=True)),
            **league_figures,
            "value/explained_variance": float(lessons[0].explained_variance),
            "schedule/learning_rate": learning_rate,
            "schedule/entropy_weight": entropy_weight,
            "speed/decisions_per_second": self.decisions_per_update / seconds,
            "speed/rollout_share": (played - started) / seconds,
        }

    def _parts(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("network", "average", "optimiser", "league")}

    def state_dict(self) -> dict[str, Any]:
        """Every rank must call this. Only the leader's result is whole."""
        return {
            **{name: part.state_dict() for name, part in self._parts().items()},
            **{name: getattr(self, name) for name in _COUNTERS},
            "collectors": self.team.gather([each.state_dict() for each in self.collectors]),
        }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        """With another number of ranks or threads, all is kept but the games in progress."""
        for name, part in self._parts().items():
            part.load_state_dict(state[name])
        for name in _COUNTERS:
            setattr(self, name, state[name])
        ranks = state["collectors"]
        if len(ranks) == self.team.ranks and len(ranks[self.team.rank]) == self.team.threads:
            for collector, saved in zip(self.collectors, ranks[self.team.rank], strict=True):
                collector.load_state_dict(saved)
        else:
            self.collectors = self._new_collectors()
