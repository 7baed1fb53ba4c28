"""Replacing a folder's tiers, all or none, and nothing else in it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from ninecommon.validation import quote
from ninelives_agents.core.games import DEFAULT_GAME, Ability, describe
from ninelives_agents.policy.manifest import MANIFEST_FILE, is_lookahead
from ninelives_agents.policy.tiers_manifest import TIERS_FILE, read_tiers

LOOKAHEAD = "lookahead"  # the shipped one, and the folder beside the tiers
REPORT_FILE = "report.html"
WORK_FOLDER = ".tiers-in-progress"  # inside the target, so that a rename never crosses disks


def _swap_in(out: Path, work: Path, parts: tuple[str, ...]) -> None:
    """While `old` exists, the swap is unfinished."""
    (work / "old").mkdir()
    for name in parts:
        if (out / name).exists():
            (out / name).rename(work / "old" / name)
        (work / "new" / name).rename(out / name)
    (work / "old").rename(work / "replaced")


def _tidy_up(out: Path, work: Path, parts: tuple[str, ...]) -> None:
    """Undo any unfinished swap, even one of a process that was killed."""
    if (work / "old").exists():
        for name in parts:
            if not (work / "new" / name).exists():
                (out / name).rename(work / "new" / name)
            if (work / "old" / name).exists():
                (work / "old" / name).rename(out / name)
        (work / "old").rmdir()
    for name in ("new", "replaced"):
        shutil.rmtree(work / name, ignore_errors=True)


def _refuse_another_games(out: Path, game: str) -> None:
    try:
        found = read_tiers(out).game
    except ValueError:
        return
    if found != game:
        raise ValueError(
            f"out: {out} holds the tiers of {quote(found)}, and this run is of {game!r}"
        )


def _refuse_what_is_not_ours(out: Path, parts: tuple[str, ...]) -> None:
    for path in (out / name for name in parts if (out / name).exists()):
        if path.name in (REPORT_FILE, TIERS_FILE):
            if not (out / TIERS_FILE).exists():
                raise ValueError(f"out: {path} is not a report on tiers, so it is not replaced")
        elif not ((path / MANIFEST_FILE).is_file() or is_lookahead(path)):
            raise ValueError(f"out: {path} is not an exported policy, so it is not replaced")


@contextmanager
def replacing_tiers(out: Path, game: str = DEFAULT_GAME) -> Iterator[Path]:
    """Gives an empty folder to fill. Its tiers go into `out` if the block ends with no error."""
    about = describe(game)
    parts = (*about.tiers, *[LOOKAHEAD] * about.has(Ability.TAUGHT_TIERS), REPORT_FILE, TIERS_FILE)
    _refuse_another_games(out, game)
    work = out / WORK_FOLDER
    work.mkdir(parents=True, exist_ok=True)
    lock = FileLock(work / "lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise ValueError(f"out: another process is making tiers in {out}") from None
    try:
        _tidy_up(out, work, parts)
        _refuse_what_is_not_ours(out, parts)
        (work / "new").mkdir()
        yield work / "new"
        _swap_in(out, work, parts)
    finally:
        try:
            _tidy_up(out, work, parts)
        finally:
            lock.release()
        shutil.rmtree(work, ignore_errors=True)
