"""A policy that learns every weakness at once.

It is the strong policy plus the weakness times an offset, so each weakness is a plain network. In
our network only the last layers have an offset, so all weaknesses share one foresight.
"""

from dataclasses import dataclass, replace
from typing import Any

import torch
from torch import Tensor, nn

from ninecommon.card_pool import BasePool
from ninelives_agents.policy.options import ModelOptions
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.policy.user_network import Network
from ninelives_agents.training.optimiser import Optimiser

_OFFSET_RATE = 1.5  # times the learning rate, as the offset starts from nothing
_LAST_LAYERS = ("kind", "mix.", "gate.", "score.")


@dataclass(frozen=True)
class Line:
    """The policies from `strong`, at weakness 0, to the novice at 1."""

    strong: StoredPolicy
    offsets: dict[str, Tensor]

    def at(self, weakness: float) -> StoredPolicy:
        weights = self.strong.weights
        moved = {name: weights[name] + weakness * offset for name, offset in self.offsets.items()}
        return replace(self.strong, weights=weights | moved)


def prepared(policy: StoredPolicy, blocks: int, foresight: int, pool: BasePool) -> StoredPolicy:
    """The same player, with a foresight, so many blocks, and all the inputs that the pool needs.

    With no block, a lane knows too little of the next one to see what Neighbours would add.
    """
    if not isinstance(model := policy.model, ModelOptions):  # a user's own network
        return policy
    sizes = {
        "blocks": max(blocks, model.blocks),
        "foresight_width": model.foresight_width or foresight,
    }
    policy = replace(policy, version=max(policy.version, pool.version_needed))
    return policy.grown_to(model.model_copy(update=sizes))


class _Offsets(nn.ParameterList):
    def widened(self, name: str, saved: Tensor) -> Tensor:
        return saved


class Student:
    def __init__(self, policy: StoredPolicy) -> None:
        self._strong = policy.network()
        weights = dict(self._strong.named_parameters())
        layers = _LAST_LAYERS if isinstance(policy.model, ModelOptions) else ""
        self._names = [name for name in weights if name.startswith(layers)]
        self._offsets = _Offsets(torch.zeros_like(weights[name]) for name in self._names)
        self._has_offset = torch.cat(
            [torch.full((w.numel(),), name in self._names) for name, w in weights.items()]
        )
        self._optimisers = Optimiser(self._strong), Optimiser(self._offsets)
        self._policy, self.updates = policy, 0

    @torch.no_grad()
    def copy_to(self, network: Network, weakness: float) -> None:
        for own, strong in zip(network.parameters(), self._strong.parameters(), strict=True):
            own.copy_(strong)
        for name, offset in zip(self._names, self._offsets, strict=True):
            network.get_parameter(name).add_(offset, alpha=weakness)

    def step(self, gradient: Tensor, weakness: float, rate: float) -> None:
        """A strong weight that has an offset learns nothing of the novice."""
        strong, offsets = self._optimisers
        if weakness:
            offsets.step(weakness * gradient[self._has_offset], torch.tensor(_OFFSET_RATE * rate))
            gradient = gradient.masked_fill(self._has_offset, 0)
        strong.step(gradient, torch.tensor(rate))
        self.updates += 1

    def line(self) -> Line:
        offsets = dict(zip(self._names, self._offsets.state_dict().values(), strict=True))
        return Line(replace(self._policy, weights=dict(self._strong.state_dict())), offsets)

    def _parts(self) -> list[Any]:
        return [self._strong, self._offsets, *self._optimisers]

    def state_dict(self) -> dict[str, Any]:
        return {"parts": [part.state_dict() for part in self._parts()], "updates": self.updates}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        for part, saved in zip(self._parts(), state["parts"], strict=True):
            part.load_state_dict(saved)
        self.updates = state["updates"]
