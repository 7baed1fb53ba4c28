"""`train.py`: start a run, or resume one."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import hydra
from hydra.core.hydra_config import HydraConfig
from omegaconf import OmegaConf

from ..commands import checked, hydra_command
from ..games import pool_from_options
from .options import TrainOptions

_FREE_ON_RESUME = ("decisions", "device", "threads", "checkpoint_seconds", "eval.")


def _leaves(config: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in config.items():
        if isinstance(value, dict):
            yield from _leaves(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def _typed_keys() -> set[str]:
    return {override.lstrip("+").partition("=")[0] for override in HydraConfig.get().overrides.task}


def _resumed_options(saved: TrainOptions, given: TrainOptions) -> TrainOptions:
    """The saved options, with those that the command line asks for and that may change."""
    defaults = dict(_leaves(OmegaConf.to_container(hydra.compose("train"))))
    before, typed = dict(_leaves(saved.model_dump())), _typed_keys()
    merged = OmegaConf.create(saved.model_dump())
    for key, value in _leaves(given.model_dump()):
        if (key in typed or value != defaults[key]) and value != before[key]:
            if not key.startswith(_FREE_ON_RESUME):
                raise ValueError(f"{key}: the run has {before[key]!r}, and resuming keeps that")
            OmegaConf.update(merged, key, value)
    return checked(TrainOptions, OmegaConf.to_container(merged))


@hydra_command("train")
def main(config: dict[str, Any]) -> None:
    resume, run_dir = config.pop("resume"), Path(str(config.pop("run_dir")))
    options = checked(TrainOptions, config)

    # Torch is slow to import, and `--help` or a bad option should not wait for it.
    from .checkpoint import CHECKPOINT_FILE, load_checkpoint
    from .learner import Learner
    from .run import sole_use_of, train

    if resume is None:
        pool = pool_from_options(options.game.name, options.cards, options.builtin_cards)
        learner = Learner(options, pool)
    else:
        if "run_dir" in _typed_keys() and run_dir.resolve() != Path(str(resume)).resolve():
            raise ValueError("run_dir: a resumed run stays in its folder; copy it to branch off")
        run_dir = Path(str(resume))
        checkpoint = load_checkpoint(run_dir)
        learner = Learner(_resumed_options(checkpoint.options, options), checkpoint.pool)
        learner.load_state_dict(checkpoint.learner)
    with sole_use_of(run_dir):
        if resume is None and (run_dir / CHECKPOINT_FILE).exists():
            raise ValueError(f"{run_dir} holds a run: use resume={run_dir}, or another run_dir")
        print(f"Training on {learner.card_table.device} in {run_dir}", flush=True)
        train(learner, run_dir)
