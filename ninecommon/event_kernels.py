"""Working out events, as what differs between two observations of one seat.

A game's kernel stops after each thing that a move does, and hands over each seat's observation.
So the changes that are told here can hold nothing that the seat could not see.
"""

from enum import IntEnum
from typing import Annotated, Any

import numba
import numpy as np

from .engine.arrays import Result
from .engine.jit import rule
from .engine.memory import clear_record, copy_record, index_of
from .engine.records import Field, Record

MOST_WORDS, MOST_ZONES, MOST_GAUGES, MOST_CARDS = 1152, 62, 640, 512
ABSENT = -1  # in place of a column or a zone
_BLOCK = 32  # words that are compared at once
_PAIRED = -1  # in place of a card


class Kind(IntEnum):
    """The kinds of event that every game has. Its own follow them, and 0 is no event."""

    START = 1
    TURN = 2
    WIN = 3
    TIE = 4
    CUT_OFF = 5
    ENTER = 6
    LEAVE = 7
    TRANSFER = 8
    DRAW = 9
    DIE = 10
    REVEAL = 11
    SHOW = 12


class Role(IntEnum):
    OPTIONS = 0
    DECK = 1
    HAND = 2
    GRAVE = 3
    SLOT = 4  # of one card that stands on the table
    SHOWN = 5  # a list of the cards lately shown, which forgets its oldest
    FACE_DOWN = 6
    ITEMS = 7


EVENT = Record(
    Field("kind", "what happened"),
    Field("turn", "on which it happened"),
    Field("enemy", "1 if the enemy did it, or it befell the enemy's side"),
    Field("card", "that acted or was changed, or 0 if it is hidden or there is none", card=True),
    Field("place", "where that card is, or was"),
    Field("target", "where it aimed or went"),
    Field("target_card", "what stood there", card=True),
    Field("amount", "of a strike, or by which a number changed"),
    Field("attack", "of `card` afterwards, if it stands on the table"),
    Field("health", "the same"),
    Field("source", "whose effect or strike it came of", card=True),
    Field("move", "for the seat's own move, 1 + its action"),
)

ZONE = Record(
    Field("role", "a Role"),
    Field("enemy", "1 if it is the enemy's"),
    Field("place", "its name's number"),
    Field("size", "the column that counts its cards, or ABSENT for one card or none"),
    Field("first", "the column of its first card, or ABSENT if all are hidden"),
    Field("stride", "from one card's column to the next"),
    Field("attack", "a slot's column"),
    Field("health", "the same"),
)

GAUGE = Record(
    Field("kind", "of the event that tells of a change"),
    Field("enemy", "1 if it is the enemy's"),
    Field("place", "its name's number"),
    Field("zone", "while whose cards change it says nothing, or ABSENT"),
    Field("card", "the column of the card that it is about, or ABSENT"),
    Field("bits", "for a flag, those that set it; 0 for a number"),
    Field("only_rises", "1 if a fall is not told"),
)

_SIGHT = Record(Field("columns", "an observation, and then zeros", MOST_WORDS))
_CARDS = Record(
    Field("count", "entries of the others"),
    Field("cards", "each a row, 0 if hidden, or _PAIRED", MOST_CARDS),
    Field("zones", "each one's", MOST_CARDS),
)

SCRIBE = Record(
    Field("counts", "events so far, by seat", 2, np.int64),
    Field("told", "a bit for each zone whose change an event has already told", of=np.int64),
    Field("source", "the card that is acting"),
    Field("before", "each seat's last observation", 2, _SIGHT),
    Field("now", "each seat's newest", 2, _SIGHT),
    Field("lost", "cards that have left a zone", of=_CARDS),
    Field("gained", "cards that have entered one", of=_CARDS),
    Field("changed", "the columns that differ", MOST_WORDS),
    # The rest describes the observation, and never changes.
    Field("turn", "a column"),
    Field("active", "a column"),
    Field("result", "a column"),
    Field("zones", "where cards lie", MOST_ZONES, ZONE),
    Field("zones_of", "by Role, a bit for each", len(Role), np.int64),
    Field("zone_of", "by column, or ABSENT", MOST_WORDS),
    Field("gauges", "the numbers that are watched, by column", MOST_GAUGES, GAUGE),
    Field("first_gauge", "by column", MOST_WORDS + 1),
)

