"""`evaluate.py`: a match, a tournament or a suite."""

import shlex
from typing import Any

from hydra.core.hydra_config import HydraConfig

from ninecommon.console import say
from ninelives_agents.apps.command_line import hydra_command
from ninelives_agents.core.files import import_from_working_folder
from ninelives_agents.core.options import DealOptions, GameOptions, checked
from ninelives_agents.evaluation.options import EvaluateOptions

__all__ = ["DealOptions", "EvaluateOptions", "GameOptions", "evaluate", "main"]


def evaluate(options: EvaluateOptions, command: str = "") -> dict[str, Any]:
    """Writes the files in `options.out`, and gives the content of `results.json`."""
    # Slow to import, and neither `--help` nor the trainer should wait for it.
    from ninelives_agents.evaluation.benchmark import run_benchmark

    return run_benchmark(options, command)


@hydra_command("evaluate", EvaluateOptions)
def main(config: dict[str, Any]) -> None:
    """Runs `ninelives evaluate` on the command line's arguments."""
    from ninelives_agents.evaluation.campaigns.plan import names_campaign
    from ninelives_agents.evaluation.terminal import print_results
    from ninelives_agents.policy.tiers_manifest import TIERS

    options, overrides = checked(EvaluateOptions, config), HydraConfig.get().overrides.task
    names_bots = options.bots or any(override.startswith("agent=") for override in overrides)
    if names_campaign(options) and not names_bots:
        options = options.model_copy(update={"bots": list(TIERS)})
    import_from_working_folder()
    command = shlex.join(["ninelives", "evaluate", *overrides])
    print_results(evaluate(options, command))
    say(f"Wrote results.json, results.csv and report.html in {options.out}")
