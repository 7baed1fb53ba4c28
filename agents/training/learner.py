"""All that a run changes as it goes, and one round of playing and learning."""

import copy
import time
from functools import partial
from typing import Any

import torch
from torch import Tensor

from ninecommon.card_pool import BasePool
from ninelives_agents.core.games import game_package
from ninelives_agents.policy.divergence import check_finite
from ninelives_agents.policy.network import PointerNetwork
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.policy.user_network import build_network
from ninelives_agents.training.coach import advice_on, put_in_drills
from ninelives_agents.training.gpu_rollout import GpuCollector, fastest, places_for_games
from ninelives_agents.training.graphs import graphed_on
from ninelives_agents.training.league import FrozenOpponent, League
from ninelives_agents.training.optimiser import Optimiser
from ninelives_agents.training.options import TrainOptions
from ninelives_agents.training.ppo import FIGURES, Lesson, Minibatch, gradient
from ninelives_agents.training.rollout import Collector
from ninelives_agents.training.schedule import cards_and_decks, rates_at
from ninelives_agents.training.seeds import Purpose, seed_for, torch_seed_for
from ninelives_agents.training.team import Team

_COUNTERS = ("updates", "decisions", "seconds")
_STAGGERING_MOVES = 200  # random ones, so that new games do not all open at once


