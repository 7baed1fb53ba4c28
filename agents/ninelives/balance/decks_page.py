"""The deck search's results as a page, drawn from its JSON data alone."""

from collections.abc import Mapping
from typing import Any

from ninelives_agents.core.reports.page import Cell, Page
from ninelives_agents.ninelives.balance.cells import counted_rate_cell, run_line


def deck_findings(report: Mapping[str, Any]) -> list[str]:
    lines = []
    for hero, deck in report["best"].items():
        cells = {field: counted_rate_cell(rate) for field, rate in deck["against"].items()}
        rates = [f"{cell.text} ({cell.note}) against {field}" for field, cell in cells.items()]
        lines.append(f"The best {hero} deck wins {'; '.join(rates)}.")
        pairs = [" with ".join(pair["cards"]) for pair in deck["combinations"] if pair["in_deck"]]
        if pairs:
            lines.append(f"It combines {'; '.join(pairs)}.")
    if report["in_every_deck"] is not None:
        lines.append(f"In every best deck: {', '.join(report['in_every_deck']) or 'no card'}.")
    return lines + report["notes"]


def decks_page(report: Mapping[str, Any]) -> Page:
    page = Page(f"Best decks: {report['source']}", run_line(report))
    best = report["best"]
    page.heading("Findings")
    page.bullets(deck_findings(report))
    page.table(
        ["win rate against", *next(iter(best.values()))["against"]],
        [[hero, *map(counted_rate_cell, deck["against"].values())] for hero, deck in best.items()],
        "Measured after the search, on seeds that it never saw.",
    )

    page.heading("Combinations")
    page.paragraph(
        "Pairs that win more than their cards do apart, beyond what chance gives the luckiest of "
        "all pairs. The bonus is in points of win rate, for one copy of each. It comes from the "
        "search's own games, so it leans high."
    )
    rows = [
        [
            Cell(" with ".join(pair["cards"]), hero),
            Cell(f"{100 * pair['bonus']:+.1f}", f"standard error {100 * pair['error']:.1f}"),
            "yes" if pair["in_deck"] else "no",
        ]
        for hero, deck in best.items()
        for pair in deck["combinations"]
    ]
    if rows:
        page.table(["cards", "bonus", "in the best deck"], rows)
    else:
        page.paragraph("None was found.")

    page.heading("Deck lists")
    names = dict.fromkeys(name for deck in best.values() for name in deck["cards"])
    copies = {name: [deck["cards"].get(name, "") for deck in best.values()] for name in names}
    by_spread = sorted(names, key=lambda name: copies[name].count(""))
    page.table(["copies", *best], [[name, *copies[name]] for name in by_spread])
    page.paragraph(f"In no best deck: {', '.join(report['in_no_deck']) or 'no card'}.")
    return page
