"""A balance report in a few lines, for the terminal and the top of the page."""

from collections.abc import Mapping
from math import ceil, floor
from statistics import NormalDist, median
from typing import Any

from ninelives_agents.ninelives.balance.cells import rate_cell
from ninelives_agents.ninelives.balance.estimates import FALSE_ALARMS, Z_95
from ninelives_agents.ninelives.balance.study import STRONG, UNPLAYED, WEAK, is_unplayed

FAIR_CLASS, FAIR_MATCHUP = 0.05, 0.15  # how far from even a win rate may be


def _listed(title: str, entries: list[str]) -> str:
    return f"{title}: {', '.join(entries) or 'none'}."


def _flagged(entries: Mapping[str, Any], flag: str) -> list[str]:
    names = [name for name, entry in entries.items() if flag in entry["flags"]]
    if flag == UNPLAYED:
        return names
    points = {name: 100 * entries[name]["effect"]["value"] for name in names}
    return [
        f"{name} ({points[name]:+.1f})" for name in sorted(names, key=lambda n: -abs(points[n]))
    ]


def _flag_line(part: str, entries: Mapping[str, Any], flag: str) -> str:
    """It says "none" only of those that the games could have flagged."""
    title, flagged = f"{part.title()} {flag}", _flagged(entries, flag)
    measured = sum(
        is_unplayed(entry | {"played": 0}) if flag == UNPLAYED else entry["effect"] is not None
        for entry in entries.values()
    )
    if not measured:
        return f"{title}: not measured, as there were too few games."
    if not flagged and measured < len(entries):
        return f"{title}: none of the {measured} measured, out of {len(entries)}."
    return _listed(title, flagged)


def _band(reach: float) -> str:
    return f"{0.5 - reach:.0%} to {0.5 + reach:.0%}"


def _patch_lines(patch: Mapping[str, Any]) -> list[str]:
    moved = [
        f"{name} ({100 * shift['change']['value']:+.1f})"
        for part in ("classes", "decks", "cards", "items")
        for name, shift in patch[part].items()
        if shift["clear"]
    ]
    return [_listed(f"Edits in the patch: {len(patch['edits'])}. Clearly moved, in points", moved)]


def _blind_spot(part: str, entries: Mapping[str, Any], margin: float) -> list[str]:
    """So that a short run's lack of flags is not taken for balance. Each entry has its own error:
    none under the range is flagged, and all over it are.
    """
    measured = [entry for entry in entries.values() if entry["effect"]]
    if not measured:
        return []
    reach = -100 * NormalDist().inv_cdf(FALSE_ALARMS / (2 * len(measured))) / (2 * Z_95)
    intervals = (entry["effect"]["interval"] for entry in measured)
    needed = [max(margin, reach * (high - low)) for low, high in intervals]
    if median(needed) <= margin:
        return []
    # Holm's method asks less of each once it has flagged some.
    flagged = [100 * abs(e["effect"]["value"]) for e in measured if {STRONG, WEAK} & {*e["flags"]}]
    least, most = floor(10 * min(needed + flagged)) / 10, ceil(10 * max(needed)) / 10
    return [
        f"With so few games, {part} need an effect of {least} to {most} points to be flagged, "
        "each by how well it was measured."
    ]


def findings(report: Mapping[str, Any]) -> list[str]:
    pool = report["pools"][-1]
    lines = _patch_lines(report["patch"]) if report["patch"] else []
    rates = {name: rate_cell(entry["win_rate"]).text for name, entry in pool["classes"].items()}
    if len(rates) > 1:
        lines.append(_listed("Classes", [f"{name} {rate}" for name, rate in rates.items()]))
    if pool["decks"]:
        lopsided = [
            f"{name} over {enemy} ({rate['value']:.0%})"
            for name, entry in pool["decks"].items()
            for enemy, rate in entry["against"].items()
            if rate_cell(rate, FAIR_MATCHUP).tone == "high"
        ]
        lines.append(_listed(f"Deck matchups clearly outside {_band(FAIR_MATCHUP)}", lopsided))
    pace = pool["pace"]["random decks"]
    lines.append(
        f"With random decks the first player wins {pace['first_player']['value']:.1%}, and a game "
        f"lasts {pace['turns']['value']:.1f} turns."
    )
    for part, flags in [("cards", (STRONG, WEAK, UNPLAYED)), ("items", (STRONG, WEAK))]:
        lines += [_flag_line(part, pool[part], flag) for flag in flags]
        lines += _blind_spot(part, pool[part], report["options"]["margin"])
    return lines + pool["notes"]