class Learner:
    """Every rank holds the same weights, and each of its threads plays games of its own."""

    def __init__(
        self,
        options: TrainOptions,
        pool: BasePool,
        team: Team,
        start: StoredPolicy | None = None,
        opponent: StoredPolicy | None = None,
    ) -> None:
        self.options = options
        self.pool = pool
        self.team = team
        self.package = game_package(options.game.name)
        self.updates = 0
        self.decisions = 0
        self.seconds = 0.0
        self.inherited = start.cost if start else {}
        self._warm = False
        self.decisions_per_update = options.ppo.games * options.ppo.steps * team.ranks
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(torch_seed_for(options.seed, Purpose.WEIGHTS))
            self.network = build_network(self.package.LAYOUT, options.model).to(team.device)
        if start:
            self.network.load_state_dict(start.grown_to(options.model).weights)
        self.average = copy.deepcopy(self.network).requires_grad_(False)
        self.optimiser = Optimiser(self.network, options.ppo.weight_decay)
        league_seed = torch_seed_for(options.seed, Purpose.LEAGUE)
        self.league = (
            FrozenOpponent(opponent, team.device)
            if opponent
            else League(self.network, options.league, league_seed)
        )
        self._league_share = 1.0 if opponent else options.league.share
        for part in (self.network, *self.league.opponent.modules()):
            if isinstance(part, PointerNetwork):
                part.compiled = options.compile
        self._cards, self._decks = cards_and_decks(options, pool, self.updates)
        self.card_table = torch.as_tensor(self._cards.features, device=team.device)
        self.collectors = self._new_collectors()
        self._gradient = graphed_on(
            team.device, partial(gradient, self.network, self.card_table, options.ppo)
        )
        self._step = graphed_on(team.device, self.optimiser.step)

    def _renew_cards(self) -> None:
        """New varied cards, before the policy can learn the old ones by heart."""
        cards, decks = cards_and_decks(self.options, self.pool, self.updates)
        if cards.hash != self._cards.hash:
            self._cards, self._decks = cards, decks
            self.card_table.copy_(torch.as_tensor(cards.features))
            self.collectors = self._new_collectors()
            for collector in self.collectors:
                for _ in range(_STAGGERING_MOVES):
                    collector.batch.step(collector.batch.random_actions())

    @property
    def progress(self) -> float:
        """From 0 at the start of the run to 1 at its end."""
        if self.options.minutes:
            return self.seconds / (60 * self.options.minutes)
        return self.decisions / self.options.decisions

    def _own_decisions(self, games: int) -> int:
        """How many a rollout is expected to hold, in whole minibatches."""
        ppo = self.options.ppo
        expected = int(games * ppo.steps * (1 - self._league_share / 2))
        return expected - expected % ppo.minibatches

    def _new_collector(self, thread: int, games: int) -> Collector:
        options, team = self.options, self.team
        league_games = int(self._league_share * games)
        if self._own_decisions(games) < 2 * options.ppo.minibatches:
            raise ValueError("ppo.minibatches: too many for so few games and steps a thread")
        stream = (team.rank, thread, self.updates)
        games_seed = seed_for(options.seed, Purpose.GAMES, *stream)
        moves_seed = torch_seed_for(options.seed, Purpose.MOVES, *stream)
        threads = 1 if team.device.type == "cpu" else team.cores
        candidates = []
        for place in places_for_games(team.device, options.games_on):
            batch = self.package.Batch(
                games,
                seed=games_seed,
                threads=threads,
                decks=self._decks,
                yard_rules=options.yard_rules,
                cards=self._cards,
                skip_forced=True,
                device=place,
            )
            kind = Collector if place == "cpu" else GpuCollector
            candidates.append(
                kind(batch, options.ppo.steps, league_games, self.card_table, moves_seed)
            )
        return fastest(candidates, self.network, self.league.opponent)

    def _new_collectors(self) -> list[Collector]:
        games, threads = self.options.ppo.games, self.team.threads
        return [self._new_collector(n, len(range(n, games, threads))) for n in range(threads)]

    def _play(self, collector: Collector) -> Lesson:
        rollout = collector.collect(self.network, self.league.opponent)
        size = self._own_decisions(len(collector.batch)) if self.card_table.is_cuda else None
        lesson = Lesson(rollout, self.options.ppo, collector.rng, size)
        if (coach := self.options.coach).is_on:
            setting = self.options.game.name, self._cards, collector.rng
            lesson.drilled = put_in_drills(rollout, coach.drills, *setting)
            lesson.advice = advice_on(
                rollout, *setting, lesson.drilled if coach.drills_only else None
            )
        return lesson

    def _lesson_gradient(
        self, minibatch: int, weights: tuple[Tensor, ...], lesson: Lesson
    ) -> Tensor:
        entropy_weight, coach_weight = weights
        columns, coach = lesson.minibatch(minibatch), self.options.coach
        if coach.is_on:
            if coach.drills_only and (drilled := Minibatch(*columns).drilled) is not None:
                coach_weight = coach_weight * drilled
            columns += [coach_weight, coach_weight * coach.regret]
        return self._gradient(entropy_weight, *columns)

    def _learn(self, lessons: list[Lesson], learning_rate: Tensor, *weights: Tensor) -> Tensor:
        """One step for each minibatch, on the mean gradient of all threads and ranks."""
        figures = []
        for minibatch in range(len(lessons[0].minibatches)):
            work = partial(self._lesson_gradient, minibatch, weights)
            own = torch.stack(self.team.map(work, lessons)).mean(0)
            mean = self.team.total(own) / self.team.ranks
            flat = mean[: -len(FIGURES)]
            flat /= (flat.norm() / self.options.ppo.max_gradient_norm).clamp(min=1)
            self._step(flat, learning_rate)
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
        rates = rates_at(self.options, self.progress)
        started = time.perf_counter()
        schedule = torch.tensor(rates, device=self.team.device)
        lessons = self.team.map(self._play, self.collectors)
        played = time.perf_counter()
        figures = self._learn(lessons, *schedule)
        check_finite(figures, *self.optimiser.weights)
        self.updates += 1
        self.decisions += self.decisions_per_update
        league_figures = self._update_league()
        if (every := self.options.variation.renew_every) and self.updates % every == 0:
            self._renew_cards()
        seconds = time.perf_counter() - started
        if self._warm:  # a process's first update is mostly compiling
            self.seconds += self.team.totals(seconds)[0] / self.team.ranks
        self._warm = True
        return {
            **dict(zip(FIGURES, figures.tolist(), strict=True)),
            **league_figures,
            "value/explained_variance": float(lessons[0].explained_variance),
            **{f"schedule/{name}": rate for name, rate in rates._asdict().items()},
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
            "inherited": self.inherited,
            "collectors": self.team.gather([each.state_dict() for each in self.collectors]),
        }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        """With another number of ranks or threads, or if a later release varies the cards
        differently, all is kept but the games in progress.
        """
        for name, part in self._parts().items():
            part.load_state_dict(state[name])
        for name in _COUNTERS:
            setattr(self, name, state[name])
        self.inherited = state.get("inherited", {})
        if self.options.variation.renew_every:
            self._renew_cards()
        ranks = state["collectors"]
        same_team = (
            len(ranks) == self.team.ranks and len(ranks[self.team.rank]) == self.team.threads
        )
        if same_team and ranks[0][0]["games"]["cards"] == self._cards.hash:
            for collector, saved in zip(self.collectors, ranks[self.team.rank], strict=True):
                collector.load_state_dict(saved)
        else:
            self.collectors = self._new_collectors()
