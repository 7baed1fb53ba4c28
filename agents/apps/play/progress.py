"""How far the player has got in each campaign: `progress.json`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pydantic
from filelock import FileLock
from pydantic import NonNegativeInt

from ninelives_agents.apps.play.stored import Stored, read_stored


class Run(pydantic.BaseModel):
    seed: NonNegativeInt
    deck: str | None = None  # a built-in name or a deck's text, for chapters that name none
    cleared: NonNegativeInt = 0
    losses: NonNegativeInt = 0
    best: NonNegativeInt = 0  # the most cleared in any run
    match: str | None = None  # the open attempt at the next encounter


class _ProgressFile(Stored):
    runs: dict[str, Run]


class Progress:
    """Read afresh each time, since a second server may share the folder."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def runs(self) -> dict[str, Run]:
        """By campaign."""
        return read_stored(_ProgressFile, self._path).runs if self._path.exists() else {}

    @contextmanager
    def changing(self) -> Iterator[dict[str, Run]]:
        with FileLock(self._path.with_suffix(".lock")):
            runs = self.runs()
            yield runs
            _ProgressFile(runs=runs).write(self._path)

    def record(self, campaign: str, match: str, won: bool, lost: bool) -> None:
        """Counts a match once, and only if it is the run's open attempt."""
        with self.changing() as runs:
            run = runs.get(campaign)
            if run and run.match == match:
                run.match = None
                run.cleared += won
                run.losses += lost
                run.best = max(run.best, run.cleared)
