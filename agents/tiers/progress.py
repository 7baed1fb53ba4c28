"""What the command has done so far, kept so that a stopped or failed run need not do it again."""

import io
import json
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch

from ninelives_agents.core.files import json_bytes, write_atomically
from ninelives_agents.core.hashes import digest, hash_of_packages

PROGRESS_FOLDER = ".tiers-progress"


class Progress:
    """A step's name covers its inputs, all earlier steps' and our code, so it needs no version."""

    def __init__(self, folder: Path, *inputs: Any) -> None:
        self.folder = folder
        self._key = digest([hash_of_packages(__package__), *inputs])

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


def save_state(path: Path, state: dict[str, Any]) -> None:
    content = io.BytesIO()
    torch.save(state, content)
    write_atomically(path, content.getvalue())


def saved_state(path: Path) -> dict[str, Any] | None:
    try:
        return torch.load(path, weights_only=True)
    except (OSError, EOFError, RuntimeError, pickle.UnpicklingError):
        return None
