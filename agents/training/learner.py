"""The state of a run that trains a policy network, which reads the observation alone."""

from typing import Any

import torch

from ninecommon.card_pool import BasePool
from ninelives_agents.bots.base import Bot
from ninelives_agents.core.games import card_table_for, layout_of
from ninelives_agents.matches.match import LocalPlayer
from ninelives_agents.policy.network import PointerNetwork
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.policy.user_network import Network, build_network, recalls
from ninelives_agents.training.base_learner import BaseLearner
from ninelives_agents.training.coach import adviser
from ninelives_agents.training.gpu import GpuCollector, fastest, places_for_games
from ninelives_agents.training.hooks import users_hooks
from ninelives_agents.training.league import FrozenOpponent
from ninelives_agents.training.mmd import MagneticMirrorDescent
from ninelives_agents.training.network_bot import NetworkBot, frozen_network_bot
from ninelives_agents.training.options import TrainOptions
from ninelives_agents.training.ranks import Ranks
from ninelives_agents.training.remembering import remembering_collector
from ninelives_agents.training.rivals import RivalCollector
from ninelives_agents.training.rollout import Collector, RolloutBuffer
from ninelives_agents.training.schedule import cards_and_decks
from ninelives_agents.training.seeds import Purpose, seed_for, seeded_weights, torch_seed_for
from ninelives_agents.training.version import version_needed, version_of_run

_STAGGERING_MOVES = 200  # random ones, so that new games do not all open at once


class Learner(BaseLearner):
    network: Network
    average: Network
    collectors: list[Collector]

    def __init__(
        self,
        options: TrainOptions,
        pool: BasePool,
        ranks: Ranks,
        start: StoredPolicy | None = None,
        opponent: StoredPolicy | None = None,
    ) -> None:
        version = version_of_run(options, pool, start)
        options = options.model_copy(update={"version": version})
        # The games show as much as the opponent and the coach need. A network reads its own part.
        coached = version_needed(options, pool) if options.coach.is_on else 1
        self._shown = max(version, coached, opponent.version if opponent else 1)
        with seeded_weights(options.seed):
            network = build_network(layout_of(options.game.name, version), options.model)
        if recalls(network) and options.coach.is_on and options.coach.drills:
            raise ValueError("coach.drills: a made-up position has no past for a network to recall")
        if start:
            network.load_state_dict(start.grown_to(options.model).weights)
        frozen = FrozenOpponent(opponent, ranks.device) if opponent else None
        cost = start.cost if start else {}
        super().__init__(options, pool, ranks, network.to(ranks.device), cost, frozen)
        self.fixed_shapes = not recalls(network)
        self.decisions_per_update = options.ppo.games * options.ppo.steps * ranks.world_size
        for part in (self.network, *([] if self.roster else self.league.opponent.modules())):
            if isinstance(part, PointerNetwork):
                part.compiled, part.bf16 = ranks.speedups.compile, ranks.speedups.bf16
        self.cards, self._decks = cards_and_decks(options, pool, self.updates)
        self.card_table = torch.as_tensor(
            card_table_for(self.cards, self._shown), device=ranks.device
        )
        if options.coach.teacher:  # a wrong name is better met before the run has a folder
            adviser(options.coach.teacher, options.game.name, self.cards)
        self._places = places_for_games(ranks.device, ranks.speedups.games_on)
        self.collectors = self._new_collectors()
        if options.mmd.is_on:
            self.hooks.append(MagneticMirrorDescent(self))
        if options.hooks:
            self.hooks.append(users_hooks(options.hooks, options.hooks_args, self))

    def renew_cards(self) -> None:
        """New varied cards, before the policy can learn the old ones by heart."""
        cards, decks = cards_and_decks(self.options, self.pool, self.updates)
        if cards.hash != self.cards.hash:
            self.cards, self._decks = cards, decks
            self.card_table.copy_(torch.as_tensor(card_table_for(cards, self._shown)))
            self.collectors = self._new_collectors()
            for collector in self.collectors:
                for _ in range(_STAGGERING_MOVES):
                    collector.batch.step(collector.batch.random_actions())

    def _expected_decisions(self, games: int) -> int:
        """The learner's own in a rollout, in whole minibatches."""
        ppo = self.options.ppo
        expected = int(games * ppo.steps * (1 - self.league_share / 2))
        return expected - expected % ppo.minibatches

    def epoch_size(self, buffer: RolloutBuffer) -> int:
        """A CUDA graph has one shape, so there the decisions are cut or repeated to fit."""
        moved = buffer.learner_moved
        return int(moved.sum()) if moved.is_cpu else self._expected_decisions(moved.shape[1])

    def _new_collector(self, thread: int, games: int) -> Collector:
        options, ranks, steps = self.options, self.ranks, self.options.ppo.steps
        league_games = int(self.league_share * games)
        if self._expected_decisions(games) < 2 * options.ppo.minibatches:
            raise ValueError("ppo.minibatches: too many for so few games and steps a thread")
        stream = (ranks.rank, thread, self.updates)
        games_seed = seed_for(options.seed, Purpose.GAMES, *stream)
        moves_seed = torch_seed_for(options.seed, Purpose.MOVES, *stream)
        threads = 1 if ranks.device.type == "cpu" else ranks.cores
        candidates: dict[Collector, str] = {}
        needs_cpu = self.roster or recalls(self.network)
        for place in ["cpu"] if needs_cpu else self._places:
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
            if recalls(self.network):
                rivals, table = self.roster or league_games, self.card_table
                return remembering_collector(self.network, batch, steps, rivals, table, moves_seed)
            if self.roster:
                return RivalCollector(batch, steps, self.roster, self.card_table, moves_seed)
            kind = Collector if place == "cpu" else GpuCollector
            collector = kind(batch, steps, league_games, self.card_table, moves_seed)
            if isinstance(collector, GpuCollector):
                collector.graphs = ranks.speedups.graphs
            candidates[collector] = place
        chosen = fastest([*candidates], self.network, self.league.opponent)
        self._places = [candidates[chosen]]  # so that later ones are not timed again
        return chosen

    def _new_collectors(self) -> list[Collector]:
        games, threads = self.options.ppo.games, self.ranks.threads
        return [self._new_collector(n, len(range(n, games, threads))) for n in range(threads)]

    def bot(self) -> Bot | LocalPlayer:
        game = self.options.game.name
        return NetworkBot(self.average, self.pool, game, self.options.play).for_matches()

    def frozen_bot(self) -> Bot:
        return frozen_network_bot(self.league.state_dict(), self.pool, self.ranks.device)

    def state_dict(self) -> dict[str, Any]:
        collectors = self.ranks.gather([each.state_dict() for each in self.collectors])
        return super().state_dict() | {"collectors": collectors}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        """With another number of ranks or threads, or if a later release varies the cards
        differently, all is kept but the games in progress.
        """
        super().load_state_dict(state)
        by_rank, ranks = state["collectors"], self.ranks
        same_shape = len(by_rank) == ranks.world_size and len(by_rank[ranks.rank]) == ranks.threads
        if same_shape and by_rank[0][0]["games"]["cards"] == self.cards.hash:
            for collector, saved in zip(self.collectors, by_rank[ranks.rank], strict=True):
                collector.load_state_dict(saved)
        else:
            self.collectors = self._new_collectors()
