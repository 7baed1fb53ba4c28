"""The matches in the play folder. Each is written after every move, so a restart keeps it."""

import json
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import pydantic

from ninecommon.replay import Stint
from ninecommon.validation import name_key
from ninelives_agents.apps.play.match import Match, Terms
from ninelives_agents.apps.play.progress import Progress
from ninelives_agents.apps.play.stored import Stored, read_stored
from ninelives_agents.ninelives.replays.shelf import Shelf
from ninelives_env import Game, Replay
from ninelives_env.watching.scene import Json

_KEY = re.compile("[0-9a-f]{16}")
_IN_MEMORY = 8
_MOST_LISTED = 20
_ENDED_KEPT = 20  # their replays stay for good


class _Side(pydantic.BaseModel):
    hero: str
    lives: int


class _MatchFile(Stored):
    terms: Terms
    turn: int
    sides: tuple[_Side, ...] = ()  # the person's first
    replay: Json


class Matches:
    def __init__(
        self,
        folder: Path,
        shelf: Shelf,
        progress: Progress,
        source_of: Callable[[Terms], str | None],
        settle: Callable[[Match], None] = lambda match: None,
    ) -> None:
        self._folder, self._shelf, self._progress = folder, shelf, progress
        self._source_of, self._settle = source_of, settle
        self._open: dict[str, tuple[Match, int]] = {}  # each with its file's time

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}.json"

    def _remember(self, match: Match) -> None:
        self._open.pop(match.key, None)
        self._open[match.key] = match, self._path(match.key).stat().st_mtime_ns
        self._open = dict(list(self._open.items())[-_IN_MEMORY:])

    def exists(self, key: str) -> bool:
        return bool(_KEY.fullmatch(key)) and self._path(key).is_file()

    def _existing_path(self, key: str) -> Path:
        if not self.exists(key):
            raise FileNotFoundError("there is no such match")
        return self._path(key)

    def get(self, key: str) -> Match:
        path = self._existing_path(key)
        match, written = self._open.get(key, (None, None))
        if match is None or written != path.stat().st_mtime_ns:
            file = read_stored(_MatchFile, path)
            try:
                replay = Replay.from_bytes(json.dumps(file.replay).encode())
            except ValueError as error:
                raise ValueError(f"{path}: {error}") from None
            match = Match(
                key, replay.game(), file.terms, self._source_of(file.terms), replay.earlier
            )
            self._remember(match)
        return match

    def start(self, game: Game, terms: Terms, earlier: tuple[Stint, ...] = ()) -> Match:
        match = Match(secrets.token_hex(8), game, terms, self._source_of(terms), earlier)
        self.save(match)
        for key in [key for key, file in self._files() if file.terms.replay][_ENDED_KEPT:]:
            self._path(key).unlink(missing_ok=True)
        return match

    def save(self, match: Match) -> None:
        """The file comes last, so that after a crash the last move is made, and counted, again."""
        self._open.pop(match.key, None)  # if writing fails, the file is what holds
        terms, replay = match.terms, match.replay()
        if match.over and terms.replay is None:
            self._settle(match)  # before the replay gives away the hidden cards
            terms.replay = self._shelf.add(replay)
            if terms.campaign:
                won, lost = match.result == "me", match.result == "them"
                self._progress.record(terms.campaign, match.key, won, lost)
        players = match.game.view(terms.seat)["players"][:: -1 if terms.seat else 1]
        sides = tuple(_Side(hero=player["class"], lives=player["lives"]) for player in players)
        file = _MatchFile(terms=terms, turn=match.game.turn, sides=sides, replay=replay.to_json())
        file.write(self._path(match.key))
        self._remember(match)

    def concede(self, match: Match) -> None:
        match.terms.conceded |= not match.over
        self.save(match)

    def discard(self, key: str) -> None:
        """A match that counts is conceded, so that no loss is avoided. Any other is deleted."""
        if read_stored(_MatchFile, self._existing_path(key)).terms.counts:
            self.concede(self.get(key))
        else:
            self._path(key).unlink()

    def concede_campaign(self, campaign: str) -> None:
        """Each of its unfinished matches that can still be opened."""
        for key, file in self._files():
            if file.terms.campaign == campaign and file.terms.replay is None:
                with suppress(ValueError):
                    self.concede(self.get(key))

    def _files(self) -> list[tuple[str, _MatchFile]]:
        """Those that can be read, the newest first."""
        files = []
        for path in self._folder.glob("*.json"):
            with suppress(ValueError, OSError):
                files.append((path.stat().st_mtime_ns, path.stem, read_stored(_MatchFile, path)))
        return [(key, file) for _, key, file in sorted(files, reverse=True) if self.exists(key)]

    def unfinished_ranked(self, name: str) -> Match | None:
        for key, file in self._files():
            terms = file.terms
            if terms.ranked and terms.replay is None and name_key(terms.ranked) == name_key(name):
                return self.get(key)
        return None

    def unfinished(self) -> list[Json]:
        return [
            {
                "id": key,
                "played_at": self._path(key).stat().st_mtime,
                "counts": file.terms.counts,
                **file.model_dump(include={"turn", "sides"}),
                **file.terms.model_dump(include={"opponent", "title"}),
            }
            for key, file in self._files()
            if file.terms.replay is None
        ][:_MOST_LISTED]
