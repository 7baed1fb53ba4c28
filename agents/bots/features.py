"""The base of a bot around a network that was trained on the `features` encoding."""

from abc import abstractmethod

import numpy as np

from ninelives_agents.bots.base import CompactBot
from ninelives_agents.core.games import game_package


class FeaturesBot(CompactBot):
    """Give it `choose`, and it has the `move` and `act` that matches and envs call."""

    @abstractmethod
    def choose(self, features: np.ndarray, legal: np.ndarray) -> np.ndarray:
        """An action for each row of float32 features and boolean masks."""

    def _decide(self, observations: np.ndarray, legal: np.ndarray) -> np.ndarray:
        package = game_package(self.game)
        features = package.features_of(observations, self.cards, self.observation_version)
        return np.asarray(self.choose(features, legal))
