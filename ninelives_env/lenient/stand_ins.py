"""A plain minion of the pool in the place of an unknown card, or nothing where none would serve.

The pool stays as it is, so this costs no time and suits any bot.
"""

from collections.abc import Callable
from functools import lru_cache, partial

from ninecommon.core import Json
from ninecommon.reading import Kind

from ..cards.card_pool import CardPool
from ..cards.schema import Card
from ..engine.constants import LANES, MAX_NUMBER
from ..engine.vocabulary import CardType
from .notes import Notes

_USUAL_NUMBER = 2  # for an attack, health or cost that the view does not give
_COUNTED_PILES = ("deck", "fallen", "died", "played", "played_before")


def _has_text(card: Card) -> bool:
    return bool(card.keywords or card.cheaper_by or any(card.effects()) or not card.is_basic)


@lru_cache(maxsize=16)
def _plain_minions(pool: CardPool) -> list[Card]:
    minions = [card for card in pool.values() if card.type == CardType.MINION]
    return [card for card in minions if not _has_text(card)] or [pool["Kitten"]]


def _keep(holder: Json, key: str, places: list[int]) -> None:
    if key in holder:
        holder[key] = [holder[key][place] for place in places if place < len(holder[key])]


class _Seat:
    def __init__(self, view: Json, seat: int, pool: CardPool, notes: Notes) -> None:
        self.view, self.player, self.pool, self.notes = view, view["players"][seat], pool, notes
        self.path, self.is_mover = f"players[{seat}].", seat == view["seat"]

    def _is_card(self, name: str | None, kind: CardType | None = None) -> bool:
        return name is not None and name in self.pool and kind in (None, self.pool[name].type)

    def _is_item(self, name: str | None) -> bool:
        return name is not None and self.pool.is_item(name)

    def _note(self, place: str, name: str | None, kind: Kind = "card") -> None:
        self.notes.unknown(kind, self.path + place, name)

    def _of_cost(self, cost: int) -> Card:
        return min(_plain_minions(self.pool), key=lambda card: abs(card.cost - cost))

    def _keep_known(
        self, key: str, is_known: Callable[[str | None], bool], kind: Kind = "card"
    ) -> list[int]:
        places = []
        for place, name in enumerate(self.player.get(key, ())):
            if is_known(name):
                places.append(place)
            else:
                self._note(f"{key}[{place}]", name, kind)
        _keep(self.player, key, places)
        return places

    def _mend_lanes(self) -> None:
        for lane, minion in enumerate(self.player.get("lanes", ())):
            if minion and not self._is_card(minion["card"], CardType.MINION):
                self._note(f"lanes[{lane}]", minion["card"])
                attack, health = (minion.setdefault(n, _USUAL_NUMBER) for n in ("attack", "health"))
                card = min(
                    _plain_minions(self.pool),
                    key=lambda card: abs(card.attack - attack) + abs(card.health - health),
                )
                minion.setdefault("full_health", health)
                minion.setdefault("keywords", [])
                minion.update(card=card.name, spent=[], silenced=_has_text(card))

    def _mend_piles(self) -> None:
        for key in _COUNTED_PILES:
            for place, name in enumerate(self.player.get(key, ())):
                is_hidden = name is None and (key != "deck" or not self.is_mover)
                if not (is_hidden or self._is_card(name)):
                    self._note(f"{key}[{place}]", name)
                    self.player[key][place] = self._of_cost(_USUAL_NUMBER).name
        self._keep_known("shown", self._is_card)
        spell = self.player.get("last_spell")
        if spell and not self._is_card(spell["card"], CardType.SPELL):
            self._note("last_spell", self.player.pop("last_spell")["card"])

    def _hide_secrets(self) -> None:
        for key in ("deck", "traps", "dig"):
            if any(name is not None for name in self.player.get(key, ())):
                self.notes.add("value", self.path + key, "the enemy's is hidden, so it is not read")
                self.player[key] = [None] * len(self.player[key])
        for place, card in enumerate(self.player.get("hand", ())):
            if card and not self._is_card(card["card"]):
                self._note(f"hand[{place}]", card["card"])
                self.player["hand"][place] = None

    def _mend_hand(self, moves: list[str]) -> list[int]:
        """A card that is aimed at empty lanes alone is taken for a minion."""
        hand, costs = self.player.get("hand", []), self.view.get("hand_costs", ())
        lanes, purr = [*self.player.get("lanes", ()), *[None] * LANES], self.player.get("purr", 0)
        places = []
        for place, given in enumerate(hand):
            if not (given and self._is_card(given["card"])):
                self._note(f"hand[{place}]", given and given["card"])
                plays = {move for move in moves if move.split()[:2] == ["play", str(place)]}
                if plays - {f"play {place} my{lane}" for lane in range(LANES) if not lanes[lane]}:
                    continue
                guess = min(purr, _USUAL_NUMBER) if plays else purr + 1
                cost = min(max(costs[place] if place < len(costs) else guess, 0), MAX_NUMBER)
                card = self._of_cost(cost)
                hand[place] = (given or {}) | {"card": card.name, "cost_change": cost - card.cost}
            places.append(place)
        _keep(self.player, "hand", places)
        _keep(self.player, "held", places)
        _keep(self.view, "hand_costs", places)
        return places

    def _mend_dig(self) -> list[int]:
        options, source = self.player.get("dig", ()), self.player.get("dig_source")
        has_more_items = sum(map(self._is_item, options)) > sum(map(self._is_card, options))
        if source == "items" if source else has_more_items or self.view.get("turn") == 0:
            return self._keep_known("dig", self._is_item, "item")
        return self._keep_known("dig", self._is_card)

    def mend(self, moves: list[str]) -> dict[str, list[int]]:
        room = self.pool.settings.hand_size
        if len(self.player.get("hand", ())) > room:
            self.notes.add("value", f"{self.path}hand", f"the pool's `hand_size` is {room}")
            del self.player["hand"][room:]
        if not self.is_mover:
            self._hide_secrets()
        self._mend_lanes()
        self._mend_piles()
        items = self._keep_known("items", self._is_item, "item")
        if not self.is_mover:
            return {}
        traps = self._keep_known("traps", partial(self._is_card, kind=CardType.TRAP))
        _keep(self.player, "traps_gathered", traps)
        kept = {"play": self._mend_hand(moves), "item": items, "dig": self._mend_dig()}
        if self.view.get("choice"):  # `dig` then answers a choose-one
            del kept["dig"]
        return kept


def replace_unknown_cards(
    view: Json, moves: list[str], pool: CardPool, notes: Notes
) -> dict[str, list[int]]:
    """Changes `view`. Gives, by the verb that counts them, the mover's places that are left."""
    return [_Seat(view, seat, pool, notes).mend(moves) for seat in range(2)][view["seat"]]
