"""`report.html`."""

from functools import partial
from typing import Any

from matplotlib.ticker import EngFormatter, PercentFormatter
from matplotlib.transforms import offset_copy

from ninecommon.labels import short_labels
from ninelives_agents.core.games import describe
from ninelives_agents.core.reports.page import Cell, Page
from ninelives_agents.core.reports.plots import HIGH, LOW, draw_intervals, interval_inches
from ninelives_agents.evaluation import tables
from ninelives_agents.evaluation.campaigns.tables import (
    clear_rates,
    clear_rates_inches,
    draw_clear_rates,
)
from ninelives_agents.evaluation.tables import Json

_MOST_PLOTTED = 30
_NAME_IN_A_PAIR = 14
_INTERVAL = "95% interval"

Labelled = list[tuple[str, Json]]


def _add_table(page: Page, table: tables.Table) -> None:
    """A row's names share the column that stays in view. Its main figure comes next."""
    headings, names = table.headings, table.text_columns
    interval = headings.index(_INTERVAL) if _INTERVAL in headings else None
    main = len(headings) - 1 if interval is None else interval - 1
    rest = [at for at in range(names, len(headings)) if at not in (main, interval)]
    versus = "v\N{NO-BREAK SPACE}" * (headings[1] == "opponent")
    rows = [
        [
            Cell(row[0], versus + ", ".join(map(str, row[1:names]))),
            Cell(row[main], "" if interval is None else str(row[interval])),
            *(row[at] for at in rest),
        ]
        for row in table.rows
    ]
    figure = headings[main] if interval is None else f"{headings[main]}, {_INTERVAL}"
    page.table([", ".join(headings[:names]), figure, *(headings[at] for at in rest)], rows)
    if table.note:
        page.paragraph(table.note)


def _add_section(page: Page, table: tables.Table) -> bool:
    if table.rows:
        page.heading(table.title)
        _add_table(page, table)
    return bool(table.rows)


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
    """The final intervals are set a little apart, as both runs end at the same point."""
    for entry, colour, shift in zip(exploiters, (LOW, HIGH), (-3, 3), strict=False):
        aside = offset_copy(axes.transData, axes.figure, x=shift, units="points")
        decisions, scores = ([p[key] for p in entry["curve"]] for key in ("decisions", "score"))
        axes.plot(decisions, scores, color=colour, label=f"from {entry['start'].replace('_', ' ')}")
        end, score = entry["decisions"], entry["score"]
        axes.update_datalim([(end, bound) for bound in entry["interval"]])
        axes.plot([end, end], entry["interval"], color=colour, linewidth=2, transform=aside)
        axes.plot(end, score, "o", color=colour, transform=aside)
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
    _add_section(page, tables.attacks(results))
    if "encounters" in results:
        _add_section(page, clear_rates(results))
        caption = "Clear rates, with 95% intervals."
        page.plot(partial(draw_clear_rates, results), caption, clear_rates_inches(results))
    if _add_section(page, tables.ratings(results)):
        rated = [(rating["bot"], rating) for rating in results["ratings"]["bots"]]
        _add_plot(page, rated, "elo", "Elo from the anchor, with 95% intervals.")
    if _add_section(page, tables.matches(results)) and len(results["matches"]) <= _MOST_PLOTTED:
        bots = (match[side] for match in results["matches"] for side in ("agent", "opponent"))
        short = short_labels(bots, _NAME_IN_A_PAIR)
        matches = [(f"{short[m['agent']]} v {short[m['opponent']]}", m) for m in results["matches"]]
        _add_plot(page, matches, "score", "The first bot's score, with 95% intervals.")
    _add_section(page, tables.tactics(results))
    _add_section(page, tables.exploitability(results))
    if _add_section(page, tables.exploiters(results)):
        caption = "Lines are the trainer's own checks. Dots are the final matches, on fresh deals."
        page.plot(partial(_draw_curves, results["exploiters"]), caption)
    for entry in results["overall"]:
        _add_breakdowns(page, entry, describe(results["options"]["game"]["name"]).deck_kind)
    page.heading("How this was made")
    hashes = ((f"hash of {bot}", found) for bot, found in results["bot_hashes"].items())
    page.table(("", ""), [*tables.provenance(results), *hashes], text_columns=2)
    return page
