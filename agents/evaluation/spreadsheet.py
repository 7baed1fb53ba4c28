"""`results.csv`: every figure in one long table, which its first column divides."""

import csv
import io
from collections.abc import Iterator
from typing import Any

from ninelives_agents.evaluation.tables import COUNTS, Json, provenance

_COLUMNS = ("table", "bot", "opponent", "split", "group", *COUNTS, "value", "low", "high", "note")


def _figures(entry: Json, value: str = "score") -> Json:
    counts = {key: entry[key] for key in COUNTS if key in entry}
    low, high = entry["interval"]
    return counts | {"value": entry[value], "low": low, "high": high}


def _scores(table: str, bot: str, opponent: str, entry: Json) -> Iterator[Json]:
    who = {"table": table, "bot": bot, "opponent": opponent}
    yield who | _figures(entry)
    for split, groups in entry["by"].items():
        for name, group in groups.items():
            yield who | {"table": f"{table}_split", "split": split, "group": name} | _figures(group)


def _rows(results: Json) -> Iterator[Json]:
    for match in results["matches"]:
        yield from _scores("match", match["agent"], match["opponent"], match)
    for encounter in results.get("encounters", ()):
        where = {"table": "cleared", "opponent": encounter["opponent"], "group": encounter["name"]}
        for bot, clears in encounter["by_bot"].items():
            yield where | {"bot": bot} | _figures(clears, "rate")
    for entry in results["overall"]:
        yield from _scores("overall", entry["bot"], "", entry)
    if rated := results["ratings"]:
        for rating in rated["bots"]:
            yield {"table": "elo", "bot": rating["bot"], **_figures(rating, "elo")}
        yield {"table": "first_player_elo", **_figures(rated["first_player"], "elo")}
    if test := results["sequential"]:
        yield {"table": "sequential", "games": test["games"], "note": test["verdict"]}
    for entry in results["tactics"]:
        for kind, n in entry["kinds"].items():
            counts = {"games": n["positions"], "wins": n["solved"]}
            share = n["solved"] / n["positions"]
            yield {"table": "tactics", "bot": entry["bot"], "group": kind, **counts, "value": share}
    for entry in results["exploiters"]:
        who = {
            "bot": entry["bot"],
            "opponent": results["options"]["agent"],
            "split": entry["start"],
        }
        yield {"table": "exploiter", **who, "group": entry["decisions"], **_figures(entry)}
        for point in entry["curve"]:
            yield {"table": "curve", **who, "group": point["decisions"], "value": point["score"]}
    if best := results.get("best_attack"):
        for table, entry in [("best_attack", best), *(("attack", each) for each in best["trials"])]:
            who = {"bot": entry["bot"], "opponent": results["options"]["agent"]}
            yield {"table": table, **who, **_figures(entry)}
    if (exact := results.get("exploitability")) is not None:
        yield {"table": "exploitability", "bot": results["options"]["agent"], "value": exact}
    for entry in results["forfeits"]:
        what = {"split": entry["of"], "group": entry["kind"], "note": "; ".join(entry["causes"])}
        yield {"table": "forfeit", "bot": entry["bot"], **what, "value": entry["count"]}
    for entry in results["timing"]:
        yield {"table": "seconds_per_move", "bot": entry["bot"], "value": entry["seconds_per_move"]}
    for name, value in [("format", str(results["format"])), *provenance(results)]:
        yield {"table": "about", "group": name, "note": value}


def _no_formula(cell: Any) -> Any:
    starts_one = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if starts_one else cell


def csv_bytes(results: Json) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS, quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows(
        {key: _no_formula(cell) for key, cell in row.items()} for row in _rows(results)
    )
    return text.getvalue().encode(errors="replace")
