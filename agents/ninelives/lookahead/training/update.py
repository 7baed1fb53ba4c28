"""The look-ahead method's half of a PPO update: its rollout and its gradient."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from ninelives_agents.ninelives.lookahead.network import compiled_network
from ninelives_agents.ninelives.lookahead.training.collector import GameCollector
from ninelives_agents.ninelives.lookahead.training.learner import LookaheadLearner
from ninelives_agents.ninelives.lookahead.training.model import evaluate, policy_logits
from ninelives_agents.ninelives.lookahead.training.selfplay import SHORTLIST
from ninelives_agents.ninelives.lookahead.training.targets import targets_and_advantages
from ninelives_agents.ninelives.lookahead.training.team import Team, joined, uploaded
from ninelives_agents.policy.network import MASKED
from ninelives_agents.training.options import PPOOptions
from ninelives_agents.training.ppo import clipped_losses, flat_gradient
from ninelives_agents.training.schedule import Rates
from ninelives_agents.training.seeds import Purpose, seed_for

_TINY = 1e-8
_PROMISE_WEIGHT = 0.25  # more of it draws the shared layers away from the evaluation


class Minibatch(NamedTuple):
    """Of arrays on the CPU, and of tensors on a GPU."""

    steps: Any  # the whole rollout's, as are the next two
    targets: Any
    advantages: Any
    valued: Any  # the steps that the evaluation learns from
    decided: Any  # those that the policy learns from


class Experience(NamedTuple):
    minibatches: list[list[Minibatch]]  # by epoch
    explained_variance: float

    def minibatch(self, epoch: int, number: int) -> Minibatch:
        return self.minibatches[epoch][number]


class _Played(NamedTuple):
    """By step."""

    targets: np.ndarray
    advantages: np.ndarray
    is_valued: np.ndarray
    is_decided: np.ndarray
    results: np.ndarray
    chances: np.ndarray


def _play(
    learner: LookaheadLearner, networks: dict[str, np.ndarray], collector: GameCollector
) -> tuple[_Played, np.random.Generator]:
    options, stream = learner.options.ppo, (learner.ranks.rank, collector.number, learner.updates)
    random = np.random.default_rng(seed_for(learner.options.seed, Purpose.GAMES, *stream))
    scores = collector.collect(
        learner.tables,
        lambda table: networks[table.cards.hash],
        lambda table: learner.rival(table.cards, int(random.integers(2**63))),
        random,
    )
    steps = collector.steps
    return _Played(
        *targets_and_advantages(steps, scores, options.gae_lambda, options.discount),
        is_valued=(steps["ends"] == 0) & (steps["settles"] | steps["goes_on"] != 0),
        is_decided=steps["count"] > 1,
        results=scores[steps["game"], steps["seat"]],
        chances=steps["chance"],
    ), random


def _experience(
    options: PPOOptions,
    steps: Any,
    played: _Played,
    random: np.random.Generator,
    beside_steps: Callable[[np.ndarray], Any] = np.asarray,
) -> Experience:
    targets, advantages, is_valued, is_decided, results, chances = played
    valued, decided = np.flatnonzero(is_valued), np.flatnonzero(is_decided)
    advantages = (advantages - advantages[decided].mean()) / (advantages[decided].std() + _TINY)
    whole = steps, beside_steps(targets), beside_steps(advantages)

    def epoch() -> list[Minibatch]:
        shuffled = (random.permutation(rows) for rows in (valued, decided))
        parts = zip(*(np.array_split(rows, options.minibatches) for rows in shuffled), strict=True)
        return [
            Minibatch(*whole, *(beside_steps(np.sort(rows)) for rows in both)) for both in parts
        ]

    minibatches = [epoch() for _ in range(options.epochs)]
    return Experience(minibatches, 1 - (results - chances).var() / (results.var() + _TINY))


def collect(learner: LookaheadLearner, collector: GameCollector | Team) -> Experience:
    options, device, weights = learner.options.ppo, learner.ranks.device, learner.network.arrays()
    networks = {t.cards.hash: compiled_network(weights, t.features) for t in learner.tables}
    if isinstance(collector, GameCollector):
        played, random = _play(learner, networks, collector)
        return _experience(options, collector.steps, played, random)

    def play_and_upload(member: GameCollector) -> tuple[Any, ...]:
        return *_play(learner, networks, member), uploaded(member.steps, device)

    parts, randoms, steps = zip(*collector.each(play_and_upload), strict=True)
    played = _Played(*map(np.concatenate, zip(*parts, strict=True)))
    on_device = partial(torch.as_tensor, device=device)
    return _experience(options, joined(steps), played, randoms[0], on_device)


def _value_loss(weights: dict[str, Tensor], features: Tensor, batch: Minibatch) -> Tensor:
    """A bell teaches the evaluation. Any other move teaches the promise, on top of it."""
    steps, rows = batch.steps, batch.valued
    columns = steps["settles"] != 0, steps["rest"], batch.targets
    settles, rest, targets = (torch.as_tensor(column[rows]) for column in columns)
    ring, promise = evaluate(weights, features, steps, rows)
    values = torch.where(settles, ring, ring.detach() + rest + promise)
    importance = torch.where(settles, 1.0, _PROMISE_WEIGHT)
    return binary_cross_entropy_with_logits(values, targets, importance)


def _policy_metrics(weights: dict[str, Tensor], batch: Minibatch, clip: float) -> dict[str, Tensor]:
    steps = batch.steps
    columns = [steps[name] for name in ("values", "count", "chosen", "log_probability")]
    values, count, chosen, as_played, turns, advantages = (
        torch.as_tensor(column[batch.decided])
        for column in (*columns, steps["turns"]["values"], batch.advantages)
    )
    logits = policy_logits(weights, turns, values)
    logits = logits.masked_fill(
        torch.arange(SHORTLIST, device=count.device) >= count[:, None], MASKED
    )
    log_policy = logits.log_softmax(1)
    log_ratio = log_policy.gather(1, chosen.long()[:, None])[:, 0] - as_played
    losses, metrics = clipped_losses(log_ratio, advantages, clip)
    entropy = -(logits.softmax(1) * log_policy).sum(1).mean()
    return metrics | {"loss/policy": losses.mean(), "policy/entropy": entropy}


def gradient(learner: LookaheadLearner, batch: Minibatch, rates: Rates) -> Tensor:
    options, weights = learner.options.ppo, learner.network.stored()
    metrics = {"loss/value": _value_loss(weights, learner.features, batch)}
    metrics |= _policy_metrics(weights, batch, options.clip)
    loss = metrics["loss/policy"] + options.value_weight * metrics["loss/value"]
    return flat_gradient(loss - rates.entropy_weight * metrics["policy/entropy"], metrics, learner)
