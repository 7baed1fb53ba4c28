"""The arguments of `ninelives cards balance` and `ninelives cards decks`."""

import argparse
import pkgutil
from typing import Any

BUILTIN = "builtin"

_FILE_HELP = f"a card file, or `{BUILTIN}` (the default) for the built-in pool alone"


def _add_repeatable(parser: argparse.ArgumentParser, flag: str, dest: str, meaning: str) -> None:
    name = flag.rpartition("-")[2].upper()
    parser.add_argument(
        flag, action="append", dest=dest, metavar=name, help=f"{meaning}; repeatable"
    )


def _add_command(subparsers: Any, name: str, purpose: str, games: int) -> argparse.ArgumentParser:
    run = f"ninelives_agents.ninelives.balance.runs:run_{name}"
    parser: argparse.ArgumentParser = subparsers.add_parser(name, help=purpose, description=purpose)
    parser.set_defaults(run=lambda arguments: pkgutil.resolve_name(run)(arguments))
    add = parser.add_argument
    add("file", nargs="?", default=BUILTIN, metavar="FILE", help=_FILE_HELP)
    add("--no-builtin", action="store_true", help="leave out the built-in cards")
    add("--bot", help="the bot that plays both seats (default: lookahead)")
    add("--games", type=int, default=games, help="games for a pool (default: %(default)s)")
    add("--seed", type=int, default=0, help="the same seed gives the same results (default: 0)")
    meaning = "a deck file, a starter deck or `starter` for all of them (the default)"
    _add_repeatable(parser, "--deck", "decks", meaning)
    meaning = "a yard rule in force, or `random` to draw them for each game"
    _add_repeatable(parser, "--yard-rule", "yard_rules", meaning)
    add("--workers", type=int, help="processes (default: one for each core)")
    add("--out", default=f"runs/{name}", help="the folder to write to (default: %(default)s)")
    return parser


def add_commands(subparsers: Any) -> None:
    purpose = "play bot against bot, and report on classes, decks, cards and items"
    add = _add_command(subparsers, "balance", purpose, games=40_000).add_argument
    add("patched", nargs="?", metavar="PATCHED_FILE", help="a later version of FILE, to compare")
    meaning = "the least effect worth a flag, in points of win rate (default: %(default)s)"
    add("--margin", type=float, default=2.0, help=meaning)
    decks = _add_command(subparsers, "decks", "search for each class's best deck", games=60_000)
    _add_repeatable(decks, "--class", "classes", "a class to search (default: all)")
