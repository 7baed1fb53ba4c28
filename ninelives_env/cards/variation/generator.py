"""Making cards: a pool's own with their numbers changed, and new ones at about a fair price.

A checkpoint stores a seed and not its varied cards, so no draw here may change, or change places.
"""

import random
from contextlib import suppress

import pydantic

from ninecommon.validation import spelled

from ...engine.verbs import Verb
from ...engine.vocabulary import CardClass, CardType, Tally, TrapEvent
from ..card_pool import CardPool
from ..schema import EFFECTS, Card
from .basic_steps import Data, random_step, worth

_PERTURBED_SHARE = 0.15
_TOKEN_SHARE = 0.03
_DEAREST = 8
_NUDGES = (-2, *[-1] * 4, *[0] * 12, *[1] * 4, 2)
# The odds that each is drawn, and how many times over it is worth its steps or its points.
_MINION_EFFECTS = {
    "purrcry": (0.38, 0.8),
    "farewell": (0.12, 0.6),
    "aura": (0.2, 1.0),
    "turn_start": (0.09, 1.0),
    "bell": (0.12, 1.5),
    "ally_death": (0.09, 1.0),
}
_MINION_KEYWORDS = {"rush": 2.0, "claws": 3.5, "nine_lives": 2.5, "neighbours": 1.5, "charge": 2.0}
_SPELL_KEYWORDS = {"echo": 1.0, "charge": 1.0}


class CardMaker:
    """Its new cards are in short names."""

    minion_effects = _MINION_EFFECTS
    minion_keywords = _MINION_KEYWORDS
    spell_keywords = _SPELL_KEYWORDS
    keyword_odds = 0.05

    def __init__(self, base: CardPool, chance: random.Random) -> None:
        self._base, self._chance = base, chance
        self._originals = [card for card in base.values() if not card.token]
        self._bodies = {
            card.name: card.attack + card.health
            for card in base.values()
            if card.token and card.type == CardType.MINION
        }

    def _nudged(self, number: int, least: int) -> int:
        return max(least, number + self._chance.choice(_NUDGES))

    def _perturbed(self) -> Data:
        chance = self._chance
        card = chance.choice(self._originals).model_dump(
            by_alias=True, exclude_unset=True, mode="json"
        )
        steps = [step for effect in EFFECTS for step in card.get(effect, ())]
        for part in (card, *steps):
            for field in ("cost", "amount", "attack", "health"):
                if isinstance(part.get(field), int) and part[field] >= 0:
                    part[field] = self._nudged(part[field], min(part[field], 1))
        if chance.random() < 0.2:
            keywords = self.minion_keywords if card["type"] == "minion" else self.spell_keywords
            card["keywords"] = sorted({*card.get("keywords", ())} ^ {chance.choice(list(keywords))})
        return card

    def _add_effect(self, card: Data, effect: str) -> float:
        """Gives its worth."""
        count = self._chance.choices([1, 2, 3], [14, 6 if effect == "cast" else 1, 0.3])[0]
        card[effect] = [random_step(self._chance, effect, self._bodies) for _ in range(count)]
        return sum(worth(step, self._bodies) for step in card[effect])

    def _add_keywords(self, card: Data, prices: dict[str, float]) -> float:
        card["keywords"] = [name for name in prices if self._chance.random() < self.keyword_odds]
        return sum(prices[name] for name in card["keywords"])

    def _minion(self) -> Data:
        chance = self._chance
        cost = chance.choice([1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 5, 6, 7])
        card: Data = {"type": "minion", "cost": cost}
        points = (
            2 * cost + 2 + chance.gauss(0, 1.2) - self._add_keywords(card, self.minion_keywords)
        )
        effects, count = list(self.minion_effects), chance.choices([0, 1, 2], [2, 16, 2])[0]
        drawn = chance.choices(effects, [odds for odds, _ in self.minion_effects.values()], k=count)
        for effect in dict.fromkeys(drawn):
            points -= self.minion_effects[effect][1] * self._add_effect(card, effect)
        while points < card["cost"] + 0.5 and card["cost"] < _DEAREST:
            card["cost"] += 1
            points += 2
        if not card["cost"] / 2 < points < 2 * card["cost"] + 6:  # no price fits these effects
            return self._minion()
        body = round(points)
        attack = min(body - 1, round(body * chance.betavariate(3.5, 4)))
        return card | {"attack": attack, "health": body - attack}

    def _spell_or_trap(self, is_trap: bool) -> Data:
        card: Data = {"type": "trap" if is_trap else "spell"}
        if is_trap:
            card["when"] = spelled(self._chance.choice(list(TrapEvent)))
        points = self._add_effect(card, "fire" if is_trap else "cast")
        points += 0 if is_trap else self._add_keywords(card, self.spell_keywords)
        cost = round(points / (2.7 if is_trap else 2.3) - 0.3 + self._chance.gauss(0, 0.5))
        return card | {"cost": max(int(points > 1), min(cost, _DEAREST))}

    def _generated(self) -> Data:
        chance, kind = self._chance, self._chance.random()
        card = self._minion() if kind < 0.62 else self._spell_or_trap(is_trap=kind > 0.92)
        if chance.random() < 0.04:
            card |= {"cost": card["cost"] + 2, "cheaper_by": spelled(chance.choice(list(Tally)))}
        heroes = [CardClass.NEUTRAL, *CardClass]
        return card | {"class": spelled(chance.choice(heroes))}

    def _token(self) -> Data:
        attack, health = self._chance.randint(0, 4), self._chance.randint(1, 4)
        card = {"type": "minion", "token": True, "attack": attack, "health": health}
        self._add_keywords(card, self.minion_keywords)
        return card | {"cost": (attack + health) // 2}

    def _accepts(self, card: Card) -> bool:
        steps = (step for _, step in card.placed_steps())
        return not any(step.do == Verb.GAIN_PURR and step.times < 0 for step in steps)

    def _note(self, card: Card) -> None:
        if card.token:
            self._bodies[card.name] = card.attack + card.health

    def cards(self, count: int) -> list[Card]:
        """Tokens come first, for the others to summon."""
        made: list[Card] = []
        number = 0
        while len(made) < count:
            number += 1
            if len(made) < int(_TOKEN_SHARE * count):
                data = self._token()
            else:
                perturbing = self._chance.random() < _PERTURBED_SHARE
                data = self._perturbed() if perturbing else self._generated()
            name = f"Varied {number}"
            with suppress(pydantic.ValidationError):  # a draft that the schema refuses is dropped
                card = Card.model_validate(data | {"name": name})
                if name not in self._base and self._accepts(card):
                    made.append(card)
                    self._note(card)
        return made
