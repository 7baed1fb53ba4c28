"""How the pages word an estimate, which they get as JSON data or None."""

from collections.abc import Mapping
from typing import Any, Literal

from ninelives_agents.core.reports.page import Cell

Measured = Mapping[str, Any] | None
Tone = Literal["", "high", "low"]

UNKNOWN = Cell("?", "too few games")


def number_cell(found: Measured, style: str, factor: int = 1, tone: Tone = "") -> Cell:
    if found is None:
        return UNKNOWN
    value, low, high = (format(factor * n, style) for n in (found["value"], *found["interval"]))
    return Cell(value, f"{low} to {high}", tone)


def points_cell(found: Measured, tone: Tone = "") -> Cell:
    return number_cell(found, "+.1f", 100, tone)


def rate_cell(found: Measured, fair_within: float = 0.5) -> Cell:
    """Coloured if it is further than `fair_within` from even, and its interval is clear of even."""
    if found is None:
        return UNKNOWN
    lead, (low, high) = found["value"] - 0.5, found["interval"]
    unfair = abs(lead) > fair_within and not low <= 0.5 <= high
    note = f"{100 * low:.1f}\u2013{100 * high:.1f}"
    return Cell(f"{found['value']:.1%}", note, tone_of(lead) if unfair else "")


def counted_rate_cell(found: Measured) -> Cell:
    cell = rate_cell(found)
    return cell._replace(note=f"{cell.note}, {found['games']:,} games") if found else cell


def tone_of(value: float) -> Tone:
    return "high" if value > 0 else "low"


def share_cell(part: int, whole: int) -> Cell:
    return Cell(f"{part / whole:.0%}" if whole else "", f"of {whole:,}")


def run_line(report: Mapping[str, Any]) -> str:
    options = report["options"]
    rules = options["yard_rules"]
    return (
        f"{options['bot']} against itself; {options['games']:,} games; seed {options['seed']}; "
        f"yard rules: {'random' if rules is None else ', '.join(rules) or 'none'}. "
        "Small print gives 95% intervals. A draw or a cut-off counts as half a win."
    )
