"""Magnetic mirror descent, as two terms beside PPO's loss."""

from typing import Any

import torch
from torch import Tensor

from ninelives_agents.policy.user_network import recalls
from ninelives_agents.training.hooks import Hooks


class MagneticMirrorDescent(Hooks):
    """The magnet is the averaged network, which trails the policy and is what a run exports.

    The entropy bonus is the same pull, towards a uniform magnet.
    """

    @torch.no_grad()
    def _magnet(self, batch: Any) -> Tensor:
        average, card_table = self.learner.average, self.learner.card_table
        if batch.history and recalls(average):
            return batch.history.play_over(average, card_table)[0]
        return average(batch.observations, batch.legal, card_table)[0]

    def loss(self, batch: Any, logits: Tensor, values: Tensor) -> Tensor:
        weights, log_policy = self.learner.options.mmd, logits.log_softmax(1)
        # Only the played move's old probability is kept, so this divergence is estimated from it.
        log_ratio = log_policy.gather(1, batch.actions[:, None])[:, 0] - batch.log_probabilities
        if batch.drilled is not None:
            log_ratio = log_ratio.masked_fill(batch.drilled, 0)
        loss = weights.proximal * (log_ratio.exp() * (log_ratio - 1) + 1).mean()
        if weights.magnet:
            excess = (log_policy - self._magnet(batch).log_softmax(1)).masked_fill(~batch.legal, 0)
            loss = loss + weights.magnet * (logits.softmax(1) * excess).sum(1).mean()
        return loss
