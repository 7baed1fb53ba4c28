"""All that a run changes as it goes, and so all that a checkpoint holds."""

import copy
from typing import Any

import torch

from ninecommon.card_pool import BasePool
from ninelives_agents.core.games import card_table_for, game_package, layout_of
from ninelives_agents.policy.network import PointerNetwork
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.policy.user_network import build_network
from ninelives_agents.training.gpu import GpuCollector, fastest, places_for_games
from ninelives_agents.training.league import FrozenOpponent, League
from ninelives_agents.training.optimiser import Optimiser
from ninelives_agents.training.options import TrainOptions
from ninelives_agents.training.ranks import Ranks
from ninelives_agents.training.rollout import Collector, RolloutBuffer
from ninelives_agents.training.schedule import cards_and_decks
from ninelives_agents.training.seeds import Purpose, seed_for, torch_seed_for
from ninelives_agents.training.version import version_needed, version_of_run

_PARTS = ("network", "average", "optimiser", "league")
_COUNTERS = ("updates", "decisions", "seconds")
_STAGGERING_MOVES = 200  # random ones, so that new games do not all open at once


class Learner:
    """Every rank holds the same weights, and each of its threads plays games of its own."""

    def __init__(
        self,
        options: TrainOptions,
        pool: BasePool,
        ranks: Ranks,
        start: StoredPolicy | None = None,
        opponent: StoredPolicy | None = None,
    ) -> None:
        version = version_of_run(options, pool, start)
        self.options = options = options.model_copy(update={"version": version})
        # The games show as much as the opponent and the coach need. A network reads its own part.
        coached = version_needed(options, pool) if options.coach.is_on else 1
        self._shown = max(version, coached, opponent.version if opponent else 1)
        self.pool = pool
        self.ranks = ranks
        self.package = game_package(options.game.name)
        self.updates = 0
        self.decisions = 0
        self.seconds = 0.0
        self.inherited = start.cost if start else {}
        self.decisions_per_update = options.ppo.games * options.ppo.steps * ranks.world_size
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(torch_seed_for(options.seed, Purpose.WEIGHTS))
            layout = layout_of(options.game.name, version)
            self.network = build_network(layout, options.model).to(ranks.device)
        if start:
            self.network.load_state_dict(start.grown_to(options.model).weights)
        self.average = copy.deepcopy(self.network).requires_grad_(False)
        self.optimiser = Optimiser(self.network, options.ppo.weight_decay)
        league_seed = torch_seed_for(options.seed, Purpose.LEAGUE)
        self.league = (
            FrozenOpponent(opponent, ranks.device)
            if opponent
            else League(self.network, options.league, league_seed)
        )
        self._league_share = 1.0 if opponent else options.league.share
        for part in (self.network, *self.league.opponent.modules()):
            if isinstance(part, PointerNetwork):
                part.compiled = options.compile
        self.cards, self._decks = cards_and_decks(options, pool, self.updates)
        self.card_table = torch.as_tensor(
            card_table_for(self.cards, self._shown), device=ranks.device
        )
        self.collectors = self._new_collectors()

    def _renew_cards(self) -> None:
        """New varied cards, before the policy can learn the old ones by heart."""
        cards, decks = cards_and_decks(self.options, self.pool, self.updates)
        if cards.hash != self.cards.hash:
            self.cards, self._decks = cards, decks
            self.card_table.copy_(torch.as_tensor(card_table_for(cards, self._shown)))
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

    def _expected_decisions(self, games: int) -> int:
        """The learner's own in a rollout, in whole minibatches."""
        ppo = self.options.ppo
        expected = int(games * ppo.steps * (1 - self._league_share / 2))
        return expected - expected % ppo.minibatches

    def epoch_size(self, buffer: RolloutBuffer) -> int:
        """A CUDA graph has one shape, so there the decisions are cut or repeated to fit."""
        moved = buffer.learner_moved
        return int(moved.sum()) if moved.is_cpu else self._expected_decisions(moved.shape[1])

    def _new_collector(self, thread: int, games: int) -> Collector:
        options, ranks, steps = self.options, self.ranks, self.options.ppo.steps
        league_games = int(self._league_share * games)
        if self._expected_decisions(games) < 2 * options.ppo.minibatches:
            raise ValueError("ppo.minibatches: too many for so few games and steps a thread")
        stream = (ranks.rank, thread, self.updates)
        games_seed = seed_for(options.seed, Purpose.GAMES, *stream)
        moves_seed = torch_seed_for(options.seed, Purpose.MOVES, *stream)
        threads = 1 if ranks.device.type == "cpu" else ranks.cores
        candidates = []
        for place in places_for_games(ranks.device, options.games_on):
            batch = self.package.Batch(
                games,
                seed=games_seed,
                threads=threads,
                decks=self._decks,
                yard_rules=options.yard_rules,
                cards=self.cards,
                skip_forced=True,
                device=place,
                version=self._shown,
            )
            kind = Collector if place == "cpu" else GpuCollector
            candidates.append(kind(batch, steps, league_games, self.card_table, moves_seed))
        return fastest(candidates, self.network, self.league.opponent)

    def _new_collectors(self) -> list[Collector]:
        games, threads = self.options.ppo.games, self.ranks.threads
        return [self._new_collector(n, len(range(n, games, threads))) for n in range(threads)]

    @torch.no_grad()
    def update_average(self, steps_taken: int) -> None:
        weight = 1 / (1 + self.options.ppo.averaging * steps_taken)
        torch._foreach_lerp_(list(self.average.parameters()), self.optimiser.weights, weight)

    def finish_update(self) -> dict[str, float]:
        """Counts it, and sets the next one's opponent and cards. Gives the league's metrics."""
        self.updates += 1
        self.decisions += self.decisions_per_update
        records = [collector.league_record() for collector in self.collectors]
        points, games = self.ranks.totals(*map(sum, zip(*records, strict=True)))
        self.league.record(points, games)
        self.league.advance(self.updates, self.network)
        if (every := self.options.variation.renew_every) and self.updates % every == 0:
            self._renew_cards()
        return {"league/score": 1 - points / games} if games else {}

    def state_dict(self) -> dict[str, Any]:
        """Every rank must call this. Only the main rank's result is whole."""
        return {
            **{name: getattr(self, name).state_dict() for name in _PARTS},
            **{name: getattr(self, name) for name in _COUNTERS},
            "inherited": self.inherited,
            "collectors": self.ranks.gather([each.state_dict() for each in self.collectors]),
        }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        """With another number of ranks or threads, or if a later release varies the cards
        differently, all is kept but the games in progress.
        """
        for name in _PARTS:
            getattr(self, name).load_state_dict(state[name])
        for name in _COUNTERS:
            setattr(self, name, state[name])
        self.inherited = state.get("inherited", {})
        if self.options.variation.renew_every:
            self._renew_cards()
        by_rank, ranks = state["collectors"], self.ranks
        same_shape = len(by_rank) == ranks.world_size and len(by_rank[ranks.rank]) == ranks.threads
        if same_shape and by_rank[0][0]["games"]["cards"] == self.cards.hash:
            for collector, saved in zip(self.collectors, by_rank[ranks.rank], strict=True):
                collector.load_state_dict(saved)
        else:
            self.collectors = self._new_collectors()
