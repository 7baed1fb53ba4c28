"""A torch network as a bot."""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from ninecommon.batch import BaseBatch
from ninecommon.card_pool import BasePool
from ninecommon.memory import rows_among
from ninelives_agents.bots.base import CompactBot
from ninelives_agents.core.games import card_table_for, game_package
from ninelives_agents.matches.match import LocalPlayer
from ninelives_agents.policy.divergence import check_logits
from ninelives_agents.policy.network import with_cards_read
from ninelives_agents.policy.runtime import only_winning_blows
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.policy.user_network import Network, UserNetwork, recalls
from ninelives_agents.training.choices import sample


class NetworkBot(CompactBot):
    """A torch network, playing as its export would."""

    def __init__(
        self,
        network: Network,
        cards: BasePool,
        game: str,
        play: str = "best",
        takes_winning_blow: bool = False,
        seed: int = 0,
        frozen: bool = False,
    ) -> None:
        """A `frozen` network's weights never change, so it reads the cards only once."""
        super().__init__(seed, cards, game)
        self._network, self._play, self._takes_winning_blow = network, play, takes_winning_blow
        latest = game_package(game).Game.core.latest  # a winning blow is played out on a redeal
        self.observation_version = latest if takes_winning_blow else network.version
        table = card_table_for(cards, network.version)
        self.table = torch.as_tensor(table, device=next(network.parameters()).device)
        with torch.no_grad():
            self._forward = with_cards_read(network, self.table) if frozen else network

    @torch.no_grad()
    def _decide(self, observations: np.ndarray, legal: np.ndarray) -> np.ndarray:
        if self._takes_winning_blow:
            legal = only_winning_blows(observations, legal, self.cards, self.game)
        seen, mask = (torch.as_tensor(a, device=self.table.device) for a in (observations, legal))
        return self.pick(self._forward(seen, mask, self.table)[0], mask)

    def pick(self, logits: Tensor, mask: Tensor) -> np.ndarray:
        check_logits(logits, mask)
        uniform = torch.as_tensor(self.random.random(len(mask), np.float32), device=mask.device)
        actions = logits.argmax(1) if self._play == "best" else sample(logits, mask, uniform)[0]
        return actions.cpu().numpy()

    def for_matches(self) -> "NetworkBot | RecallingPlayer":
        """Alone, it would play a network that remembers with nothing recalled."""
        return RecallingPlayer(self, self._network) if recalls(self._network) else self


class RecallingPlayer(LocalPlayer):
    """A network that remembers, in the first game of all of a batch's slots at once."""

    def __init__(self, bot: NetworkBot, network: UserNetwork) -> None:
        super().__init__(bot, skip_forced=True)
        self._network, self.observation_events = network, network.observation_events
        self._batch: BaseBatch | None = None

    @torch.no_grad()
    def _ask(self, batch: BaseBatch, games: np.ndarray) -> np.ndarray:
        network, table = self._network, self.first.table
        if batch is not self._batch:
            shape = len(batch), 2, network.memory_size
            self._batch, self._memory = batch, torch.zeros(shape, device=table.device)
        arrays = rows_among(batch, games, network.version, self.observation_events)
        seen, mask, *events = (torch.as_tensor(array, device=table.device) for array in arrays)
        movers, tokens = (games, batch.to_move[games]), events[0] if events else torch.empty(0)
        logits, _, kept = network.recall(seen, mask > 0, table, tokens, self._memory[movers])
        self._memory[movers] = kept
        return self.first.pick(logits, mask > 0)


def frozen_network_bot(
    data: dict[str, Any], cards: BasePool, device: torch.device, seed: int = 0
) -> NetworkBot:
    """From `StoredPolicy.as_data`."""
    policy = StoredPolicy.from_data(data)
    network = policy.network().to(device)
    return NetworkBot(network, cards, policy.game, policy.play, seed=seed, frozen=True)
