"""Hydra's `-m`: a folder for each job, and every job's options known before the first runs."""

import copy
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import hydra
from hydra.core.hydra_config import HydraConfig
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Override
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf, open_dict, read_write


def _sweep_overrides() -> list[Override]:
    """The whole sweep's, where Hydra's own sweeper has listed them. A job is told only its own."""
    settings = HydraConfig.get()
    listing = Path(settings.runtime.cwd, settings.sweep.dir, "multirun.yaml")
    if not (settings.sweeper["_target_"].endswith("BasicSweeper") and listing.is_file()):
        return []
    in_config = [f"{key}={value}" for key, value in (settings.sweeper["params"] or {}).items()]
    saved: Any = OmegaConf.to_container(OmegaConf.load(listing))
    return OverridesParser.create().parse_overrides(in_config + saved["hydra"]["overrides"]["task"])


def can_be_planned() -> bool:
    """Whether a sweep's jobs run in turn, in folders that do not hang on when or where they do."""
    settings = HydraConfig.get()
    by_the_clock = any("${now:" in override for override in settings.overrides.task)
    in_turn = settings.launcher["_target_"].endswith("BasicLauncher")
    return in_turn and not (by_the_clock or settings.job.chdir)


def _as_job(first: DictConfig, number: int, overrides: list[str]) -> DictConfig:
    """The config of another job of `first`'s sweep. `HydraConfig` then describes that job."""
    name, shared = HydraConfig.get().job.config_name, HydraConfig.get().overrides.hydra
    config = hydra.compose(name, [*shared, *overrides], return_hydra_config=True)
    OmegaConf.copy_cache(first, config)  # the same `${now:}`
    config.hydra.job.id = config.hydra.job.num = number
    HydraConfig.instance().set_config(config)
    sweep = config.hydra.sweep
    with read_write(config.hydra.runtime):
        config.hydra.runtime.output_dir = os.path.abspath(Path(str(sweep.dir), str(sweep.subdir)))
    HydraConfig.instance().set_config(config)
    own = copy.deepcopy(config)
    with open_dict(own), read_write(own):
        del own["hydra"]
    return own


def jobs_ahead(first: DictConfig) -> Iterator[tuple[str, DictConfig]]:
    """In a sweep's first job, the overrides and config of each, while Hydra describes that one."""
    settings = HydraConfig.get()
    is_first = settings.mode == RunMode.MULTIRUN and settings.job.num == 0
    if not (is_first and (sweep := _sweep_overrides())):
        return
    sweeper: Any = hydra.utils.get_class(settings.sweeper["_target_"])
    own = HydraConfig.instance().cfg
    try:
        for number, overrides in enumerate(sweeper.split_arguments(sweep, None)[0]):
            yield " ".join(overrides), _as_job(first, number, overrides)
    finally:
        HydraConfig.instance().cfg = own


def job_folder(config: DictConfig, key: str) -> str:
    """`config[key]`, unless a sweep or `hydra.run.dir` calls for another folder."""
    settings = HydraConfig.get()
    written = str(OmegaConf.to_container(config)[key])  # type: ignore[call-overload,index]
    sweeping = settings.mode == RunMode.MULTIRUN
    typed = any(override.lstrip("+").startswith(f"{key}=") for override in settings.overrides.task)
    if "${now:" in written and not typed and (sweeping or settings.run.dir != "."):
        return settings.runtime.output_dir
    if not sweeping or "${" in written.replace("${now:", ""):
        return str(config[key])
    swept = [each.key_or_group for each in _sweep_overrides() if each.is_sweep_override()]
    return str(
        config[key] if swept == [key] else Path(str(config[key]), str(settings.sweep.subdir))
    )