Event = Annotated[Any, numba.from_dtype(EVENT.dtype)]
Scribe = Annotated[Any, numba.from_dtype(SCRIBE.dtype)]
Scribes = Annotated[np.ndarray, numba.from_dtype(SCRIBE.dtype)[::1]]
Rings = Annotated[np.ndarray, numba.from_dtype(EVENT.dtype)[:, ::1]]  # by seat
GameRings = Annotated[np.ndarray, numba.from_dtype(EVENT.dtype)[:, :, ::1]]  # by game and seat
Counts = Annotated[np.ndarray, numba.int64[:, ::1]]
_Zone = Annotated[Any, numba.from_dtype(ZONE.dtype)]
_Sight = Annotated[Any, numba.from_dtype(_SIGHT.dtype)]
_Cards = Annotated[Any, numba.from_dtype(_CARDS.dtype)]


@rule
def note(s: Scribe, rings: Rings, seat: int, kind: int, enemy: int, card: int) -> Event:
    """A new event for the seat, in place of its oldest."""
    event = rings[seat, s.counts[seat] % rings.shape[1]]
    s.counts[seat] += 1
    clear_record(event)
    event.kind, event.enemy, event.card = kind, enemy, card
    event.turn, event.source = s.now[seat].columns[s.turn], s.source
    return event


@rule
def _list_cards(zone: _Zone, index: int, sight: _Sight, listed: _Cards) -> None:
    seen = sight.columns
    for n in range(seen[zone.size] if zone.size != ABSENT else seen[zone.first] != 0):
        card = 0 if zone.first == ABSENT else seen[zone.first + n * zone.stride]
        listed.cards[listed.count], listed.zones[listed.count] = card, index
        listed.count += 1


@rule
def _compare_zone(s: Scribe, seat: int, index: int) -> None:
    """Add to `lost` and `gained`, where the cards that stayed are marked as paired."""
    lost, gained = s.lost, s.gained
    old, new = lost.count + 0, gained.count + 0
    _list_cards(s.zones[index], index, s.before[seat], lost)
    _list_cards(s.zones[index], index, s.now[seat], gained)
    is_ordered = s.zones[index].role == Role.SHOWN
    for left in range(old, lost.count):
        found = index_of(gained.cards[new:], gained.count - new, lost.cards[left])
        if found == 0 or (found > 0 and not is_ordered):
            gained.cards[new + found] = lost.cards[left] = _PAIRED
            new += found == 0
        elif is_ordered:
            lost.cards[left] = _PAIRED


@rule
def _stand(event: Event, zone: _Zone, sight: _Sight) -> None:
    if zone.role == Role.SLOT:
        event.attack, event.health = sight.columns[zone.attack], sight.columns[zone.health]


@rule
def _arrival_of(s: Scribe, left: int, in_place: bool) -> int:
    """Which of `gained` a lost card has become, on its own side. -1 if that cannot be seen."""
    origin, card = s.zones[s.lost.zones[left]], s.lost.cards[left]
    for index in range(s.gained.count):
        zone, arrived = s.zones[s.gained.zones[index]], s.gained.cards[index]
        is_near = zone.place == origin.place if in_place else zone.enemy == origin.enemy
        is_alike = arrived == card or (in_place and card == 0 and arrived != _PAIRED)
        if is_near and is_alike and zone.role != Role.SHOWN:
            return index
    return -1


@rule
def _tell_transfer(s: Scribe, rings: Rings, seat: int, left: int, arrival: int) -> None:
    origin, zone = s.zones[s.lost.zones[left]], s.zones[s.gained.zones[arrival]]
    event = note(s, rings, seat, Kind.TRANSFER.value, zone.enemy, s.gained.cards[arrival])
    event.place, event.target = origin.place, zone.place
    _stand(event, zone, s.now[seat])
    if origin.place == zone.place:
        event.kind, event.target = Kind.REVEAL.value, 0
    elif origin.role == Role.DECK and zone.role == Role.HAND:
        event.kind = Kind.DRAW.value
    elif origin.role == Role.SLOT and zone.role == Role.GRAVE:
        event.kind = Kind.DIE.value
    s.lost.cards[left] = s.gained.cards[arrival] = _PAIRED


