"""A loss term, a shaped reward and a choice of opponents of your own, in our trainer.

python train.py hooks=examples.own_hooks:Impatient +hooks_args.cost=0.002
"""

import torch

from ninelives_agents.training.hooks import Hooks


class Impatient(Hooks):
    def __init__(self, learner, cost=0.001):
        super().__init__(learner)
        self.cost = cost

    def loss(self, batch, logits, values):
        """Keep the legal moves' logits small."""
        return 1e-4 * logits[batch.legal].square().mean()

    def reward(self, rollout, games):
        """Each decision costs its mover a little."""
        return torch.where(rollout.seats[:-1] == 0, -self.cost, self.cost)

    def opponent_odds(self, scores):
        """Favour those that are an even match."""
        return scores * (1 - scores) + 0.01
