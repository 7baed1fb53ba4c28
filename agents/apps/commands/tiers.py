"""`ninelives tiers`: calibrated difficulty tiers from a training run."""

from pathlib import Path
from typing import Any

from ninecommon.console import say
from ninelives_agents.apps.command_line import hydra_command
from ninelives_agents.apps.game_defaults import add_game_defaults, typed_keys
from ninelives_agents.core.games import Ability, describe
from ninelives_agents.core.options import checked
from ninelives_agents.tiers.options import TiersOptions

_FOR_TEACHING = (
    *("finish", "weaken", "least_blocks", "cache"),
    *("checks.absurd_rate", "checks.wins_taken", "checks.against_source"),
)


@hydra_command("tiers", TiersOptions)
def main(config: dict[str, Any]) -> None:
    run_dir = Path(checked(TiersOptions, config).run_dir)

    from ninelives_agents.tiers.pipeline import make_tiers  # imports torch
    from ninelives_agents.training.checkpoint import load_checkpoint

    game = describe(load_checkpoint(run_dir).options.game.name)
    for key in sorted(typed_keys()):
        if key.startswith(_FOR_TEACHING):
            game.require(Ability.TAUGHT_TIERS, key)
    add_game_defaults(config, "tiers", game.name)
    options = checked(TiersOptions, config)
    manifest = make_tiers(options)
    say(f"\nAll {len(manifest.checks)} checks passed. Wrote the tiers in {options.out}")
