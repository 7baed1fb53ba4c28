"""Running an exported policy through onnxruntime, with no need for torch."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from ninecommon.card_pool import BasePool
from ninelives_agents.core.games import game_package
from ninelives_agents.policy.folding import with_fixed_input
from ninelives_agents.policy.manifest import MODEL_FILE, Manifest, card_table, read_checked

_ROWS_AT_ONCE = 48  # the graph scores every action, so a large batch would leave the cache


@lru_cache(maxsize=16)
def _session(model: bytes) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def only_winning_blows(
    observations: np.ndarray, masks: np.ndarray, cards: BasePool, game: str
) -> np.ndarray:
    """The masks, with nothing else left in a row where the view shows a winning move."""
    return held_to(game_package(game).winning_actions(observations, masks, cards), masks)


def held_to(actions: np.ndarray, masks: np.ndarray) -> np.ndarray:
    """An action of -1 leaves its row's mask whole."""
    if max(actions.tolist(), default=-1) < 0:
        return masks
    return np.where(actions[:, None] < 0, masks, actions[:, None] == np.arange(masks.shape[1]))


def model_for_pool(folder: Path, manifest: Manifest, pool: BasePool) -> bytes:
    """The folder's ONNX model, with the pool's card table fixed in it."""
    model = read_checked(folder, MODEL_FILE, manifest)
    table = card_table(pool, manifest.card_columns, manifest.game)
    return with_fixed_input(model, "card_table", table)


def run_model(
    model: bytes, observations: np.ndarray, action_masks: np.ndarray, **recalled: np.ndarray
) -> tuple[np.ndarray, ...]:
    """Each action's probability, the mover's expected reward from -1 to 1, and any next memory.

    `recalled` are the `events` and `memory` of a graph that takes them.
    """
    session, parts = _session(model), []
    outputs = ["probabilities", "value", *["next_memory"] * ("memory" in recalled)]
    for first in range(0, len(observations), _ROWS_AT_ONCE):
        rows = slice(first, first + _ROWS_AT_ONCE)
        inputs = {
            "observation": observations[rows].astype(np.int32),
            "action_mask": action_masks[rows].astype(np.int32),
            **{name: array[rows] for name, array in recalled.items()},
        }
        parts.append(session.run(outputs, inputs))
    return tuple(parts[0] if len(parts) == 1 else map(np.concatenate, zip(*parts, strict=True)))
