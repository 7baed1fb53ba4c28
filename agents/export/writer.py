"""From a checkpoint to a policy folder."""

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

from ninelives_agents.bots.exported import ExportedBot
from ninelives_agents.export import manifest as format_
from ninelives_agents.export.manifest import Manifest, Tensor
from ninelives_agents.files import json_bytes, write_atomically
from ninelives_agents.games import game_package
from ninelives_agents.machine import versions
from ninelives_agents.training.checkpoint import Checkpoint
from ninelives_agents.training.network import PointerNetwork

OPSET, IR_VERSION = 15, 8  # what game engines' runtimes share
_SAMPLE_GAMES, _GOLDEN_VECTORS = 64, 8
_TOLERANCE = 1e-3


class _ForExport(nn.Module):
    def __init__(self, network: PointerNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, *inputs: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        observation, action_mask, card_table = inputs
        logits, value = self.network(observation, action_mask > 0, card_table, dense=True)
        return logits.softmax(1), value


def _sample_inputs(checkpoint: Checkpoint) -> list[np.ndarray]:
    """Decisions from all stages of random games."""
    options = checkpoint.options
    batch = game_package(options.game.name).Batch(
        1, seed=0, cards=checkpoint.pool, yard_rules=None, skip_forced=True
    )
    seen = []
    for _ in range(_SAMPLE_GAMES):
        seen.append((batch.observation[0].copy(), batch.action_mask[0].copy()))
        batch.step(batch.random_actions())
    observations, masks = (np.array(column, np.int32) for column in zip(*seen, strict=True))
    return [observations, masks, checkpoint.pool.features]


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


def _onnx_bytes(network: PointerNetwork, inputs: list[np.ndarray]) -> bytes:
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


def export_policy(checkpoint: Checkpoint, folder: Path) -> None:
    """Write the folder, and check that its ONNX file agrees with the network."""
    options, pool = checkpoint.options, checkpoint.pool
    layout = game_package(options.game.name).LAYOUT
    network = PointerNetwork(layout, options.model).eval().requires_grad_(False)
    network.load_state_dict(checkpoint.learner["average"])
    inputs = _sample_inputs(checkpoint)
    observations, masks, table = map(torch.from_numpy, inputs)
    observations = observations.short()
    logits, values = network(observations, masks > 0, table)
    outputs = [logits.softmax(1).numpy(), values.numpy()]
    takes, gives = _tensors(inputs)
    golden = {
        tensor.name: array[:: _SAMPLE_GAMES // _GOLDEN_VECTORS].tolist()
        for tensor, array in zip(takes[:2] + gives, inputs[:2] + outputs, strict=True)
    }
    files = {
        format_.MODEL_FILE: _onnx_bytes(network, inputs),
        format_.WEIGHTS_FILE: safetensors.torch.save(network.state_dict()),
        format_.CARDS_FILE: json_bytes({"names": pool.names, "table": table.tolist()}, None),
        format_.GOLDEN_FILE: json_bytes(golden, None),
    }
    manifest = Manifest(
        game=options.game.name,
        env_version=layout.version,
        cards_hash=pool.hash,
        sha256={name: hashlib.sha256(content).hexdigest() for name, content in files.items()},
        versions=versions("torch", "onnx"),
        training={key: checkpoint.learner[key] for key in ("decisions", "seconds")}
        | {"options": options.model_dump(exclude={"model"})},
        model=options.model.model_dump(),
        inputs=takes,
        outputs=gives,
        card_columns=list(layout.card_columns),
        observation_fields=list(layout.fields),
        moves=list(layout.moves),
    )
    for name, content in (
        files | {format_.MANIFEST_FILE: json_bytes(manifest.model_dump())}
    ).items():
        write_atomically(folder / name, content)
    exported = ExportedBot(folder, cards=pool, game=options.game.name).evaluate(*inputs[:2])
    if not all(np.allclose(a, b, atol=_TOLERANCE) for a, b in zip(exported, outputs, strict=True)):
        raise RuntimeError(f"{folder}: the ONNX file disagrees with the network")
