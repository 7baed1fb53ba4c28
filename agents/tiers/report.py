"""The tiers' figures, in the terminal and as a page."""

import sys
from collections.abc import Iterator
from typing import NamedTuple

from rich.console import Console
from rich.table import Table

from ninelives_agents.core.games import Ability, Description, describe
from ninelives_agents.core.reports.page import Cell, Page
from ninelives_agents.core.reports.plots import draw_intervals, interval_inches
from ninelives_agents.policy.tiers_manifest import Check, Tier, TiersManifest
from ninelives_agents.tiers.conduct import absurd_moves


class _Section(NamedTuple):
    title: str
    rows: list[dict[str, str]]  # by heading
    text_columns: int = 1


def _conduct(counts: dict[str, int], game: Description) -> dict[str, str]:
    cells = {
        f"{verb}s repeated": f"{counts[f'{verb}_repeats']:,} of {counts[f'{verb}_choices']:,}"
        for verb in game.secret_moves
    }
    if game.has(Ability.TAUGHT_TIERS):
        cells["absurd moves"] = f"{absurd_moves(counts, game):,} in {counts['turns']:,} turns"
        cells["wins taken"] = f"{counts['wins_taken']:,} of {counts['wins_offered']:,}"
        stopped, met = counts["threats_stopped"], counts["threats_met"]
        cells["lethal Threats stopped"] = f"{stopped:,} of {met:,}"
    return cells


def _tier_row(tier: Tier, game: Description) -> dict[str, str]:
    return {
        "tier": tier.name,
        "Elo": f"{tier.elo:+.0f}",
        "95% interval": "{:+.0f} to {:+.0f}".format(*tier.interval),
        "weakness": f"{tier.weakness:.3f}",
        **_conduct(tier.conduct, game),
        "bytes": f"{tier.model_bytes:,}",
        "ms a move": f"{tier.milliseconds_a_move:.2f}",
    }


def _sections(manifest: TiersManifest) -> Iterator[_Section]:
    yield _Section("Tiers", [_tier_row(tier, describe(manifest.game)) for tier in manifest.tiers])
    matches = [
        {
            "agent": match["agent"],
            "opponent": match["opponent"],
            "games": f"{match['games']:,}",
            "score": f"{match['score']:.1%}",
            "95% interval": "{:.1%} to {:.1%}".format(*match["interval"]),
        }
        for match in manifest.matches
    ]
    yield _Section("Matches", matches, 2)
    dial = [
        {
            "dial at": f"{point['asked']:+.0f}",
            "measured": f"{point['measured']:+.0f}",
            "games": f"{point['games']:,}",
        }
        for point in manifest.dial
    ]
    yield _Section("The dial", dial)
    if styles := [
        {"style": style, "lowest Elo": f"{elos[0]:+.0f}", "highest Elo": f"{elos[-1]:+.0f}"}
        for style, elos in manifest.styles.items()
    ]:
        yield _Section("The look-ahead bot", styles)


def print_tiers(manifest: TiersManifest) -> None:
    console = Console(width=None if sys.stdout.isatty() else 200)
    for section in _sections(manifest):
        table = Table(*section.rows[0], box=None)
        for row in section.rows:
            table.add_row(*row.values())
        console.print("", table)


def _check_row(check: Check) -> list[object]:
    result = "passed" if check.passed else Cell("FAILED", tone="high")
    return [check.name, check.of, result, f"{check.figure:g}", f"{check.must_be} {check.limit:g}"]


def report_page(manifest: TiersManifest) -> Page:
    tiers, checks = manifest.tiers[::-1], sorted(manifest.checks, key=lambda check: check.passed)
    page = Page(f"{describe(manifest.game).title} tiers", f"For the cards {manifest.cards_hash}")
    page.paragraph(f"{sum(check.passed for check in checks)} of {len(checks)} checks passed.")
    names, elos, intervals = zip(*((t.name, t.elo, t.interval) for t in tiers), strict=True)
    page.plot(
        lambda axes: draw_intervals(axes, names, elos, intervals),
        f"Elo with its 95% interval. {manifest.anchor} is 0. These compare bots, not people.",
        interval_inches(len(tiers)),
    )
    for title, rows, text_columns in _sections(manifest):
        page.heading(title)
        page.table([*rows[0]], [[*row.values()] for row in rows], text_columns=text_columns)
    page.heading("Checks")
    headings = "check", "of", "result", "figure", "must be"
    page.table(headings, map(_check_row, checks), text_columns=3)
    return page