@rule
def _tell_cards(s: Scribe, rings: Rings, seat: int, zones: int) -> None:
    lost, gained = s.lost, s.gained
    lost.count = gained.count = 0
    for index in range(MOST_ZONES):
        if (zones >> index) & 1:
            _compare_zone(s, seat, index)
    for attempt in range(2):
        for left in range(lost.count):
            arrival = -1 if lost.cards[left] == _PAIRED else _arrival_of(s, left, attempt == 0)
            if arrival >= 0:
                _tell_transfer(s, rings, seat, left, arrival)
    for left in range(lost.count):
        if lost.cards[left] != _PAIRED:
            zone = s.zones[lost.zones[left]]
            event = note(s, rings, seat, Kind.LEAVE.value, zone.enemy, lost.cards[left])
            event.place = zone.place
            if zone.role == Role.SLOT and s.before[seat].columns[zone.health] == 0:
                event.kind = Kind.DIE.value
    for index in range(gained.count):
        if gained.cards[index] != _PAIRED:
            zone = s.zones[gained.zones[index]]
            kind = Kind.SHOW if zone.role == Role.SHOWN else Kind.ENTER
            event = note(s, rings, seat, kind.value, zone.enemy, gained.cards[index])
            event.place = zone.place
            _stand(event, zone, s.now[seat])


@rule
def _tell_gauges(s: Scribe, rings: Rings, seat: int, column: int, zones: int) -> None:
    seen = s.now[seat].columns
    old, new = s.before[seat].columns[column], seen[column]
    for index in range(s.first_gauge[column], s.first_gauge[column + 1]):
        gauge = s.gauges[index]
        change = (
            int(new & gauge.bits != 0) - int(old & gauge.bits != 0) if gauge.bits else new - old
        )
        is_moot = gauge.zone != ABSENT and (zones >> gauge.zone) & 1 != 0
        if not is_moot and (change > 0 or (change < 0 and not gauge.only_rises)):
            card = 0 if gauge.card == ABSENT else seen[gauge.card]
            event = note(s, rings, seat, gauge.kind, gauge.enemy, card)
            event.place, event.amount = gauge.place, change
            if gauge.zone != ABSENT:
                _stand(event, s.zones[gauge.zone], s.now[seat])


@rule
def _changed_columns(s: Scribe, seat: int) -> int:
    """Lists them in `changed`, and gives their number."""
    old, new, count = s.before[seat].columns, s.now[seat].columns, 0
    for block in range(MOST_WORDS // _BLOCK):
        difference = np.int16(0)
        for offset in range(_BLOCK):
            column = block * _BLOCK + offset
            difference = np.int16(difference | old[column] ^ new[column])  # narrow, to vectorise
        for column in range(block * _BLOCK, (block + (difference != 0)) * _BLOCK):
            s.changed[count] = column
            count += old[column] != new[column]
    return count


@rule
def _zones_in(s: Scribe, count: int) -> int:
    zones = 0
    for index in range(count):
        zone = s.zone_of[s.changed[index]]
        if zone != ABSENT:
            zones |= 1 << zone
    return zones


@rule
def take_as_seen(s: Scribe) -> None:
    for seat in range(2):
        copy_record(s.before[seat], s.now[seat])
    s.told = s.source = 0


@rule
def tell_changes(s: Scribe, rings: Rings) -> None:
    """From `before` to `now`: a new turn, cards that have moved, numbers, and then the result."""
    for seat in range(2):
        count = _changed_columns(s, seat)
        old, new = s.before[seat].columns, s.now[seat].columns
        if new[s.turn] != old[s.turn]:
            note(s, rings, seat, Kind.TURN.value, 1 - new[s.active], 0)
        zones = _zones_in(s, count)
        if zones & ~s.told:
            _tell_cards(s, rings, seat, zones & ~s.told)
        for index in range(count):
            _tell_gauges(s, rings, seat, s.changed[index], zones)
        result = new[s.result]
        if result != old[s.result]:
            is_won = result <= Result.SEAT_1_WON
            kind = Kind.WIN if is_won else Kind.TIE if result == Result.DRAW else Kind.CUT_OFF
            note(s, rings, seat, kind.value, int(result == Result.SEAT_1_WON), 0)
    take_as_seen(s)


@rule
def tell_start(s: Scribe, rings: Rings) -> None:
    """Forget all, and list the cards that `now` has in sight, but for the decks."""
    s.source = 0
    for seat in range(2):
        s.counts[seat] = 0
        for index in range(rings.shape[1]):
            clear_record(rings[seat, index])
        note(s, rings, seat, Kind.START.value, 1 - s.now[seat].columns[s.active], 0)
        clear_record(s.before[seat])
        zones = _zones_in(s, _changed_columns(s, seat))
        _tell_cards(s, rings, seat, zones & ~s.zones_of[Role.DECK.value])
