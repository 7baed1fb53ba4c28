"""A game as a small file: where it began, its moves, and the cards that it was played with."""

import gzip
import hashlib
import json
import os
import tempfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby, pairwise
from pathlib import Path
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, Self, TypeVar

import pydantic
from pydantic import Field

from .card_pool import BasePool
from .core import UNNAMED_GAME, Json, check_game_name
from .files import write_atomically, writing
from .formats import check_format
from .game import BaseGame
from .labels import short_labels
from .moves import IllegalMove
from .validation import MAX_NAME_LENGTH, Model, one_of, problems_in, quote

Game = TypeVar("Game", bound=BaseGame)

REPLAY_FORMAT = 2
_PLAIN_FORMAT = 1  # written where it says it all: with no award and no take-over
SUFFIX = ".replay"
MAX_BYTES = 8_000_000  # packed or unpacked
MAX_MOVES = 20_000
MAX_NOTE_LENGTH = 400
_SEAT_NAMES = ("Player 0", "Player 1")

_Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH)]
_WINNERS = {"seat_0_won": 0, "seat_1_won": 1}


class Stint(NamedTuple):
    """Who held the seats before others took the game over."""

    until: int  # the moves made by then
    players: tuple[_Name, _Name]


def _winner(end: Json, awarded_to: int | None) -> int | None:
    return _WINNERS.get(str(end.get("result")), awarded_to)


class ReplayFile(Model):
    """A replay's content, checked for its shape alone."""

    format: int
    game: str = UNNAMED_GAME
    env_version: int
    players: tuple[_Name, _Name]
    note: Annotated[str, Field(max_length=MAX_NOTE_LENGTH)] = ""
    end: Json
    moves: Annotated[tuple[str, ...], Field(max_length=MAX_MOVES)]
    start: Json
    cards: Json
    awarded_to: Annotated[int, Field(ge=0, le=1)] | None = None
    earlier: Annotated[tuple[Stint, ...], Field(max_length=MAX_MOVES)] = ()

    @pydantic.model_validator(mode="after")
    def _check_agreement(self) -> Self:
        if self.awarded_to is not None and self.end.get("result"):
            raise ValueError("awarded_to: the game was played to its end")
        ends = [0, *(stint.until for stint in self.earlier), len(self.moves) + 1]
        if self.earlier and any(one >= later for one, later in pairwise(ends)):
            raise ValueError(f"earlier: `until` must rise, within 1 to {len(self.moves)}")
        return self

    @property
    def winner(self) -> int | None:
        return _winner(self.end, self.awarded_to)

    @classmethod
    def parse(cls, content: bytes, game: str = UNNAMED_GAME) -> Self:
        """From JSON, gzipped or not. Another game's is refused."""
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
        except (ValueError, RecursionError):
            raise ValueError("not a replay: what it holds is not JSON") from None
        if not isinstance(data, dict) or not {"format", "moves"} <= data.keys():
            raise ValueError("not a replay: it has no `format` and `moves`")
        check_game_name("replay", data, game)
        if data["format"] != _PLAIN_FORMAT:
            check_format(data["format"], REPLAY_FORMAT)
        try:
            return cls.model_validate(data)
        except pydantic.ValidationError as error:
            raise ValueError("; ".join(problems_in(error))) from None


