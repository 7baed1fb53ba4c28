"""The PPO loss over one rollout."""

import torch
from torch import Tensor, nn

from ninelives_agents.training.advantages import lambda_returns
from ninelives_agents.training.options import PPOOptions
from ninelives_agents.training.rollout import Rollout

FIGURES = ("loss/policy", "loss/value", "policy/entropy", "policy/kl", "policy/clip_fraction")
_TINY = 1e-8


class Lesson:
    """A rollout's decisions, less those of past selves, with their targets, in minibatches."""

    def __init__(self, rollout: Rollout, options: PPOOptions, rng: torch.Generator) -> None:
        self.rollout = rollout
        self.options = options
        self.returns = lambda_returns(
            rollout.values, rollout.seats, rollout.rewards, rollout.done, options.gae_lambda
        ).flatten()
        own = rollout.learner_moved.flatten().nonzero()[:, 0]
        advantages = self.returns - rollout.values[:-1].flatten()
        variance, centre = torch.var_mean(advantages[own])
        self.advantages = (advantages - centre) / (variance.sqrt() + _TINY)
        self.explained_variance = 1 - variance / (self.returns[own].var() + _TINY)
        self.minibatches: list[Tensor] = []
        for _ in range(options.epochs):
            order = torch.randperm(len(own), generator=rng).to(own.device)
            self.minibatches += own[order].tensor_split(options.minibatches)

    def losses(self, network: nn.Module, card_table: Tensor, minibatch: int) -> Tensor:
        """The FIGURES of one minibatch."""
        chosen, played, clip = self.minibatches[minibatch], self.rollout, self.options.clip
        observations, legal, actions, old = (
            kept.flatten(0, 1).index_select(0, chosen)
            for kept in (
                played.observations,
                played.legal,
                played.actions,
                played.log_probabilities,
            )
        )
        logits, values = network(observations, legal, card_table)
        log_probabilities = logits.log_softmax(1)
        log_ratio = log_probabilities.gather(1, actions[:, None])[:, 0] - old
        ratio, advantages = log_ratio.exp(), self.advantages[chosen]
        gain = torch.minimum(ratio * advantages, ratio.clamp(1 - clip, 1 + clip) * advantages)
        figures = (
            -gain,
            (values - self.returns[chosen]).square(),
            -(logits.softmax(1) * log_probabilities).sum(1),  # `exp` is slow on masked logits
            ratio - 1 - log_ratio,
            ((ratio - 1).abs() > clip).float(),
        )
        return torch.stack(figures).mean(1)

    def gradient(
        self, network: nn.Module, card_table: Tensor, minibatch: int, entropy_weight: float
    ) -> Tensor:
        """The flat gradient of one minibatch, followed by its FIGURES."""
        figures = self.losses(network, card_table, minibatch)
        loss = figures[0] + self.options.value_weight * figures[1] - entropy_weight * figures[2]
        parts = torch.autograd.grad(loss, list(network.parameters()))
        return torch.cat([*(part.flatten() for part in parts), figures.detach()])
