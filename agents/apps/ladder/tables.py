"""Standings and history, as tables of text."""

from collections.abc import Sequence

from ninelives_agents.apps.ladder.ladder import Ladder, Result
from ninelives_agents.core.games import describe
from ninelives_agents.evaluation.tables import Table

RELATIVE = "Ratings compare these entrants only. Each starts at 25, and ± is two sigmas."


def standings_table(ladder: Ladder) -> Table:
    rows = [
        (
            *(str(place), entrant.name, entrant.kind),
            *(f"{entrant.rating.mu:.1f}", f"{entrant.margin:.1f}"),
            *map(str, (entrant.wins, entrant.draws, entrant.losses)),
        )
        for place, entrant in enumerate(ladder.standings(), 1)
    ]
    headings = ("", "entrant", "kind", "rating", "±", "won", "drawn", "lost")
    return Table(
        f"{describe(ladder.game).title} ladder", headings, rows, text_columns=3, note=RELATIVE
    )


def history_table(ladder: Ladder, results: Sequence[Result]) -> Table:
    rows = [
        (
            *(result.played, result.name, result.opponent, result.outcome),
            *(f"{result.rating:.1f}", f"{result.gain:+.2f}"),
        )
        for result in results
    ]
    headings = ("played (UTC)", "entrant", "against", "result", "rating", "change")
    is_open = any(result.outcome == "unfinished" for result in results)
    note = "An unfinished game counts as a loss." if is_open else ""
    return Table(f"{describe(ladder.game).title} games", headings, rows, text_columns=4, note=note)
