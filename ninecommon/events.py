"""What a seat has seen happen: a game's words for it, and a log of it for many games."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from .card_pool import BasePool
from .engine.arrays import LOOK, RESTART
from .engine.jit import Kernel
from .engine.records import Record
from .event_kernels import ABSENT, EVENT, MOST_CARDS, MOST_WORDS, SCRIBE, Kind, Role
from .layout import EventWords
from .validation import quote, whole_number

FIELDS = tuple(field.name for field in EVENT.fields)
MAX_EVENTS = 4096  # in an observation
_KEYS = tuple("seat" if field == "enemy" else field for field in FIELDS)
_LIMIT = np.iinfo(np.int16).max


def check_events(length: object, name: str = "events") -> int:
    return whole_number(name, length, 0, MAX_EVENTS)


def events_for(reader: object) -> int:
    """How many of its seat's latest events a bot or a network asks for."""
    asked = getattr(reader, "observation_events", 0)
    return check_events(asked, f"{type(reader).__name__}.observation_events")


class Zone(NamedTuple):
    """Where cards lie. Paths are the observation's, and `{}` in one stands for a card's index."""

    place: str | None
    enemy: bool
    role: Role
    cards: str | None  # None if all are hidden
    size: str | None = None  # None for one card or none


class Gauge(NamedTuple):
    """A number whose changes are events. See GAUGE."""

    kind: str
    enemy: bool
    path: str
    place: str | None = None
    zone: Zone | None = None
    card: str | None = None
    bits: int = 0
    only_rises: bool = False


@dataclass(frozen=True, eq=False)
class Events:
    """One game's events. Stored tokens and trained networks hold the numbers of its `words`."""

    deeds: type[IntEnum]  # the kinds that its kernel tells
    places: tuple[str | None, ...]
    moves: tuple[str, ...]
    zones: Sequence[Zone]
    gauges: Sequence[Gauge]
    observation: Record
    scratch: tuple[Record, ...]  # the kernel takes one of each
    kernel: Kernel  # see `EventLog.play`

    @cached_property
    def kinds(self) -> tuple[str | None, ...]:
        told = (kind.name.lower() for kind in (*Kind, *self.deeds))
        return (None, *told, *dict.fromkeys(gauge.kind for gauge in self.gauges))

    @property
    def words(self) -> EventWords:
        return EventWords(FIELDS, self.kinds, self.places)

    @cached_property
    def scribe(self) -> np.ndarray:
        """The zones and gauges, as the kernel reads them."""
        columns = {path: n for n, (path, _) in enumerate(self.observation.leaves())}
        column: dict[str | None, int] = dict([(None, ABSENT), *columns.items()])
        scribes = SCRIBE.zeros()
        scribe = scribes[0]
        for name in ("turn", "active", "result"):
            scribe[name] = column[name]
        scribe["zone_of"] = ABSENT
        for index, zone in enumerate(self.zones):
            cards = _card_columns(zone.cards, columns)
            watched = [*cards, columns[zone.size]] if zone.size else cards
            scribe["zone_of"][watched] = index
            scribe["zones_of"][zone.role] |= 1 << index
            first, second = [*cards, ABSENT, ABSENT][:2]
            holder = (zone.cards or "").removesuffix("card") * (zone.role == Role.SLOT)
            scribe["zones"][index]["words"] = (
                *(zone.role, zone.enemy, self.places.index(zone.place), column[zone.size]),
                *(first, second - first),
                *(column[holder + name if holder else None] for name in ("attack", "health")),
            )
        gauges = sorted(self.gauges, key=lambda gauge: column[gauge.path])
        for index, gauge in enumerate(gauges):
            scribe["gauges"][index]["words"] = (
                *(self.kinds.index(gauge.kind), gauge.enemy, self.places.index(gauge.place)),
                self.zones.index(gauge.zone) if gauge.zone else ABSENT,
                *(column[gauge.card], gauge.bits, gauge.only_rises),
            )
        starts = [column[gauge.path] for gauge in gauges]
        scribe["first_gauge"] = np.searchsorted(starts, np.arange(MOST_WORDS + 1))
        return scribes

    def _names(self, pool: BasePool) -> dict[str, Sequence[str | None]]:
        """For each field that JSON data gives by name."""
        cards = (None, *pool.names[1:])
        named = {"kind": self.kinds, "place": self.places, "target": self.places}
        named |= {field.name: cards for field in EVENT.fields if field.card}
        return {**named, "move": (None, *self.moves)}

    def scales(self, pool: BasePool) -> np.ndarray:
        """By field, a typical large value."""
        scales = {field: len(names) for field, names in self._names(pool).items()}
        scales |= {"enemy": 1, "turn": 30}
        return np.array([scales.get(field, 8) for field in FIELDS], np.float32)

    def as_json(self, tokens: np.ndarray, seat: int, pool: BasePool) -> list[dict[str, Any]]:
        """The seat's tokens by name, with `seat` in place of `enemy`. Padding is left out."""
        names: dict[str, Sequence[Any]] = {**self._names(pool), "enemy": (seat, 1 - seat)}
        columns = [
            [names[field][number] for number in column] if field in names else column
            for field, column in zip(FIELDS, tokens[tokens[:, 0] != 0].T.tolist(), strict=True)
        ]
        return [dict(zip(_KEYS, event, strict=True)) for event in zip(*columns, strict=True)]

    def as_tokens(self, events: object, seat: int, pool: BasePool, length: int) -> np.ndarray:
        """The last `length` of a seat's events, from JSON data that is checked here."""
        if not isinstance(events, list):
            raise ValueError(f"events: expected a list, not {quote(events)}")
        names = {**self._names(pool), "enemy": (seat, 1 - seat)}
        tokens = np.zeros((length, len(FIELDS)), np.int16)
        for back in range(1, min(length, len(events)) + 1):
            event, where = events[-back], f"events[{len(events) - back}]"
            if not isinstance(event, dict) or event.get("kind") is None:
                raise ValueError(f"{where}: expected an event with a `kind`, not {quote(event)}")
            for column, (field, key) in enumerate(zip(FIELDS, _KEYS, strict=True)):
                if field not in names:
                    number = whole_number(f"{where}.{key}", event.get(key, 0), -_LIMIT, _LIMIT)
                elif event.get(key) in names[field]:
                    number = names[field].index(event.get(key))
                else:
                    raise ValueError(f"{where}.{key}: {quote(event.get(key))} is unknown")
                tokens[-back, column] = number
        return tokens

    def check_tokens(self, tokens: np.ndarray, pool: BasePool) -> None:
        """For tokens from outside, whose numbers others will look things up by."""
        for field, names in {**self._names(pool), "enemy": range(2)}.items():
            numbers = tokens[..., FIELDS.index(field)]
            if numbers.min(initial=0) < 0 or numbers.max(initial=0) >= len(names):
                raise ValueError(f"events: {field}: expected 0 to {len(names) - 1}")


