"""From a network to a policy folder."""

import hashlib
import io
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import safetensors.torch
import torch
from torch import nn

from ninecommon.card_pool import BasePool
from ninelives_agents.core.files import json_bytes, write_atomically
from ninelives_agents.core.games import card_table_for, describe, game_package, layout_of
from ninelives_agents.core.machine import versions
from ninelives_agents.policy import manifest as format_
from ninelives_agents.policy.divergence import check_logits
from ninelives_agents.policy.manifest import Manifest, Tensor
from ninelives_agents.policy.runtime import model_for_pool, only_winning_blows, run_model
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.policy.user_network import Network

OPSET, IR_VERSION = 15, 8  # what game engines' runtimes share
_SAMPLES, _GOLDEN_VECTORS = 64, 8
_TOLERANCE = 1e-3
_GUIDES = Path(__file__).parent / "data"


class _ForExport(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, *inputs: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        observation, action_mask, card_table = inputs
        logits, value = self.network(observation, action_mask > 0, card_table, dense=True)
        return logits.softmax(1), value


def _samples(
    game: str, version: int, pool: BasePool, takes_winning_blow: bool
) -> tuple[list[Any], list[np.ndarray]]:
    """Views from all stages of random games, and the graph's inputs for them."""
    package = game_package(game)
    batch = package.Batch(
        1, seed=0, cards=pool, yard_rules=None, skip_forced=True, version=package.Game.core.latest
    )
    views, seen = [], []
    for _ in range(_SAMPLES):
        views.append(batch.game(0).view(int(batch.to_move[0])))
        seen.append((batch.observation[0].copy(), batch.action_mask[0].copy()))
        batch.step(batch.random_actions())
    observations, masks = (np.array(column, np.int32) for column in zip(*seen, strict=True))
    if takes_winning_blow:
        masks = only_winning_blows(observations, masks, pool, game).astype(np.int32)
    observations = observations[:, : batch.core.words(version)].copy()
    return views, [observations, masks, card_table_for(pool, version)]


def _tensors(inputs: list[np.ndarray]) -> tuple[list[Tensor], list[Tensor]]:
    fields, moves, columns = (array.shape[1] for array in inputs)
    described: list[tuple[str, str, list[int | str], str]] = [
        ("observation", "int32", ["batch", fields], "the compact view; see observation_fields"),
        ("action_mask", "int32", ["batch", moves], "1 for each legal move; see moves"),
        ("card_table", "int32", ["cards", columns], "`table` in cards.json; see card_columns"),
        ("probabilities", "float32", ["batch", moves], "of each move; 0 for an illegal one"),
        ("value", "float32", ["batch"], "the mover's expected reward, from -1 to 1"),
    ]
    tensors = [Tensor(name=n, type=t, shape=s, meaning=m) for n, t, s, m in described]
    return tensors[: len(inputs)], tensors[len(inputs) :]


def _onnx_bytes(network: Network, inputs: list[np.ndarray]) -> bytes:
    takes, gives = _tensors(inputs)
    content: Any = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # the newer exporter starts at opset 18
        torch.onnx.export(
            _ForExport(network),
            tuple(map(torch.from_numpy, inputs)),
            content,
            input_names=[tensor.name for tensor in takes],
            output_names=[tensor.name for tensor in gives],
            dynamic_axes={tensor.name: {0: str(tensor.shape[0])} for tensor in takes + gives},
            opset_version=OPSET,
            dynamo=False,
        )
    model = onnx.load_from_string(content.getvalue())
    model.ir_version = IR_VERSION
    onnx.checker.check_model(model)
    return model.SerializeToString()


def write_policy(
    policy: StoredPolicy,
    pool: BasePool,
    folder: Path,
    training: dict[str, Any],
    takes_winning_blow: bool = False,
) -> None:
    """Write the folder, and check that its ONNX file agrees with the network."""
    layout = layout_of(policy.game, policy.version)
    network = policy.network().eval().requires_grad_(False)
    views, inputs = _samples(policy.game, policy.version, pool, takes_winning_blow)
    observations, masks, table = map(torch.from_numpy, inputs)
    logits, values = network(observations.short(), masks > 0, table)
    check_logits(logits, masks > 0)
    outputs = [logits.softmax(1).numpy(), values.numpy()]
    takes, gives = _tensors(inputs)
    kept = slice(None, None, _SAMPLES // _GOLDEN_VECTORS)
    golden = {
        "views": views[kept],
        **{
            tensor.name: array[kept].tolist()
            for tensor, array in zip(takes[:2] + gives, inputs[:2] + outputs, strict=True)
        },
        "moves": [layout.moves[action] for action in logits[kept].argmax(1)],
    }
    guide = _GUIDES / describe(policy.game).folder / format_.GUIDE_FILE
    cards = {"names": pool.names, "table": table.tolist()}
    files = {
        format_.MODEL_FILE: _onnx_bytes(network, inputs),
        format_.WEIGHTS_FILE: safetensors.torch.save(network.state_dict()),
        format_.CARDS_FILE: json_bytes(cards | pool.view_defaults, None),
        format_.GOLDEN_FILE: json_bytes(golden, None),
        format_.GUIDE_FILE: guide.read_bytes(),
    }
    manifest = Manifest(
        game=policy.game,
        env_version=layout.version,
        cards_hash=pool.hash,
        sha256={name: hashlib.sha256(content).hexdigest() for name, content in files.items()},
        versions=versions("torch", "onnx"),
        training=training,
        model=policy.model.model_dump(),
        play=policy.play,
        takes_winning_blow=takes_winning_blow,
        inputs=takes,
        outputs=gives,
        card_columns=list(layout.card_columns),
        observation_fields=list(layout.fields),
        moves=list(layout.moves),
    )
    files[format_.MANIFEST_FILE] = json_bytes(manifest.model_dump())
    files[".gitattributes"] = format_.GIT_ATTRIBUTES
    for name, content in files.items():
        write_atomically(folder / name, content)
    exported = run_model(model_for_pool(folder, manifest, pool), *inputs[:2])
    if not all(np.allclose(a, b, atol=_TOLERANCE) for a, b in zip(exported, outputs, strict=True)):
        raise RuntimeError(f"{folder}: the ONNX file disagrees with the network")
