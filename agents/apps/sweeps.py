"""Hydra's `-m`: a folder for each job, and every job's options checked before the first runs."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import hydra
from hydra.core.hydra_config import HydraConfig
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Override
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf


def _sweep_overrides() -> list[Override]:
    """The whole sweep's, where Hydra's own sweeper has listed them. A job is told only its own."""
    settings = HydraConfig.get()
    listing = Path(settings.runtime.cwd, settings.sweep.dir, "multirun.yaml")
    if not (settings.sweeper["_target_"].endswith("BasicSweeper") and listing.is_file()):
        return []
    in_config = [f"{key}={value}" for key, value in (settings.sweeper["params"] or {}).items()]
    saved: Any = OmegaConf.to_container(OmegaConf.load(listing))
    return OverridesParser.create().parse_overrides(in_config + saved["hydra"]["overrides"]["task"])


def jobs_to_check() -> Iterator[tuple[str, DictConfig]]:
    """In a sweep's first job, the overrides and config of each job."""
    settings = HydraConfig.get()
    if (
        settings.mode == RunMode.MULTIRUN
        and settings.job.num == 0
        and (sweep := _sweep_overrides())
    ):
        sweeper = hydra.utils.get_class(settings.sweeper["_target_"])
        for overrides in sweeper.split_arguments(sweep, None)[0]:  # type: ignore[attr-defined]
            yield " ".join(overrides), hydra.compose(settings.job.config_name, overrides)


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
