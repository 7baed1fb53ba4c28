"""The base of the Nine Lives bots that play moves out by our rules."""

from typing import Any

import numpy as np

from ninelives_agents.bots.base import CompactBot
from ninelives_env import CardPool
from ninelives_env.positions.rehearsal import observe_for_planning


class RedealBot(CompactBot):
    """It starts from the view's own numbers, where our cards would give others."""

    cards: CardPool
    observation_version = 2

    def _observe(self, view: dict[str, Any]) -> tuple[np.ndarray, np.ndarray]:
        return observe_for_planning(view, self.cards)
