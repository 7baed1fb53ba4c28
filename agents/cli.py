"""The `ninelives` command."""

import argparse
import pkgutil
import sys

_COMMANDS = {
    "train": ("training", "train a policy by self-play, and export it"),
    "evaluate": ("evaluation", "rate bots by matches, suites and tournaments"),
    "export": ("export", "export a run's latest checkpoint"),
    "record": ("datasets", "record games between bots as a Parquet dataset"),
    "cards": ("cards", "check, list, convert and balance cards"),
    "tiers": ("tiers", "make difficulty tiers from a training run"),
    "play": ("play", "play the bots, in a browser or a terminal, and watch replays"),
    "ladder": ("ladder", "rank bots and people by their games"),
    "serve": ("serving", "answer views with moves over HTTP"),
    "bench": ("bench", "measure speed beside other environments"),
}


def main() -> None:
    parser = argparse.ArgumentParser("ninelives", epilog="Each command has its own --help.")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, (_, purpose) in _COMMANDS.items():
        commands.add_parser(name, help=purpose)
    if sys.argv[1:2] in (["-m"], ["--multirun"]):
        sys.argv.append(sys.argv.pop(1))
    name = parser.parse_args(sys.argv[1:2]).command
    del sys.argv[1]  # the command reads the rest
    pkgutil.resolve_name(f"ninelives_agents.{_COMMANDS[name][0]}.command:main")()
