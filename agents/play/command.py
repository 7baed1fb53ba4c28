"""`ninelives play`: play the bots, and watch replays, in a browser."""

import argparse
import os
import sys
import threading
import webbrowser
from collections.abc import Sequence
from pathlib import Path

from ninelives_agents.commands import run_command
from ninelives_agents.games import pool_from_options
from ninelives_agents.serving.command import _between, _bound_socket
from ninelives_env import CardPool, Game, Replay

_HOST = "127.0.0.1"
_USUAL_PORT = 8009


def parse_arguments(arguments: Sequence[str] | None = None) -> argparse.Namespace:
    parser = argparse.ArgumentParser("ninelives play", description="Play in a browser.")
    add = parser.add_argument

    def add_list(flag: str, name: str, meaning: str) -> None:
        add(flag, metavar=name, nargs="+", action="extend", default=[], help=meaning)

    add(
        "--port",
        metavar="N",
        type=_between(int, 0, 65535),
        help=f"0 takes any free port (default: {_USUAL_PORT}, or any if that is taken)",
    )
    add("--no-browser", action="store_true", help="only print the address")
    add_list("--bot", "[NAME=]PATH", "also offer this policy or run, or whatever load_bot takes")
    add("--cards", metavar="FILE", help="a card file, read on top of the built-in cards")
    add("--no-builtin-cards", action="store_true", help="use only that file's cards")
    add_list("--replay", "PATH", "also list this replay or folder of replays, and open it")
    add_list("--campaign", "FOLDER", "also offer this campaign")
    add(
        "--home",
        metavar="FOLDER",
        default=os.environ.get("NINELIVES_HOME") or "~/.ninelives",
        help="for progress, matches and replays (default: $NINELIVES_HOME, or ~/.ninelives)",
    )
    return parser.parse_args(arguments)


def _warm_up(pool: CardPool) -> None:
    """Whatever has to be compiled is compiled before the page opens."""
    from ninelives_env.watching.commentary import commentary
    from ninelives_env.watching.scene import Eye

    player = {"class": "yard", "hand": ["Ghost"], "lanes": ["Ghost"]}
    game = Game.from_position({"players": [player, player]}, pool, seed=0)
    commentary(game, "bell", Eye(0), ("", ""))


def _first_screen(replays: Sequence[Path]) -> str:
    from ninelives_agents.replays.shelf import replay_id

    for path in replays:
        if not path.is_dir():
            Replay.load(path)
    if len(replays) == 1 and replays[0].is_file():
        return f"#/replay/{replay_id(replays[0])}"
    return "#/replays" if replays else ""


def play(options: argparse.Namespace) -> None:
    import uvicorn

    from ninelives_agents.play.app import create_app
    from ninelives_agents.play.yard import Yard

    sys.path.append(os.getcwd())  # where a user's `module:Class` usually is
    try:
        listener = _bound_socket(_HOST, _USUAL_PORT if options.port is None else options.port)
    except ValueError:
        if options.port is not None:
            raise
        listener = _bound_socket(_HOST, 0)
    with listener:
        pool = pool_from_options("ninelives", options.cards, not options.no_builtin_cards)
        home, replays = Path(options.home).expanduser(), [*map(Path, options.replay)]
        url = f"http://{_HOST}:{listener.getsockname()[1]}/{_first_screen(replays)}"
        app = create_app(Yard(home, pool, options.bot, options.campaign, replays))
        _warm_up(pool)
        listener.listen()
        print(f"Nine Lives is at {url} and keeps its files in {home}. Ctrl+C stops it.", flush=True)
        if not options.no_browser:  # a terminal's browser would block until it is closed
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=2)
        uvicorn.Server(config).run([listener])


def main() -> None:
    options = parse_arguments()
    run_command(lambda: play(options))
