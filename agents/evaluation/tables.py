"""The results as tables of text, for the terminal and the report alike."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

Json = dict[str, Any]
COUNTS = ("games", "wins", "draws", "losses")
_SCORE_HEADINGS = (*COUNTS, "score", "95% interval")


class Table(NamedTuple):
    title: str
    headings: tuple[str, ...]
    rows: Sequence[tuple[object, ...]]
    text_columns: int = 1
    note: str = ""


def _share(entry: Json) -> tuple[str, str]:
    return f"{entry['score']:.1%}", "{:.1%} to {:.1%}".format(*entry["interval"])


def _score(entry: Json) -> tuple[object, ...]:
    return *(entry[key] for key in COUNTS), *_share(entry)


def _elo(rating: Json) -> tuple[str, str]:
    low, high = map(round, rating["interval"])
    return f"{round(rating['elo']):+}", f"{low:+} to {high:+}"


def _verdict(results: Json) -> str:
    if not (test := results["sequential"]):
        return ""
    (match,) = results["matches"]
    claim = {
        "stronger": "{agent} is stronger than {opponent}",
        "not stronger": f"{{agent}} is not stronger than {{opponent}} by {test['margin']:g} Elo",
        "undecided": "undecided",
    }[test["verdict"]].format(**match)
    return f"Sequential test: {claim} ({test['games']} games, error rate {test['error_rate']:g})."


def matches(results: Json) -> Table:
    rows = [(match["agent"], match["opponent"], *_score(match)) for match in results["matches"]]
    return Table("Matches", ("agent", "opponent", *_SCORE_HEADINGS), rows, 2, _verdict(results))


def ratings(results: Json) -> Table:
    rated, rows, note = results["ratings"], [], ""
    times = {entry["bot"]: entry["seconds_per_move"] for entry in results["timing"]}
    for rating in rated["bots"] if rated else ():
        seconds = times[rating["bot"]]
        elo = ("0", "anchor") if rating["bot"] == rated["anchor"] else _elo(rating)
        rows.append((rating["bot"], *elo, "" if seconds is None else f"{seconds * 1000:.3f}"))
        note = "Going first is worth {} Elo ({}).".format(*_elo(rated["first_player"]))
    return Table("Ratings", ("bot", "Elo", "95% interval", "ms a move"), rows, 1, note)


def listed_splits(entry: Json) -> list[str]:
    """Matchups need a grid."""
    return [split for split in entry["by"] if split != "matchup"]


def breakdown(entry: Json, split: str) -> Table:
    rows = [(name, *_score(group)) for name, group in entry["by"][split].items()]
    label = split.replace("_", " ")
    return Table(f"{entry['bot']} by {label}", (label, *_SCORE_HEADINGS), rows)


def tactics(results: Json) -> Table:
    rows = [
        (entry["bot"], kind, n["positions"], n["solved"], f"{n['solved'] / n['positions']:.1%}")
        for entry in results["tactics"]
        for kind, n in entry["kinds"].items()
    ]
    return Table("Tactics", ("bot", "kind", "positions", "solved", "share"), rows, 2)


def exploiters(results: Json) -> Table:
    rows = [
        (entry["start"], f"{entry['decisions']:,}", entry["games"], *_share(entry))
        for entry in results["exploiters"]
    ]
    headings = ("trained from", "decisions", "games", "score", "95% interval")
    note = f"Each score is the exploiter's, against {results['options']['agent']}."
    return Table("Exploiters", headings, rows, 1, note)


def attacks(results: Json) -> Table:
    best, rows, note = results.get("best_attack"), [], ""
    if best:
        rows = [(trial["bot"], trial["games"], *_share(trial)) for trial in best["trials"]]
        note = "Best attack on {}: {} scores {} ({}) in {} games on other deals.".format(
            results["options"]["agent"], best["bot"], *_share(best), best["games"]
        )
        if forfeited := sum(entry["forfeits"] for entry in (best, *best["trials"])):
            note += f" In all, {forfeited} of the attackers' games ended in a forfeit."
    return Table("Attackers tried", ("attacker", "games", "score", "95% interval"), rows, 1, note)


def exploitability(results: Json) -> Table:
    exact, rows = results.get("exploitability"), []
    if exact is not None:
        rows = [(results["options"]["agent"], f"{exact:.6f}", f"{(1 + exact) / 2:.2%}")]
    note = "It is the best response's expected reward, from 0 against an equilibrium up to 1."
    return Table("Exploitability", ("bot", "exactly", "best response's score"), rows, 1, note)


def forfeits(results: Json) -> Table:
    rows = [
        (entry["bot"], entry["kind"], "; ".join(entry["causes"]), f"{entry['count']} {entry['of']}")
        for entry in results["forfeits"]
    ]
    return Table("Forfeits", ("bot", "fault", "cause", "lost"), rows, 3)


def provenance(results: Json) -> Iterator[tuple[str, str]]:
    yield "command", results["command"]
    yield "game", results["options"]["game"]["name"]
    yield "seed", str(results["options"]["seed"])
    if results["suite"]:
        yield "suite", "{name}, version {version}, hash {hash}".format(**results["suite"])
    yield "cards hash", results["cards_hash"]
    for entry in results["tactics"][:1]:
        yield "tactics", "version {version}, cards hash {cards_hash}".format(**entry)
    yield "env version", str(results["env_version"])
    yield "versions", ", ".join(map(" ".join, results["versions"].items()))
