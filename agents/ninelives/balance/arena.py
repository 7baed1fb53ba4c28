"""Spreading games over processes, with the same results for any number of them."""

import multiprocessing
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from tqdm import tqdm

from ninelives_agents.ninelives.balance.play import Games, Job, play

_LARGEST_PIECE, _SMALLEST_PIECE, _PIECES_WANTED = 500, 50, 8


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it with no traceback


def pieces(job: Job) -> list[Job]:
    """Large enough to fill a network's batches, and small enough to share out."""
    size = min(_LARGEST_PIECE, max(_SMALLEST_PIECE, job.games // _PIECES_WANTED))
    return [
        replace(job, games=min(size, job.games - first), seed=(*job.seed, first))
        for first in range(0, job.games, size)
    ]


@dataclass(frozen=True)
class Arena:
    """By default it plays in this process."""

    spread: Callable[..., Iterator[Games]] = field(default=map)
    on_games: Callable[[int], object] = field(default=lambda count: None)

    def play(self, jobs: Sequence[Job]) -> Games:
        parts = []
        for part in self.spread(play, jobs):
            parts.append(part)
            self.on_games(len(part))
        return Games.joined(parts)


@contextmanager
def open_arena(workers: int, games: int) -> Iterator[Arena]:
    """With a progress bar that is full at `games`."""
    with tqdm(total=games, unit="game", leave=False, disable=None) as progress:
        if workers == 1:
            yield Arena(map, progress.update)
            return
        # onnxruntime's threads do not survive a fork.
        pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
        try:
            yield Arena(pool.map, progress.update)
        except BrokenProcessPool:
            raise OSError("a worker died. If memory ran out, try fewer --workers") from None
        finally:
            pool.shutdown(cancel_futures=True)
