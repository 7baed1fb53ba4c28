"""What `train` is asked to run: from the command line, a saved config, or a run's folder."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import hydra
from omegaconf import OmegaConf

from ninecommon.console import say
from ninelives_agents.apps.game_defaults import add_game_defaults, typed_keys
from ninelives_agents.core.games import game_package
from ninelives_agents.core.options import GameOptions, checked, leaves
from ninelives_agents.policy.options import UserModel
from ninelives_agents.training.model_choice import ModelChoice, same_network
from ninelives_agents.training.options import MACHINE_OPTIONS, TrainOptions
from ninelives_agents.training.saved_config import CHECKPOINT_FILE, read_config, write_config

_FREE_ON_RESUME = ("decisions", "minutes", *MACHINE_OPTIONS, "eval.")


class Job(NamedTuple):
    run_dir: Path
    options: TrainOptions
    choice: ModelChoice


def _portable(options: TrainOptions, game: str) -> TrainOptions:
    return options.model_copy(update={"decks": game_package(game).inline_deck_files(options.decks)})


def _model_choice(config: dict[str, Any]) -> ModelChoice:
    """Takes the keys of a user's network out of `config`."""
    typed = frozenset(key for key in typed_keys() if key.partition(".")[0] == "model")
    given = {key: config.pop(key) for key in UserModel.model_fields}
    if given["network"] is None:
        if given["network_args"]:
            raise ValueError("network_args: they need network=module:Class")
        return ModelChoice(None, typed)
    if typed:
        raise ValueError("model: it shapes our network; give your own its network_args")
    return ModelChoice(checked(UserModel, given))


def _changed(saved: TrainOptions, given: TrainOptions, free: tuple[str, ...]) -> TrainOptions:
    """The saved options, with those that the command line asks for. Their keys start as `free`."""
    defaults = dict(leaves(OmegaConf.to_container(hydra.compose("train"))))
    before, typed = dict(leaves(saved.model_dump())), typed_keys()
    merged = saved.model_dump()
    for key, value in leaves(_portable(given, saved.game.name).model_dump()):
        *groups, name = key.split(".")
        is_asked = not typed.isdisjoint((key, *groups[:1])) or value != defaults.get(key)
        if is_asked and value != before.get(key):
            if not key.startswith(free):
                raise ValueError(f"{key}: the run has {before.get(key)!r}, and resuming keeps that")
            settings = merged
            for group in groups:
                settings = settings.setdefault(group, {})
            settings[name] = value
    return checked(TrainOptions, merged)


def resumed_options(saved: TrainOptions, asked: Job) -> TrainOptions:
    options = _changed(saved, asked.options, _FREE_ON_RESUME)
    if asked.choice.own and not same_network(asked.choice.own, options.model):
        raise ValueError(f"network: the run has {options.model}, and resuming keeps that")
    return options


def from_config(path: Path, asked: Job, resuming: bool = False) -> Job:
    """A class that the file names is not imported for that."""
    (saved, fixed), (own, typed) = read_config(path), asked.choice
    options = resumed_options(saved, asked) if resuming else _changed(saved, asked.options, ("",))
    if isinstance(saved.model, UserModel) and (not own or same_network(own, saved.model)):
        own = saved.model
    choice = ModelChoice(own, typed | fixed if options.method == "plain" else typed)
    return Job(asked.run_dir, options, choice)


def typed_job(config: dict[str, Any]) -> Job:
    """By the command line alone."""
    own_keys = ("run_dir", "resume", "config", "rank_timeout")
    settings = {key: value for key, value in config.items() if key not in own_keys}
    if config["resume"] is None and config.get("config") is None:
        add_game_defaults(settings, "train", checked(GameOptions, settings["game"]).name)
    choice = _model_choice(settings)
    return Job(Path(str(config["run_dir"])), checked(TrainOptions, settings), choice)


def new_job(config: dict[str, Any], asked: Job) -> Job:
    if config.get("config") is not None:
        return from_config(Path(str(config["config"])), asked)
    return asked._replace(options=_portable(asked.options, asked.options.game.name))


def plan_sweep(configs: Iterable[dict[str, Any]]) -> None:
    """Saves each job's config in its folder, so that `resume=` finds those that never began."""
    jobs = [new_job(config, typed_job(config)) for config in configs if config["resume"] is None]
    if not jobs:
        return
    whole = os.path.commonpath([job.run_dir.absolute() for job in jobs])
    for job in jobs:
        if (job.run_dir / CHECKPOINT_FILE).exists():
            raise ValueError(f"{job.run_dir} holds a run: use resume={whole}, or another run_dir")
    for run_dir, options, (own, typed) in jobs:
        write_config(run_dir, options.model_copy(update={"model": own or options.model}), typed)
    say(f"If this sweep stops, carry on with all of it by: resume={whole}")