def _card_columns(path: str | None, columns: dict[str, int]) -> list[int]:
    paths = dict.fromkeys(map(path.format, range(MOST_CARDS))) if path else ()
    return [columns[each] for each in paths if each in columns]


class EventLog:
    """The last `length` events of each seat of `size` games."""

    def __init__(self, size: int, length: int) -> None:
        self.length = length
        self.rings = np.zeros((size, 2, length, len(FIELDS)), np.int16)
        self.counts = np.zeros((size, 2), np.int64)

    def play(
        self,
        events: Events,
        words: np.ndarray,
        pool: BasePool,
        actions: np.ndarray,
        skip_forced: bool = False,
        first: int = 0,
    ) -> None:
        """Make legal moves in `words`, the rows of the games from `first`, and note what happens.

        RESTART begins the log of a game as it stands, and LOOK leaves it alone.
        """
        games = slice(first, first + len(words))
        rings = EVENT.over(self.rings[games]).reshape(len(words), 2, self.length)
        scratch = (record.zeros() for record in events.scratch)
        scribe = SCRIBE.over(events.scribe.view(np.int16).copy())
        events.kernel(
            words, pool.table, actions, skip_forced, rings, self.counts[games], scribe, *scratch
        )

    def begin(
        self, events: Events, words: np.ndarray, pool: BasePool, rows: np.ndarray | int
    ) -> None:
        actions = np.full(len(words), LOOK)
        actions[rows] = RESTART
        self.play(events, words, pool, actions)

    def tokens(
        self, rows: np.ndarray, seats: np.ndarray | int, out: np.ndarray | None = None
    ) -> np.ndarray:
        """(rows, length, fields), with the newest event last and any padding first."""
        places = self.counts[rows, seats][:, None] % self.length + np.arange(self.length)
        places -= self.length * (places >= self.length)
        rings = (2 * rows + seats)[:, None] * self.length
        return self.rings.reshape(-1, len(FIELDS)).take(rings + places, 0, out, "clip")

    def both_seats(self) -> np.ndarray:
        """(games, 2, length, fields), for `restore`."""
        return np.stack([self.tokens(np.arange(len(self.rings)), seat) for seat in (0, 1)], 1)

    def restore(self, tokens: np.ndarray) -> None:
        self.rings[:], self.counts[:] = tokens, 0


class Chronicle:
    """All the events of one game, worked out from its moves when they are asked for."""

    def __init__(self, start: bytes) -> None:
        self._start = start
        self._log: EventLog | None = None

    def tokens(self, events: Events, pool: BasePool, actions: list[int], seat: int) -> np.ndarray:
        """Not to be written to. `actions` may only have grown since the last call."""
        while True:
            if self._log is None or self._log.counts.max() > self._log.length:
                length = 4 * int(self._log.counts.max()) if self._log else MAX_EVENTS
                self._log, self._made = EventLog(1, length), 0
                self._words = np.frombuffer(self._start, np.int16)[None].copy()
                self._log.begin(events, self._words, pool, 0)
            for action in actions[self._made :]:
                self._log.play(events, self._words, pool, np.array([action]))
            self._made = len(actions)
            if self._log.counts.max() <= self._log.length:
                return self._log.rings[0, seat, : self._log.counts[0, seat]]
