"""Finding a fault in a user's network before the run, and not at its export."""

import tempfile
from pathlib import Path

import torch

from ninecommon.card_pool import BasePool
from ninelives_agents.core.games import card_table_for, game_package, layout_of
from ninelives_agents.policy.export import write_policy
from ninelives_agents.policy.options import UserModel
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.policy.user_network import UserNetwork


def try_network(game: str, model: UserModel, pool: BasePool, version: int = 1) -> None:
    network, table = UserNetwork(layout_of(game, version), model), card_table_for(pool, version)
    batch = game_package(game).Batch(3, seed=0, cards=pool, version=version)
    inputs = map(torch.as_tensor, (batch.observation, batch.action_mask > 0, table))
    logits, values = network(*inputs)
    if (total := logits.sum() + values.sum()).requires_grad:
        total.backward()
    if idle := [name for name, weight in network.own.named_parameters() if weight.grad is None]:
        raise ValueError(f"network: no gradient reaches {idle}; remove them or make them buffers")
    if {weight.ndim == 2 and len(weight) > 1 for weight in network.parameters()} != {True, False}:
        raise ValueError("network: the optimiser needs at least one weight matrix and one bias")
    if any(isinstance(part, torch.nn.modules.batchnorm._BatchNorm) for part in network.modules()):
        raise ValueError("network: BatchNorm's statistics would not be exported; use LayerNorm")
    try:
        with tempfile.TemporaryDirectory() as folder:
            write_policy(
                StoredPolicy(game, model, network.state_dict(), version=version),
                pool,
                Path(folder),
                {},
            )
    except Exception as error:  # the exporter's and onnxruntime's errors share no other base
        raise ValueError(f"network: it cannot be exported to ONNX: {error}") from error
