"""What the command has done so far, kept so that a stopped or failed run need not do it again."""

import json
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch

from ninelives_agents.core.files import json_bytes, write_atomically
from ninelives_agents.core.games import Description
from ninelives_agents.core.hashes import digest, hash_of_packages

PROGRESS_FOLDER = ".tiers-progress"
_LAYERS = ("policy", "bots", "matches", "training", "tiers")


class Progress:
    """A step's name covers its inputs, all earlier steps' and our code, so it needs no version."""

    def __init__(self, folder: Path, game: Description, *inputs: Any) -> None:
        self.folder = folder
        layers = (f"ninelives_agents.{layer}" for layer in (*_LAYERS, game.name))
        self._key = digest([hash_of_packages("ninecommon", game.package, *layers), *inputs])

    def step(self, name: str, *inputs: Any) -> Path:
        """Where the next step keeps its work."""
        self._key = digest([self._key, *inputs])
        return self.folder / f"{name}-{self._key}"


def remembered(path: Path, work: Callable[[], Any]) -> Any:
    """The JSON data that `work` gives. A damaged file is made again."""
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError):
        write_atomically(path, json_bytes(result := work()))
        return result


def saved_state(path: Path) -> dict[str, Any] | None:
    try:
        return torch.load(path, weights_only=True)
    except (OSError, EOFError, RuntimeError, pickle.UnpicklingError):
        return None
