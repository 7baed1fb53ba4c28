"""`ninelives export`: export a run as it stands, finished or not."""

from pathlib import Path
from typing import Any

from ninecommon.console import say
from ninelives_agents.commands import Options, checked, hydra_command


class ExportOptions(Options):
    run_dir: str
    out: str
    network: str | None = None


@hydra_command("export", ExportOptions)
def main(config: dict[str, Any]) -> None:
    options = checked(ExportOptions, config)

    from ninelives_agents.export.writer import export_policy
    from ninelives_agents.training.checkpoint import load_checkpoint  # imports torch
    from ninelives_agents.training.user_network import import_network

    if options.network:
        import_network(options.network)
    export_policy(load_checkpoint(Path(options.run_dir)), Path(options.out))
    say(f"Exported {options.out}")
