"""One supervised course, in which a trained policy learns every weakness from a look-ahead bot.

At weakness 0 it stays close to what it was, and cuts what its moves lose by that bot's advice. At
weakness `w`, a share `w` of its target is a novice's advice. The student is the strong policy plus
`w` times an offset, so each weakness is a plain network, and gains from what the strong one learns.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import trange

from ninecommon.card_pool import BasePool
from ninelives_agents.policy.network import MASKED
from ninelives_agents.policy.options import ModelOptions
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.policy.user_network import Network
from ninelives_agents.tiers.examples import Examples, Miner
from ninelives_agents.tiers.options import CourseOptions
from ninelives_agents.tiers.progress import save_state, saved_state
from ninelives_agents.training.optimiser import Optimiser

_WARM_UP_MOVES = 48  # so that the first minibatches hold every stage of a game
_WARM_UP_SHARE = 0.03
_LEAST_SHARE = 256  # of rows a thread; with fewer, threads only wait for Python
_OFFSET_RATE = 1.5  # times the learning rate, as the offset starts from nothing
_MOST_BEHIND = 2.0  # in log-odds: all moves that are worse than that count alike
_LEAST_LOG_CHANCE = -8.0  # so that the novice has a say against a policy that is sure
_NOVICE_TEMPERATURE = 0.15  # in log-odds
_PERVERSITY = 0.1  # or the student would settle the novice's many ties with all its old skill
_REGRET_WEIGHT, _BARRED_WEIGHT = 6.0, 5.0
_WIN_FACTOR = 4.0  # on that weight, or the many Threats would drown the few wins
_LEAD_WANTED = 1.0  # in logits
_STRONG_SHARE = 0.55  # of the updates, which are at weakness 0
_MOVES_A_WEAKNESS = 16
_GOLDEN_RATIO = (5**0.5 - 1) / 2  # its multiples cover 0 to 1 evenly
_SAVE_SECONDS = 20


@dataclass(frozen=True)
class Course:
    options: CourseOptions
    teacher: Path  # a look-ahead policy's folder
    pool: BasePool
    seed: int
    threads: int


@dataclass(frozen=True)
class Line:
    """The policies from `strong`, at weakness 0, to the novice at 1."""

    strong: StoredPolicy
    offsets: dict[str, Tensor]

    def at(self, weakness: float) -> StoredPolicy:
        weights = self.strong.weights
        moved = {name: weights[name] + weakness * offset for name, offset in self.offsets.items()}
        return replace(self.strong, weights=weights | moved)


def prepared(policy: StoredPolicy, blocks: int, pool: BasePool) -> StoredPolicy:
    """The same player, with at least so many blocks, and all the inputs that the pool needs.

    With no block, a lane knows too little of the next one to see what Neighbours would add.
    """
    if not isinstance(policy.model, ModelOptions):  # a user's own network
        return policy
    model = policy.model.model_copy(update={"blocks": max(blocks, policy.model.blocks)})
    return replace(policy, version=max(policy.version, pool.version_needed)).grown_to(model)


def _weakness(turn: int) -> float:
    even = turn * _GOLDEN_RATIO % 1
    return max(0.0, (even - _STRONG_SHARE) / (1 - _STRONG_SHARE))


def _loss(student: Network, table: Tensor, examples: Examples, weakness: float) -> Tensor:
    barred = ~examples.allowed
    scores = torch.stack([examples.advice, examples.novice]).masked_fill(barred, MASKED)
    advised, liked = (scores - scores.amax(2, keepdim=True)).clamp(min=-_MOST_BEHIND)
    own = examples.logits.masked_fill(barred, MASKED).log_softmax(1).clamp(min=_LEAST_LOG_CHANCE)
    target = own.lerp(liked / _NOVICE_TEMPERATURE - _PERVERSITY * own, weakness)
    logits, values = student(examples.observations, examples.legal, table)
    surprises = -logits.log_softmax(1)
    cross_entropy = (target.masked_fill(barred, MASKED).softmax(1) * surprises).sum(1)
    regret = -(logits.softmax(1) * advised).sum(1) * (1 - weakness)
    # A tier plays its likeliest move, so one allowed move must lead, and not just their sum.
    best_allowed = logits.masked_fill(barred, MASKED).amax(1)
    lead = best_allowed - logits.masked_fill(examples.allowed, MASKED).logsumexp(1)
    shortfall = nn.functional.softplus(_LEAD_WANTED - lead) * torch.where(
        examples.can_win, _WIN_FACTOR, 1.0
    )
    misjudged = (values - examples.values).square()
    return (cross_entropy + _REGRET_WEIGHT * regret + _BARRED_WEIGHT * shortfall + misjudged).mean()


class _Student:
    """`network` is for playing and for gradients. The other two hold the weights that learn."""

    def __init__(self, policy: StoredPolicy) -> None:
        self.network, self._strong, self._offset = (policy.network() for _ in range(3))
        for weight in self._offset.parameters():
            weight.detach().zero_()
        self._optimisers = Optimiser(self._strong), Optimiser(self._offset)
        self._policy, self.updates = policy, 0

    @torch.no_grad()
    def play_at(self, weakness: float) -> None:
        parts = (each.parameters() for each in (self.network, self._strong, self._offset))
        for own, strong, offset in zip(*parts, strict=True):
            torch.add(strong, offset, alpha=weakness, out=own)

    def gradient(self, weakness: float, miner: Miner) -> Tensor:
        loss = _loss(self.network, miner.table, miner.minibatch(), weakness)
        if not loss.isfinite():
            raise ValueError("learning_rate: the weights are no longer finite; lower it")
        parts = torch.autograd.grad(loss, list(self.network.parameters()))
        return torch.cat([part.flatten() for part in parts])

    def step(self, gradient: Tensor, weakness: float, rate: float) -> None:
        """The strong policy learns nothing of the novice."""
        strong, offset = self._optimisers
        if weakness:
            offset.step(weakness * gradient, torch.tensor(_OFFSET_RATE * rate))
        else:
            strong.step(gradient, torch.tensor(rate))
        self.updates += 1

    def line(self) -> Line:
        offsets = {name: weight.detach() for name, weight in self._offset.named_parameters()}
        return Line(replace(self._policy, weights=dict(self._strong.state_dict())), offsets)

    def _parts(self) -> list[Any]:
        return [self._strong, self._offset, *self._optimisers]

    def state_dict(self) -> dict[str, Any]:
        return {"parts": [part.state_dict() for part in self._parts()], "updates": self.updates}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        for part, saved in zip(self._parts(), state["parts"], strict=True):
            part.load_state_dict(saved)
        self.updates = state["updates"]


def _miners(policy: StoredPolicy, course: Course, update: int) -> list[Miner]:
    """One a thread, with a share of the games and of each minibatch."""
    options = course.options
    count = max(1, min(course.threads, min(options.games, options.minibatch) // _LEAST_SHARE))
    shares = {"games": options.games // count, "minibatch": options.minibatch // count}
    own, seed = options.model_copy(update=shares), (course.seed << 32 | update) << 16
    return [Miner(policy, course.teacher, course.pool, own, seed | n) for n in range(count)]


def teach(policy: StoredPolicy, course: Course, path: Path) -> Line:
    """Goes on from what `path` holds, on new games, and saves there as it goes."""
    student, updates = _Student(policy), course.options.updates
    if state := saved_state(path):
        student.load_state_dict(state)
    first, saved = student.updates, time.monotonic()
    if first == updates:
        return student.line()
    miners = _miners(policy, course, first)
    with ThreadPoolExecutor(len(miners)) as threads:

        def play(turn: int) -> None:
            student.play_at(_weakness(turn // _MOVES_A_WEAKNESS))
            list(threads.map(lambda miner: miner.play(student.network), miners))

        for turn in range(first - _WARM_UP_MOVES, first):
            play(turn)
        for update in trange(first, updates, initial=first, total=updates, unit=" updates"):
            play(update)
            student.play_at(weakness := _weakness(update))
            gradients = threads.map(partial(student.gradient, weakness), miners)
            pace = np.interp((update + 0.5) / updates, [0, _WARM_UP_SHARE, 1], [0, 1, 0])
            rate = float(course.options.learning_rate * pace)
            student.step(torch.stack(list(gradients)).mean(0), weakness, rate)
            if time.monotonic() - saved > _SAVE_SECONDS or student.updates == updates:
                save_state(path, student.state_dict())
                saved = time.monotonic()
    return student.line()
