"""A comparison as tables, and as `report.html`."""

from functools import partial
from string import ascii_uppercase
from typing import Any

from matplotlib.ticker import EngFormatter, PercentFormatter

from ninelives_agents.core.reports.page import Cell, Page
from ninelives_agents.core.reports.plots import plot_labels
from ninelives_agents.evaluation.tables import Json, Table

_BANDS = "Lines are means over seeds, and bands their 95% intervals. One seed has no band."


def _letter(index: int) -> str:
    return ascii_uppercase[index % 26] * (1 + index // 26)


def _elo(value: float, interval: list[float] | None) -> tuple[str, str]:
    return f"{round(value):+}", "{:+} to {:+}".format(*map(round, interval)) if interval else ""


def groups_table(comparison: Json) -> Table:
    rows = [
        (
            _letter(index),
            group["settings"],
            ", ".join(map(str, group["seeds"])),
            *_elo(group["elo"]["mean"], group["elo"]["interval"]),
        )
        for index, group in enumerate(comparison["groups"])
    ]
    note = f"Elo is from {comparison['ratings']['anchor']}. The interval is over the seeds."
    return Table("Groups", ("", "settings", "seeds", "mean Elo", "95% interval"), rows, 3, note)


def ratings_table(comparison: Json) -> Table:
    rated = comparison["ratings"]
    rows = [
        (r["bot"], *_elo(r["elo"], None if r["bot"] == rated["anchor"] else r["interval"]))
        for r in rated["bots"]
    ]
    note = "Each run and snapshot is at so many decisions. The interval is over the deals."
    return Table("Runs and snapshots", ("bot", "Elo", "95% interval"), rows, 1, note)


def _draw(groups: list[Json], curves: list[list[Json]], x: str, y: str, axes: Any) -> None:
    names = plot_labels([group["settings"] for group in groups])
    for index, (name, curve) in enumerate(zip(names, curves, strict=True)):
        places, means = ([point[key] for point in curve] for key in ("at", "mean"))
        label, colour = f"{_letter(index)}: {name}", f"C{index}"
        axes.plot(places, means, color=colour, label=label, marker=".", markersize=4)
        if curve and curve[0]["interval"]:
            low, high = zip(*(point["interval"] for point in curve), strict=True)
            axes.fill_between(places, low, high, color=colour, alpha=0.2, linewidth=0)
    axes.set(xlabel=f"{x} of training", ylabel=y)
    axes.xaxis.set_major_formatter(EngFormatter() if x == "decisions" else "{x:g}")
    if y == "score":
        axes.set_ylim(0, 1)
        axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    axes.grid(color="#e8e8e8")
    axes.figure.legend(loc="outside upper right")


def _cell(score: float, low: float, high: float) -> Cell:
    tone: Any = "high" if low > 0.5 else "low" if high < 0.5 else ""
    return Cell(f"{score:.1%}", f"{low:.0%} to {high:.0%}", tone)


def _add_cross_play(page: Page, comparison: Json) -> None:
    cells = {}
    for match in comparison["matches"]:
        score, (low, high) = match["score"], match["interval"]
        cells[match["agent"], match["opponent"]] = _cell(score, low, high)
        cells[match["opponent"], match["agent"]] = _cell(1 - score, 1 - high, 1 - low)
    short = {
        run: f"{_letter(index)}{number}"
        for index, group in enumerate(comparison["groups"])
        for number, run in enumerate(group["runs"], 1)
    }
    bots = [*short, *(r["bot"] for r in comparison["ratings"]["bots"] if r["bot"] not in short)]
    rows = [[short.get(b, ""), b, *(cells.get((b, run), "") for run in short)] for b in bots]
    games = comparison["matches"][0]["games"]
    caption = f"The row's score in {games:,} games. A colour marks a 95% interval clear of 50%."
    page.heading("Cross-play")
    page.table(["", "bot", *short.values()], rows, caption, text_columns=2)


def _add_table(page: Page, table: Table) -> None:
    page.heading(table.title)
    page.table(table.headings, table.rows, table.note, table.text_columns)


def comparison_page(comparison: Json) -> Page:
    made = "{game}, with the cards ({cards_hash}), decks and yard rules of {dealt_as}; seed {seed}"
    page, groups = Page("Runs compared", made.format(**comparison)), comparison["groups"]
    _add_table(page, groups_table(comparison))
    page.heading("Learning curves")
    page.paragraph(_BANDS)
    for name in dict.fromkeys(name for group in groups for name in group["curves"]):
        for axis in ("decisions", "seconds"):
            curves = [group["curves"].get(name, {}).get(axis, []) for group in groups]
            caption = f"Against {name}, in each run's own checks, on its own cards and decks."
            page.plot(partial(_draw, groups, curves, axis, "score"), caption)
    curves = [group["elo_curve"] for group in groups]
    page.plot(partial(_draw, groups, curves, "decisions", "Elo"), "From the cross-play below.")
    _add_cross_play(page, comparison)
    _add_table(page, ratings_table(comparison))
    return page
