"""`ninelives tiers`: calibrated difficulty tiers from a card file or a training run."""

from pathlib import Path
from typing import Any

from ninecommon.console import say
from ninelives_agents.apps.command_line import hydra_command
from ninelives_agents.apps.game_defaults import add_game_defaults, typed_keys
from ninelives_agents.core.games import DEFAULT_GAME, Ability, describe
from ninelives_agents.core.options import checked
from ninelives_agents.tiers.options import TiersOptions

_FOR_TEACHING = (
    *("tune", "teach", "finish", "weaken", "style_games", "least_blocks", "cache"),
    *("checks.absurd_rate", "checks.wins_taken", "checks.threats_stopped", "checks.against_source"),
)


@hydra_command("tiers", TiersOptions)
def main(config: dict[str, Any]) -> None:
    run_dir = checked(TiersOptions, config).run_dir

    from ninelives_agents.tiers.pipeline import make_tiers  # imports torch
    from ninelives_agents.training.checkpoint import load_checkpoint

    game = describe(load_checkpoint(Path(run_dir)).options.game.name if run_dir else DEFAULT_GAME)
    for key in sorted(typed_keys()):
        if key.startswith(_FOR_TEACHING):
            game.require(Ability.TAUGHT_TIERS, key)
    add_game_defaults(config, "tiers", game.name)
    options = checked(TiersOptions, config)
    try:
        manifest = make_tiers(options)
    except KeyboardInterrupt:
        say("Stopped. The same command carries on from here.")
        raise
    say(f"\nAll {len(manifest.checks)} checks passed. Wrote bots and a report in {options.out}")
