"""`evaluate.py`: one match, as a table and as `results.json`."""

import os
import sys
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import Field
from rich.console import Console
from rich.table import Table
from rich.text import Text
from tqdm import tqdm

from ninelives_agents.bots.registry import load_bot
from ninelives_agents.commands import Options, checked, hydra_command
from ninelives_agents.evaluation.match import MAX_SEED, play_match
from ninelives_agents.files import json_bytes, write_atomically
from ninelives_agents.games import game_package, pool_from_options
from ninelives_agents.machine import versions

RESULTS_FORMAT = 1
MAX_GAMES = 100_000_000


class GameOptions(Options):
    name: str


class DealOptions(Options):
    decks: list[Any] | None
    yard_rules: list[str] | str | None


class EvaluateOptions(DealOptions):
    game: GameOptions
    agent: str
    opponent: str
    games: Annotated[int, Field(ge=2, le=MAX_GAMES, multiple_of=2)]
    seed: Annotated[int, Field(ge=0, le=MAX_SEED)]
    cards: str | None
    builtin_cards: bool
    out: str


def evaluate(options: EvaluateOptions) -> dict[str, Any]:
    game = options.game.name
    package = game_package(game)
    pool = pool_from_options(game, options.cards, options.builtin_cards)
    seeds = np.random.default_rng(options.seed).integers(MAX_SEED, size=2).tolist()
    agent = load_bot(options.agent, seeds[0], pool, game)
    opponent = load_bot(options.opponent, seeds[1], pool, game)
    Path(options.out).mkdir(parents=True, exist_ok=True)  # fail before the games, not after
    with tqdm(total=options.games, unit="game", leave=False, disable=None) as progress:
        match = play_match(
            *(agent, opponent, package, options.games // 2, options.seed, progress.update),
            cards=pool,
            decks=options.decks,
            yard_rules=options.yard_rules,
        )
    return {
        "format": RESULTS_FORMAT,
        "matches": [{"agent": options.agent, "opponent": options.opponent, **match.summary()}],
        "options": options.model_dump(),
        "env_version": package.LAYOUT.version,
        "cards_hash": pool.hash,
        "versions": versions("onnxruntime"),
    }


def _print_table(matches: list[dict[str, Any]]) -> None:
    counts = ("games", "wins", "draws", "losses")
    table = Table(box=None)
    for heading in ("agent", "opponent"):
        table.add_column(heading, overflow="fold")
    for heading in (*counts, "score", "95% interval"):
        table.add_column(heading, justify="right", no_wrap=True)
    for match in matches:
        table.add_row(
            *(Text(str(match[key])) for key in ("agent", "opponent", *counts)),
            f"{match['score']:.1%}",
            "{:.1%} to {:.1%}".format(*match["interval"]),
        )
    Console(width=None if sys.stdout.isatty() else 200).print(table)


@hydra_command("evaluate")
def main(config: dict[str, Any]) -> None:
    options = checked(EvaluateOptions, config)
    sys.path.append(os.getcwd())  # where a user's `module:Class` usually is
    results = evaluate(options)
    path = Path(options.out) / "results.json"
    write_atomically(path, json_bytes(results))
    _print_table(results["matches"])
    print(f"Wrote {path}")
