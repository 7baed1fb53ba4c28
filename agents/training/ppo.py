"""One update of clipped PPO. `PPO.update` is the outline, and its parts follow in order."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import torch
from torch import Tensor

from ninelives_agents.policy.divergence import check_finite
from ninelives_agents.policy.user_network import recalls
from ninelives_agents.training.advantages import lambda_returns
from ninelives_agents.training.base_learner import BaseLearner
from ninelives_agents.training.choices import log_probability_and_entropy
from ninelives_agents.training.coach import advice_on, coach_losses, put_in_drills
from ninelives_agents.training.gpu import graphed_on
from ninelives_agents.training.hooks import shaped
from ninelives_agents.training.learner import Learner
from ninelives_agents.training.options import TrainOptions
from ninelives_agents.training.remembering import History, RememberingCollector
from ninelives_agents.training.rollout import Collector
from ninelives_agents.training.schedule import Rates, rates_at

METRICS = ("loss/policy", "loss/value", "policy/entropy", "policy/kl", "policy/clip_fraction")
_TINY = 1e-8


class Minibatch(NamedTuple):
    """One row a decision."""

    observations: Tensor
    legal: Tensor
    actions: Tensor
    log_probabilities: Tensor  # of the actions, as they were played
    returns: Tensor
    advantages: Tensor
    advice: Tensor | None = None  # a coach's score for each move
    drilled: Tensor | None = None  # true for a position that the coach made up
    history: History | None = None  # the whole games of these decisions, if the network remembers


class Experience(NamedTuple):
    """One thread's rollout, ready to learn from."""

    decisions: Minibatch  # all of them
    rows: list[tuple[Tensor, ...]]  # those of each epoch's minibatches
    explained_variance: Tensor
    histories: list[list[History]] | None = None  # beside `rows`

    def minibatch(self, epoch: int, number: int) -> Minibatch:
        rows, fields = self.rows[epoch][number], self.decisions._asdict().items()
        picked = {name: x.index_select(0, rows) for name, x in fields if x is not None}
        return Minibatch(
            **picked, history=self.histories[epoch][number] if self.histories else None
        )


class PPO:
    """Another method has its own `collect` and `gradient`, and an experience like this one."""

    def __init__(
        self,
        learner: Any,
        collect_with: Callable[..., Any] | None = None,
        gradient_of: Callable[..., Tensor] | None = None,
    ) -> None:
        self.learner: BaseLearner = learner
        self._warm = False  # a process's first update is mostly compiling
        collect_with, gradient_of = collect_with or collect, gradient_of or gradient
        self.collect = partial(collect_with, learner)
        device, graphs = learner.ranks.device, learner.ranks.speedups.graphs
        # A graph would run a user's Python once and never again, and holds one shape of minibatch.
        can_replay = learner.fixed_shapes and not learner.options.hooks
        self.gradient = graphed_on(device, partial(gradient_of, learner), graphs and can_replay)
        self.step = graphed_on(device, learner.optimiser.step, graphs)

    def update(self) -> dict[str, float]:
        """Gives the metrics to log."""
        learner, ranks, options = self.learner, self.learner.ranks, self.learner.options.ppo
        started = time.perf_counter()
        rates = rates_at(learner.options, learner.progress, ranks.device)

        # Each thread collects a rollout of its own games, and computes its advantages.
        experience = ranks.in_threads(self.collect, learner.collectors)
        collected = time.perf_counter()

        # One step for each minibatch, on the mean gradient of all threads and ranks.
        history: list[Tensor] = []
        earlier_steps = learner.updates * options.epochs * options.minibatches
        for epoch in range(options.epochs):
            for number in range(options.minibatches):
                work = partial(self._minibatch_gradient, epoch, number, rates)
                mean = ranks.mean(ranks.in_threads(work, experience))
                grad, measured = mean.tensor_split([-len(METRICS)])
                grad /= (grad.norm() / options.max_gradient_norm).clamp(min=1)
                self.step(grad, rates.learning_rate)
                learner.update_average(earlier_steps + len(history))
                history.append(measured)
        metrics = torch.stack(history).mean(0)
        check_finite(metrics, *learner.optimiser.weights)

        other_metrics = learner.finish_update()
        seconds = time.perf_counter() - started
        if self._warm:
            learner.seconds += ranks.totals(seconds)[0] / ranks.world_size
        self._warm = True
        return {
            **dict(zip(METRICS, metrics.tolist(), strict=True)),
            **other_metrics,
            "value/explained_variance": float(experience[0].explained_variance),
            **{f"schedule/{name}": float(rate) for name, rate in rates._asdict().items()},
            "speed/decisions_per_second": learner.decisions_per_update / seconds,
            "speed/rollout_share": (collected - started) / seconds,
        }

    def _minibatch_gradient(self, epoch: int, number: int, rates: Rates, own: Experience) -> Tensor:
        return self.gradient(own.minibatch(epoch, number), rates)


