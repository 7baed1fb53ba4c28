"""The balance report as a page, drawn from its JSON data alone."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

from ninelives_agents.core.reports.page import Cell, Page
from ninelives_agents.core.reports.plots import HIGH, LOW, PLAIN, draw_intervals, interval_inches
from ninelives_agents.ninelives.balance.cells import (
    Tone,
    number_cell,
    points_cell,
    rate_cell,
    run_line,
    share_cell,
    tone_of,
)
from ninelives_agents.ninelives.balance.findings import FAIR_CLASS, FAIR_MATCHUP, findings
from ninelives_agents.ninelives.balance.study import STRONG, UNPLAYED, UNPLAYED_BELOW, WEAK

Data = Mapping[str, Any]

_COLOURS = {"": PLAIN, "high": HIGH, "low": LOW}
_MOST_PLOTTED = 50
_LEAST_PLAYED_LISTED = 10
_POINTS = "points of win rate"


def _plot(page: Page, rows: Mapping[str, tuple[Any, Tone]], even: float, caption: str) -> None:
    """Estimates from the highest down. Of a long list, only the two ends."""
    names = sorted((name for name in rows if rows[name][0]), key=lambda n: -rows[n][0]["value"])
    if len(names) > _MOST_PLOTTED:
        del names[_MOST_PLOTTED // 2 : -_MOST_PLOTTED // 2]
        caption += f" Only the highest and lowest {_MOST_PLOTTED // 2} are drawn."

    def draw(axes: Any) -> None:
        values = [100 * rows[name][0]["value"] for name in names]
        intervals = [[100 * end for end in rows[name][0]["interval"]] for name in names]
        draw_intervals(axes, names, values, intervals, [_COLOURS[rows[n][1]] for n in names])
        axes.axvline(even, color="black", linewidth=0.8)
        axes.set_xlabel("win rate, %" if even else _POINTS)

    if names:
        page.plot(draw, caption, interval_inches(len(names)))


def _matchups(page: Page, table: Data, caption: str) -> None:
    overall = {name: rate_cell(entry["win_rate"], FAIR_CLASS) for name, entry in table.items()}
    _plot(page, {n: (table[n]["win_rate"], overall[n].tone) for n in table}, 50, caption)
    rows = []
    for name, entry in table.items():
        cells = {enemy: rate_cell(rate, FAIR_MATCHUP) for enemy, rate in entry["against"].items()}
        rows.append([name, overall[name], *(cells.get(enemy, "") for enemy in table)])
    sizes = [rate["games"] for row in table.values() for rate in row["against"].values() if rate]
    each = f", over {min(sizes):,} to {max(sizes):,} games" if sizes else ""
    page.table(["", "overall", *table], rows, f"The row's win rate against the column{each}.")


def _draw_lengths(pace: Data, axes: Any) -> None:
    for (name, entry), colour in zip(pace.items(), (PLAIN, HIGH), strict=False):
        shares = 100 * np.array(entry["games_by_turns"]) / entry["games"]
        axes.stairs(shares, np.arange(len(shares) + 1) - 0.5, label=name, color=colour)
    axes.set(xlabel="turns, counting both players'", ylabel="% of games")
    axes.legend()


def _pace(page: Page, pace: Data) -> None:
    page.heading("First player and game length")
    rows = [
        [
            *(
                name,
                rate_cell(entry["first_player"], FAIR_CLASS),
                number_cell(entry["turns"], ".1f"),
            ),
            *(f"{entry['games']:,}", entry["draws"], entry["cut_off"]),
        ]
        for name, entry in pace.items()
    ]
    page.table(["", "first player wins", "mean turns", "games", "draws", "cut off"], rows)
    page.plot(partial(_draw_lengths, pace), "The turn in which games ended.", (7, 2.6))


def _tone(entry: Data) -> Tone:
    return "high" if STRONG in entry["flags"] else "low" if WEAK in entry["flags"] else ""


def _by_effect(entries: Data) -> list[tuple[str, Data]]:
    return sorted(entries.items(), key=lambda pair: -(pair[1]["effect"] or {"value": 0})["value"])


def _effect_cells(entry: Data) -> list[object]:
    return [points_cell(entry["effect"], _tone(entry)), ", ".join(entry["flags"])]


def _play_cells(card: Data) -> list[Cell]:
    return [share_cell(card["played"], card[use]) for use in ("held", "playable")]


def _cards(page: Page, cards: Data, margin: float) -> None:
    page.heading("Cards")
    page.paragraph(
        f"A card's effect is the {_POINTS} that a random deck gains from one copy in place of "
        f"an average card. It is flagged if it is {margin:g} or more either way and chance cannot "
        "explain it, given how many cards were tested."
    )
    for group in dict.fromkeys(card["class"] for card in cards.values()):
        members = {name: card for name, card in cards.items() if card["class"] == group}
        effects = {name: (card["effect"], _tone(card)) for name, card in members.items()}
        _plot(page, effects, 0, f"The effects of {group} cards.")
    rows = [
        [
            *(Cell(name, card["text"]), *_effect_cells(card), *_play_cells(card)),
            *(card["class"], card["cost"], card["body"] or card["type"]),
        ]
        for name, card in _by_effect(cards)
    ]
    headings = ["card", "effect", "flags", "played if held", "played if playable"]
    page.table([*headings, "class", "cost", ""], rows)


def _unplayed(page: Page, cards: Data) -> None:
    page.heading("Cards left unplayed")
    page.paragraph(
        "The cards that were least often played. One is flagged if it was clearly played in under "
        "{held:.0%} of the games in which it was held, or under {playable:.0%} of those in which "
        "playing it was legal at some point.".format_map(UNPLAYED_BELOW)
    )
    held = [name for name in cards if cards[name]["held"]]
    held.sort(key=lambda name: cards[name]["played"] / cards[name]["held"])
    rows = [
        [name, *_play_cells(cards[name]), UNPLAYED * (UNPLAYED in cards[name]["flags"])]
        for rank, name in enumerate(held)
        if rank < _LEAST_PLAYED_LISTED or UNPLAYED in cards[name]["flags"]
    ]
    page.table(["card", "played if held", "played if playable", "flag"], rows)


def _items(page: Page, items: Data) -> None:
    page.heading("Items")
    page.paragraph(
        "Half of the random decks start with a random item in place of the bot's pick. An item's "
        f"effect is the {_POINTS} that it gives them over the average item."
    )
    _plot(page, {n: (item["effect"], _tone(item)) for n, item in items.items()}, 0, "Item effects.")
    rows = [
        [name, *_effect_cells(item), share_cell(item["picked"], item["offered"])]
        for name, item in _by_effect(items)
    ]
    page.table(["item", "effect", "flags", "the bot's pick if offered"], rows)


def _shift_tone(shift: Data) -> Tone:
    return tone_of(shift["change"]["value"]) if shift["clear"] else ""


def _shift_cells(shift: Data, style: str, factor: int) -> list[object]:
    def cell(key: str, style: str, tone: Tone = "") -> object:
        return number_cell(shift[key], style, factor, tone) if shift[key] else ""

    return [cell("change", "+.1f", _shift_tone(shift)), cell("before", style), cell("after", style)]


def _patch(page: Page, patch: Data) -> None:
    page.heading("What the patch changed")
    page.paragraph(
        "Both pools played on the same seeds. A change is coloured if chance cannot explain it, "
        "given how many were tested. The sections after this one are about the patched pool."
    )
    edits = [[e["name"], e["before"] or "(new)", e["after"] or "(gone)"] for e in patch["edits"]]
    page.table(["edited", "before", "after"], edits or [["nothing", "", ""]], text_columns=3)
    edited = {edit["name"] for edit in patch["edits"]}
    moved = {
        name: shift
        for name, shift in (patch["items"] | patch["cards"]).items()
        if shift["clear"] or name in edited
    }
    changes = {name: (shift["change"], _shift_tone(shift)) for name, shift in moved.items()}
    _plot(page, changes, 0, "The change in effect of edited cards, and of others that moved.")
    for title, shifts, style, factor in [
        ("effect, points", moved, "+.1f", 100),
        ("class win rate, %", patch["classes"], ".1f", 100),
        ("deck win rate, %", patch["decks"], ".1f", 100),
        ("first player wins, %", patch["first_player"], ".1f", 100),
        ("mean turns", patch["turns"], ".1f", 1),
    ]:
        if rows := [[name, *_shift_cells(s, style, factor)] for name, s in shifts.items()]:
            page.table([title, "change", "before", "after"], rows)


def balance_page(report: Data) -> Page:
    pool = report["pools"][-1]
    sources = " to ".join(entry["source"] for entry in report["pools"])
    page = Page(f"Balance: {sources}", run_line(report))
    page.heading("Findings")
    page.bullets(findings(report))
    if report["patch"]:
        _patch(page, report["patch"])
    page.heading("Classes")
    _matchups(page, pool["classes"], "Random decks, against the other classes.")
    if pool["decks"]:
        page.heading("Decks")
        _matchups(page, pool["decks"], "Each deck against the others.")
    _pace(page, pool["pace"])
    _cards(page, pool["cards"], report["options"]["margin"])
    _unplayed(page, pool["cards"])
    if pool["items"]:
        _items(page, pool["items"])
    return page
