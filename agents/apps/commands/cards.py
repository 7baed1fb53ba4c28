"""`ninelives cards`: check, list and convert card files."""

import argparse
import os
import sys
import warnings
from pathlib import Path

from ninecommon.card_pool import BasePool
from ninecommon.console import say
from ninelives_agents.apps.command_line import Parser, run_command
from ninelives_agents.apps.overrides import with_home
from ninelives_agents.core.cards import print_pool
from ninelives_agents.core.files import json_bytes, write_atomically
from ninelives_agents.core.game_parts import CardTools
from ninelives_agents.core.games import Ability, describe, game_package
from ninelives_agents.ninelives.balance.arguments import add_commands

MOST_PROBLEMS = 1000
_NEEDS = {"schema": Ability.CARD_SCHEMA, "balance": Ability.BALANCE, "decks": Ability.BALANCE}
_DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t"}


def _pool(args: argparse.Namespace) -> BasePool:
    load_cards = game_package(args.game).load_cards
    return load_cards(*args.files, builtin=args.builtin, most_problems=MOST_PROBLEMS)


def _tools(args: argparse.Namespace) -> CardTools:
    return describe(args.game).load_card_tools()


def _list(args: argparse.Namespace) -> None:
    pool, tools = _pool(args), _tools(args)
    print_pool(tools.groups_of(pool), tools.settings_of(pool).items())


def _check(args: argparse.Namespace) -> None:
    tools = _tools(args)
    try:
        with warnings.catch_warnings(record=True) as guesses:
            warnings.simplefilter("always", UnicodeWarning)
            pool, notes = tools.Loader.load_with_notes(args.files, args.builtin, MOST_PROBLEMS)
    except ValueError as error:
        say(error)
        sys.exit(1)
    base = tools.base_cards(args.builtin)
    added = sum(name not in base for name in pool)
    changed = [name for name, card in base.items() if pool[name].model_dump() != card.model_dump()]
    for note in (
        *(guess.message for guess in guesses),
        *notes,
        *tools.notes_on(pool, starters=args.builtin),
        *(f"{name!r} replaces the built-in card of that name" for name in changed),
    ):
        say(f"note: {note}")
    counts = f"{len(pool)} cards, {added} new and {len(changed)} changed"
    print(f"No problems. Pool {pool.hash}: {counts}.")


def card_table(game: str, pool: BasePool) -> bytes:
    columns = list(game_package(game).LAYOUTS[-1].card_columns)
    table = {"names": pool.names, "columns": columns, "table": pool.all_features.tolist()}
    client_keys = describe(game).load_card_tools().client_keys(pool)
    return json_bytes(table | pool.view_defaults | client_keys, None)


def _export(args: argparse.Namespace) -> None:
    suffix = args.out.suffix.lower()
    if suffix not in (".csv", ".tsv", ".yaml", ".yml", ".json"):
        raise ValueError(f"{args.out}: expected a name that ends in .csv, .tsv, .yaml or .json")
    if suffix in (".csv", ".tsv"):
        describe(args.game).require(Ability.CARD_TABLES, str(args.out))
    pool, tools = _pool(args), _tools(args)
    if args.out.exists() and not args.force:
        raise ValueError(f"{args.out}: the file exists; add --force to replace it")
    if suffix == ".json":
        if args.out.exists() and any(map(args.out.samefile, args.files)):
            raise ValueError(f"{args.out}: holds cards, which a bot's table cannot give back")
        content = card_table(args.game, pool)
    elif suffix in (".yaml", ".yml"):
        content = tools.pool_as_yaml(pool).encode()
    else:
        delimiter = _DELIMITERS["tab" if suffix == ".tsv" else args.delimiter]
        content = tools.pool_as_csv(pool, delimiter).encode()
    write_atomically(args.out, content)
    say(f"Wrote pool {pool.hash} to {args.out}")


def _parser() -> argparse.ArgumentParser:
    parser = Parser("ninelives cards", epilog="Each command has its own --help.")
    commands = parser.add_subparsers(dest="command", required=True)
    check = commands.add_parser("check", help="list every problem in card files")
    listing = commands.add_parser("list", help="show the pool with its rules text")
    export = commands.add_parser("export", help="write the pool as CSV, YAML or a bot's table")
    meaning = "a .csv, .tsv or .yaml file, or a .json for bots"
    export.add_argument("out", type=Path, metavar="OUT", help=meaning)
    meaning = "a CSV, .xlsx or YAML card file, also as cards=FILE; a later one overrides an earlier"
    for command, run, count in (check, _check, "+"), (listing, _list, "*"), (export, _export, "*"):
        command.set_defaults(run=run)
        add = command.add_argument
        add("files", nargs=count, metavar="FILE", help=meaning)
        add(
            "--no-builtin", dest="builtin", action="store_false", help="leave out the built-in pool"
        )
    export.add_argument("--delimiter", choices=_DELIMITERS, default="comma", help="for a .csv")
    export.add_argument("--force", action="store_true", help="replace OUT if it exists")
    schema = commands.add_parser("schema", help="print the JSON Schema of YAML card files")
    schema.set_defaults(run=lambda args: print(_tools(args).card_file_schema(), end=""))
    add_commands(commands)
    for command in commands.choices.values():
        command.add_game_options(cards=False)
    return parser


def _arguments(given: list[str]) -> argparse.Namespace:
    # `cards=FILE` goes last, where it cannot be taken for the file to write.
    in_order = sorted(given, key=lambda word: word.startswith(("cards=", "game=")))
    in_order = [f"--{word}" if word.startswith("game=") else word for word in in_order]
    parser = _parser()
    words = [with_home(word.removeprefix("cards=")) for word in in_order]
    args, rest = parser.parse_known_args(words)
    # argparse closes a list of files at the first flag, and people put files after flags too.
    if "files" in args and not any(word.startswith("-") for word in rest):
        args.files += rest
    elif len(rest) == 1 and not rest[0].startswith("-") and getattr(args, "patched", "") is None:
        args.patched = rest[0]
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    return args


def _run(args: argparse.Namespace) -> None:
    if args.command in _NEEDS:
        describe(args.game).require(_NEEDS[args.command], f"cards {args.command}")
    try:
        args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def main() -> None:
    args = _arguments(sys.argv[1:])
    run_command(lambda: _run(args))
