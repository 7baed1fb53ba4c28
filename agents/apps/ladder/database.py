"""The ladder's file: its place, its tables, and opening it without harming one that is not ours."""

import argparse
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ninecommon.formats import check_format

LADDER_FORMAT = 1
LADDER_FILE = "ladder.sqlite"
_APPLICATION_ID = b"9LAD"
_MAGIC = b"SQLite format 3\0"
_HEADER_BYTES, _VERSION_AT, _APPLICATION_AT = 100, slice(60, 64), slice(68, 72)
_WAIT_SECONDS = 30  # for another process's write


def ladder_path(options: argparse.Namespace) -> Path:
    return Path(options.ladder or Path(options.home, LADDER_FILE)).expanduser()


def _text(name: str) -> str:
    return f"{name} TEXT CHECK (typeof({name}) = 'text')"


def _real(name: str, least: float = -1e6, most: float = 1e6) -> str:
    return f"{name} REAL CHECK (typeof({name}) = 'real' AND {name} BETWEEN {least} AND {most})"


def _side(prefix: str) -> list[str]:
    """The entrant, its rating before the game, and what the game added to `mu`."""
    entrant = f"{prefix} INTEGER NOT NULL REFERENCES entrants"
    numbers = _real(f"{prefix}_mu"), _real(f"{prefix}_sigma", 1e-6), _real(f"{prefix}_gain")
    return [entrant, *numbers]


_TABLES = {
    "entrants": [
        "id INTEGER PRIMARY KEY",
        *map(_text, ("game", "name", "name_key", "source")),  # a person's source is empty
        _real("mu"),
        _real("sigma", 1e-6),
        "retired INTEGER NOT NULL DEFAULT 0",
        "UNIQUE (game, name_key)",
    ],
    "games": [
        "id INTEGER PRIMARY KEY AUTOINCREMENT",
        *map(_text, ("game", "cards", "played")),  # `cards` is empty for the built-in pool
        *_side("one"),
        *_side("other"),
        _real("score", 0, 1),  # for `one`
        "ticket TEXT UNIQUE",  # held while a person's game is unfinished
    ],
}
_SCHEMA = [f"CREATE TABLE {name} ({', '.join(columns)})" for name, columns in _TABLES.items()]


def _check_header(path: Path) -> None:
    """Read as bytes, since SQLite may write to a file just by opening it."""
    with path.open("rb") as file:
        header = file.read(_HEADER_BYTES)
    if not header:
        return
    if not header.startswith(_MAGIC):
        raise ValueError("not a ladder: it is not an SQLite file")
    if header[_APPLICATION_AT] != _APPLICATION_ID:
        raise ValueError("not a ladder: it is another program's database, or cut short")
    check_format(int.from_bytes(header[_VERSION_AT]), LADDER_FORMAT)


def _check_content(connection: sqlite3.Connection, schema: list[str]) -> None:
    if schema != _SCHEMA:  # a trigger or a view would be the file's own code
        raise ValueError("the ladder is damaged: its tables have been altered")
    (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok" or connection.execute("PRAGMA foreign_key_check").fetchone():
        raise ValueError("the ladder is damaged: some of its rows cannot be read")


def _create(connection: sqlite3.Connection) -> None:
    connection.execute(f"PRAGMA application_id = {int.from_bytes(_APPLICATION_ID)}")
    connection.execute(f"PRAGMA user_version = {LADDER_FORMAT}")
    for statement in _SCHEMA:
        connection.execute(statement)


def _schema_of(connection: sqlite3.Connection) -> list[str]:
    rows = connection.execute("SELECT type, name, sql FROM sqlite_master WHERE sql IS NOT NULL")
    return [sql for kind, name, sql in rows if (kind, name) != ("table", "sqlite_sequence")]


def _connect(path: Path | str, writes: bool) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)
    connection.row_factory = sqlite3.Row
    connection.execute("PRAGMA trusted_schema = OFF")
    connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
    return connection


class Database:
    """Each transaction has a connection of its own, so threads and processes may share a file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._checked = False

    @contextmanager
    def _refusals(self) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            raise ValueError(f"{self.path}: {error}. The file is untouched.") from None

    @contextmanager
    def transaction(self, writes: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing. Only a write makes the file; until then it reads as an empty ladder."""
        try:
            exists = self.path.exists()
            if exists and not self._checked:
                with self._refusals():
                    _check_header(self.path)
            if writes:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            is_empty = not (exists and self.path.stat().st_size)
            place = ":memory:" if is_empty and not writes else self.path.absolute()
            with closing(_connect(place, writes)) as connection:
                schema = _schema_of(connection)
                if not schema and not connection.execute("PRAGMA user_version").fetchone()[0]:
                    _create(connection)
                elif not self._checked:
                    with self._refusals():
                        _check_content(connection, schema)
                    self._checked = True
                yield connection
                if writes:
                    connection.execute("COMMIT")
        except OSError as error:
            raise ValueError(f"{self.path}: cannot be opened: {error.strerror}") from None
        except UnicodeDecodeError:
            raise ValueError(f"{self.path}: the ladder is damaged: its text is garbled") from None
        except sqlite3.Error as error:
            is_passing = isinstance(error, sqlite3.OperationalError)
            state = "cannot be used" if is_passing else "is damaged"
            raise ValueError(f"{self.path}: the ladder {state}: {error}") from None
