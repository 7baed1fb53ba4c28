"""`ninelives export`: export a run as it stands, finished or not."""

from pathlib import Path
from typing import Any

from ninecommon.console import say
from ninelives_agents.apps.command_line import hydra_command
from ninelives_agents.core.options import Options, checked


class ExportOptions(Options):
    run_dir: str
    out: str
    network: str | None = None


@hydra_command("export", ExportOptions)
def main(config: dict[str, Any]) -> None:
    options = checked(ExportOptions, config)

    from ninelives_agents.policy.user_network import import_network
    from ninelives_agents.training.checkpoint import load_checkpoint  # imports torch
    from ninelives_agents.training.export import export_policy

    if options.network:
        import_network(options.network)
    export_policy(load_checkpoint(Path(options.run_dir)), Path(options.out))
    say(f"Exported {options.out}")
