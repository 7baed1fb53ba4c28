"""The `ninelives` command."""

import argparse
import pkgutil
import sys

_COMMANDS = {
    "train": ("training", "train a policy by self-play, and export it"),
    "evaluate": ("evaluation", "play a match between two bots"),
    "export": ("export", "export a run's latest checkpoint"),
    "bench": ("bench", "measure speed beside other environments"),
}


def main() -> None:
    parser = argparse.ArgumentParser("ninelives", epilog="Each command takes key=value options.")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, (_, purpose) in _COMMANDS.items():
        commands.add_parser(name, help=purpose)
    name = parser.parse_args(sys.argv[1:2]).command
    del sys.argv[1]  # Hydra reads the rest
    pkgutil.resolve_name(f"ninelives_agents.{_COMMANDS[name][0]}.command:main")()
