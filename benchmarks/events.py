"""Decisions a CPU-second of `Batch` with and without events, in alternating rounds."""

import statistics
import time

import ninelives_env
import ninetales_env

GAMES, STEPS, ROUNDS = 1024, 20, 9


def rate(batch) -> float:
    start = time.process_time()
    for _ in range(STEPS):
        batch.step(batch.random_actions())
    return GAMES * STEPS / (time.process_time() - start)


if __name__ == "__main__":
    for package in (ninelives_env, ninetales_env):
        batches = {events: package.Batch(GAMES, seed=0, events=events) for events in (0, 64)}
        rounds = [[rate(batch) for batch in batches.values()] for _ in range(ROUNDS)]
        for events, rates in zip(batches, zip(*rounds, strict=True), strict=True):
            print(f"{package.__name__} events={events}: {statistics.median(rates):,.0f}")
