"""What Nine Lives' events watch in the observation, and their names."""

from collections.abc import Iterator

from ninecommon.event_kernels import Role
from ninecommon.events import Events, Gauge, Zone

from .engine.constants import GRANT_SLOTS, HAND_SIZE, LANES
from .engine.move_sets import MOVE_SET
from .engine.state import GAME, OBSERVATION
from .engine.vocabulary import ECHO, Keyword
from .event_kernel import Deed, record_events
from .moves import AIM_NAMES, MOVES

_ANY = -1  # bits
_PILES = ("hand", "deck", "traps", "options", "items", "fallen")
_COUNTS = ("lives", "purr", "max_purr", "wake", "fatigue", "light_held")
_LATER_KEYWORDS = [keyword for keyword in Keyword if keyword > ECHO]


class _Side:
    """The names and paths of the observer's side, or of the enemy's."""

    def __init__(self, enemy: bool) -> None:
        self.enemy, self.own = enemy, "their" if enemy else "my"
        self.path, self.owner = ("theirs", "them") if enemy else ("mine", "me")
        hand = "their_hand[{}].card" if enemy else "own.hand[{}].card"
        self.hand = self._pile("hand", hand, "hand_size", Role.HAND)
        self.lanes = [
            Zone(f"{self.own}{lane}", enemy, Role.SLOT, f"{self.path}.lanes[{lane}].card")
            for lane in range(LANES)
        ]

    def _pile(self, name: str, cards: str, size: str, role: Role) -> Zone:
        seen = None if self.enemy and cards.startswith("own") else cards
        return Zone(f"{self.own}_{name}", self.enemy, role, seen, f"{self.path}.{size}")

    def zones(self) -> Iterator[Zone]:
        path = self.path
        yield self.hand
        yield self._pile("deck", "own.deck_list[{}]", "deck_size", Role.DECK)
        yield self._pile("traps", "own.traps[{}]", "trap_count", Role.FACE_DOWN)
        yield self._pile("options", "own.dig[{}]", "dig_size", Role.OPTIONS)
        yield self._pile("items", f"{path}.items[{{}}]", "item_count", Role.ITEMS)
        yield self._pile("fallen", f"{path}.fallen[{{}}]", "fallen_count", Role.GRAVE)
        yield Zone(None, self.enemy, Role.SHOWN, f"{path}.shown[{{}}]", f"{path}.shown_count")
        yield from self.lanes

    def _traits(self, holder: int, like: Gauge) -> Iterator[Gauge]:
        traits = f"{self.own}_extras.traits[{holder}]"
        for keyword in _LATER_KEYWORDS:
            for field in ("keywords", "aura_keywords"):
                path = f"{traits}.{field}"
                yield like._replace(kind=keyword.name.lower(), path=path, bits=1 << keyword)
        for slot in range(GRANT_SLOTS):
            yield like._replace(kind="ability", path=f"{traits}.grants[{slot}].card", bits=_ANY)

    def _lane(self, lane: int, zone: Zone) -> Iterator[Gauge]:
        minion = f"{self.path}.lanes[{lane}]"
        like = Gauge("", self.enemy, "", zone.place, zone, zone.cards)
        for name in ("attack", "health", "asleep"):
            yield like._replace(kind=name, path=f"{minion}.{name}")
        yield like._replace(kind="silenced", path=f"{self.own}_marks.lanes[{lane}].silenced")
        for keyword in Keyword:
            if keyword < ECHO:
                path = f"{minion}.keywords[{keyword:d}]"
                yield like._replace(kind=keyword.name.lower(), path=path, bits=_ANY)
        yield from self._traits(lane, like)
        for name in ("part_attack", "part_health"):
            yield Gauge(name, self.enemy, f"{self.path}.{name}[{lane}]", zone.place)

    def _hand_card(self, index: int) -> Iterator[Gauge]:
        card, buffs = str(self.hand.cards).format(index), f"{self.own}_extras.hand_buffs[{index}]"
        paths = {
            "cost": f"{self.own}_marks.cost_change[{index}]",
            "charged": card.replace(".card", ".charge"),
            **{name: f"{buffs}.{name}" for name in ("attack", "health")},
        }
        for kind, path in paths.items():
            yield Gauge(kind, self.enemy, path, self.hand.place, self.hand, card)

    def gauges(self) -> Iterator[Gauge]:
        for name in _COUNTS:
            yield Gauge(name, self.enemy, f"{self.path}.{name}", self.owner)
        yield Gauge("armour", self.enemy, f"{self.own}_extras.armour", self.owner)
        for lane, zone in enumerate(self.lanes):
            yield from self._lane(lane, zone)
        yield from self._traits(LANES, Gauge("", self.enemy, "", self.owner))
        for index in range(HAND_SIZE):
            yield from self._hand_card(index)


_SIDES = _Side(enemy=False), _Side(enemy=True)

EVENTS = Events(
    deeds=Deed,
    # A lane's or an owner's number is its aim.
    places=(None, *AIM_NAMES, *(f"{side.own}_{pile}" for side in _SIDES for pile in _PILES)),
    moves=MOVES,
    zones=[zone for side in _SIDES for zone in side.zones()],
    gauges=[
        *(gauge for side in _SIDES for gauge in side.gauges()),
        *(Gauge("light", False, f"lit[{n}]", f"my{n}", only_rises=True) for n in range(LANES)),
    ],
    observation=OBSERVATION,
    scratch=(GAME, OBSERVATION, MOVE_SET),
    kernel=record_events,
)
