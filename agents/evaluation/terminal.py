"""The results in the terminal."""

import sys
from collections.abc import Iterable
from typing import Any

import rich.table
from rich.console import Console
from rich.text import Text

from ninecommon.validation import printable
from ninelives_agents.evaluation import tables
from ninelives_agents.evaluation.campaigns.tables import clear_rates


def _plain(text: object) -> Text:
    """Neither rich's markup nor the terminal's."""
    return Text(printable(str(text)))


def _console() -> Console:
    return Console(width=None if sys.stdout.isatty() else 200)


def print_tables(shown: Iterable[tables.Table]) -> None:
    console = _console()
    for table in shown:
        grid = rich.table.Table(box=None, pad_edge=False)
        for heading in table.headings[: table.text_columns]:
            grid.add_column(_plain(heading), overflow="fold")
        for heading in table.headings[table.text_columns :]:
            grid.add_column(_plain(heading), justify="right", no_wrap=True)
        for row in table.rows:
            grid.add_row(*map(_plain, row))
        console.print(_plain(table.title), style="bold underline")
        console.print(grid)
        if table.note:
            console.print(_plain(table.note))
        console.print()


def print_results(results: dict[str, Any]) -> None:
    shown = [tables.matches(results), tables.ratings(results)]
    if "encounters" in results:
        shown = [clear_rates(results)]
    if results["suite"] and len(results["overall"]) == 1:
        (entry,) = results["overall"]
        split_up = (tables.breakdown(entry, split) for split in tables.listed_splits(entry))
        shown += [table for table in split_up if len(table.rows) > 1]
    shown += [tables.tactics(results), tables.exploiters(results), tables.attacks(results)]
    shown += [tables.exploitability(results), tables.forfeits(results)]
    print_tables(table for table in shown if table.rows)
    for name, value in tables.provenance(results):
        _console().print(_plain(f"{name}: {value}"), style="dim", soft_wrap=True)
