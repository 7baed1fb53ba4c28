"""`ninelives play`: play the bots, in a browser or in the terminal."""

import argparse
import threading
import webbrowser
from collections.abc import Sequence
from pathlib import Path

from ninecommon.console import say
from ninelives_agents.apps.command_line import A_LIST, Parser, between, run_command
from ninelives_agents.apps.ladder.database import ladder_path
from ninelives_agents.apps.serving.sockets import bound_socket
from ninelives_agents.core.files import import_from_working_folder
from ninelives_agents.core.games import describe, pool_from_options
from ninelives_env import CardPool, Replay

_HOST = "127.0.0.1"
_USUAL_PORT = 8009


def parse_arguments(arguments: Sequence[str] | None = None) -> argparse.Namespace:
    purpose = "Play the bots: Nine Lives in a browser, 9Tales in the terminal."
    parser = Parser("ninelives play", description=purpose)
    parser.add_game_options()
    parser.add_home_options()
    meaning = "also offer this policy or run, or whatever load_bot takes"
    parser.add_argument("--bot", metavar="[NAME=]PATH", help=meaning, **A_LIST)

    add = parser.add_argument_group("in a browser").add_argument
    meaning = f"0 takes any free port (default: {_USUAL_PORT}, or any if that is taken)"
    add("--no-browser", action="store_true", help="only print the address")
    for_page = [
        add("--port", metavar="N", type=between(int, 0, 65535), help=meaning),
        add("--replay", metavar="PATH", help="also list and open these replays", **A_LIST),
        add("--campaign", metavar="FOLDER", help="also offer this campaign", **A_LIST),
    ]
    add = parser.add_argument_group("in the terminal").add_argument
    for_terminal = [
        add("--deck", help="yours: a starter deck, races as in ember+gale, `random` or a file"),
        add("--their-deck", metavar="DECK", help="the bot's (default: any starter deck)"),
        add("--opponent", metavar="BOT", help="whatever load_bot takes"),
        add("--seed", metavar="N", type=between(int, 0, 2**63 - 1), help="fixes the game's luck"),
        add("--ranked", metavar="NAME", help="play for the ladder, under this name"),
    ]
    options = parser.parse_options(arguments)
    game = describe(options.game)
    place, unused = ("the terminal", for_page) if game.narration else ("a browser", for_terminal)
    for action in unused:
        if getattr(options, action.dest) != action.default:
            parser.error(f"{game.title} is played in {place}, with no {action.option_strings[0]}")
    return options


def _first_screen(replays: Sequence[Path]) -> str:
    from ninelives_agents.ninelives.replays.shelf import replay_id, replays_in

    for path in replays:
        if not path.is_dir():
            Replay.load(path)
        elif not replays_in(path):
            say(f"{path} holds no .replay file. An evaluation keeps some if given replays=N.")
    if len(replays) == 1 and replays[0].is_file():
        return f"#/replay/{replay_id(replays[0])}"
    return "#/replays" if replays else ""


def _open_page(options: argparse.Namespace) -> None:
    import uvicorn

    from ninelives_agents.apps.play.app import create_app
    from ninelives_agents.apps.play.yard import Yard
    from ninelives_agents.apps.serving.headers import LimitedHeaders

    try:
        listener = bound_socket(_HOST, _USUAL_PORT if options.port is None else options.port)
    except ValueError:
        if options.port is not None:
            raise
        listener = bound_socket(_HOST, 0)
    with listener:
        pool = pool_from_options(
            options.game, options.cards, not options.no_builtin_cards, options.variant
        )
        assert isinstance(pool, CardPool)  # only Nine Lives has a page
        home, replays = Path(options.home).expanduser(), [*map(Path, options.replay)]
        url = f"http://{_HOST}:{listener.getsockname()[1]}/{_first_screen(replays)}"
        yard = Yard(home, pool, options.bot, options.campaign, replays, ladder_path(options))
        app = create_app(yard)
        yard.warm_up()
        listener.listen()
        say(f"Nine Lives is at {url} and keeps its files in {home}. Ctrl+C stops it.")
        if not options.no_browser:  # a terminal's browser would block until it is closed
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        config = uvicorn.Config(
            app, http=LimitedHeaders, log_level="warning", ws="none", timeout_graceful_shutdown=2
        )
        uvicorn.Server(config).run([listener])


def play(options: argparse.Namespace) -> None:
    from ninelives_agents.apps.play.terminal import play_in_terminal

    import_from_working_folder()
    (play_in_terminal if describe(options.game).narration else _open_page)(options)


def main() -> None:
    options = parse_arguments()
    run_command(lambda: play(options))
