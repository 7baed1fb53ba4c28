"""`ninelives bench`: our speed beside that of whichever peers are installed."""

import platform
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field
from rich.console import Console
from rich.table import Table

from ninecommon.console import say
from ninelives_agents.apps.bench import ours, peers
from ninelives_agents.apps.bench.signature import signature
from ninelives_agents.apps.bench.startup import startup_seconds
from ninelives_agents.apps.bench.strength import OPPONENT, Goal
from ninelives_agents.apps.bench.timing import measure
from ninelives_agents.apps.command_line import hydra_command
from ninelives_agents.core.files import json_bytes, write_atomically
from ninelives_agents.core.machine import usable_cores, versions
from ninelives_agents.core.options import Options, checked

BENCH_FORMAT = 1
_COMPARED = [
    (ours.BATCH, peers.TEXAS_HOLDEM),
    (ours.BATCH, peers.LEDUC_HOLDEM),
    (ours.AEC, peers.TEXAS_HOLDEM),
    (ours.VECTOR, ours.SYNC_VECTOR),
    (ours.TRAINER, peers.MASKABLE_PPO),
    *((variant, ours.BATCH) for variant in (ours.FEATURES, ours.CARD_FILE)),
    *((variant, ours.BATCH) for variant in (ours.MORE_GAMES, ours.MORE_CARDS, *ours.OTHER_GAMES)),
    *((variant, ours.BATCH) for variant in (ours.THREADED, ours.BATCHES_APART)),
    *((variant, ours.TRAINER) for variant in (ours.TRAINER_THREADS, ours.TRAINER_RANKS)),
    (ours.TRAINERS_APART, ours.TRAINER),
    (ours.THREADED, ours.BATCHES_APART),
    *((variant, ours.TRAINERS_APART) for variant in (ours.TRAINER_THREADS, ours.TRAINER_RANKS)),
]


class BenchOptions(Options):
    games: Annotated[int, Field(ge=1, le=400_000)]
    card_file: str | None
    rounds: Annotated[int, Field(ge=1)]
    seconds: Annotated[float, Field(gt=0)]
    only: list[str]
    startup: bool
    strength: Goal
    out: str


def _print(report: dict[str, Any]) -> None:
    rates, ratios = Table("", "decisions/s", box=None), Table("", "times", box=None)
    for name, rate in report["decisions_per_second"].items():
        rates.add_row(name, f"{rate:11,.0f}")
    for name, ratio in report["ratios"].items():
        ratios.add_row(name, f"{ratio:6.2f}")
    Console(width=100).print(rates, "", ratios, "")
    for name, run in report["time_to_strength"].items():
        verdict = "" if run["reached"] else ", short of the goal,"
        cost = f"{run['seconds']} s ({run['cpu_seconds']} of CPU, {run['decisions']:,} decisions)"
        print(f"{name}: {run['score']:.1%} against {OPPONENT}{verdict} after {cost}")
    for name in ("bytes_per_game", "startup_seconds", "signature"):
        print(f"{name.replace('_', ' ')}: {report[name] or 'not measured'}")


@hydra_command("bench", BenchOptions)
def main(config: dict[str, Any]) -> None:
    options = checked(BenchOptions, config)
    entries = ours.our_entries(options.games, options.card_file) + peers.installed_peers()
    runs = ours.strength_entries(options.strength)
    names = [*(entry.name for entry in entries), *runs]
    chosen = [name for name in names if any(part in name for part in options.only or [""])]
    if not chosen:
        raise ValueError(f"only: matches none of what this machine can run: {names}")
    timings = measure([e for e in entries if e.name in chosen], options.rounds, options.seconds)
    report = {
        "format": BENCH_FORMAT,
        "decisions_per_second": {name: timings.rate(name) for name in timings.rounds},
        "ratios": {
            f"{one} / {other}": timings.ratio(one, other)
            for one, other in _COMPARED
            if {one, other} <= timings.rounds.keys()
        },
        "time_to_strength": {name: run() for name, run in runs.items() if name in chosen},
        "bytes_per_game": ours.bytes_per_game(options.games),
        "startup_seconds": startup_seconds() if options.startup else None,
        "signature": signature(),
        "rounds": timings.rounds,
        "options": options.model_dump(exclude={"out"}),
        "machine": {"architecture": platform.machine(), "cores": len(usable_cores())},
        "versions": versions(),
    }
    path = Path(options.out) / "bench.json"
    write_atomically(path, json_bytes(report))
    _print(report)
    say(f"Wrote {path}")
