"""The arguments of `ninelives cards balance` and `ninelives cards decks`."""

import argparse
import pkgutil
from typing import Any

BUILTIN = "builtin"
_FILE_HELP = f"a card file, or `{BUILTIN}` (the default) for the built-in pool alone"


def _card_file(given: str) -> str:
    return given.removeprefix("cards=")  # as the Hydra commands spell it


def _add_command(subparsers: Any, name: str, purpose: str, games: int) -> argparse.ArgumentParser:
    def run(arguments: argparse.Namespace) -> None:
        pkgutil.resolve_name(f"ninelives_agents.ninelives.balance.runs:run_{name}")(arguments)

    parser: argparse.ArgumentParser = subparsers.add_parser(name, help=purpose, description=purpose)
    parser.set_defaults(run=run)
    add = parser.add_argument
    add("file", nargs="?", type=_card_file, default=BUILTIN, metavar="FILE", help=_FILE_HELP)
    add("--no-builtin", action="store_true", help="leave out the built-in cards")
    add("--bot", help="the bot that plays both seats (default: the best shipped policy)")
    add("--games", type=int, default=games, help="games for a pool (default: %(default)s)")
    add("--seed", type=int, default=0, help="the same seed gives the same results (default: 0)")
    add(
        "--deck",
        action="append",
        dest="decks",
        metavar="DECK",
        help="a deck file, a starter deck or `starter` for all of them (the default); repeatable",
    )
    add(
        "--yard-rule",
        action="append",
        dest="yard_rules",
        metavar="RULE",
        help="a yard rule in force, or `random` to draw them for each game; repeatable",
    )
    add("--workers", type=int, help="processes (default: one for each core)")
    add("--out", default=f"runs/{name}", help="the folder to write to (default: %(default)s)")
    return parser


def add_commands(subparsers: Any) -> None:
    purpose = "play bot against bot, and report on classes, decks, cards and items"
    balance = _add_command(subparsers, "balance", purpose, games=40_000)
    balance.add_argument(
        "patched",
        nargs="?",
        type=_card_file,
        metavar="PATCHED_FILE",
        help="a later version of FILE, to compare",
    )
    balance.add_argument(
        "--margin",
        type=float,
        default=2.0,
        help="the least effect worth a flag, in points of win rate (default: %(default)s)",
    )
    decks = _add_command(subparsers, "decks", "search for each class's best deck", games=60_000)
    decks.add_argument(
        "--class",
        action="append",
        dest="classes",
        metavar="CLASS",
        help="a class to search (default: all); repeatable",
    )
