"""`ninelives compare`: learning curves over seeds, and cross-play of runs and their snapshots."""

import argparse
import time
from pathlib import Path

from ninecommon.console import say
from ninelives_agents.apps.command_line import Parser, run_command
from ninelives_agents.core.files import json_bytes, write_atomically
from ninelives_agents.core.options import MAX_SEED

_MAX_GAMES, _MAX_SNAPSHOTS = 1_000_000, 16


def _compare_runs(options: argparse.Namespace) -> None:
    # Torch is slow to import, and `--help` should not wait for it.
    from ninelives_agents.evaluation.comparing import report
    from ninelives_agents.evaluation.comparing.cross_play import compare
    from ninelives_agents.evaluation.comparing.runs import read_runs
    from ninelives_agents.evaluation.terminal import print_tables
    from ninelives_agents.policy.user_network import import_network

    for name in options.network:
        import_network(name)
    runs, out = read_runs([Path(name) for name in options.names]), Path(options.out)
    out.mkdir(parents=True, exist_ok=True)  # before the games, in case it cannot be made
    comparison = compare(runs, options.games, options.snapshots, options.seed)
    write_atomically(out / "compare.json", json_bytes(comparison))
    report.comparison_page(comparison).write(out / "report.html")
    print_tables([report.groups_table(comparison), report.ratings_table(comparison)])
    say(f"Wrote compare.json and report.html in {out}")


def main() -> None:
    parser = Parser("ninelives compare", description="Plot and cross-play training runs.")
    parser.add_argument("names", nargs="+", metavar="RUNS", help="runs, or folders of runs")
    parser.add_number("--games", 200, 2, _MAX_GAMES, "in each match")
    parser.add_number("--snapshots", 3, 0, _MAX_SNAPSHOTS, "of each run, from its latest")
    parser.add_number("--seed", 0, 0, MAX_SEED, "of the deals")
    meaning = "a run's own network class, which is imported only if it is named here"
    parser.add_argument("--network", metavar="CLASS", action="append", default=[], help=meaning)
    out = time.strftime("results/%Y-%m-%d_%H-%M-%S")
    parser.add_argument("--out", metavar="FOLDER", default=out, help="(default: results/<time>)")
    options = parser.parse_options(None)
    if options.games % 2:
        parser.error("--games: expected an even number, as each deal is played from both seats")
    run_command(lambda: _compare_runs(options))
