"""The replays that the page may open. It knows them by id, and never gives a path."""

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from ninecommon.files import error_text
from ninecommon.labels import short_labels
from ninelives_agents.ninelives.replays.outcome import winner_of
from ninelives_agents.ninelives.replays.viewing import Viewing
from ninelives_env import Replay
from ninelives_env.replay import MAX_BYTES, SUFFIX, ReplayFile
from ninelives_env.watching.scene import Json

MOST_LISTED = 300
_NAME_LENGTH = 30
_PATTERNS = [f"{'*/' * depth}*{SUFFIX}" for depth in range(3)]  # as in a sweep's 0/replays/


def replay_id(path: Path) -> str:
    return hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:16]


def replays_in(place: Path) -> list[Path]:
    """A file itself, or those of a folder and of the folders in it."""
    if place.is_file():
        return [place]
    return [path for pattern in _PATTERNS for path in place.glob(pattern) if path.is_file()]


@lru_cache(maxsize=2 * MOST_LISTED)
def _label(path: Path, modified: float) -> Json:
    label = {"id": replay_id(path), "file": path.name, "saved": modified}
    try:
        with path.open("rb") as stream:
            file = ReplayFile.parse(stream.read(MAX_BYTES + 1))
    except (ValueError, OSError) as error:
        return label | {"fault": error_text(error)}
    seat = winner_of(file)
    ending = "forfeited" if file.note.endswith("forfeited") else "unfinished"
    result = str(file.end.get("result") or ending) if seat is None else f"seat_{seat}_won"
    facts = {"players": file.players, "note": file.note, "moves": len(file.moves)}
    return (
        label | facts | {"result": result, "winner": None if seat is None else file.players[seat]}
    )


def _with_short_names(labels: list[Json]) -> list[Json]:
    short = short_labels((name for one in labels for name in one.get("players", ())), _NAME_LENGTH)
    return [
        label
        | {"players": [*map(short.get, label["players"])], "winner": short.get(label["winner"])}
        if "players" in label
        else label
        for label in labels
    ]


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
        found = [*self.folder.glob(f"*{SUFFIX}")]  # the folders in it are other games'
        found += (path for place in self._others for path in replays_in(place))
        self._known = {replay_id(path): path for path in found if path.is_file()}
        return self._known

    def path(self, key: str) -> Path:
        path = self._known.get(key)
        if not (path and path.is_file()):
            path = self._paths().get(key)
        if path is None:
            raise FileNotFoundError("there is no such replay; its file may have been moved")
        return path

    def listing(self) -> Json:
        """The newest first."""
        dated = sorted(((p.stat().st_mtime, p) for p in self._paths().values()), reverse=True)
        labels = [_label(path, modified) for modified, path in dated[:MOST_LISTED]]
        empty = [place.resolve().name for place in self._others if not replays_in(place)]
        return {"replays": _with_short_names(labels), "total": len(dated), "empty": empty}

    def add(self, replay: Replay) -> str:
        self.folder.mkdir(parents=True, exist_ok=True)
        return replay_id(replay.save(self.folder))

    def take_in(self, content: bytes) -> str:
        """A file that the user opens. A copy leads to its original, which keeps its date."""
        replay = Replay.from_bytes(content)
        forms = {content, replay.to_bytes()}
        for key, path in self._paths().items():
            with suppress(OSError):
                if path.stat().st_size in map(len, forms) and path.read_bytes() in forms:
                    return key
        return self.add(replay)

    def open(self, key: str) -> Viewing:
        path = self.path(key)
        return _viewing(path, path.stat().st_mtime)
