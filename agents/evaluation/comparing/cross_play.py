"""The matches between runs and their snapshots, and the content of `compare.json`."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, product
from typing import Any

from tqdm import tqdm

from ninelives_agents.bots.base import Bot
from ninelives_agents.bots.registry import load_bot
from ninelives_agents.core.games import game_package
from ninelives_agents.core.machine import versions
from ninelives_agents.evaluation.comparing.runs import Run, grouped
from ninelives_agents.evaluation.comparing.seeds import mean_curve, over_seeds
from ninelives_agents.matches.match import LocalPlayer, play_match
from ninelives_agents.matches.ratings import rate

COMPARISON_FORMAT = 1
ANCHOR = "greedy"
AXES = ("decisions", "seconds")

Json = dict[str, Any]


def _name(run: Run, decisions: int | None = None) -> str:
    """Never the anchor's."""
    return f"{run.folder} at {decisions or run.decisions:,}"


def _play(runs: Sequence[Run], games: int, snapshots: int, seed: int) -> tuple[list[Json], Json]:
    """Each run meets the other runs, the anchor and every snapshot, on the first run's deals."""
    options, cards = runs[0].checkpoint.options, runs[0].checkpoint.pool
    latest = {_name(run): run.bot(cards, seed + n) for n, run in enumerate(runs)}
    others: dict[str, Bot | LocalPlayer] = {ANCHOR: load_bot(ANCHOR, seed, cards)}
    for run in runs:
        for decisions, path in run.snapshots(snapshots).items():
            others[_name(run, decisions)] = run.bot(cards, seed + len(runs) + len(others), path)
    # With seat 0 first, a pair's rewards are those of going first and of going second.
    deals = options.model_dump(include={"decks", "yard_rules"})
    deals |= {"cards": cards, "first": 0, "skip_forced": True}
    bots, package, matches, tallies = latest | others, game_package(options.game.name), [], {}
    pairings = [*combinations(latest, 2), *product(latest, others)]
    for number, (agent, opponent) in enumerate(tqdm(pairings, unit=" matches", leave=False)):
        own_deals = seed + (number << 128)  # or the ratings' intervals would be too narrow
        match = play_match(bots[agent], bots[opponent], package, games // 2, own_deals, **deals)
        matches.append({"agent": agent, "opponent": opponent, **match.summary()})
        tallies[agent, opponent] = Counter(map(tuple, match.rewards.astype(int).tolist()))
    return matches, rate(tallies, ANCHOR, seed)


def _curves(runs: Sequence[Run]) -> Json:
    """By opponent, then by what is along the bottom."""
    opponents = dict.fromkeys(name for run in runs for point in run.curve for name in point.scores)
    return {
        name: {axis: mean_curve([run.scores(name, axis) for run in runs]) for axis in AXES}
        for name in opponents
    }


def compare(runs: Sequence[Run], games: int, snapshots: int, seed: int) -> Json:
    matches, ratings = _play(runs, games, snapshots, seed)
    elo = {rating["bot"]: rating["elo"] for rating in ratings["bots"]}

    def elo_line(run: Run) -> list[tuple[int, float]]:
        return [(at, elo[_name(run, at)]) for at in (*run.snapshots(snapshots), run.decisions)]

    groups = [
        {
            "settings": settings,
            "runs": [_name(run) for run in group],
            "seeds": [run.checkpoint.options.seed for run in group],
            "elo": over_seeds([elo[_name(run)] for run in group]),
            "elo_curve": mean_curve([elo_line(run) for run in group]),
            "curves": _curves(group),
        }
        for settings, group in grouped(runs).items()
    ]
    return {
        "format": COMPARISON_FORMAT,
        "game": runs[0].checkpoint.options.game.name,
        "dealt_as": str(runs[0].folder),
        "cards_hash": runs[0].checkpoint.pool.hash,
        "seed": seed,
        "versions": versions("torch", "numba"),
        "groups": groups,
        "matches": matches,
        "ratings": ratings,
    }
