"""One game's entrants and results."""

import secrets
import sqlite3
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from ninecommon.validation import MAX_NAME_LENGTH, name_key, quote, unknown
from ninelives_agents.apps.ladder.database import Database
from ninelives_agents.apps.ladder.ratings import Entrant, Rating, rated

_STANDINGS = """
WITH scores AS (
    SELECT one AS id, score FROM games WHERE game = :game
    UNION ALL SELECT other, 1 - score FROM games WHERE game = :game
), records AS (
    SELECT id, sum(score = 1) AS wins, sum(score = 0) AS losses, count(*) AS games
    FROM scores GROUP BY id
)
SELECT * FROM entrants LEFT JOIN records USING (id)
WHERE game = :game AND (:with_retired OR NOT retired) ORDER BY mu DESC, id
"""
_HISTORY = """
SELECT games.*, a.name AS one_name, b.name AS other_name
FROM games JOIN entrants a ON a.id = one JOIN entrants b ON b.id = other
WHERE games.game = :game AND (:id IS NULL OR :id IN (one, other))
ORDER BY games.id DESC LIMIT :most
"""
_INSERT_GAME = """
INSERT INTO games (game, cards, played, score, ticket,
    one, one_mu, one_sigma, one_gain, other, other_mu, other_sigma, other_gain)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
"""


class Result(NamedTuple):
    """A game, from the side of `name`."""

    played: str  # in UTC
    name: str
    opponent: str
    outcome: str  # win, draw, loss, or unfinished, which counts as a loss
    rating: float  # after it
    gain: float


def _result(row: sqlite3.Row, me: str, them: str) -> Result:
    score = row["score"] if me == "one" else 1 - row["score"]
    outcome = "unfinished" if row["ticket"] else {1: "win", 0: "loss"}.get(score, "draw")
    names, gain = (row[f"{me}_name"], row[f"{them}_name"]), row[f"{me}_gain"]
    return Result(row["played"], *names, outcome, row[f"{me}_mu"] + gain, gain)


def _tidy_name(given: str) -> str:
    name = " ".join(given.split())
    if not (0 < len(name) <= MAX_NAME_LENGTH and name.isprintable()):
        expected = f"1 to {MAX_NAME_LENGTH} printable characters"
        raise ValueError(f"a name needs {expected}, not {quote(given)}")
    return name


