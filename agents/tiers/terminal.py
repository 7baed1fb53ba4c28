"""The tiers' figures in the terminal."""

import sys

from rich.console import Console
from rich.table import Table

from ninelives_agents.tiers.conduct import ABSURDITIES
from ninelives_agents.tiers.manifest import TiersManifest


def print_tiers(manifest: TiersManifest) -> None:
    headings = "Elo", "95% interval", "weakness", "absurd moves", "wins taken", "bytes", "ms a move"
    tiers = Table("tier", *headings, box=None)
    for tier in manifest.tiers:
        conduct = tier.conduct
        tiers.add_row(
            *(tier.name, f"{tier.elo:+.0f}", "{:+.0f} to {:+.0f}".format(*tier.interval)),
            f"{tier.weakness:.3f}",
            f"{sum(conduct[kind] for kind in ABSURDITIES):,} in {conduct['turns']:,} turns",
            f"{conduct['wins_taken']:,} of {conduct['wins_offered']:,}",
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
