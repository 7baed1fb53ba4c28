"""The `scripted` baseline for Nine Lives: it plans its whole turn, and no further."""

import numpy as np

from ninelives_agents.ninelives.bots.redeal import RedealBot
from ninelives_agents.ninelives.planning.planner import Planner
from ninelives_env import CardPool


class ScriptedBot(RedealBot):
    """Takes a sure win, or else the turn that scores best over a few redeals."""

    cards: CardPool
    planner = Planner(width=48, plans=8, rollouts=240, turns=0)

    def _decide(self, observations: np.ndarray, legal: np.ndarray) -> np.ndarray:
        streams = self.random.integers(2**64, size=len(legal), dtype=np.uint64)
        return self.planner.choose(self.cards, observations, legal, streams)
