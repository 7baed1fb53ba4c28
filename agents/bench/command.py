"""`ninelives bench`."""

import tracemalloc
import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

import ninelives_env
from ninelives_agents.bench.loops import aec_loop, batch_loop
from ninelives_agents.bench.signature import signature
from ninelives_agents.bench.timing import Entry, Work, measure
from ninelives_agents.commands import Options, checked, hydra_command
from ninelives_agents.files import json_bytes, write_atomically
from ninelives_agents.machine import versions
from ninelives_env import Batch

BENCH_FORMAT = 1
_PEER = "PettingZoo texas_holdem_v4"


class BenchOptions(Options):
    games: Annotated[int, Field(ge=1)]
    rounds: Annotated[int, Field(ge=1)]
    seconds: Annotated[float, Field(gt=0)]
    out: str


def _texas_holdem() -> Work:
    with warnings.catch_warnings(action="ignore"):
        from pettingzoo.classic import texas_holdem_v4
    return aec_loop(texas_holdem_v4.env())


def bytes_per_game(games: int) -> float:
    Batch(1)
    tracemalloc.start()
    batch = Batch(games)
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return used / len(batch)


@hydra_command("bench")
def main(config: dict[str, Any]) -> None:
    options = checked(BenchOptions, config)
    entries = [
        Entry("Batch", lambda: batch_loop(Batch(options.games, seed=0))),
        Entry("AEC env", lambda: aec_loop(ninelives_env.env())),
    ]
    if find_spec("rlcard"):
        entries.append(Entry(_PEER, _texas_holdem))
    rates = measure(entries, options.rounds, options.seconds)
    for name, rate in rates.items():
        ratio = f"{rate / rates[_PEER]:8.1f}x" if _PEER in rates else ""
        print(f"{name:28}{rate:12,.0f} decisions/s{ratio}")
    facts = {"bytes_per_game": round(bytes_per_game(options.games)), "signature": signature()}
    print(facts)
    report = {"format": BENCH_FORMAT, "rates": rates, **facts, "versions": versions()}
    write_atomically(Path(options.out) / "bench.json", json_bytes(report))
