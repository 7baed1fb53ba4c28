"""Timing several things fairly on a machine whose speed drifts."""

import operator
import os
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from tqdm import trange

from ninelives_agents.core.machine import usable_cores

Work = Callable[[], int]  # plays a little, and gives the number of decisions made


@dataclass(frozen=True)
class Entry:
    name: str
    prepare: Callable[[], Work]
    cores: int = 1


@dataclass(frozen=True)
class Timings:
    rounds: dict[str, list[float]]  # decisions per second

    def rate(self, name: str) -> float:
        return statistics.median(self.rounds[name])

    def ratio(self, one: str, other: str) -> float:
        """Taken round by round, so that drift cancels."""
        return statistics.median(map(operator.truediv, self.rounds[one], self.rounds[other]))


class _Untimed:
    """Work that goes on inside `with untimed:` is left out of its rate."""

    seconds = 0.0

    def __enter__(self) -> None:
        self.seconds -= time.perf_counter()

    def __exit__(self, *error: object) -> None:
        self.seconds += time.perf_counter()


untimed = _Untimed()


@contextmanager
def pinned(cores: int) -> Iterator[None]:
    """Hold every thread to that many cores, or JAX and torch would use them all. Linux only."""
    everywhere = usable_cores()

    def pin(allowed: list[int]) -> None:
        if hasattr(os, "sched_setaffinity"):
            for thread in os.listdir("/proc/self/task"):
                with suppress(ProcessLookupError):
                    os.sched_setaffinity(int(thread), allowed)

    pin(everywhere[-cores:])
    try:
        yield
    finally:
        pin(everywhere)


def _rate(work: Work, seconds: float) -> float:
    started, decisions, untimed.seconds = time.perf_counter(), 0, 0.0
    while (elapsed := time.perf_counter() - started) < seconds or not decisions:
        decisions += work()
    return decisions / (elapsed - untimed.seconds)


def measure(entries: list[Entry], rounds: int, seconds: float) -> Timings:
    """The entries take turns, after a warm-up."""
    works, rates = {}, defaultdict(list)
    for entry in entries:
        with pinned(entry.cores):
            works[entry] = entry.prepare()
            works[entry]()
    for _ in trange(rounds, unit="round", leave=False, disable=None):
        for entry, work in works.items():
            with pinned(entry.cores):
                rates[entry.name].append(_rate(work, seconds))
    return Timings(dict(rates))
