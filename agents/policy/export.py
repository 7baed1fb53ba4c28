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
from ninecommon.events import events_for
from ninecommon.memory import rows_among, view_among
from ninelives_agents.core.files import json_bytes, write_atomically
from ninelives_agents.core.games import card_table_for, describe, game_package, layout_of
from ninelives_agents.core.machine import versions
from ninelives_agents.policy import manifest as format_
from ninelives_agents.policy.divergence import check_logits
from ninelives_agents.policy.manifest import Manifest, Tensor
from ninelives_agents.policy.runtime import model_for_pool, only_winning_blows, run_model
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.policy.user_network import Network, recalls

OPSET, IR_VERSION = 15, 8  # what game engines' runtimes share
_SAMPLES, _GOLDEN_VECTORS = 64, 8
_TOLERANCE = 1e-3
_GUIDES = Path(__file__).parent / "data"


Arrays = dict[str, np.ndarray]  # by the name of a tensor

_DESCRIBED = {
    "observation": "the compact view; see observation_fields",
    "action_mask": "1 for each legal move; see moves",
    "card_table": "`table` in cards.json; see card_columns",
    "events": "the tokens of the seat's latest events, the newest last",
    "memory": "0 as a game begins, and then the seat's last next_memory",
    "probabilities": "of each move; 0 for an illegal one",
    "value": "the mover's expected reward, from -1 to 1",
    "next_memory": "to keep, unless only one move was legal",
}


class _ForExport(nn.Module):
    """Takes the tensors that `names` lists. `dense` is the form that ONNX can hold."""

    def __init__(self, network: Network, names: list[str], dense: bool) -> None:
        super().__init__()
        self.network, self._names, self._dense = network, names, dense

    def logits_first(self, *inputs: torch.Tensor) -> tuple[torch.Tensor, ...]:
        observation, mask, table = inputs[:3]
        seen = observation if self._dense else observation.short(), mask > 0, table
        if not recalls(self.network):
            return self.network(*seen, dense=self._dense)
        given = dict(zip(self._names, inputs, strict=True))
        events, memory = (given.get(name, torch.empty(0)) for name in ("events", "memory"))
        return self.network.recall(*seen, events, memory, self._dense)[: 2 + ("memory" in given)]

    def forward(self, *inputs: torch.Tensor) -> tuple[torch.Tensor, ...]:
        logits, *others = self.logits_first(*inputs)
        return logits.softmax(1), *others


def _samples(
    policy: StoredPolicy, network: Network, pool: BasePool, takes_winning_blow: bool
) -> tuple[list[Any], Arrays]:
    """Views from all stages of random games, and the graph's inputs for them."""
    package, version = game_package(policy.game), policy.version
    batch = package.Batch(
        1, seed=0, cards=pool, yard_rules=None, skip_forced=True, version=package.Game.core.latest
    )
    batch.keep_events(length := events_for(network))
    views, seen = [], []
    for _ in range(_SAMPLES):
        views.append(view_among(batch, 0, length))
        seen.append(rows_among(batch, np.arange(1), batch.version, length))
        batch.step(batch.random_actions())
    observations, masks, *events = (
        np.concatenate(column, dtype=np.int32) for column in zip(*seen, strict=True)
    )
    if takes_winning_blow:
        masks = only_winning_blows(observations, masks, pool, policy.game).astype(np.int32)
    inputs = {
        "observation": observations[:, : batch.core.words(version)].copy(),
        "action_mask": masks,
        "card_table": card_table_for(pool, version),
    }
    if events:
        inputs["events"] = events[0]
    if recalls(network) and network.memory_size:  # what one look at each position leaves
        inputs["memory"] = np.zeros((_SAMPLES, network.memory_size), np.float32)
        inputs["memory"] = _outputs(network, inputs)[-1].numpy()
    return views, inputs


def _outputs(network: Network, inputs: Arrays) -> tuple[torch.Tensor, ...]:
    """The logits, and then the graph's other outputs."""
    tensors = map(torch.from_numpy, inputs.values())
    return _ForExport(network, [*inputs], dense=False).logits_first(*tensors)


def _tensors(arrays: Arrays) -> list[Tensor]:
    return [
        Tensor(
            name=name,
            type=str(array.dtype),
            shape=["cards" if name == "card_table" else "batch", *array.shape[1:]],
            meaning=_DESCRIBED[name],
        )
        for name, array in arrays.items()
    ]


def _onnx_bytes(network: Network, inputs: Arrays, outputs: Arrays) -> bytes:
    takes, gives = _tensors(inputs), _tensors(outputs)
    content: Any = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # the newer exporter starts at opset 18
        torch.onnx.export(
            _ForExport(network, [*inputs], dense=True),
            tuple(map(torch.from_numpy, inputs.values())),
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
    views, inputs = _samples(policy, network, pool, takes_winning_blow)
    logits, *others = _outputs(network, inputs)
    check_logits(logits, torch.from_numpy(inputs["action_mask"] > 0))
    arrays = (tensor.numpy() for tensor in (logits.softmax(1), *others))
    outputs = dict(zip(("probabilities", "value", "next_memory"), arrays, strict=False))
    by_row = {name: array for name, array in inputs.items() if name != "card_table"}
    kept = slice(None, None, _SAMPLES // _GOLDEN_VECTORS)
    golden = {
        "views": views[kept],
        **{name: array[kept].tolist() for name, array in (by_row | outputs).items()},
        "moves": [layout.moves[action] for action in logits[kept].argmax(1)],
    }
    guide = _GUIDES / describe(policy.game).folder / format_.GUIDE_FILE
    cards = {"names": pool.names, "table": inputs["card_table"].tolist()}
    files = {
        format_.MODEL_FILE: _onnx_bytes(network, inputs, outputs),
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
        inputs=_tensors(inputs),
        outputs=_tensors(outputs),
        card_columns=list(layout.card_columns),
        observation_fields=list(layout.fields),
        moves=list(layout.moves),
    )
    files[format_.MANIFEST_FILE] = json_bytes(manifest.model_dump())
    files[".gitattributes"] = format_.GIT_ATTRIBUTES
    for name, content in files.items():
        write_atomically(folder / name, content)
    seen = by_row.pop("observation"), by_row.pop("action_mask")
    exported = run_model(model_for_pool(folder, manifest, pool), *seen, **by_row)
    pairs = zip(exported, outputs.values(), strict=True)
    if not all(np.allclose(a, b, atol=_TOLERANCE) for a, b in pairs):
        raise RuntimeError(f"{folder}: the ONNX file disagrees with the network")