class Ladder:
    """`cards` is the hash of a pool of the user's own, or empty for the built-in one."""

    def __init__(self, path: Path, game: str, cards: str = "") -> None:
        self.path, self.game, self.cards = path, game, cards
        self._transaction = Database(path).transaction

    def _row(self, sql: sqlite3.Connection, name: str) -> sqlite3.Row | None:
        query = "SELECT * FROM entrants WHERE game = ? AND name_key = ?"
        key = name_key(name.encode(errors="replace").decode())
        return sql.execute(query, (self.game, key)).fetchone()

    def _id_of(self, sql: sqlite3.Connection, name: str) -> int:
        if row := self._row(sql, name):
            return row["id"]
        names = sql.execute("SELECT name FROM entrants WHERE game = ?", (self.game,))
        raise ValueError(
            unknown("entrant", name, [row[0] for row in names if row[0].isprintable()])
        )

    def standings(self, with_retired: bool = False) -> list[Entrant]:
        """The best first."""
        with self._transaction() as sql:
            rows = sql.execute(
                _STANDINGS, {"game": self.game, "with_retired": with_retired}
            ).fetchall()
        entrants = []
        for row in rows:
            wins, losses, games = (row[key] or 0 for key in ("wins", "losses", "games"))
            rating, record = Rating(row["mu"], row["sigma"]), (wins, games - wins - losses, losses)
            entrants.append(Entrant(row["id"], row["name"], row["source"], rating, *record))
        return entrants

    def history(self, name: str | None, most: int) -> list[Result]:
        """Of one entrant or of all, the latest first."""
        with self._transaction() as sql:
            chosen = None if name is None else self._id_of(sql, name)
            rows = sql.execute(_HISTORY, {"game": self.game, "id": chosen, "most": most})
            sides = {False: ("one", "other"), True: ("other", "one")}
            return [_result(row, *sides[row["other"] == chosen]) for row in rows]

    def knows(self, name: str) -> bool:
        """Whether the name is taken, even by an entrant that has retired."""
        with self._transaction() as sql:
            return self._row(sql, name) is not None

    def enter(self, name: str, source: str = "") -> Entrant:
        """A bot, or with no source a person. One that has entered before keeps its rating."""
        name = _tidy_name(name)
        with self._transaction(writes=True) as sql:
            row = self._row(sql, name)
            if row is None:
                columns = "game, name, name_key, source, mu, sigma"
                values = self.game, name, name_key(name), source, *Rating()
                sql.execute(f"INSERT INTO entrants ({columns}) VALUES (?, ?, ?, ?, ?, ?)", values)
            elif row["source"] != source:
                holder = f"the bot {quote(row['source'])}" if row["source"] else "a person"
                raise ValueError(f"the name {name!r} is taken by {holder}; choose another")
            entered = self._id_of(sql, name)
            sql.execute("UPDATE entrants SET retired = 0 WHERE id = ?", (entered,))
        return next(entrant for entrant in self.standings() if entrant.id == entered)

    def retire(self, name: str) -> None:
        """It leaves the standings and the pairings, and its games stay."""
        with self._transaction() as sql:
            entrant = self._id_of(sql, name)
        with self._transaction(writes=True) as sql:
            sql.execute("UPDATE entrants SET retired = 1 WHERE id = ?", (entrant,))

    def _check_cards(self, sql: sqlite3.Connection) -> None:
        row = sql.execute("SELECT cards FROM games WHERE game = ?", (self.game,)).fetchone()
        if row and row["cards"] != self.cards:
            used = f"other cards ({quote(row['cards'])})" if row["cards"] else "the built-in cards"
            remedy = "keep another file for these, with --ladder FILE"
            raise ValueError(f"{self.path}: its games were played with {used}; {remedy}")

    def check_cards(self) -> None:
        """Ratings won with different cards cannot be compared."""
        with self._transaction() as sql:
            self._check_cards(sql)

    def _add_game(
        self, sql: sqlite3.Connection, ids: tuple[int, int], score: float, ticket: str | None
    ) -> None:
        query = "SELECT mu, sigma FROM entrants WHERE id = ?"
        before = [Rating(*sql.execute(query, (entrant,)).fetchone()) for entrant in ids]
        played = datetime.now(UTC).strftime("%Y-%m-%d %H:%M")
        values: list[object] = [self.game, self.cards, played, score, ticket]
        for entrant, old, new in zip(ids, before, rated(before[0], before[1], score), strict=True):
            sql.execute("UPDATE entrants SET mu = ?, sigma = ? WHERE id = ?", (*new, entrant))
            values += [entrant, *old, new.mu - old.mu]
        sql.execute(_INSERT_GAME, values)

    def record(self, one: Entrant, other: Entrant, scores: Iterable[float]) -> None:
        """Games in the order played, each scored 1, a half or 0 for `one`."""
        with self._transaction(writes=True) as sql:
            self._check_cards(sql)
            for score in scores:
                self._add_game(sql, (one.id, other.id), score, None)

    def begin(self, person: Entrant, opponent: Entrant) -> str:
        """Book the game as a loss, so that no way of leaving dodges one. Gives its ticket."""
        ticket = secrets.token_hex(8)
        with self._transaction(writes=True) as sql:
            self._check_cards(sql)
            self._add_game(sql, (person.id, opponent.id), 0, ticket)
        return ticket

    def finish(self, ticket: str, score: float) -> float | None:
        """Put the person's score in place of that loss, and give the game's gain in rating.

        A ticket counts once: after that, nothing changes and this gives None.
        """
        with self._transaction(writes=True) as sql:
            row = sql.execute("SELECT * FROM games WHERE ticket = ?", (ticket,)).fetchone()
            if row is None:
                return None
            sides = "one", "other"
            before = [Rating(row[f"{side}_mu"], row[f"{side}_sigma"]) for side in sides]
            after = rated(before[0], before[1], score)
            gains = [new.mu - old.mu for old, new in zip(before, after, strict=True)]
            for side, gain in zip(sides, gains, strict=True):
                correction = gain - row[f"{side}_gain"]
                sql.execute("UPDATE entrants SET mu = mu + ? WHERE id = ?", (correction, row[side]))
            settled = "score = ?, one_gain = ?, other_gain = ?, ticket = NULL"
            sql.execute(f"UPDATE games SET {settled} WHERE id = ?", (score, *gains, row["id"]))
        return gains[0]
