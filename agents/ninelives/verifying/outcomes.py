"""Whether some luck, deck order and hidden cards lead from one logged position to the next.

A log has no random state, so the move is tried many times. A step is said to differ only once
the tries have stopped finding outcomes that are new.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from copy import copy
from enum import Enum
from typing import NamedTuple

import numpy as np

from ninecommon.core import Json
from ninelives_agents.ninelives.verifying.comparing import differences, with_left_out_keys
from ninelives_agents.ninelives.verifying.log import Key
from ninelives_agents.ninelives.verifying.snapshot import Snapshot
from ninelives_env import CardPool
from ninelives_env.engine import kernels
from ninelives_env.engine.state import GAME
from ninelives_env.engine.tables import FIRST_CARD
from ninelives_env.engine.vocabulary import CardType
from ninelives_env.positions.writer import write_position

FAIR_TRIES = 2048
_GUIDED_TRIES = 256
_TRIES_FOR_DOUBT = 64
_LEAST_SIGHTINGS = 8  # of the rarest outcome, for the fair tries to count as having found all
_NEAREST = 4  # outcomes that are compared in full, where there are too many for a verdict
_PUBLIC = ("phase", "result", "active", "turn", "light", "choosing", "choosing_lane")
# Our rules keep these only for a pool of the whole grammar, as no other card can read them.
_MEMORY = ("played", "played_before", "died", "cards_drawn", "damage_taken", "spells_cast")


class Verdict(Enum):
    AGREES = "agrees"
    DIFFERS = "differs"
    OPEN = "open"  # no try gave it, but chance or hidden cards could


class Outcome(NamedTuple):
    verdict: Verdict
    ours: Json | None = None  # the nearest to the log's
    details: Sequence[str] = ()


class Hints(NamedTuple):
    """Rows to put on top of the decks and in hidden places, more often than chance would."""

    moved: list[int]
    drawn: list[int]


def _compared_words(secret_seats: Collection[int]) -> np.ndarray:
    game = GAME.zeros()
    for field in _PUBLIC:
        game[field] = 1
    for field in ("asked", "sides", "marks", "extras"):
        game[field]["words"] = 1
    for seat in {0, 1} - {*secret_seats}:
        game[0]["secrets"]["words"][seat] = 1
        game[0]["secrets"]["dig"][seat] = 0
    return game[0]["words"].nonzero()[0]


def _cards_by_zone(snapshot: Snapshot) -> Counter[tuple[int, str, int]]:
    game = snapshot.state[0]
    sides, secrets = game["sides"], game["secrets"]
    zones = {"hand": secrets["hand"]["card"], "lanes": sides["lanes"]["card"]}
    zones |= {"deck": secrets["deck_list"], "shown": sides["shown"], "fallen": sides["fallen"]}
    return Counter(
        (seat, zone, row)
        for zone, rows in zones.items()
        for seat in range(2)
        for row in rows[seat].tolist()
        if row
    )


class Step:
    def __init__(
        self, before: Snapshot, action: int, after: Snapshot, pool: CardPool, keys: Collection[Key]
    ) -> None:
        self.before, self.action, self.after = before, action, after
        self.pool, self.keys = pool, keys
        unkept = () if pool.table["extended"][0] else _MEMORY
        self.compared = {*keys} - {("players", key) for key in unkept}
        self.secret_seats = before.secret_seats | after.secret_seats
        self.random = np.random.default_rng(0)

    def _hints(self) -> Hints:
        before, after = _cards_by_zone(self.before), _cards_by_zone(self.after)
        moved = [row for _, _, row in (before - after) + (after - before)]
        return Hints(moved, [row for _, zone, row in before - after if zone == "deck"])

    def _guesses(
        self, zone: str, now: int, likely: list[int], shape: tuple[int, int]
    ) -> np.ndarray:
        """For a zone whose hidden places hold the row `now`."""
        table = self.pool.table[0]
        rows = np.arange(FIRST_CARD, len(self.pool.names))
        if now < FIRST_CARD:
            rows = table["items"][: table["item_count"]]
        elif zone == "traps":
            rows = rows[table["cards"]["type"][rows] == CardType.TRAP]
        odds = 1.0 + len(rows) * np.isin(rows, likely)
        return self.random.choice(rows, shape, p=odds / odds.sum())

    def _deal(self, games: np.ndarray, hints: Hints) -> None:
        secrets, decks = games["secrets"], games["decks"]["cards"]
        sizes = games[0]["sides"]["deck_size"]
        zones = {"hand": secrets["hand"]["card"], "traps": secrets["traps"], "dig": secrets["dig"]}
        for (seat, zone), places in self.before.hidden.items():
            cards = (
                decks[:, seat, sizes[seat] - 1 :: -1] if zone == "deck" else zones[zone][:, seat]
            )
            shape = len(games), len(places)
            cards[:, places] = self._guesses(zone, cards[0, places[0]], hints.moved, shape)
        for seat, size in enumerate(sizes):
            deck = decks[:, seat, :size]
            heights = self.random.random(deck.shape) + np.isin(deck, hints.moved)
            heights[::2] += np.isin(deck[::2], hints.drawn)
            deck[:] = np.take_along_axis(deck, heights.argsort(), 1)
            secrets["deck_list"][:, seat, :size] = np.sort(deck)

    def _tries(self, count: int, hints: Hints | None) -> np.ndarray:
        """The games in which the move was legal. With no `hints` the decks stay as logged."""
        words = np.repeat(self.before.state["words"], count, axis=0)
        games, table = GAME.over(words), self.pool.table
        games["random"][:, 0] = self.random.integers(2**64, size=count, dtype=np.uint64)
        if hints:
            self._deal(games, hints)
        played = []
        for index in range(count):
            game = games[index : index + 1]
            if self.before.hidden:
                kernels.finish_loading(game, table)
            if not kernels.advance(game, table, self.action, 0):
                played.append(index)
        return words[played]

    def _compare(self, words: np.ndarray) -> Outcome:
        ours, in_opening = write_position(GAME.over(words), self.pool), self.before.given.turn == 0
        details = differences(
            self.after.position, ours, self.compared, self.secret_seats, in_opening
        )
        return Outcome(Verdict.OPEN if details else Verdict.AGREES, ours, details)

    def _distinct(self, tries: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """One try for each outcome, the nearest to the log's first, and how often each came."""
        columns = _compared_words(self.secret_seats)
        seen = np.ascontiguousarray(tries[:, columns])
        outcomes = seen.view(f"V{2 * len(columns)}")[:, 0]
        _, firsts, counts = np.unique(outcomes, return_index=True, return_counts=True)
        distances = (seen[firsts] != self.after.state[0]["words"][columns]).sum(axis=1)
        return tries[firsts[distances.argsort(kind="stable")]], counts

    def _nearest(self, tries: np.ndarray, are_fair: bool) -> Outcome:
        outcomes, counts = self._distinct(tries)
        are_all = are_fair and len(tries) == FAIR_TRIES and counts.min() >= _LEAST_SIGHTINGS
        if self.before.hidden:  # a hidden card may carry Charge or a buff, which no guess has
            mover = self.before.given.active
            are_all = are_all and len(counts) == 1 and (mover, "hand") not in self.before.hidden
        compared = []
        for words in outcomes[: None if are_all else _NEAREST]:
            compared.append(self._compare(words))
            if compared[-1].verdict == Verdict.AGREES:
                return compared[-1]
        nearest = min(compared, key=lambda outcome: len(outcome.details))
        return nearest._replace(verdict=Verdict.DIFFERS) if are_all else nearest

    def _search(self, quickly: bool) -> Outcome:
        outcome = Outcome(Verdict.OPEN)
        if len(tries := self._tries(1, None)):
            outcome = self._compare(tries[0])
        for count in (_GUIDED_TRIES,) if quickly else (_GUIDED_TRIES, FAIR_TRIES):
            if outcome.verdict == Verdict.AGREES:
                break
            are_fair = count == FAIR_TRIES
            if len(tries := self._tries(count, Hints([], []) if are_fair else self._hints())):
                outcome = self._nearest(tries, are_fair)
        return outcome

    def outcome(self, quickly: bool = False) -> Outcome:
        """`quickly`, it only looks for agreement, and not for long."""
        outcome = self._search(quickly)
        if outcome.verdict != Verdict.OPEN or quickly or len(self.secret_seats) == 2:
            return outcome
        public = copy(self)  # draws can go too many ways, where what both seats see goes few
        public.secret_seats = {0, 1}
        seen = public._search(quickly)
        return seen if seen.verdict == Verdict.DIFFERS else outcome

    def leaves_doubt(self, completed: Json) -> bool:
        """Whether other luck fits the log as well, with other values for its left-out keys."""
        tries = self._tries(_TRIES_FOR_DOUBT, None)
        outcomes = self._distinct(tries)[0] if len(tries) else tries
        return len(outcomes) > 1 and any(
            ours and not details and with_left_out_keys(self.after, ours, self.keys)[0] != completed
            for _, ours, details in map(self._compare, outcomes[:_NEAREST])
        )
