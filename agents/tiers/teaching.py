"""Supervised courses that start from a trained policy and keep it as their teacher.

At weakness `w`, the target's logits are `1 - w` of the teacher's and `w` of a novice's likings,
over the allowed moves only. The student's weights lie as far along the line between two networks,
so one course gives every weakness, each as a plain network.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import trange

from ninelives_agents.tiers.examples import Examples, Miner
from ninelives_agents.tiers.options import CourseOptions
from ninelives_agents.training.network import MASKED
from ninelives_agents.training.optimiser import Optimiser
from ninelives_agents.training.stored_policy import StoredPolicy

MAX_WEAKNESS = 1.5  # past 1, the novice draws its moves, ever more loosely
_HOTTEST = 2.0
_WARM_UP_MOVES = 48  # so that the first minibatches hold every stage of a game
_WARM_UP_SHARE = 0.03
_BARRED_WEIGHT = 2.0
_MOVES_A_WEAKNESS = 16
_GOLDEN_RATIO = (5**0.5 - 1) / 2  # its multiples cover 0 to 1 evenly


@dataclass(frozen=True)
class Line:
    """The policies between two of one shape."""

    strong: StoredPolicy
    weak: StoredPolicy

    def at(self, weakness: float) -> StoredPolicy:
        weights = {
            name: weight.lerp(self.weak.weights[name], min(weakness, 1))
            for name, weight in self.strong.weights.items()
        }
        if weakness <= 1:
            return replace(self.strong, weights=weights)
        temperature = _HOTTEST * (weakness - 1) / (MAX_WEAKNESS - 1)
        weights["score.weight"] /= max(temperature, 0.05)  # or logits could pass MASKED
        return replace(self.strong, weights=weights, play="sample")


def _loss(student: nn.Module, table: Tensor, examples: Examples, weakness: float) -> Tensor:
    barred = ~examples.allowed
    target = examples.logits.lerp(examples.appeal, weakness).masked_fill(barred, MASKED).softmax(1)
    logits, values = student(examples.observations, examples.legal, table)
    surprises = -logits.log_softmax(1)
    at_allowed = logits.logsumexp(1) - logits.masked_fill(barred, MASKED).logsumexp(1)
    misjudged = (values - examples.values).square()
    return ((target * surprises).sum(1) + _BARRED_WEIGHT * at_allowed + misjudged).mean()


@torch.no_grad()
def _place(student: nn.Module, ends: list[nn.Module], weakness: float) -> None:
    networks = student, ends[0], ends[-1]
    for own, strong, weak in zip(*(n.parameters() for n in networks), strict=True):
        torch.lerp(strong, weak, weakness, out=own)


def _teach(
    policy: StoredPolicy, pool: Any, options: CourseOptions, seed: int, weakens: bool
) -> list[StoredPolicy]:
    student, ends = policy.network(), [policy.network() for _ in range(1 + weakens)]
    optimisers = [Optimiser(end) for end in ends]
    miner = Miner(policy.network(), pool, policy.game, options, seed)
    for _ in range(_WARM_UP_MOVES if options.updates else 0):
        miner.play(student)
    for update in trange(options.updates, unit="update", leave=False, disable=None):
        _place(student, [*ends], weakens * (update // _MOVES_A_WEAKNESS * _GOLDEN_RATIO % 1))
        miner.play(student)
        weakness = weakens * (update * _GOLDEN_RATIO % 1)
        _place(student, [*ends], weakness)
        loss = _loss(student, miner.table, miner.minibatch(), weakness)
        if not loss.isfinite():
            raise ValueError("learning_rate: the weights are no longer finite; lower it")
        parts = torch.autograd.grad(loss, list(student.parameters()))
        gradient = torch.cat([part.flatten() for part in parts])
        done = (update + 0.5) / options.updates
        rate = torch.tensor(
            options.learning_rate * np.interp(done, [0, _WARM_UP_SHARE, 1], [0, 1, 0])
        )
        for optimiser, share in zip(optimisers, (1 - weakness, weakness), strict=False):
            optimiser.step(share * gradient, rate)
    return [replace(policy, weights=dict(end.state_dict())) for end in ends]


def finish(
    policy: StoredPolicy, pool: Any, options: CourseOptions, seed: int
) -> list[StoredPolicy]:
    """The same player, taking its wins and rid of its absurd moves."""
    return _teach(policy, pool, options, seed, weakens=False)


def weaken(
    policy: StoredPolicy, pool: Any, options: CourseOptions, seed: int
) -> list[StoredPolicy]:
    """The two ends of a Line."""
    return _teach(policy, pool, options, seed, weakens=True)
