"""A game as a small file: where it began, its moves, and the cards that it was played with."""

import gzip
import hashlib
import json
import os
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Self

import pydantic
from pydantic import Field

from ninecommon.validation import MAX_NAME_LENGTH, Model, problems_in, quote

from .cards.card_pool import CardPool
from .cards.loader import load_cards
from .game import Game
from .moves import IllegalMove
from .network_layout import ENV_VERSION

REPLAY_FORMAT = 1
SUFFIX = ".replay"
MAX_BYTES = 8_000_000  # packed or unpacked
MAX_MOVES = 20_000  # a match of 100 turns has at most 6,104
MAX_NOTE_LENGTH = 400
_SEAT_NAMES = ("Player 0", "Player 1")

Json = dict[str, Any]
_Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH)]


class ReplayFile(Model):
    """A replay's content, checked for its shape alone."""

    format: int
    env_version: int
    players: tuple[_Name, _Name]
    note: Annotated[str, Field(max_length=MAX_NOTE_LENGTH)] = ""
    end: Json
    moves: Annotated[tuple[str, ...], Field(max_length=MAX_MOVES)]
    start: Json
    cards: Json

    @classmethod
    def parse(cls, content: bytes) -> Self:
        """From JSON, gzipped or not."""
        if content.startswith(b"\x1f\x8b") and len(content) <= MAX_BYTES:
            unpacker = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
            try:
                content = unpacker.decompress(content, MAX_BYTES + 1)
            except zlib.error as error:
                raise ValueError(f"the file is damaged: {error}") from None
            if not unpacker.eof and len(content) <= MAX_BYTES:
                raise ValueError("the file is cut short")
        if len(content) > MAX_BYTES:
            raise ValueError(f"larger than the limit of {MAX_BYTES:,} bytes")
        try:
            data = json.loads(content)
        except (ValueError, RecursionError) as error:
            raise ValueError(f"not a replay, as it is not JSON: {error}") from None
        if not isinstance(data, dict) or not {"format", "moves"} <= data.keys():
            raise ValueError("not a replay: it has no `format` and `moves`")
        if data["format"] != REPLAY_FORMAT:
            found = quote(data["format"])
            raise ValueError(f"format {found}, and this release reads {REPLAY_FORMAT}")
        try:
            return cls.model_validate(data)
        except pydantic.ValidationError as error:
            raise ValueError("; ".join(problems_in(error))) from None


@lru_cache(maxsize=8)
def _pool(text: str) -> CardPool:
    """Through the loader, as a replay's cards deserve no more trust than any other card file."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "cards.yaml")
        path.write_text(text, "utf-8", errors="replace")
        try:
            return load_cards(path, builtin=False)
        except ValueError as error:
            raise ValueError(str(error).replace(str(path), "cards")) from None


def _ending(game: Game) -> Json:
    """Enough of the last position to notice a replay that has gone another way."""
    position = game.position()
    lives = [player["lives"] for player in position["players"]]
    return {key: position[key] for key in ("result", "turn", "random_state")} | {"lives": lives}


def _fitted(text: str, length: int) -> str:
    """The end is kept, since that is what tells two paths apart."""
    text = text.encode(errors="replace").decode()
    return text if len(text) <= length else "\u2026" + text[1 - length :]


@dataclass(frozen=True)
class Replay:
    """Make one with `Replay.of(game)` or `Replay.load(path)`.

    It carries the whole pool, on which a dig in the dump draws, so no later patch can change it.
    """

    cards: CardPool
    start: Json = field(repr=False)
    moves: tuple[str, ...] = field(repr=False)
    end: Json
    players: tuple[str, str] = _SEAT_NAMES
    note: str = ""

    @classmethod
    def of(cls, game: Game, players: Sequence[str] = _SEAT_NAMES, note: str = "") -> Self:
        """The game so far, finished or not. `players` names the two seats."""
        if isinstance(players, str) or len(players) != 2 or not all(players):
            raise ValueError(
                f"players: expected a name for each of two seats, not {quote(players)}"
            )
        first, second = (_fitted(str(name), MAX_NAME_LENGTH) for name in players)
        start, moves = game.history()
        note = _fitted(note, MAX_NOTE_LENGTH)
        return cls(game.cards, start, tuple(moves), _ending(game), (first, second), note)

    def _play(self) -> Iterator[Game]:
        game = Game.from_position(self.start, self.cards)
        yield game
        for index, move in enumerate(self.moves):
            try:
                game.play(move)
            except IllegalMove as error:
                raise ValueError(f"moves[{index}]: {error}") from None
            yield game

    def games(self) -> Iterator[Game]:
        """The game before each move, and then at the end."""
        return map(copy, self._play())

    def game(self, moves: int | None = None) -> Game:
        """The game after that many moves, or after all. It can be played on."""
        wanted = len(self.moves) if moves is None else moves
        for made, game in enumerate(self._play()):
            if made == wanted:
                return game
        raise ValueError(f"moves: expected 0 to {len(self.moves)}, not {quote(moves)}")

    def to_json(self) -> Json:
        if len(self.moves) > MAX_MOVES:
            raise ValueError(f"moves: a replay holds at most {MAX_MOVES:,}")
        return {
            "format": REPLAY_FORMAT,
            "env_version": ENV_VERSION,
            "players": self.players,
            "note": self.note,
            "end": self.end,
            "moves": self.moves,
            "start": self.start,
            "cards": json.loads(self.cards.json),
        }

    def to_bytes(self, packed: bool = True) -> bytes:
        content = json.dumps(self.to_json(), ensure_ascii=False, separators=(",", ":")).encode()
        return gzip.compress(content, mtime=0) if packed else content

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        """Plays the moves through, and refuses them unless they end as they once did."""
        file = ReplayFile.parse(content)
        try:
            pool = _pool(json.dumps(file.cards, ensure_ascii=False))
        except RecursionError:
            raise ValueError("cards: nested too deeply") from None
        if not file.start.get("random_state"):
            raise ValueError("start: random_state: is missing")
        replay = cls(pool, file.start, file.moves, file.end, file.players, file.note)
        try:
            if _ending(replay.game()) != file.end:
                raise ValueError("end: the moves do not lead to the recorded end")
        except ValueError as error:
            if file.env_version == ENV_VERSION:
                raise
            rules = f"it was played under env version {file.env_version}, not {ENV_VERSION}"
            raise ValueError(f"{error} ({rules})") from None
        return replay

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        try:
            with open(path, "rb") as file:
                return cls.from_bytes(file.read(MAX_BYTES + 1))
        except OSError as error:
            raise ValueError(f"{path}: cannot be read: {error.strerror}") from None
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Gzipped, unless the name ends in `.json`. In a folder, the content names the file."""
        target = Path(path)
        content = self.to_bytes(packed=target.suffix.lower() != ".json")
        if target.is_dir():
            target /= hashlib.sha256(content).hexdigest()[:16] + SUFFIX
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
        partial.write_bytes(content)
        return partial.replace(target)
