"""One benchmark entry spread over two processes, each on a core of its own."""

import multiprocessing
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ninelives_agents.apps.bench.timing import Work
from ninelives_agents.core.machine import usable_cores

_PROCESSES = 2


def _serve(pipe: Any, prepare: Callable[[], Work], index: int, meeting: str | None) -> None:
    if hasattr(os, "sched_setaffinity"):
        cores = usable_cores()
        os.sched_setaffinity(0, [cores[index % len(cores)]])
    if meeting:
        from torch import distributed

        distributed.init_process_group("gloo", meeting, world_size=_PROCESSES, rank=index)
    work = prepare()
    with suppress(EOFError):
        while repeats := pipe.recv():
            pipe.send(sum(work() for _ in range(repeats)))


def in_two_processes(prepare: Callable[[], Work], repeats: int = 1, as_ranks: bool = False) -> Work:
    """With nothing shared, this shows the most that two cores of the machine can give."""
    context, folder = multiprocessing.get_context("spawn"), tempfile.TemporaryDirectory()
    pipes = []
    for index in range(_PROCESSES):
        near, far = context.Pipe()
        meeting = Path(folder.name, "ranks").as_uri() if as_ranks else None
        context.Process(target=_serve, args=(far, prepare, index, meeting), daemon=True).start()
        far.close()  # so that a child's death is an error here, not a hang
        pipes.append(near)

    def work() -> int:
        for pipe in pipes:
            pipe.send(repeats)
        return sum(pipe.recv() for pipe in pipes)

    with folder:
        work()
    return work
