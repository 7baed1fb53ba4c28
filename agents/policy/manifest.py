"""An exported policy's folder: its file names and its manifest."""

import hashlib
import os
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pydantic

from ninecommon.card_pool import BasePool
from ninecommon.formats import read_json_model
from ninecommon.validation import unknown, whole_number
from ninelives_agents.core.games import DEFAULT_GAME, Ability, check_game, describe, game_package

POLICY_FORMAT = 1
LOOKAHEAD_FORMAT = 1
MAX_MEMORY = 65_536  # numbers that a network keeps for a seat
MANIFEST_FILE = "manifest.json"
MODEL_FILE = "policy.onnx"
WEIGHTS_FILE = "weights.safetensors"
CARDS_FILE = "cards.json"
GOLDEN_FILE = "golden.json"
GUIDE_FILE = "TENSORS.md"
LOOKAHEAD_FILE = "lookahead.json"  # the manifest of a look-ahead policy, which has no ONNX file
GIT_ATTRIBUTES = (
    b"# The manifest holds these files' hashes, so Git must not change their line endings.\n"
    b"* -text\n"
)


class Tensor(pydantic.BaseModel):
    name: str
    type: str
    shape: list[int | str]
    meaning: str


class Provenance(pydantic.BaseModel):
    """What the manifest of either kind of policy starts with."""

    format: int
    game: str
    cards_hash: str
    sha256: dict[str, str]
    versions: dict[str, str]
    training: dict[str, Any]

    def whole_cost(self) -> dict[str, float]:
        """The decisions and seconds of its own run, and of any that it was started from."""
        runs = self.training, self.training.get("inherited")
        return {
            key: sum(
                run[key]
                for run in runs
                if isinstance(run, dict) and isinstance(run.get(key), int | float)
            )
            for key in ("decisions", "seconds")
        }


class Manifest(Provenance):
    format: int = POLICY_FORMAT
    env_version: int
    model: dict[str, Any]
    play: Literal["best", "sample"] = "best"
    takes_winning_blow: bool = False
    inputs: list[Tensor]
    outputs: list[Tensor]
    card_columns: list[str]
    observation_fields: list[str]
    moves: list[str]

    def width_of(self, name: str) -> int:
        """How much of `events` or `memory` the graph takes for a game: 0 if none."""
        widths = [tensor.shape[1:2] for tensor in self.inputs if tensor.name == name]
        width = next(iter(widths[0]), None) if widths else 0
        return whole_number(f"inputs: {name}", width, 0, MAX_MEMORY)

    @property
    def recalls(self) -> bool:
        """Whether it needs more than the present position."""
        return self.width_of("events") + self.width_of("memory") > 0

    def version(self) -> int:
        """The earliest version of the observation that has all its `observation_fields`."""
        fields, layouts = len(self.observation_fields), game_package(self.game).LAYOUTS
        return next(layout.version for layout in layouts if fields <= len(layout.fields))


def shipped_policies(game: str = DEFAULT_GAME) -> dict[str, Path]:
    about = describe(game)
    manifests = sorted(about.policies.glob(f"*/{MANIFEST_FILE}"))
    found = {path.parent.name: path.parent for path in manifests}
    return found | {alias: found[name] for alias, name in about.aliases.items() if name in found}


def shipped_lookaheads(game: str = DEFAULT_GAME) -> dict[str, Path]:
    manifests = sorted(describe(game).policies.glob(f"*/{LOOKAHEAD_FILE}"))
    return {path.parent.name: path.parent for path in manifests}


def is_lookahead(folder: Path) -> bool:
    return (folder / LOOKAHEAD_FILE).is_file()


def find_policy(name: str, game: str = DEFAULT_GAME) -> Path | None:
    """A shipped policy's folder, of either kind, or the folder of that name."""
    folder = (shipped_policies(game) | shipped_lookaheads(game)).get(name, Path(name))
    return folder if name and os.path.isdir(folder) else None


def policy_folder(name: str, game: str = DEFAULT_GAME) -> Path:
    if (folder := find_policy(name, game)) is None:
        reason = unknown("policy", name, shipped_policies(game))
        raise ValueError(f"{reason}. It is not an exported policy's folder either")
    return folder


def read_manifest(folder: Path, game: str) -> Manifest:
    path = folder / MANIFEST_FILE
    inner = folder / "policy"
    if not path.exists() and ((inner / MANIFEST_FILE).exists() or is_lookahead(inner)):
        raise ValueError(f"{folder}: this is a run; its policy is {inner}")
    if not path.exists() and is_lookahead(folder):
        raise ValueError(
            f"{folder}: this is a look-ahead policy, and an ONNX one is needed here. "
            "To train from it or against it, give experiment=lookahead"
        )
    manifest = read_json_model(path, Manifest, POLICY_FORMAT)
    layout = game_package(game).LAYOUTS[-1]
    check_game(path, "this policy plays", manifest.game, game)
    if manifest.takes_winning_blow:
        describe(game).require(Ability.WINNING_BLOWS, f"{path}: takes_winning_blow")
    fields = tuple(manifest.observation_fields)  # later versions only add fields at the end
    if not fields or (fields, tuple(manifest.moves)) != (
        layout.fields[: len(fields)],
        layout.moves,
    ):
        found = f"made for version {manifest.env_version}, and this is version {layout.version}"
        raise ValueError(f"{path}: env_version: {found}, with other observations or actions")
    return manifest


def read_provenance(folder: Path, game: str) -> Provenance:
    """The manifest of either kind of policy."""
    if not is_lookahead(folder):
        return read_manifest(folder, game)
    manifest = read_json_model(folder / LOOKAHEAD_FILE, Provenance, LOOKAHEAD_FORMAT)
    check_game(folder / LOOKAHEAD_FILE, "this policy plays", manifest.game, game)
    return manifest


def read_checked(folder: Path, name: str, manifest: Provenance) -> bytes:
    path = folder / name
    try:
        content = path.read_bytes()
    except OSError as error:
        raise ValueError(f"{path}: cannot be read: {error.strerror}") from None
    if hashlib.sha256(content).hexdigest() != manifest.sha256.get(name):
        raise ValueError(f"{path}: damaged or replaced: its SHA-256 is not the manifest's")
    return content


def card_table(pool: BasePool, columns: list[str], game: str) -> np.ndarray:
    """Columns are picked by name, so a policy outlives additions to the card vocabulary."""
    known = list(game_package(game).LAYOUTS[-1].card_columns)
    if missing := set(columns) - set(known):
        raise ValueError(f"card_columns: this release has no {sorted(missing)}; upgrade it")
    places = [known.index(column) for column in columns]
    table = pool.features if max(places, default=0) < pool.features.shape[1] else pool.all_features
    return np.ascontiguousarray(table[:, places])
