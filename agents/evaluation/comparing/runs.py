"""The runs to compare, in groups whose options differ only in the seed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import safetensors.torch

from ninecommon.card_pool import BasePool
from ninecommon.console import complain
from ninecommon.formats import read_json_model
from ninelives_agents.bots.base import Bot
from ninelives_agents.core.options import leaves
from ninelives_agents.matches.match import LocalPlayer
from ninelives_agents.training.checkpoint import (
    CHECKPOINT_FILE,
    SNAPSHOT_FOLDER,
    Checkpoint,
    load_checkpoint,
)
from ninelives_agents.training.curve import CURVE_FILE, CURVE_FORMAT, Curve, Point
from ninelives_agents.training.methods import method_of
from ninelives_agents.training.options import MACHINE_OPTIONS
from ninelives_agents.training.saved_config import run_folders

MAX_RUNS = 64
# Keys that do not make a run another experiment. A card file counts by its content.
_ALIKE = ("seed", "eval", "cards", *MACHINE_OPTIONS)


@dataclass(frozen=True)
class Run:
    folder: Path
    checkpoint: Checkpoint
    curve: list[Point]

    @property
    def decisions(self) -> int:
        return self.checkpoint.learner["decisions"]

    def settings(self) -> dict[str, Any]:
        options = self.checkpoint.options.model_dump(exclude=set(_ALIKE))
        model = options["model"]
        whole = {"network": model.pop("network", None), "cards": self.checkpoint.pool.hash}
        whole["network_args"] = model.pop("network_args", {})
        whole["hooks_args"] = options.pop("hooks_args")
        return dict(leaves(options)) | whole

    def scores(self, opponent: str, axis: str) -> list[tuple[float, float]]:
        return [(getattr(p, axis), p.scores[opponent]) for p in self.curve if opponent in p.scores]

    def snapshots(self, count: int) -> dict[int, Path]:
        """The latest ones before its checkpoint, by their decisions."""
        paths = (self.folder / SNAPSHOT_FOLDER).glob("*.safetensors")
        found = sorted((int(path.stem), path) for path in paths if path.stem.isdecimal())
        return dict([each for each in found if each[0] < self.decisions][::-1][:count])

    def bot(self, cards: BasePool, seed: int, snapshot: Path | None = None) -> Bot | LocalPlayer:
        """As the trainer scores it: the averaged weights, with no search."""
        checkpoint, build = self.checkpoint, method_of(self.checkpoint.options).bot
        if snapshot is None:
            return build(checkpoint, cards, seed)
        try:
            learner = {"average": safetensors.torch.load_file(snapshot)}
            return build(replace(checkpoint, learner=learner), cards, seed)
        except (safetensors.SafetensorError, RuntimeError, AttributeError):
            raise ValueError(f"{snapshot}: damaged, or not a snapshot of this run") from None


def _read_run(folder: Path) -> Run:
    checkpoint, path = load_checkpoint(folder), folder / CURVE_FILE
    needed = {key: checkpoint.learner[key] for key in ("average", "decisions")}
    curve = read_json_model(path, Curve, CURVE_FORMAT).points if path.exists() else []
    return Run(folder, replace(checkpoint, learner=needed), curve)


def read_runs(paths: Sequence[Path]) -> list[Run]:
    """Each path is a run, or a folder of runs."""
    folders: dict[Path, Path] = {}
    for path in paths:
        found = run_folders(path)
        begun = [folder for folder in found if (folder / CHECKPOINT_FILE).exists()] or found
        for folder in found:
            if folder in begun:
                folders.setdefault(folder.resolve(), folder)
            else:
                complain(f"warning: {folder} has not begun, and is left out")
    if len(folders) > MAX_RUNS:
        raise ValueError(f"{len(folders)} runs are past the limit of {MAX_RUNS}")
    runs = [_read_run(folder) for folder in folders.values()]
    game = runs[0].checkpoint.options.game.name
    for run in runs:
        if (other := run.checkpoint.options.game.name) != game:
            raise ValueError(f"{run.folder} is a run of {other}, and {runs[0].folder} of {game}")
    return runs


def grouped(runs: Sequence[Run]) -> dict[str, list[Run]]:
    """Each group under the settings that tell it from the others."""
    settings = [run.settings() for run in runs]
    keys = dict.fromkeys(key for each in settings for key in each)
    differing = [key for key in keys if len({repr(s[key]) for s in settings if key in s}) > 1]
    differing.sort(key=lambda key: key != "method")
    groups: dict[str, list[Run]] = {}
    for run, own in zip(runs, settings, strict=True):
        label = " ".join(f"{key}={own[key]}" for key in differing if key in own)
        groups.setdefault(label or "the same for all", []).append(run)
    return groups
