"""Small rollouts and updates on a GPU, each held to the CPU's from the same start."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn.utils import parameters_to_vector

from ninecommon.card_pool import BasePool
from ninelives_agents.core.processes import Fault
from ninelives_agents.training.base_learner import BaseLearner
from ninelives_agents.training.checkpoint import load_checkpoint
from ninelives_agents.training.gpu import PLAIN_CALLS
from ninelives_agents.training.learner import Learner
from ninelives_agents.training.methods import method_of
from ninelives_agents.training.model_choice import ModelChoice
from ninelives_agents.training.options import TrainOptions
from ninelives_agents.training.ppo import METRICS, PPO
from ninelives_agents.training.ranks import CPU, Ranks
from ninelives_agents.training.schedule import rates_at
from ninelives_agents.training.speedups import PLAIN, Speedups

_GAMES, _MINIBATCHES = 128, 4
_ROUNDS = PLAIN_CALLS + 2  # so that a graph is also replayed on inputs that it has not seen
_MOST_OTHER_MOVES, _MOST_VALUE_GAP, _MOST_RELATIVE_GAP = 0.1, 0.05, 0.25  # room for bf16


def _require(what: str, gap: Tensor, most: float) -> None:
    if not gap <= most:  # as a NaN is not
        cause = f"{what} differ from the CPU's by {float(gap):.3g}, where {most:g} is allowed"
        raise Fault("illegal", cause)


def _require_close(what: str, got: Tensor, wanted: Tensor) -> None:
    _require(what, (got.cpu() - wanted).norm() / wanted.norm(), _MOST_RELATIVE_GAP)


def _on_cpu(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _on_cpu(part) for key, part in value.items()}
    if isinstance(value, tuple):
        return type(value)(*map(_on_cpu, value))
    return value.cpu() if isinstance(value, Tensor) else value


def _compare_rollouts(tried: Learner, plain: Learner) -> None:
    """Rounding changes a few moves. Until it does, a game must be the same byte for byte."""
    plain.collectors[0].load_state_dict(tried.collectors[0].state_dict())
    got, wanted = (
        each.collectors[0].collect(each.network, each.league.opponent) for each in (tried, plain)
    )
    same_move = got.actions.cpu() == wanted.actions
    alike_after = same_move.cumprod(0).bool()
    alike = torch.cat([torch.ones_like(same_move[:1]), alike_after[:-1]])
    compared = {"observations": alike, "legal": alike, "rewards": alike_after, "done": alike_after}
    for name, rows in compared.items():
        if not torch.equal(getattr(got, name).cpu()[rows], getattr(wanted, name)[rows]):
            raise Fault("illegal", f"the games' `{name}` differ from the CPU's")
    own = alike & wanted.learner_moved  # another bot may have a chance of its own
    _require("the moves", 1 - same_move[own].float().mean(), _MOST_OTHER_MOVES)
    _require(
        "the values", (got.values.cpu() - wanted.values)[:-1][own].abs().mean(), _MOST_VALUE_GAP
    )


@torch.no_grad()
def _change_by_step(ppo: PPO, gradient: Tensor, progress: float) -> Tensor:
    learner, device = ppo.learner, ppo.learner.ranks.device
    before = parameters_to_vector(learner.optimiser.weights)
    ppo.step(gradient.to(device), rates_at(learner.options, progress, device).learning_rate)
    return parameters_to_vector(learner.optimiser.weights) - before


def _compare_updates(tried: PPO, plain: PPO, progress: float) -> None:
    learner = tried.learner
    batch = tried.collect(learner.collectors[0]).minibatch(0, 0)
    rates = rates_at(learner.options, progress, learner.ranks.device)
    got = tried.gradient(batch, rates)[: -len(METRICS)]
    wanted = plain.gradient(_on_cpu(batch), _on_cpu(rates))[: -len(METRICS)]
    _require_close("the gradients", got, wanted)
    _require_close("the steps", *(_change_by_step(ppo, wanted, progress) for ppo in (tried, plain)))


@dataclass(frozen=True)
class GpuTrial:
    """Of the run's own network, cards and opponent. A user's hooks are left out."""

    options: TrainOptions
    pool: BasePool
    choice: ModelChoice
    resumed: Path | None

    def _learner(self, device: torch.device, speedups: Speedups) -> BaseLearner:
        ppo = self.options.ppo
        smaller = {
            "games": min(ppo.games, _GAMES),
            "minibatches": min(ppo.minibatches, _MINIBATCHES),
        }
        changes = {"ppo": ppo.model_copy(update=smaller), "hooks": None}
        options, ranks = self.options.model_copy(update=changes), Ranks(device, 1, speedups)
        saved = load_checkpoint(self.resumed).learner if self.resumed else None
        if saved:
            saved.update(collectors=[], hooks=[])
        return method_of(options).learner(options, self.pool, ranks, saved, self.choice)

    def run(self, device: torch.device, speedups: Speedups) -> str | None:
        """Raises if the GPU fails or disagrees. Gives the error of a run that cannot be made."""
        try:
            plain = self._learner(CPU, PLAIN)
        except (ValueError, OSError) as error:
            return str(error)
        if speedups.games_on == "auto":
            speedups = speedups._replace(games_on="cuda")
        tried = self._learner(device, speedups)
        both = [method_of(self.options).ppo(learner) for learner in (tried, plain)]
        for number in range(_ROUNDS):
            plain.network.load_state_dict(tried.network.state_dict())
            if isinstance(tried, Learner) and isinstance(plain, Learner):  # others play on the CPU
                _compare_rollouts(tried, plain)
            _compare_updates(both[0], both[1], number / _ROUNDS)
        return None
