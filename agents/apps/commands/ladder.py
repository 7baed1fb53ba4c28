"""`ninelives ladder`: enter bots and people, play rounds, and show the standings."""

import argparse
from collections.abc import Sequence
from typing import Any

from ninecommon.console import say
from ninecommon.validation import printable
from ninelives_agents.apps.command_line import A_LIST, Parser, run_command
from ninelives_agents.apps.ladder.bots import anchored, roll_call, usual_bots
from ninelives_agents.apps.ladder.database import ladder_path
from ninelives_agents.apps.ladder.ladder import Ladder
from ninelives_agents.apps.ladder.ranked import enter_person, ladder_for
from ninelives_agents.apps.ladder.rounds import ANY_DECKS, play_rounds, rules_for
from ninelives_agents.apps.ladder.tables import history_table, standings_table
from ninelives_agents.bots.registry import bot_sources, short_name
from ninelives_agents.core.files import import_from_working_folder
from ninelives_agents.core.games import DEFAULT_GAME, GAMES, pool_from_options
from ninelives_agents.evaluation.terminal import print_tables
from ninelives_agents.matches.identity import identify

_ACTIONS = """\
  standings             the default
  enter [[NAME=]BOT...] enter what load_bot takes (default: random, greedy and the tiers)
  play                  play rounds between the bots
  history [NAME]        the latest games
  retire NAME...        take entrants off the standings; their games stay
"""


def _ladders(options: argparse.Namespace) -> list[Ladder]:
    return [Ladder(ladder_path(options), game) for game in GAMES if options.game in (game, None)]


def _ladder_and_pool(options: argparse.Namespace) -> tuple[Ladder, Any]:
    game = options.game or DEFAULT_GAME
    pool = pool_from_options(game, options.cards, not options.no_builtin_cards, options.variant)
    ladder = ladder_for(ladder_path(options), game, pool)
    ladder.check_cards()
    import_from_working_folder()
    return ladder, pool


def _standings(options: argparse.Namespace) -> None:
    tables = [table for table in map(standings_table, _ladders(options)) if table.rows]
    if not tables:
        say(f"{ladder_path(options)} has no entrants yet. Begin with `ninelives ladder enter`.")
    print_tables(tables)


def _history(options: argparse.Namespace) -> None:
    name, ladders = " ".join(options.names) or None, _ladders(options)
    chosen = [ladder for ladder in ladders if name is None or ladder.knows(name)] or ladders[:1]
    tables = [history_table(ladder, ladder.history(name, options.last)) for ladder in chosen]
    if not any(table.rows for table in tables):
        print("No games yet.")
    print_tables([table for table in tables if table.rows])


def _enter(options: argparse.Namespace) -> None:
    ladder, pool = _ladder_and_pool(options)
    given = options.names or ([] if options.person else usual_bots(ladder.game))
    sources = bot_sources(given, ladder.game) if given else {}
    for source in sources.values():
        identify(source, rules_for(ladder.game, pool), ANY_DECKS)  # before any is entered
    for name, source in sources.items():
        ladder.enter(short_name(name), anchored(source, ladder.game))
    for name in options.person:
        enter_person(ladder, name)
    print_tables([standings_table(ladder)])


def _retire(options: argparse.Namespace) -> None:
    ladder = Ladder(ladder_path(options), options.game or DEFAULT_GAME)
    for name in options.names:
        ladder.retire(name)
    print_tables([standings_table(ladder)])


def _play(options: argparse.Namespace) -> None:
    ladder, pool = _ladder_and_pool(options)
    given = bot_sources(options.bot, ladder.game).values() if options.bot else ()
    named = {anchored(source, ladder.game) for source in given}
    for source in sorted(named):
        if source not in {entrant.source for entrant in ladder.standings()}:
            raise ValueError(f"--bot {source}: it is not on the ladder; `enter` it first")
        identify(source, rules_for(ladder.game, pool), ANY_DECKS)
    bots = []
    for entrant, absence in roll_call(ladder, pool, named):
        if absence:
            print(printable(f"{entrant.name} sits out: {absence}"))
        else:
            bots.append(entrant)
    if len(bots) < 2:
        raise ValueError("a round needs two bots that can play; `ninelives ladder enter` adds them")
    for meeting in play_rounds(ladder, bots, pool, options.rounds, options.deals, options.seed):
        points, games = sum(meeting.scores), len(meeting.scores)
        score = f"{meeting.one.name} {points:g}, {meeting.other.name} {games - points:g}"
        print(printable(f"Round {meeting.round}: {score}"), flush=True)
        for name, cause in meeting.forfeits.items():
            print(printable(f"  {name} forfeited: {cause}"))
    print()
    print_tables([standings_table(ladder)])


_RUN = {
    "standings": _standings,
    "enter": _enter,
    "play": _play,
    "history": _history,
    "retire": _retire,
}


def parse_arguments(arguments: Sequence[str] | None = None) -> argparse.Namespace:
    parser = Parser(
        "ninelives ladder",
        usage="ninelives ladder [ACTION] [NAME ...] [options]",
        description=f"Ranked play between bots and people. The actions:\n\n{_ACTIONS}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add, add_number = parser.add_argument, parser.add_number
    add("action", nargs="?", choices=_RUN, default="standings", help=argparse.SUPPRESS)
    add("names", nargs="*", default=[], help=argparse.SUPPRESS)
    parser.add_game_options(default=None)
    parser.add_home_options()
    add("--person", metavar="NAME", action="append", default=[], help="enter: a person")
    add("--bot", metavar="BOT", help="play: let this `module:Class` entrant run", **A_LIST)
    add_number("--rounds", 10, 1, 100_000, "play: how many")
    add_number("--deals", 5, 1, 1000, "play: for each pairing, from both seats")
    add_number("--seed", None, 0, 2**63 - 1, "play: fixes the pairings and the deals")
    add_number("--last", 20, 1, 1_000_000, "history: how many games")
    options = parser.parse_options(arguments)
    if options.action == "retire" and not options.names:
        parser.error("retire needs a name")
    if options.action in ("standings", "play") and options.names:
        parser.error(f"{options.action} takes no names, but was given {options.names[0]!r}")
    return options


def run(options: argparse.Namespace) -> None:
    _RUN[options.action](options)


def main() -> None:
    options = parse_arguments()
    run_command(lambda: run(options))
