"""`checkpoint.pt`: one file with all that a run needs, its cards and decks included."""

import io
import pickle
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from ninecommon.card_pool import BasePool
from ninecommon.formats import check_format
from ninelives_agents.core.files import write_atomically
from ninelives_agents.core.games import describe, game_package
from ninelives_agents.core.options import checked
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.training.options import TrainOptions
from ninelives_agents.training.saved_config import CHECKPOINT_FILE as CHECKPOINT_FILE

CHECKPOINT_FORMAT = 1
SNAPSHOT_FOLDER = "snapshots"


@dataclass(frozen=True)
class Checkpoint:
    options: TrainOptions
    pool: BasePool
    learner: dict[str, Any]

    def policy(self) -> StoredPolicy:
        """The averaged weights."""
        game, options = describe(self.options.game.name), self.options
        weights = self.learner["average"]
        return StoredPolicy(
            game.name, options.model, weights, options.play, version=options.version or 1
        )


def training_record(checkpoint: Checkpoint) -> dict[str, Any]:
    """A run's cost and options, for a manifest."""
    cost = {key: checkpoint.learner[key] for key in ("decisions", "seconds")}
    cost["inherited"] = checkpoint.learner.get("inherited", {})
    return cost | {"options": checkpoint.options.model_dump(exclude={"model"})}


def save_state(path: Path, state: dict[str, Any]) -> None:
    content = io.BytesIO()
    torch.save(state, content)
    write_atomically(path, content.getvalue())


def save_checkpoint(run_dir: Path, checkpoint: Checkpoint) -> None:
    data = {
        "format": CHECKPOINT_FORMAT,
        "options": checkpoint.options.model_dump(),
        "cards": checkpoint.pool.json,
        "learner": checkpoint.learner,
    }
    save_state(run_dir / CHECKPOINT_FILE, data)


def load_checkpoint(run_dir: Path) -> Checkpoint:
    """A run's latest options, pool and learner state, on the CPU."""
    path = run_dir / CHECKPOINT_FILE
    if not path.is_file():
        raise ValueError(f"{run_dir}: not a run's folder, as it has no {CHECKPOINT_FILE}")
    try:
        with zipfile.ZipFile(path) as archive:  # torch does not check its own checksums
            if archive.testzip():
                raise zipfile.BadZipFile
        data = torch.load(path, map_location="cpu", weights_only=True)
    except (zipfile.BadZipFile, pickle.UnpicklingError, RuntimeError):
        raise ValueError(f"{path}: damaged, or not a checkpoint") from None
    check_format(data.get("format") if isinstance(data, dict) else None, CHECKPOINT_FORMAT, path)
    options = checked(TrainOptions, data["options"])
    pool = game_package(options.game.name).pool_from_json(data["cards"])
    return Checkpoint(options, pool, data["learner"])
