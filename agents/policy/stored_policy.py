"""An exported policy as a torch network again, to train further or to train against."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

import safetensors.torch
import torch
from torch import Tensor

from ninelives_agents.core.games import layout_of
from ninelives_agents.core.options import checked
from ninelives_agents.policy.manifest import (
    WEIGHTS_FILE,
    policy_folder,
    read_checked,
    read_manifest,
)
from ninelives_agents.policy.options import ModelOptions, UserModel, model_class
from ninelives_agents.policy.user_network import Network, build_network

_INNER_WEIGHTS = ("_in.weight", "context.weight")  # a layer with only these changes nothing


@dataclass(frozen=True)
class StoredPolicy:
    game: str
    model: ModelOptions | UserModel
    weights: dict[str, Tensor]
    play: Literal["best", "sample"] = "best"
    cost: dict[str, float] = field(default_factory=dict)  # of all the training behind it
    version: int = 1  # of the observation

    @classmethod
    def read(cls, name: str, game: str) -> Self:
        """`name` is a shipped policy or an exported policy's folder."""
        folder = policy_folder(name, game)
        manifest = read_manifest(folder, game)
        weights = safetensors.torch.load(read_checked(folder, WEIGHTS_FILE, manifest))
        model = checked(model_class(manifest.model), manifest.model)
        return cls(game, model, weights, manifest.play, manifest.whole_cost(), manifest.version())

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        model: Any = checked(model_class(data["model"]), data["model"])
        return cls(**data | {"model": model})

    def as_data(self) -> dict[str, Any]:
        return vars(self) | {"model": self.model.model_dump()}

    def grown_to(self, model: ModelOptions | UserModel) -> Self:
        """The same policy in a model that grows from its own. The new layers do nothing yet."""
        if model == self.model:
            return self
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(0)
            fresh = build_network(layout_of(self.game, self.version), model).state_dict()
        idle = {name: w * name.endswith(_INNER_WEIGHTS) for name, w in fresh.items()}
        return replace(self, model=model, weights=idle | self.weights)

    def network(self) -> Network:
        network = build_network(layout_of(self.game, self.version), self.model)
        network.load_state_dict(self.weights)
        return network
