"""`ninelives serve`: answer views with moves over HTTP."""

import argparse
import gc
from collections.abc import Sequence
from urllib.parse import urlsplit

from ninecommon.console import say
from ninelives_agents.apps.command_line import A_LIST, Parser, run_command
from ninelives_agents.apps.serving.sockets import bound_socket
from ninelives_agents.bots.registry import bot_sources
from ninelives_agents.core.games import Ability, describe, pool_from_options
from ninelives_agents.core.options import yes_or_no

_KEEP_ALIVE_SECONDS = 120  # longer than a player's turn
_SHUTDOWN_SECONDS = 10
_BACKLOG = 2048


def _origin(text: str) -> str:
    """As a browser spells it, from any address of the site."""
    parts = urlsplit(text.lower())
    if text != "*" and not (parts.scheme and parts.netloc):
        raise argparse.ArgumentTypeError(f"expected the like of https://game.example, not {text}")
    return text if text == "*" else f"{parts.scheme}://{parts.netloc}"


def parse_arguments(arguments: Sequence[str] | None = None) -> argparse.Namespace:
    parser = Parser("ninelives serve", description="Answer views with moves.")
    add, add_number = parser.add_argument, parser.add_number
    meaning = "what load_bot takes (default: all shipped but the baselines)"
    add("--bots", metavar="[NAME=]BOT", help=meaning, **A_LIST)
    parser.add_game_options()
    meaning = "with false, a view may hold what we do not know (default: true)"
    add("--strict", metavar="true|false", default="true", help=meaning)
    add("--host", default="127.0.0.1", help="the address to listen on (default: 127.0.0.1)")
    add_number("--port", 8000, 0, 65535, "0 takes any free port")
    add("--allow-host", metavar="NAME", help="a Host header to serve besides loopback", **A_LIST)
    meaning = "a site whose pages may call, or *"
    add("--allow-origin", metavar="URL", type=_origin, help=meaning, **A_LIST)
    add_number("--seconds", 1.0, 0.001, 600, "a search's time when the request names none")
    add_number("--max-seconds", 5.0, 0.001, 600, "the most that a request may name")
    add_number("--search-workers", 1, 1, 32, "searches that run at once, a process each")
    add_number("--search-queue", 8, 0, 1000, "searches that may wait")
    return parser.parse_options(arguments)


def serve(options: argparse.Namespace) -> None:
    import uvicorn

    from ninelives_agents.apps.serving.advisers import Advisers, SearchLimits
    from ninelives_agents.apps.serving.app import create_app
    from ninelives_agents.apps.serving.callers import host_name, is_loopback
    from ninelives_agents.apps.serving.headers import LimitedHeaders

    if not (strict := yes_or_no("--strict", options.strict)):
        describe(options.game).require(Ability.LENIENT_VIEWS, "--strict")
    pool = pool_from_options(
        options.game, options.cards, not options.no_builtin_cards, options.variant
    )
    limits = SearchLimits(
        options.seconds, options.max_seconds, options.search_workers, options.search_queue
    )
    # The port is claimed first, to fail early, and opened last, so that no caller meets a cold bot.
    with (
        bound_socket(options.host, options.port) as listener,
        Advisers(bot_sources(options.bots, options.game), pool, limits, options.game) as advisers,
    ):
        address, port = listener.getsockname()[:2]
        hosts = [host_name(name) for name in (options.host, *options.allow_host)]
        checks_host = is_loopback(address) or options.allow_host
        config = uvicorn.Config(
            create_app(advisers, hosts if checks_host else None, options.allow_origin, strict),
            http=LimitedHeaders,
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            ws="none",
            backlog=_BACKLOG,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        config.load()
        gc.freeze()  # a full collection of the compiler's objects would stall every match
        listener.listen(_BACKLOG)
        url = f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
        say(f"Serving {', '.join(advisers.names)} at {url} (API page: {url}/docs)")
        uvicorn.Server(config).run([listener])


def main() -> None:
    options = parse_arguments()
    run_command(lambda: serve(options))
