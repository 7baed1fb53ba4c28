"""The recipes of the shipped bots."""

import json
import shlex
import subprocess

import pytest
from hydra import compose, initialize_config_module
from omegaconf import OmegaConf

from commands import ROOT
from ninelives_agents.core.options import leaves

_FREE = ("threads", "checkpoint_seconds", "eval.", "init", "version")


def settings_of_commands(*arguments):
    """Hydra refuses any key that a command lacks."""
    make = ["make", "--dry-run", "--no-print-directory", "-f", "tools/recipes.mk", "RUNS=absent"]
    lines = subprocess.check_output([*make, *arguments], cwd=ROOT, text=True).splitlines()
    commands = [shlex.split(line)[1:] for line in lines if line.startswith("ninelives")]
    with initialize_config_module("ninelives_agents.configs", version_base="1.3"):
        return [OmegaConf.to_container(compose(name, words)) for name, *words in commands]


def test_every_recipe_is_of_commands_and_settings_that_exist():
    outs = {settings.get("out") for settings in settings_of_commands()}
    assert outs > {f"absent/checkpoints{part}" for part in ("", "/default", "/ninetales")}


@pytest.mark.parametrize(
    ("run", "manifest"),
    [("lookahead", "lookahead/lookahead.json"), ("polished", "expert/manifest.json")],
)
def test_a_recipe_has_the_settings_that_the_shipped_bot_records(run, manifest):
    recipe = dict(leaves(settings_of_commands(f"absent/{run}/policy")[-1]))
    recorded = json.loads((ROOT / "checkpoints" / manifest).read_text())["training"]["options"]
    kept = {key: value for key, value in leaves(recorded) if not key.startswith(_FREE)}
    assert {key: recipe[key] for key in kept} == kept
