"""Spreading games over processes, with the same results for any number of them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace

from tqdm import tqdm

from ninelives_agents.core.processes import Workers
from ninelives_agents.ninelives.balance.play import Games, Job, play

_LARGEST_PIECE, _SMALLEST_PIECE, _PIECES_WANTED = 500, 50, 8


def pieces(job: Job) -> list[Job]:
    """Large enough to fill a network's batches, and small enough to share out."""
    size = min(_LARGEST_PIECE, max(_SMALLEST_PIECE, job.games // _PIECES_WANTED))
    return [
        replace(job, games=min(size, job.games - first), seed=(*job.seed, first))
        for first in range(0, job.games, size)
    ]


@dataclass(frozen=True)
class JobRunner:
    workers: Workers[Job, Games]
    on_games: Callable[[int], object]

    def play(self, jobs: Sequence[Job]) -> Games:
        parts = {}
        for job, part in self.workers.run(jobs):
            parts[id(job)] = part
            self.on_games(len(part))
        return Games.joined([parts[id(job)] for job in jobs])


@contextmanager
def open_runner(workers: int, games: int, bot: str = "") -> Iterator[JobRunner]:
    """With a progress bar that is full at `games`."""
    with (
        tqdm(total=games, unit="game", leave=False, disable=None) as progress,
        closing(Workers(play, workers, [bot], "ninelives")) as pool,
    ):
        yield JobRunner(pool, progress.update)
