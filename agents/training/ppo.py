"""The PPO loss over one rollout."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from ninelives_agents.training.advantages import lambda_returns
from ninelives_agents.training.options import PPOOptions
from ninelives_agents.training.rollout import Rollout

FIGURES = ("loss/policy", "loss/value", "policy/entropy", "policy/kl", "policy/clip_fraction")
_COACH_TEMPERATURE = 0.1  # in the coach's log-odds of winning
_OWN_SAY = 0.5  # so that effort goes to the moves that the policy might make
_MOST_REGRET = 2.0  # in log-odds, so that a missed win does not drown all else
_TINY = 1e-8


class Minibatch(NamedTuple):
    observations: Tensor
    legal: Tensor
    actions: Tensor
    log_probabilities: Tensor
    returns: Tensor
    advantages: Tensor
    advice: Tensor | None = None  # a coach's score for each move
    drilled: Tensor | None = None  # true for a position that was made up, and never played
    coach_weight: Tensor | None = None  # one for all, or one for each decision
    regret_weight: Tensor | None = None


class Lesson:
    """A rollout's decisions, less those of past selves, with their targets, in minibatches.

    With `size`, the decisions are cut or repeated to that many, since a CUDA graph has one shape.
    """

    def __init__(
        self, rollout: Rollout, options: PPOOptions, rng: torch.Generator, size: int | None = None
    ) -> None:
        self.rollout = rollout
        self.advice: Tensor | None = None
        self.drilled: Tensor | None = None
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

    def minibatch(self, number: int) -> list[Tensor]:
        """The columns of a Minibatch, as far as the coach's if there is one."""
        played = self.rollout
        kept = played.observations, played.legal, played.actions, played.log_probabilities
        coached = self.advice, self.drilled
        columns = *(c.flatten(0, 1) for c in kept), self.returns, self.advantages, *coached
        return [c.index_select(0, self.minibatches[number]) for c in columns if c is not None]


def _coaching(log_probabilities: Tensor, advice: Tensor) -> Tensor:
    """The cross-entropy to a target that is the policy, leant towards the coach's best moves."""
    target = (_OWN_SAY * log_probabilities.detach()).add_(advice, alpha=1 / _COACH_TEMPERATURE)
    return -(target.softmax(1) * log_probabilities).sum(1)


def _regret(probabilities: Tensor, advice: Tensor, legal: Tensor) -> Tensor:
    """What the policy's move is expected to give up. Cross-entropy counts all errors alike."""
    best = advice.masked_fill(~legal, -torch.inf).amax(1, keepdim=True)
    return (probabilities * (best - advice).clamp_(0, _MOST_REGRET)).sum(1)


def losses(network: nn.Module, card_table: Tensor, batch: Minibatch, clip: float) -> Tensor:
    """The FIGURES of one minibatch. Any coaching is part of the policy's loss."""
    logits, values = network(batch.observations, batch.legal, card_table)
    # `exp` is slow on masked logits.
    probabilities, log_probabilities = logits.softmax(1), logits.log_softmax(1)
    log_ratio = log_probabilities.gather(1, batch.actions[:, None])[:, 0] - batch.log_probabilities
    error = values - batch.returns
    if batch.drilled is not None:
        log_ratio, error = (part.masked_fill(batch.drilled, 0) for part in (log_ratio, error))
    ratio, advantages = log_ratio.exp(), batch.advantages
    gain = torch.minimum(ratio * advantages, ratio.clamp(1 - clip, 1 + clip) * advantages)
    if batch.advice is not None and batch.coach_weight is not None:
        gain = gain - batch.coach_weight * _coaching(log_probabilities, batch.advice)
    if batch.advice is not None and batch.regret_weight is not None:
        gain = gain - batch.regret_weight * _regret(probabilities, batch.advice, batch.legal)
    figures = (
        -gain,
        error.square(),
        -(probabilities * log_probabilities).sum(1),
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
