"""What 9Tales' events watch in the observation, and their names."""

from collections.abc import Iterator

from ninecommon.event_kernels import Role
from ninecommon.events import Events, Gauge, Zone

from .engine.constants import CAMP_SLOTS
from .engine.state import GAME, MOVE_SET, OBSERVATION
from .engine.vocabulary import Keyword
from .event_kernel import Deed, record_events
from .moves import AIM_NAMES, MOVES

_SIDES = ((False, "my", "mine", "me"), (True, "their", "theirs", "them"))
_PILES = ("hand", "deck", "cemetery")


def _slot(enemy: bool, slot: int) -> Zone:
    _, own, side, _ = _SIDES[enemy]
    return Zone(f"{own}{slot}", enemy, Role.SLOT, f"{side}.camp[{slot}].card")


def _zones() -> Iterator[Zone]:
    for enemy, own, side, _ in _SIDES:
        hand, deck = (None, None) if enemy else ("own.hand[{}]", "own.deck_list[{}]")
        piles = (Role.HAND, hand), (Role.DECK, deck), (Role.GRAVE, f"{side}.cemetery[{{}}]")
        for name, (role, cards) in zip(_PILES, piles, strict=True):
            yield Zone(f"{own}_{name}", enemy, role, cards, f"{side}.{name}_size")
        for slot in range(CAMP_SLOTS):
            cards = None if enemy else f"own.camp[{slot}]"
            size = f"{side}.camp[{slot}].face_down"
            yield Zone(f"{own}{slot}", enemy, Role.FACE_DOWN, cards, size)
            yield _slot(enemy, slot)


def _gauges() -> Iterator[Gauge]:
    for enemy, _, side, player in _SIDES:
        for name in ("health", "points", "level"):
            yield Gauge(name, enemy, f"{side}.{name}", player)
        for slot in range(CAMP_SLOTS):
            zone = _slot(enemy, slot)
            fields = {name: name for name in ("attack", "health", "stunned")}
            fields |= {keyword.name.lower(): f"keywords[{keyword:d}]" for keyword in Keyword}
            for kind, field in fields.items():
                path = f"{side}.camp[{slot}].{field}"
                yield Gauge(kind, enemy, path, zone.place, zone, zone.cards)


EVENTS = Events(
    deeds=Deed,
    # A slot's or a player's number is 1 + its aim.
    places=(None, *AIM_NAMES, "me", *(f"{own}_{name}" for _, own, *_ in _SIDES for name in _PILES)),
    moves=MOVES,
    zones=[*_zones()],
    gauges=[*_gauges()],
    observation=OBSERVATION,
    scratch=(GAME, OBSERVATION, MOVE_SET),
    kernel=record_events,
)
