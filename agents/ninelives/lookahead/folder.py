"""A look-ahead policy's folder: its weights, and a manifest that says what they are for."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy

from ninelives_agents.core.files import json_bytes, write_atomically
from ninelives_agents.core.games import NINE_LIVES
from ninelives_agents.core.machine import versions
from ninelives_agents.ninelives.lookahead.network import SHAPES
from ninelives_agents.policy.manifest import (
    GIT_ATTRIBUTES,
    LOOKAHEAD_FILE,
    LOOKAHEAD_FORMAT,
    WEIGHTS_FILE,
    Provenance,
    is_lookahead,
    read_checked,
    read_provenance,
)


def write_weights(
    folder: Path, weights: Mapping[str, np.ndarray], cards_hash: str, training: dict[str, Any]
) -> None:
    content = safetensors.numpy.save(dict(weights))
    manifest = Provenance(
        format=LOOKAHEAD_FORMAT,
        game=NINE_LIVES.name,
        cards_hash=cards_hash,
        sha256={WEIGHTS_FILE: hashlib.sha256(content).hexdigest()},
        versions=versions("torch", "numba"),
        training=training,
    )
    write_atomically(folder / WEIGHTS_FILE, content)
    write_atomically(folder / ".gitattributes", GIT_ATTRIBUTES)
    write_atomically(folder / LOOKAHEAD_FILE, json_bytes(manifest.model_dump()))


def read_weights(folder: Path) -> tuple[Provenance, dict[str, np.ndarray]]:
    if not is_lookahead(folder):
        raise ValueError(f"{folder}: not a look-ahead policy, as it has no {LOOKAHEAD_FILE}")
    manifest = read_provenance(folder, NINE_LIVES.name)
    path = folder / WEIGHTS_FILE
    try:
        weights = safetensors.numpy.load(read_checked(folder, WEIGHTS_FILE, manifest))
    except safetensors.SafetensorError as error:
        raise ValueError(f"{path}: damaged: {error}") from None
    for name, shape in SHAPES.items():
        if name not in weights or weights[name].shape != shape:
            raise ValueError(f"{path}: {name}: expected a tensor of shape {shape}")
        if not np.isfinite(weights[name]).all():
            raise ValueError(f"{path}: {name}: expected finite numbers")
    return manifest, weights
