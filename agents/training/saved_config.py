"""`config.yaml`: a run's options, which start it again, and the folders that hold runs."""

import re
from collections.abc import Iterator
from pathlib import Path

import yaml

from ninecommon.files import read_text
from ninecommon.formats import check_format
from ninecommon.yaml_file import MAX_BYTES, read_yaml
from ninelives_agents.core.files import write_atomically
from ninelives_agents.core.options import checked
from ninelives_agents.training.options import TrainOptions

CHECKPOINT_FILE = "checkpoint.pt"
CONFIG_FILE = "config.yaml"
CONFIG_FORMAT = 1
_WHOLE_MODEL = frozenset({"model"})
_DEEPEST = 4  # folders between a sweep and its runs


def write_config(
    run_dir: Path, options: TrainOptions, fixed: frozenset[str] = _WHOLE_MODEL
) -> None:
    """Until a run begins, the `model` keys that are not `fixed` may yet come from its bots."""
    data = {"format": CONFIG_FORMAT, **options.model_dump()}
    if fixed != _WHOLE_MODEL:
        data["fixed"] = sorted(fixed)
    write_atomically(run_dir / CONFIG_FILE, yaml.safe_dump(data).encode())


def read_config(path: Path) -> tuple[TrainOptions, frozenset[str]]:
    """What `write_config` was given, from its file or its folder."""
    path = path / CONFIG_FILE if path.is_dir() else path
    if not isinstance(read_yaml(path), dict):  # which holds it to our limits
        raise ValueError(f"{path}: expected a run's options, as `key: value` pairs")
    data = yaml.safe_load(read_text(path, MAX_BYTES))  # a class's own arguments need their types
    check_format(data.pop("format", CONFIG_FORMAT), CONFIG_FORMAT, path)
    fixed = data.pop("fixed", [*_WHOLE_MODEL])
    try:
        if not isinstance(fixed, list):
            raise ValueError("fixed: expected a list of keys")
        return checked(TrainOptions, data), frozenset(map(str, fixed))
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _in_number_order(path: Path) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), path.name)


def _runs_in(folder: Path, depth: int) -> Iterator[Path]:
    if (folder / CHECKPOINT_FILE).exists() or (folder / CONFIG_FILE).exists():
        yield folder
    elif depth:
        for inner in sorted(folder.glob("[!.]*/"), key=_in_number_order):
            yield from _runs_in(inner, depth - 1)


def run_folders(folder: Path) -> list[Path]:
    """The runs inside a folder, begun or not, or else that folder alone."""
    return list(_runs_in(folder, _DEEPEST)) or [folder]
