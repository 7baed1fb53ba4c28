"""A campaign's clear rates, for the terminal and the report."""

from collections import Counter
from typing import Any

import numpy as np
from matplotlib.ticker import PercentFormatter

from ninelives_agents.core.reports.plots import interval_inches, label_rows, plot_labels
from ninelives_agents.evaluation.tables import Json, Table


def _verdict(encounters: list[Json]) -> str:
    games = next(iter(encounters[0]["by_bot"].values()))["games"]
    note = f"{games:,} games for each bot and encounter."
    if len(encounters) == 1:
        return note
    steps = Counter(encounter["step"] for encounter in encounters)
    counts = ", ".join(f"{steps[step]} {step}" for step in ("harder", "level", "easier"))
    return f"{note} Against the encounter before, over all bots (Fisher's test at 5%): {counts}."


def clear_rates(results: Json) -> Table:
    encounters = results["encounters"]
    rows = [
        (
            *(entry["name"], entry["title"], entry["opponent"]),
            *(f"{clears['rate']:.1%}" for clears in (*entry["by_bot"].values(), entry["all"])),
            "{:.1%} to {:.1%}".format(*entry["all"]["interval"]),
            entry["step"] or "",
        )
        for entry in encounters
    ]
    bots = encounters[0]["by_bot"]
    headings = ("encounter", "title", "opponent", *bots, "all", "95% interval", "step")
    return Table("Encounters cleared", headings, rows, 3, _verdict(encounters))


def clear_rates_inches(results: Json) -> tuple[float, float]:
    """A size for `draw_clear_rates`."""
    encounters = results["encounters"]
    bots = len(encounters[0]["by_bot"])
    return interval_inches(len(encounters) * (1 + bots // 2) + bots)


def draw_clear_rates(results: Json, axes: Any) -> None:
    """A band for each encounter, in which each bot has a line of its own."""
    encounters = results["encounters"]
    bots, rows, dots = list(encounters[0]["by_bot"]), np.arange(len(encounters)), []
    for bot, shift in zip(bots, np.linspace(-0.5, 0.5, len(bots) + 2)[1:-1], strict=True):
        clears = [entry["by_bot"][bot] for entry in encounters]
        dots += axes.plot([entry["rate"] for entry in clears], rows + shift, "o", markersize=3.5)
        bounds = np.transpose([entry["interval"] for entry in clears])
        axes.hlines(rows + shift, *bounds, color=dots[-1].get_color(), linewidth=1.2)
    for row in rows[::2]:
        axes.axhspan(row - 0.5, row + 0.5, color="#f3f5f8", zorder=0)
    label_rows(axes, [f"{e['name'].rpartition('/')[2]}. {e['title']}" for e in encounters])
    axes.set(xlabel="cleared", xlim=(-0.02, 1.02))
    axes.xaxis.set_major_formatter(PercentFormatter(1, 0))
    axes.figure.legend(dots, plot_labels(bots), loc="outside upper right")
