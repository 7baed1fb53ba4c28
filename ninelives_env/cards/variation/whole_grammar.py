"""Making cards of the whole grammar, with tags, at about a fair price."""

import random
from contextlib import suppress

import pydantic

from ninecommon.validation import spelled

from ..card_pool import CardPool
from ..idle_steps import idle_steps
from ..schema import Card
from .basic_steps import Data
from .generator import CardMaker
from .phrases import PhraseMaker, Scope
from .prices import KEYWORD_POINTS, Pricer
from .steps import StepMaker

_TAGS = ("Tabby", "Ginger", "Siamese")  # for a pool that has too few
_ORNAMENT = 0.25
_SHORT_NAMES_SHARE = 0.3  # of effects: they are aimed more often, which asks most of a policy
_TAGGED_SHARE = 0.5
_DRAWBACKS = 0.08
_WORTHS = (0.8, 14.0)  # of an effect that is worth its words, and that a price can fit
_MINION_KEYWORDS = {spelled(keyword): points for keyword, points in KEYWORD_POINTS.items()}
_TYPES: dict[str, Data] = {"cast": {"type": "spell"}, "fire": {"type": "trap"}}
_MINION = {"type": "minion", "attack": 1, "health": 1}


class WholeGrammarMaker(CardMaker):
    minion_effects = CardMaker.minion_effects | {"triggers": (0.4, 1.0), "purrcry": (0.55, 0.8)}
    minion_keywords = _MINION_KEYWORDS
    spell_keywords = CardMaker.spell_keywords | {"lifesteal": 0.5, "poison": 1.5}
    keyword_odds = 0.025

    def __init__(self, base: CardPool, chance: random.Random) -> None:
        super().__init__(base, chance)
        tags = sorted({tag for card in base.values() for tag in card.tags})
        self._tags = tags if len(tags) >= len(_TAGS) else sorted({*tags, *_TAGS})
        # A phrase may name a card in place of a tag, and names a tag only once some card has it.
        self._phrases = PhraseMaker(chance, tags or ["Kitten"], _ORNAMENT)
        self._pricer = Pricer(self._bodies)

    def _draft(self, effect: str) -> Data:
        """The fields of a card that hold the effect."""
        phrases, when, is_held = self._phrases, effect, effect not in (*_TYPES, "farewell")
        scope = Scope(["self"] * is_held, effect in ("purrcry", "cast"), is_open=effect == "aura")
        if effect in ("triggers", "fire"):
            when, scope = phrases.trigger(is_held, is_trap=effect == "fire")
        count = 1 + phrases.adorns(2 if effect == "cast" else 0.4)
        steps = StepMaker(phrases, list(self._bodies)).steps(scope, count, when)
        if effect == "triggers":
            return {effect: [{"when": when, "steps": steps}]}
        return {effect: steps} | ({"when": when} if effect == "fire" else {})

    def _add_effect(self, card: Data, effect: str) -> float:
        if effect != "triggers" and self._chance.random() < _SHORT_NAMES_SHARE:
            return super()._add_effect(card, effect)
        sign = -1 if effect not in _TYPES and self._chance.random() < _DRAWBACKS else 1
        while True:
            draft = self._draft(effect)
            with suppress(pydantic.ValidationError):
                bare = {"name": "Draft", "cost": 0} | _TYPES.get(effect, _MINION)
                read = Card.model_validate(bare | draft)
                if effect == "triggers":
                    points = self._pricer.ability(read.triggers[0])
                else:
                    points = self._pricer.steps(getattr(read, effect))
                if _WORTHS[0] <= sign * points <= _WORTHS[1] and not any(idle_steps(read)):
                    card |= draft
                    return points

    def _tagged(self, card: Data) -> Data:
        if card["type"] != "minion" or self._chance.random() > _TAGGED_SHARE:
            return card
        return card | {"tags": [self._chance.choice(self._tags)]}

    def _token(self) -> Data:
        return self._tagged(super()._token())

    def _generated(self) -> Data:
        card, phrases, kind = super()._generated(), self._phrases, self._chance.random()
        in_hand = Scope(is_open=True)
        if kind < 0.03:
            card |= {"cost": card["cost"] + 2, "cheaper_by": f"count of {phrases.counted(in_hand)}"}
        elif kind < 0.06:
            card |= {"cost": card["cost"] + 1, "cheaper_by": 2}
            card["cheaper_if"] = phrases.condition(in_hand)
        elif kind < 0.08:
            card |= {"cost": max(0, card["cost"] - 1), "needs": phrases.condition(in_hand)}
        elif kind < 0.12 and card.get("health", 0) > 1:
            card |= {"health": card["health"] - 1, "spell_damage": 1}
        return self._tagged(card)

    def _accepts(self, card: Card) -> bool:
        return not any(idle_steps(card))

    def _note(self, card: Card) -> None:
        super()._note(card)
        self._phrases.tags = sorted({*self._phrases.tags, *card.tags})
