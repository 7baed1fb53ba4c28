"""A torch network as a bot."""

from typing import Any

import numpy as np
import torch

from ninecommon.card_pool import BasePool
from ninelives_agents.bots.base import CompactBot
from ninelives_agents.core.games import card_table_for, game_package
from ninelives_agents.policy.divergence import check_logits
from ninelives_agents.policy.runtime import only_winning_blows
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.policy.user_network import Network
from ninelives_agents.training.rollout import sample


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
    ) -> None:
        super().__init__(seed, cards, game)
        self._network, self._play, self._takes_winning_blow = network, play, takes_winning_blow
        latest = game_package(game).Game.core.latest  # a winning blow is played out on a redeal
        self.observation_version = latest if takes_winning_blow else network.version
        table = card_table_for(cards, network.version)
        self._table = torch.as_tensor(table, device=next(network.parameters()).device)

    @torch.no_grad()
    def _decide(self, observations: np.ndarray, legal: np.ndarray) -> np.ndarray:
        if self._takes_winning_blow:
            legal = only_winning_blows(observations, legal, self.cards, self.game)
        arrays = observations, legal, self.random.random(len(legal), np.float32)
        seen, mask, uniform = (torch.as_tensor(a, device=self._table.device) for a in arrays)
        logits, _ = self._network(seen, mask, self._table)
        check_logits(logits, mask)
        actions = logits.argmax(1) if self._play == "best" else sample(logits, mask, uniform)[0]
        return actions.cpu().numpy()


def frozen_network_bot(
    data: dict[str, Any], cards: BasePool, device: torch.device, seed: int = 0
) -> NetworkBot:
    """From `StoredPolicy.as_data`."""
    policy = StoredPolicy.from_data(data)
    return NetworkBot(policy.network().to(device), cards, policy.game, policy.play, seed=seed)
