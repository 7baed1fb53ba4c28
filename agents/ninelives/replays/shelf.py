"""The replays that the page may open. It knows them by id, and never gives a path."""

import hashlib
import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from ninelives_agents.ninelives.replays.viewing import Viewing
from ninelives_env import Replay
from ninelives_env.replay import MAX_BYTES, SUFFIX, ReplayFile
from ninelives_env.watching.scene import Json

MOST_LISTED = 300


def replay_id(path: Path) -> str:
    return hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:16]


@lru_cache(maxsize=2 * MOST_LISTED)
def _label(path: Path, modified: float) -> Json:
    label = {"id": replay_id(path), "file": path.name, "saved": modified}
    try:
        with path.open("rb") as stream:
            file = ReplayFile.parse(stream.read(MAX_BYTES + 1))
    except (ValueError, OSError) as error:
        return label | {"fault": str(error)}
    winners = {f"seat_{seat}_won": name for seat, name in enumerate(file.players)}
    result = str(file.end.get("result") or "unfinished")
    facts = {"players": file.players, "note": file.note, "moves": len(file.moves)}
    return label | facts | {"result": result, "winner": winners.get(result)}


@lru_cache(maxsize=4)
def _viewing(path: Path, modified: float) -> Viewing:
    return Viewing(Replay.load(path))


class Shelf:
    """`folder` takes new replays. `others` are files and folders that the user named."""

    def __init__(self, folder: Path, others: Sequence[Path] = ()) -> None:
        self.folder = folder
        self._others = others
        self._known: dict[str, Path] = {}

    def _paths(self) -> dict[str, Path]:
        places = (self.folder, *self._others)
        found = (p for at in places for p in ([at] if at.is_file() else at.glob(f"*{SUFFIX}")))
        self._known = {replay_id(path): path for path in found if path.is_file()}
        return self._known

    def path(self, key: str) -> Path:
        if key not in self._known and key not in self._paths():
            raise FileNotFoundError("there is no such replay")
        return self._known[key]

    def listing(self) -> Json:
        """The newest first."""
        dated = sorted(((p.stat().st_mtime, p) for p in self._paths().values()), reverse=True)
        labels = [_label(path, modified) for modified, path in dated[:MOST_LISTED]]
        return {"replays": labels, "total": len(dated)}

    def add(self, replay: Replay) -> str:
        self.folder.mkdir(parents=True, exist_ok=True)
        return replay_id(replay.save(self.folder))

    def open(self, key: str) -> Viewing:
        path = self.path(key)
        return _viewing(path, path.stat().st_mtime)
