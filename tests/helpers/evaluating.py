"""Running `evaluate.py`'s work in this process, which saves the imports."""

from contextlib import nullcontext
from unittest import mock

import hydra
from omegaconf import OmegaConf

from commands import ROOT
from ninelives_agents.apps.commands.evaluate import EvaluateOptions, evaluate
from ninelives_agents.core.options import checked

SMALL_SUITE = ROOT / "tests/fixtures/suite_v1"


def options_of(*overrides):
    with hydra.initialize_config_dir(str(ROOT / "configs"), version_base="1.3"):
        config = hydra.compose("evaluate", list(overrides))
    return checked(EvaluateOptions, OmegaConf.to_container(config, resolve=True))


def evaluated(out, *overrides, plots=False):
    """Plots take longer than a short match."""
    with nullcontext() if plots else mock.patch("ninelives_agents.core.reports.page.Page.plot"):
        return evaluate(options_of(f"out={out}", "workers=1", *overrides), "the command")
