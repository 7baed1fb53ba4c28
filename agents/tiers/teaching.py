"""Supervised courses that start from a trained policy and keep it as their teacher.

At weakness `w`, the target's logits are `1 - w` of the teacher's and `w` of a novice's likings,
over the allowed moves only. The student's weights lie as far along the line between two networks,
so one course gives every weakness, each as a plain network.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import trange

from ninecommon.card_pool import BasePool
from ninelives_agents.policy.network import MASKED
from ninelives_agents.policy.options import ModelOptions
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.tiers.examples import Examples, Miner
from ninelives_agents.tiers.options import CourseOptions
from ninelives_agents.training.optimiser import Optimiser

_WARM_UP_MOVES = 48  # so that the first minibatches hold every stage of a game
_WARM_UP_SHARE = 0.03
_LEAST_SHARE = 256  # of rows a thread; with fewer, threads only wait for Python
_BARRED_WEIGHT = 4.0
_LEAD_WANTED = 1.0  # in logits
_MOVES_A_WEAKNESS = 16
_GOLDEN_RATIO = (5**0.5 - 1) / 2  # its multiples cover 0 to 1 evenly


@dataclass(frozen=True)
class Course:
    options: CourseOptions
    pool: BasePool
    seed: int
    threads: int


@dataclass(frozen=True)
class Line:
    """The policies between two of one shape."""

    strong: StoredPolicy
    weak: StoredPolicy

    def at(self, weakness: float) -> StoredPolicy:
        weights = {
            name: own.lerp(self.weak.weights[name], weakness) if own.is_floating_point() else own
            for name, own in self.strong.weights.items()
        }
        return replace(self.strong, weights=weights)


def deepened(policy: StoredPolicy, blocks: int) -> StoredPolicy:
    """The same policy with at least so many blocks, the new ones doing nothing yet.

    With none, a lane knows too little of the next one to see what Neighbours would add.
    """
    if not isinstance(policy.model, ModelOptions):  # a user's own network
        return policy
    model = policy.model.model_copy(update={"blocks": max(blocks, policy.model.blocks)})
    return policy.grown_to(model)


def _loss(student: nn.Module, table: Tensor, examples: Examples, weakness: float) -> Tensor:
    barred = ~examples.allowed
    target = examples.logits.lerp(examples.appeal, weakness).masked_fill(barred, MASKED).softmax(1)
    logits, values = student(examples.observations, examples.legal, table)
    surprises = -logits.log_softmax(1)
    # A tier plays its likeliest move, so one allowed move must lead, and not just their sum.
    best_allowed = logits.masked_fill(barred, MASKED).amax(1)
    lead = best_allowed - logits.masked_fill(examples.allowed, MASKED).logsumexp(1)
    shortfall = nn.functional.softplus(_LEAD_WANTED - lead)
    misjudged = (values - examples.values).square()
    return ((target * surprises).sum(1) + _BARRED_WEIGHT * shortfall + misjudged).mean()


@torch.no_grad()
def _place(student: nn.Module, ends: list[nn.Module], weakness: float) -> None:
    networks = student, ends[0], ends[-1]
    for own, strong, weak in zip(*(n.parameters() for n in networks), strict=True):
        torch.lerp(strong, weak, weakness, out=own)


def _gradient(student: nn.Module, weakness: float, miner: Miner) -> Tensor:
    loss = _loss(student, miner.table, miner.minibatch(), weakness)
    if not loss.isfinite():
        raise ValueError("learning_rate: the weights are no longer finite; lower it")
    parts = torch.autograd.grad(loss, list(student.parameters()))
    return torch.cat([part.flatten() for part in parts])


def _miners(policy: StoredPolicy, course: Course) -> list[Miner]:
    """One a thread, with a share of the games and of each minibatch."""
    options, teacher = course.options, policy.network()
    count = max(1, min(course.threads, min(options.games, options.minibatch) // _LEAST_SHARE))
    shares = {"games": options.games // count, "minibatch": options.minibatch // count}
    own = options.model_copy(update=shares)
    return [
        Miner(teacher, course.pool, policy.game, own, course.seed << 16 | n) for n in range(count)
    ]


def _teach(policy: StoredPolicy, course: Course, weakens: bool) -> list[StoredPolicy]:
    updates, miners = course.options.updates, _miners(policy, course)
    student = policy.network()
    ends: list[Any] = [policy.network() for _ in range(1 + weakens)]
    optimisers = [Optimiser(end) for end in ends]
    with ThreadPoolExecutor(len(miners)) as threads:
        for _ in range(_WARM_UP_MOVES if updates else 0):
            list(threads.map(lambda miner: miner.play(student), miners))
        for update in trange(updates, unit="update", leave=False, disable=None):
            _place(student, ends, weakens * (update // _MOVES_A_WEAKNESS * _GOLDEN_RATIO % 1))
            list(threads.map(lambda miner: miner.play(student), miners))
            weakness = weakens * (update * _GOLDEN_RATIO % 1)
            _place(student, ends, weakness)
            gradients = threads.map(partial(_gradient, student, weakness), miners)
            gradient = torch.stack(list(gradients)).mean(0)
            pace = np.interp((update + 0.5) / updates, [0, _WARM_UP_SHARE, 1], [0, 1, 0])
            for optimiser, share in zip(optimisers, (1 - weakness, weakness), strict=False):
                optimiser.step(share * gradient, torch.tensor(course.options.learning_rate * pace))
    return [replace(policy, weights=dict(end.state_dict())) for end in ends]


def finish(policy: StoredPolicy, course: Course) -> list[StoredPolicy]:
    """The same player, taking its wins and rid of its absurd moves."""
    return _teach(policy, course, weakens=False)


def weaken(policy: StoredPolicy, course: Course) -> list[StoredPolicy]:
    """The two ends of a Line."""
    return _teach(policy, course, weakens=True)
