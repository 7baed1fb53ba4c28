"""The look-ahead method's half of a PPO update: its rollout and its gradient."""

from typing import NamedTuple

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
from ninelives_agents.policy.network import MASKED
from ninelives_agents.training.ppo import clipped_losses, flat_gradient
from ninelives_agents.training.schedule import Rates
from ninelives_agents.training.seeds import Purpose, seed_for

_TINY = 1e-8
_PROMISE_WEIGHT = 0.25  # more of it draws the shared layers away from the evaluation


class Minibatch(NamedTuple):
    steps: np.ndarray  # the whole rollout's, as are the next two
    targets: np.ndarray
    advantages: np.ndarray
    valued: np.ndarray  # the steps that the evaluation learns from
    decided: np.ndarray  # those that the policy learns from


class Experience(NamedTuple):
    minibatches: list[list[Minibatch]]  # by epoch
    explained_variance: float

    def minibatch(self, epoch: int, number: int) -> Minibatch:
        return self.minibatches[epoch][number]


def collect(learner: LookaheadLearner, collector: GameCollector) -> Experience:
    options, stream = learner.options.ppo, (learner.ranks.rank, collector.number, learner.updates)
    random = np.random.default_rng(seed_for(learner.options.seed, Purpose.GAMES, *stream))
    weights = learner.network.arrays()
    scores = collector.collect(
        learner.tables,
        lambda table: compiled_network(weights, table.features),
        lambda table: learner.rival(table.cards, int(random.integers(2**63))),
        random,
    )
    steps = collector.steps
    targets, advantages = targets_and_advantages(
        steps, scores, options.gae_lambda, options.discount
    )
    is_asked = steps["ends"] == 0
    valued = np.flatnonzero(is_asked & (steps["settles"] | steps["goes_on"] != 0))
    decided = np.flatnonzero(steps["count"] > 1)
    advantages = (advantages - advantages[decided].mean()) / (advantages[decided].std() + _TINY)

    def split(rows: np.ndarray) -> list[np.ndarray]:
        return [
            np.sort(part) for part in np.array_split(random.permutation(rows), options.minibatches)
        ]

    minibatches = [
        [
            Minibatch(steps, targets, advantages, *rows)
            for rows in zip(split(valued), split(decided), strict=True)
        ]
        for _ in range(options.epochs)
    ]
    results = scores[steps["game"], steps["seat"]]
    return Experience(minibatches, 1 - (results - steps["chance"]).var() / (results.var() + _TINY))


def gradient(learner: LookaheadLearner, batch: Minibatch, rates: Rates) -> Tensor:
    options, weights = learner.options.ppo, learner.network.stored()

    def column(name: str, rows: np.ndarray) -> Tensor:
        return torch.from_numpy(batch.steps[name][rows])

    # A bell teaches the evaluation. Any other move teaches the promise, on top of it.
    ring, promise = evaluate(weights, learner.features, batch.steps, batch.valued)
    settles, rest = column("settles", batch.valued) != 0, column("rest", batch.valued)
    values = torch.where(settles, ring, ring.detach() + rest + promise)
    targets = torch.from_numpy(batch.targets[batch.valued])
    value_loss = binary_cross_entropy_with_logits(
        values, targets, torch.where(settles, 1.0, _PROMISE_WEIGHT)
    )

    rows = batch.decided
    turns = torch.from_numpy(batch.steps["turns"]["values"][rows])
    logits = policy_logits(weights, turns, column("values", rows))
    logits = logits.masked_fill(torch.arange(SHORTLIST) >= column("count", rows)[:, None], MASKED)
    log_policy = logits.log_softmax(1)
    chosen = log_policy.gather(1, column("chosen", rows).long()[:, None])[:, 0]
    log_ratio = chosen - column("log_probability", rows)
    losses, metrics = clipped_losses(
        log_ratio, torch.from_numpy(batch.advantages[rows]), options.clip
    )
    entropy = -(logits.softmax(1) * log_policy).sum(1).mean()

    policy_loss = losses.mean()
    loss = policy_loss + options.value_weight * value_loss - rates.entropy_weight * entropy
    metrics |= {"loss/policy": policy_loss, "loss/value": value_loss, "policy/entropy": entropy}
    return flat_gradient(loss, metrics, learner)
