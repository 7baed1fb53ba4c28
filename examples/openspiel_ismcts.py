"""OpenSpiel's own ISMCTS with its random rollouts, as a bot that evaluate.py can rate.

python evaluate.py agent=examples.openspiel_ismcts:Bot@rollouts:100 opponent=mcts@rollouts:100
"""

import numpy as np
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

from ninelives_env import action_to_move
from ninelives_env.spiel import NineLivesGame


class Bot:
    def __init__(self, seed=None, cards=None, rollouts=1000, uct_c=2.0):
        self.random = np.random.RandomState(None if seed is None else seed % 2**32)
        self.game = NineLivesGame(pool=cards)
        evaluator = RandomRolloutEvaluator(1, self.random)
        self.search = ISMCTSBot(self.game, evaluator, uct_c, rollouts, random_state=self.random)
        # Its default sampler takes no seed.
        self.search.set_resampler(
            lambda state, seat: state.resample_from_infostate(seat, self.random.rand)
        )

    def move(self, view):
        state = self.game.state_from_view(view, self.random.randint(2**31))
        return action_to_move(self.search.step(state))
