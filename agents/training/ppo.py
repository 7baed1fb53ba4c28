"""The PPO loss over one rollout."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from ninelives_agents.training.advantages import lambda_returns
from ninelives_agents.training.options import PPOOptions
from ninelives_agents.training.rollout import Rollout

FIGURES = ("loss/policy", "loss/value", "policy/entropy", "policy/kl", "policy/clip_fraction")
_TINY = 1e-8


class Minibatch(NamedTuple):
    observations: Tensor
    legal: Tensor
    actions: Tensor
    log_probabilities: Tensor
    returns: Tensor
    advantages: Tensor


class Lesson:
    """A rollout's decisions, less those of past selves, with their targets, in minibatches.

    With `size`, the decisions are cut or repeated to that many, since a CUDA graph has one shape.
    """

    def __init__(
        self, rollout: Rollout, options: PPOOptions, rng: torch.Generator, size: int | None = None
    ) -> None:
        self.rollout = rollout
        size = size or int(rollout.learner_moved.sum())
        # Before anything waits for a GPU, so that the shuffle overlaps the rollout.
        orders = [torch.randperm(size, generator=rng) for _ in range(options.epochs)]
        self.returns = lambda_returns(
            *(rollout.values, rollout.seats, rollout.rewards, rollout.done),
            *(options.gae_lambda, options.discount),
        ).flatten()
        own = rollout.learner_moved.flatten().nonzero()[:, 0]
        advantages = self.returns - rollout.values[:-1].flatten()
        variance, centre = torch.var_mean(advantages[own])
        self.advantages = (advantages - centre) / (variance.sqrt() + _TINY)
        self.explained_variance = 1 - variance / (self.returns[own].var() + _TINY)
        self.minibatches: list[Tensor] = []
        for order in orders:
            chosen = own[order.to(own.device) % len(own)]
            self.minibatches += chosen.tensor_split(options.minibatches)

    def minibatch(self, number: int) -> Minibatch:
        played = self.rollout
        kept = played.observations, played.legal, played.actions, played.log_probabilities
        columns = *(column.flatten(0, 1) for column in kept), self.returns, self.advantages
        return Minibatch(*(c.index_select(0, self.minibatches[number]) for c in columns))


def losses(network: nn.Module, card_table: Tensor, batch: Minibatch, clip: float) -> Tensor:
    """The FIGURES of one minibatch."""
    logits, values = network(batch.observations, batch.legal, card_table)
    log_probabilities = logits.log_softmax(1)
    log_ratio = log_probabilities.gather(1, batch.actions[:, None])[:, 0] - batch.log_probabilities
    ratio, advantages = log_ratio.exp(), batch.advantages
    gain = torch.minimum(ratio * advantages, ratio.clamp(1 - clip, 1 + clip) * advantages)
    figures = (
        -gain,
        (values - batch.returns).square(),
        -(logits.softmax(1) * log_probabilities).sum(1),  # `exp` is slow on masked logits
        ratio - 1 - log_ratio,
        ((ratio - 1).abs() > clip).float(),
    )
    return torch.stack(figures).mean(1)


def gradient(
    network: nn.Module,
    card_table: Tensor,
    options: PPOOptions,
    entropy_weight: Tensor,
    *batch: Tensor,
) -> Tensor:
    """The flat gradient of one Minibatch, followed by its FIGURES."""
    figures = losses(network, card_table, Minibatch(*batch), options.clip)
    loss = figures[0] + options.value_weight * figures[1] - entropy_weight * figures[2]
    parts = torch.autograd.grad(loss, list(network.parameters()))
    return torch.cat([*(part.flatten() for part in parts), figures.detach()])