@lru_cache(maxsize=8)
def _pool(text: str, load_cards: Callable[..., Any]) -> Any:
    """Through the loader, as a replay's cards deserve no more trust than any other card file."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "cards.yaml")
        with writing(path):
            path.write_text(text, "utf-8", errors="replace")
        try:
            return load_cards(path, builtin=False)
        except ValueError as error:
            raise ValueError(str(error).replace(str(path), "cards")) from None


def _encodable(text: object) -> str:
    return str(text).encode(errors="replace").decode()


def _fitted(note: str) -> str:
    """The end is kept, which says how the game ended."""
    return note if len(note) <= MAX_NOTE_LENGTH else "\u2026" + note[1 - MAX_NOTE_LENGTH :]


@dataclass(frozen=True)
class BaseReplay(Generic[Game]):
    """Make one with `Replay.of(game)` or `Replay.load(path)`.

    It carries the whole pool, so no later patch can change it.
    """

    game_type: ClassVar[Any]
    env_version: ClassVar[int]
    load_cards: ClassVar[Callable[..., Any]]
    health_key: ClassVar[str]  # of a player in a position

    cards: BasePool
    start: Json = field(repr=False)
    moves: tuple[str, ...] = field(repr=False)
    end: Json
    players: tuple[str, str] = _SEAT_NAMES
    note: str = ""
    awarded_to: int | None = None  # the winner, if the other seat conceded or forfeited
    earlier: tuple[Stint, ...] = ()

    @classmethod
    def _ending(cls, game: Game) -> Json:
        """Enough of the last position to notice a replay that has gone another way."""
        position = game.position()
        ending = {key: position[key] for key in ("result", "turn", "random_state")}
        return ending | {cls.health_key: [player[cls.health_key] for player in position["players"]]}

    @classmethod
    def of(
        cls,
        game: Game,
        players: Sequence[str] = _SEAT_NAMES,
        note: str = "",
        *,
        awarded_to: int | None = None,
    ) -> Self:
        """The game so far, finished or not. `players` names the two seats.

        `awarded_to` is the seat that wins an unfinished game, as the other conceded or forfeited.
        """
        one_of("awarded_to", awarded_to, (None, 0, 1))
        check_game_name("match", {"game": game.core.name}, cls.game_type.core.name)
        if isinstance(players, str) or len(players) != 2 or not all(players):
            raise ValueError(
                f"players: expected a name for each of two seats, not {quote(players)}"
            )
        names = [*map(_encodable, players)]
        first, second = map(short_labels(names, MAX_NAME_LENGTH).__getitem__, names)
        start, moves = game.history()
        awarded_to = None if game.over or awarded_to is None else int(awarded_to)
        labels = (first, second), _fitted(_encodable(note)), awarded_to
        return cls(game.cards, start, tuple(moves), cls._ending(game), *labels)

    @property
    def winner(self) -> int | None:
        """The seat that won, by play or by award. None after a draw, or if it is unfinished."""
        return _winner(self.end, self.awarded_to)

    def players_at(self, moves: int) -> tuple[str, str]:
        """Who held the seats after that many moves, in a game that others took over."""
        return next((stint.players for stint in self.earlier if moves < stint.until), self.players)

    def _play(self) -> Iterator[Game]:
        game = self.game_type.from_position(self.start, self.cards)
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

    def views(self, seat: int) -> Iterator[Json]:
        """What one seat saw. A move that it could not see adds no view, so none can be counted."""
        return (view for view, _ in groupby(game.view(seat) for game in self._play()))

    def game(self, moves: int | None = None) -> Game:
        """The game after that many moves, or after all. It can be played on."""
        wanted = len(self.moves) if moves is None else moves
        for made, game in enumerate(self._play()):
            if made == wanted:
                return game
        raise ValueError(f"moves: expected 0 to {len(self.moves)}, not {quote(moves)}")

    def to_json(self) -> Json:
        """The content of its file, as JSON data."""
        if len(self.moves) > MAX_MOVES:
            raise ValueError(f"moves: a replay holds at most {MAX_MOVES:,}")
        name = self.game_type.core.name
        added: Json = {} if self.awarded_to is None else {"awarded_to": self.awarded_to}
        if self.earlier:
            added["earlier"] = [stint._asdict() for stint in self.earlier]
        return {
            "format": REPLAY_FORMAT if added else _PLAIN_FORMAT,
            **({} if name == UNNAMED_GAME else {"game": name}),
            "env_version": self.env_version,
            "players": self.players,
            "note": self.note,
            **added,
            "end": self.end,
            "moves": self.moves,
            "start": self.start,
            "cards": json.loads(self.cards.json),
        }

    def to_bytes(self, packed: bool = True) -> bytes:
        """The content of its file, which `packed` gzips."""
        content = json.dumps(self.to_json(), ensure_ascii=False, separators=(",", ":")).encode()
        return gzip.compress(content, mtime=0) if packed else content

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        """Plays the moves through, and refuses them unless they end as they once did."""
        file = ReplayFile.parse(content, cls.game_type.core.name)
        try:
            pool = _pool(json.dumps(file.cards, ensure_ascii=False), cls.load_cards)
        except RecursionError:
            raise ValueError("cards: nested too deeply") from None
        if not file.start.get("random_state"):
            raise ValueError("start: random_state: is missing")
        labels = file.players, file.note, file.awarded_to, file.earlier
        replay = cls(pool, file.start, file.moves, file.end, *labels)
        try:
            if cls._ending(replay.game()) != file.end:
                raise ValueError("end: the moves do not lead to the recorded end")
        except ValueError as error:
            if file.env_version == cls.env_version:
                raise
            rules = f"it was played under env version {file.env_version}, not {cls.env_version}"
            raise ValueError(f"{error} ({rules})") from None
        return replay

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Reads a replay's file, gzipped or not."""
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
        write_atomically(target, content)
        return target
