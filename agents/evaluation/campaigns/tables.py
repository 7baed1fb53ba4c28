"""A campaign's clear rates, for the terminal and the report."""

from collections import Counter
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ninelives_agents.core.reports.plots import short_label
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


def draw_clear_rates(results: Json, axes: Any) -> None:
    encounters = results["encounters"]
    numbers = [int(entry["name"].rpartition("/")[2]) for entry in encounters]
    bots, lines = list(encounters[0]["by_bot"]), []
    for bot in bots:
        clears = [entry["by_bot"][bot] for entry in encounters]
        lines += axes.plot(numbers, [entry["rate"] for entry in clears], "o-", markersize=3)
        bounds = np.transpose([entry["interval"] for entry in clears])
        axes.vlines(numbers, *bounds, color=lines[-1].get_color(), linewidth=0.8)
    axes.set(xlabel="encounter", ylabel="cleared", ylim=(0, 1))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    axes.legend(lines, [*map(short_label, bots)], loc="center left", bbox_to_anchor=(1, 0.5))
