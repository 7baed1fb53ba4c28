"""The `ninelives` command."""

import argparse
import pkgutil
import sys

_COMMANDS = {
    "train": "train a policy by self-play, and export it",
    "evaluate": "rate bots by matches, suites and tournaments",
    "compare": "plot and cross-play training runs",
    "export": "export a run's latest checkpoint",
    "record": "record games between bots as a Parquet dataset",
    "cards": "check, list, convert and balance cards",
    "tiers": "make difficulty tiers from a training run",
    "play": "play the bots, in a browser or a terminal, and watch replays",
    "ladder": "rank bots and people by their games",
    "serve": "answer views with moves over HTTP",
    "verify": "check a game's own log against our rules",
    "bench": "measure speed beside other environments",
}


def main() -> None:
    parser = argparse.ArgumentParser("ninelives", epilog="Each command has its own --help.")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, purpose in _COMMANDS.items():
        commands.add_parser(name, help=purpose)
    if sys.argv[1:2] in (["-m"], ["--multirun"]):
        sys.argv.append(sys.argv.pop(1))
    name = parser.parse_args(sys.argv[1:2]).command
    del sys.argv[1]  # the command reads the rest
    pkgutil.resolve_name(f"ninelives_agents.apps.commands.{name}:main")()
