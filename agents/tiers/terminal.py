"""The tiers' figures in the terminal."""

import sys

from rich.console import Console
from rich.table import Table

from ninelives_agents.core.games import Ability, Description, describe
from ninelives_agents.policy.tiers_manifest import TiersManifest
from ninelives_agents.tiers.conduct import absurd_moves


def _conduct(counts: dict[str, int], game: Description) -> dict[str, str]:
    """By heading."""
    cells = {
        f"{verb}s repeated": f"{counts[f'{verb}_repeats']:,} of {counts[f'{verb}_choices']:,}"
        for verb in game.secret_moves
    }
    if game.has(Ability.TAUGHT_TIERS):
        absurd = absurd_moves(counts, game)
        cells["absurd moves"] = f"{absurd:,} in {counts['turns']:,} turns"
        cells["wins taken"] = f"{counts['wins_taken']:,} of {counts['wins_offered']:,}"
    return cells


def print_tiers(manifest: TiersManifest) -> None:
    conducts = [_conduct(tier.conduct, describe(manifest.game)) for tier in manifest.tiers]
    headings = "Elo", "95% interval", "weakness", *conducts[0], "bytes", "ms a move"
    tiers = Table("tier", *headings, box=None)
    for tier, conduct in zip(manifest.tiers, conducts, strict=True):
        tiers.add_row(
            *(tier.name, f"{tier.elo:+.0f}", "{:+.0f} to {:+.0f}".format(*tier.interval)),
            *(f"{tier.weakness:.3f}", *conduct.values()),
            *(f"{tier.model_bytes:,}", f"{tier.milliseconds_a_move:.2f}"),
        )
    matches = Table("agent", "opponent", "games", "score", "95% interval", box=None)
    for match in manifest.matches:
        matches.add_row(
            *(match["agent"], match["opponent"], f"{match['games']:,}", f"{match['score']:.1%}"),
            "{:.1%} to {:.1%}".format(*match["interval"]),
        )
    dial = Table("dial at", "measured", "games", box=None)
    for point in manifest.dial:
        dial.add_row(f"{point['asked']:+.0f}", f"{point['measured']:+.0f}", f"{point['games']:,}")
    console = Console(width=None if sys.stdout.isatty() else 200)
    for table in (tiers, matches, dial):
        console.print("", table)
