"""A game's own defaults for a command, from its file in `configs/game`, or a variant's."""

from importlib.resources import files
from typing import Any

import hydra
from hydra.core.hydra_config import HydraConfig
from omegaconf import OmegaConf

from ninecommon.validation import word_key
from ninelives_agents.core.games import describe
from ninelives_agents.core.options import leaves


def typed_keys() -> set[str]:
    return {override.lstrip("+").partition("=")[0] for override in HydraConfig.get().overrides.task}


def add_game_defaults(config: dict[str, Any], command: str, game: str) -> None:
    """They replace each setting that the command line and the experiment leave as it was."""
    configs = files("ninelives_agents.configs")
    variants = {each.name: each for each in (configs / "variants").iterdir()}
    path = configs / "game" / f"{describe(game).name}.yaml"
    path = variants.get(f"{word_key(str(config.get('variant')))}.yaml", path)
    own: Any = OmegaConf.to_container(OmegaConf.load(str(path)))
    usual, typed = dict(leaves(OmegaConf.to_container(hydra.compose(command)))), typed_keys()
    for key, value in leaves(own.get("commands", {}).get(command, {})):
        group, _, name = key.rpartition(".")
        settings = config[group] if group else config
        if typed.isdisjoint((key, group)) and settings.get(name) == usual.get(key):
            settings[name] = value
