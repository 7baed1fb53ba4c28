"""One benchmark entry spread over two processes, each on a core of its own."""

import os
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ninelives_agents.apps.bench.timing import Work
from ninelives_agents.core.machine import usable_cores
from ninelives_agents.core.processes import Workers

_PROCESSES = 2


@dataclass
class _Share:
    prepare: Callable[[], Work]
    repeats: int
    meeting: str | None
    work: Work | None = None

    def __call__(self, index: int) -> int:
        if not self.work:
            if hasattr(os, "sched_setaffinity"):
                cores = usable_cores()
                os.sched_setaffinity(0, [cores[index % len(cores)]])
            if self.meeting:
                from torch import distributed

                distributed.init_process_group(
                    "gloo", self.meeting, world_size=_PROCESSES, rank=index
                )
            self.work = self.prepare()
        return sum(self.work() for _ in range(self.repeats))


def in_two_processes(prepare: Callable[[], Work], repeats: int = 1, as_ranks: bool = False) -> Work:
    """With nothing shared, this shows the most that two cores of the machine can give."""

    def work() -> int:
        return sum(decisions for _, decisions in workers.run(range(_PROCESSES)))

    with tempfile.TemporaryDirectory() as folder:
        meeting = Path(folder, "ranks").as_uri() if as_ranks else None
        workers = Workers(_Share(prepare, repeats, meeting), _PROCESSES)
        work()
    return work
