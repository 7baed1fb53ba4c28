"""`ninelives tiers`: calibrated difficulty tiers from a training run."""

from typing import Any

from ninelives_agents.commands import checked, hydra_command
from ninelives_agents.tiers.options import TiersOptions


@hydra_command("tiers", TiersOptions)
def main(config: dict[str, Any]) -> None:
    options = checked(TiersOptions, config)

    from ninelives_agents.tiers.pipeline import make_tiers  # imports torch

    manifest = make_tiers(options)
    print(f"\nAll {len(manifest.checks)} checks passed. Wrote the tiers in {options.out}")
