"""The state of a run that trains the look-ahead network."""

import copy
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from ninelives_agents.bots.base import Bot, CompactBot
from ninelives_agents.ninelives.lookahead.efforts import POLICY_ALONE
from ninelives_agents.ninelives.lookahead.folder import read_weights
from ninelives_agents.ninelives.lookahead.player import Player
from ninelives_agents.ninelives.lookahead.training.collector import GameCollector, tables_for
from ninelives_agents.ninelives.lookahead.training.model import LookaheadModel
from ninelives_agents.ninelives.lookahead.training.team import Team
from ninelives_agents.policy.manifest import is_lookahead, policy_folder
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.training.base_learner import BaseLearner
from ninelives_agents.training.league import Frozen, frozen_folder, has_frozen_copy
from ninelives_agents.training.network_bot import frozen_network_bot
from ninelives_agents.training.options import TrainOptions
from ninelives_agents.training.ranks import CPU, Ranks
from ninelives_agents.training.rivals import Rivals
from ninelives_agents.training.seeds import seeded_weights
from ninelives_env import CardPool

_FEWEST_DECISIONS = 2  # that a game can be counted on for
_LOOKAHEAD = "lookahead"  # the key of a frozen opponent's weights, if it is of this method


def _opponent_data(folder: Path, options: TrainOptions) -> dict[str, Any]:
    if not is_lookahead(folder):
        return StoredPolicy.read(options.opponents[0], options.game.name).as_data()
    weights = read_weights(folder)[1]
    return {_LOOKAHEAD: {name: torch.tensor(array) for name, array in weights.items()}}


class LookaheadLearner(BaseLearner):
    """A rollout is of whole games, so a checkpoint has none in progress."""

    network: LookaheadModel
    average: LookaheadModel
    pool: CardPool
    collectors: Sequence[GameCollector | Team]
    fixed_shapes = False

    def __init__(
        self, options: TrainOptions, pool: CardPool, ranks: Ranks, saved: dict[str, Any] | None
    ) -> None:
        """`saved` is the state of a run to resume."""
        with seeded_weights(options.seed):
            network = LookaheadModel()
        cost, frozen = {}, None
        if options.init and not saved:
            manifest, weights = read_weights(policy_folder(options.init, options.game.name))
            network.load_arrays(weights)
            cost = manifest.whole_cost()
        if saved and has_frozen_copy(options, saved):
            frozen = Frozen(saved["league"])
        elif not saved and (folder := frozen_folder(options)):
            frozen = Frozen(_opponent_data(folder, options))
        super().__init__(options, pool, ranks, network.to(ranks.device), cost, frozen)
        if self.roster and Rivals(self.roster, 1).events_read(pool):
            raise ValueError(
                "opponent: this method's games keep no events, and that bot reads them. "
                "Give a plain experiment, such as coached"
            )
        games, threads = options.ppo.games, ranks.threads
        if games // threads * _FEWEST_DECISIONS < options.ppo.minibatches:
            raise ValueError("ppo.minibatches: too many for so few games a thread")
        league = self.league_share, self.roster
        if ranks.device == CPU:
            sizes = [len(range(n, games, threads)) for n in range(threads)]
            self.collectors = [GameCollector(n, size, *league) for n, size in enumerate(sizes)]
        else:
            self.collectors = [Team(options.threads or ranks.cores, games, *league)]
        self.decisions_per_update = 0
        if saved:
            self.load_state_dict(saved)
        if not (saved and options.variation.renew_every):
            self.renew_cards()

    def renew_cards(self) -> None:
        self.tables = tables_for(self.options, self.pool, self.updates)
        self.features = torch.as_tensor(self.tables[-1].features, device=self.ranks.device)
        self._frozen_bots: dict[str, CompactBot] = {}  # by the hash of their cards

    def _new_frozen_bot(self, cards: CardPool) -> CompactBot:
        data = self.league.state_dict()
        if _LOOKAHEAD not in data:
            return frozen_network_bot(data, cards, CPU)
        weights = {name: weight.numpy() for name, weight in data[_LOOKAHEAD].items()}
        return Player(weights, POLICY_ALONE, 0, cards)

    def rival(self, cards: CardPool, seed: int) -> Bot:
        """The past self that is due, or the frozen opponent. Neither searches."""
        if not self.options.opponent:
            past_self: Any = self.league.opponent
            return Player(past_self.arrays(), POLICY_ALONE, seed, cards)
        if cards.hash not in self._frozen_bots:
            self._frozen_bots[cards.hash] = self._new_frozen_bot(cards)
        bot = copy.copy(self._frozen_bots[cards.hash])  # threads share all but its random numbers
        bot.reseed(seed)
        return bot

    def bot(self) -> Bot:
        return Player(self.average.arrays(), POLICY_ALONE, 0, self.pool)

    def frozen_bot(self) -> Bot:
        return self.rival(self.pool, 0)

    def finish_update(self) -> dict[str, float]:
        decided = sum(each.decisions() for each in self.collectors)
        self.decisions_per_update = int(self.ranks.totals(decided)[0])
        sharpness = self.network.stored()["sharpness"].item()
        return super().finish_update() | {"policy/sharpness": sharpness}
