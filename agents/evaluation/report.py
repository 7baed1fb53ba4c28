"""`report.html`."""

from functools import partial
from typing import Any

from matplotlib.ticker import EngFormatter, PercentFormatter

from ninelives_agents.core.games import describe
from ninelives_agents.core.reports.page import Cell, Page
from ninelives_agents.core.reports.plots import HIGH, LOW, draw_intervals, interval_inches
from ninelives_agents.evaluation import tables
from ninelives_agents.evaluation.campaigns.tables import clear_rates, draw_clear_rates
from ninelives_agents.evaluation.tables import Json

_MOST_PLOTTED = 30

Labelled = list[tuple[str, Json]]


def _add_table(page: Page, table: tables.Table, caption: str = "") -> None:
    page.table(table.headings, table.rows, caption, table.text_columns)
    if table.note:
        page.paragraph(table.note)


def _add_section(page: Page, table: tables.Table) -> bool:
    if table.rows:
        page.heading(table.title)
        _add_table(page, table)
    return bool(table.rows)


def _tail(bot: str, length: int) -> str:
    """Paths differ at their ends."""
    name = bot if len(bot) <= length else bot.removesuffix("/policy")
    return name if len(name) <= length else f"…{name[1 - length :]}"


def _draw(entries: Labelled, value: str, axes: Any) -> None:
    rows = [(label, entry[value], entry["interval"]) for label, entry in entries]
    draw_intervals(axes, *zip(*rows, strict=True))
    axes.axvline(0.5 if value == "score" else 0, color="#999", linewidth=0.8)
    axes.set_xlabel("score" if value == "score" else "Elo")
    if value == "score":
        axes.xaxis.set_major_formatter(PercentFormatter(1, 0))


def _add_plot(page: Page, entries: Labelled, value: str, caption: str) -> None:
    page.plot(partial(_draw, entries, value), caption, interval_inches(len(entries) + 1))


def _draw_curves(exploiters: list[Json], axes: Any) -> None:
    for entry, colour in zip(exploiters, (LOW, HIGH), strict=False):
        decisions, scores = ([p[key] for p in entry["curve"]] for key in ("decisions", "score"))
        axes.plot(decisions, scores, color=colour, label=f"from {entry['start'].replace('_', ' ')}")
        axes.vlines(entry["decisions"], *entry["interval"], color=colour, linewidth=2)
        axes.plot(entry["decisions"], entry["score"], "o", color=colour)
    axes.axhline(0.5, color="#999", linewidth=0.8)
    axes.set(xlabel="decisions trained", ylabel="the exploiter's score")
    axes.xaxis.set_major_formatter(EngFormatter())
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    axes.legend()


def _matchup_cell(group: Json | None) -> Cell:
    if group is None:
        return Cell("")
    low, high = group["interval"]
    note = f"{low:.0%} to {high:.0%}, {group['games']} games"
    return Cell(f"{group['score']:.1%}", note, "high" if low > 0.5 else "low" if high < 0.5 else "")


def _add_breakdowns(page: Page, entry: Json, kind: str) -> None:
    page.heading(f"{entry['bot']} in detail")
    groups = [
        (f"{split.replace('_', ' ')}: {name}", group)
        for split in tables.listed_splits(entry)
        if len(entry["by"][split]) <= _MOST_PLOTTED
        for name, group in entry["by"][split].items()
    ]
    _add_plot(page, groups, "score", "Scores over all its opponents, with 95% intervals.")
    for split in tables.listed_splits(entry):
        _add_table(page, tables.breakdown(entry, split))
    kinds, matchups = list(entry["by"][kind]), entry["by"]["matchup"]
    rows = [[a, *(_matchup_cell(matchups.get(f"{a} v {b}")) for b in kinds)] for a in kinds]
    caption = "By matchup. A colour marks an interval clear of 50%."
    page.table([f"its {kind}", *kinds], rows, caption)


def report_page(results: Json) -> Page:
    page = Page("Bot evaluation", results["command"])
    _add_section(page, tables.forfeits(results))
    if "encounters" in results:
        _add_section(page, clear_rates(results))
        page.plot(partial(draw_clear_rates, results), "Clear rates, with 95% intervals.")
    if _add_section(page, tables.ratings(results)):
        rated = [(_tail(rating["bot"], 30), rating) for rating in results["ratings"]["bots"]]
        _add_plot(page, rated, "elo", "Elo from the anchor, with 95% intervals.")
    if _add_section(page, tables.matches(results)) and len(results["matches"]) <= _MOST_PLOTTED:
        matches = [
            (f"{_tail(m['agent'], 15)} v {_tail(m['opponent'], 14)}", m) for m in results["matches"]
        ]
        _add_plot(page, matches, "score", "The first bot's score, with 95% intervals.")
    _add_section(page, tables.tactics(results))
    if _add_section(page, tables.exploiters(results)):
        caption = "Lines are the trainer's own checks. Dots are the final matches, on fresh deals."
        page.plot(partial(_draw_curves, results["exploiters"]), caption)
    for entry in results["overall"]:
        _add_breakdowns(page, entry, describe(results["options"]["game"]["name"]).deck_kind)
    page.heading("How this was made")
    hashes = ((f"hash of {bot}", found) for bot, found in results["bot_hashes"].items())
    page.table(("", ""), [*tables.provenance(results), *hashes], text_columns=2)
    return page
