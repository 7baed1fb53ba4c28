"""Sharing out a range among threads. A step takes about a millisecond, so each hand-over counts."""

import os
from collections.abc import Callable
from functools import cache, lru_cache
from queue import SimpleQueue
from threading import Thread

_SMALLEST_SHARE = 32  # a piece is at least one of this many of a thread's fair share


def _help(jobs: SimpleQueue) -> None:
    while True:
        jobs.get()()


@cache
def _jobs_for(helpers: int, process_id: int) -> SimpleQueue:
    """Keyed by process, as threads do not survive a fork."""
    jobs: SimpleQueue = SimpleQueue()
    for number in range(helpers):
        Thread(target=_help, args=(jobs,), name=f"batch_{number}", daemon=True).start()
    return jobs


@lru_cache(maxsize=64)
def _pieces(size: int, threads: int) -> tuple[tuple[int, int], ...]:
    """Ever smaller, so that there are few of them and yet the threads end together."""
    pieces, first, least = [], 0, -(-size // (_SMALLEST_SHARE * threads))
    while first < size:
        end = min(size, first + max(least, 2 * (size - first) // (3 * threads)))
        pieces.append((first, end))
        first = end
    return tuple(pieces)


def in_threads(work: Callable[[int, int], None], size: int, threads: int) -> None:
    """Call `work(first, end)` on pieces that cover `size`, which threads take as they come free."""
    if threads == 1:
        return work(0, size)
    pieces, errors = iter(_pieces(size, threads)), []
    endings: SimpleQueue = SimpleQueue()

    def take_pieces() -> None:
        try:
            for piece in pieces:
                work(*piece)
        except BaseException as error:
            errors.append(error)
        endings.put(None)

    jobs = _jobs_for(threads - 1, os.getpid())
    for _ in range(threads - 1):
        jobs.put(take_pieces)
    take_pieces()
    for _ in range(threads):
        endings.get()
    if errors:
        raise errors[0]
