"""An exported policy's folder: its file names and its manifest."""

import hashlib
import json
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pydantic

from ninecommon.validation import problems_in, read_text, unknown
from ninelives_agents.games import game_package

POLICY_FORMAT = 1
MANIFEST_FILE = "manifest.json"
MODEL_FILE = "policy.onnx"
WEIGHTS_FILE = "weights.safetensors"
CARDS_FILE = "cards.json"
GOLDEN_FILE = "golden.json"
GUIDE_FILE = "TENSORS.md"
_MAX_MANIFEST_BYTES = 4_000_000


class Tensor(pydantic.BaseModel):
    name: str
    type: str
    shape: list[int | str]
    meaning: str


class Manifest(pydantic.BaseModel):
    format: int = POLICY_FORMAT
    game: str
    env_version: int
    cards_hash: str
    sha256: dict[str, str]
    versions: dict[str, str]
    training: dict[str, Any]
    model: dict[str, Any]
    play: Literal["best", "sample"] = "best"
    takes_winning_blow: bool = False
    inputs: list[Tensor]
    outputs: list[Tensor]
    card_columns: list[str]
    observation_fields: list[str]
    moves: list[str]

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


def shipped_policies() -> dict[str, Path]:
    folder = Path(str(files("ninelives_agents.checkpoints")))
    return {found.parent.name: found.parent for found in sorted(folder.glob(f"*/{MANIFEST_FILE}"))}


def policy_folder(name: str) -> Path:
    folder = shipped_policies().get(name, Path(name))
    if not folder.is_dir():
        reason = unknown("policy", name, shipped_policies())
        raise ValueError(f"{reason}. It is not an exported policy's folder either")
    return folder


def read_manifest(folder: Path, game: str) -> Manifest:
    path = folder / MANIFEST_FILE
    if not path.exists() and (folder / "policy" / MANIFEST_FILE).exists():
        raise ValueError(f"{folder}: this is a run; its policy is {folder / 'policy'}")
    try:
        data = json.loads(read_text(path, _MAX_MANIFEST_BYTES))
        if isinstance(data, dict) and data.get("format") != POLICY_FORMAT:
            found = f"format {data.get('format')!r}, and this release reads {POLICY_FORMAT}"
            raise ValueError(f"{path}: {found}; upgrade ninelives-rl")
        manifest = Manifest.model_validate(data)
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(f"{path}: not valid JSON: {error}") from None
    except pydantic.ValidationError as error:
        raise ValueError(f"{path}: {'; '.join(problems_in(error))}") from None
    layout = game_package(game).LAYOUT
    if manifest.game != game:
        raise ValueError(f"{path}: game: this policy plays {manifest.game!r}, not {game!r}")
    fields = tuple(manifest.observation_fields)  # later versions only add fields at the end
    if not fields or (fields, tuple(manifest.moves)) != (
        layout.fields[: len(fields)],
        layout.moves,
    ):
        found = f"made for version {manifest.env_version}, and this is version {layout.version}"
        raise ValueError(f"{path}: env_version: {found}, with other observations or actions")
    return manifest


def read_checked(folder: Path, name: str, manifest: Manifest) -> bytes:
    path = folder / name
    try:
        content = path.read_bytes()
    except OSError as error:
        raise ValueError(f"{path}: cannot be read: {error.strerror}") from None
    if hashlib.sha256(content).hexdigest() != manifest.sha256.get(name):
        raise ValueError(f"{path}: damaged or replaced: its SHA-256 is not the manifest's")
    return content


def card_table(pool: Any, columns: list[str], game: str) -> np.ndarray:
    """Columns are picked by name, so a policy outlives additions to the card vocabulary."""
    known = list(game_package(game).LAYOUT.card_columns)
    if missing := set(columns) - set(known):
        raise ValueError(f"card_columns: this release has no {sorted(missing)}; upgrade it")
    return np.ascontiguousarray(pool.features[:, [known.index(column) for column in columns]])