def collect(learner: Learner, collector: Collector) -> Experience:
    """A rollout and its targets. Only the learner's own decisions go into minibatches."""
    options, coach, rng = learner.options.ppo, learner.options.coach, collector.rng
    buffer = collector.collect(learner.network, learner.league.opponent)
    size = learner.epoch_size(buffer)
    # Before anything waits for a GPU, so that the shuffle overlaps the rollout.
    shuffles = [torch.randperm(size, generator=rng) for _ in range(options.epochs)]

    # GAE, for each decision's mover.
    rewards = buffer.rewards
    for hooks in learner.hooks:
        rewards = rewards + shaped("reward", hooks.reward(buffer, collector.batch), rewards.shape)
    returns = lambda_returns(
        *(buffer.values, buffer.seats, rewards, buffer.done),
        *(options.gae_lambda, options.discount),
    ).flatten()
    advantages = returns - buffer.values[:-1].flatten()
    own = buffer.learner_moved.flatten().nonzero()[:, 0]
    variance, mean = torch.var_mean(advantages[own])

    advice = drilled = None
    if coach.is_on:
        game, cards = learner.options.game.name, learner.cards
        drilled = put_in_drills(buffer, coach.drills, game, cards, rng)
        only = drilled if coach.drills_only else None
        advice = advice_on(buffer, game, cards, rng, only, coach.teacher)

    decisions = Minibatch(
        observations=buffer.observations.flatten(0, 1),
        legal=buffer.legal.flatten(0, 1),
        actions=buffer.actions.flatten(),
        log_probabilities=buffer.log_probabilities.flatten(),
        returns=returns,
        advantages=(advantages - mean) / (variance.sqrt() + _TINY),
        advice=advice,
        drilled=drilled,
    )
    explained = 1 - variance / (returns[own].var() + _TINY)
    if isinstance(collector, RememberingCollector):
        rows, histories = collector.epochs(options.epochs, options.minibatches)
        return Experience(decisions, rows, explained, histories)
    epochs = (own[shuffle.to(own.device) % len(own)] for shuffle in shuffles)
    rows = [epoch.tensor_split(options.minibatches) for epoch in epochs]
    return Experience(decisions, rows, explained)


def gradient(learner: Learner, batch: Minibatch, rates: Rates) -> Tensor:
    if batch.history and recalls(learner.network):
        logits, values = batch.history.play_over(learner.network, learner.card_table)
    else:
        logits, values = learner.network(batch.observations, batch.legal, learner.card_table)
    loss, metrics = ppo_loss(logits, values, batch, rates, learner.options)
    for hooks in learner.hooks:
        loss = loss + shaped("loss", hooks.loss(batch, logits, values), ())
    return flat_gradient(loss, metrics, learner)


def flat_gradient(loss: Tensor, metrics: dict[str, Tensor], learner: BaseLearner) -> Tensor:
    """With the METRICS after it, in one tensor so that ranks need one all-reduce."""
    parts = torch.autograd.grad(loss, learner.optimiser.weights)
    return torch.cat([part.flatten() for part in (*parts, *(metrics[m].detach() for m in METRICS))])


def ppo_loss(
    logits: Tensor, values: Tensor, batch: Minibatch, rates: Rates, options: TrainOptions
) -> tuple[Tensor, dict[str, Tensor]]:
    """The loss of one minibatch, and its METRICS. Any coaching is part of the policy's loss."""
    log_probabilities, entropies = log_probability_and_entropy(logits, batch.actions)
    log_ratio = log_probabilities - batch.log_probabilities
    error = values - batch.returns
    if batch.drilled is not None:  # nobody played it, so the game's result says nothing of it
        log_ratio, error = (part.masked_fill(batch.drilled, 0) for part in (log_ratio, error))
    losses, metrics = clipped_losses(log_ratio, batch.advantages, options.ppo.clip)
    if batch.advice is not None and batch.drilled is not None:
        weight = rates.coach_weight * (batch.drilled if options.coach.drills_only else 1)
        policy, log_policy = logits.softmax(1), logits.log_softmax(1)  # `exp` is slow if masked
        cross_entropy, regret = coach_losses(policy, log_policy, batch.advice, batch.legal)
        losses = losses + weight * cross_entropy + weight * options.coach.regret * regret
    policy_loss, value_loss, entropy = losses.mean(), error.square().mean(), entropies.mean()
    loss = policy_loss + options.ppo.value_weight * value_loss - rates.entropy_weight * entropy
    metrics |= {"loss/policy": policy_loss, "loss/value": value_loss, "policy/entropy": entropy}
    return loss, metrics


def clipped_losses(
    log_ratio: Tensor, advantages: Tensor, clip: float
) -> tuple[Tensor, dict[str, Tensor]]:
    """PPO's loss for each decision, and the METRICS of how far the policy has moved."""
    ratio = log_ratio.exp()
    losses = -torch.minimum(ratio * advantages, ratio.clamp(1 - clip, 1 + clip) * advantages)
    return losses, {
        "policy/kl": (ratio - 1 - log_ratio).mean(),
        "policy/clip_fraction": ((ratio - 1).abs() > clip).float().mean(),
    }
