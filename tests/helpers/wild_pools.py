"""Senseless pools of the whole grammar, with extreme numbers and random settings."""

import random
from contextlib import suppress
from functools import cache

import pydantic

from ninecommon.validation import spelled
from ninelives_env import load_cards
from ninelives_env.cards.card_pool import CardPool
from ninelives_env.cards.schema import TYPE_FIELDS, Card, Settings
from ninelives_env.cards.variation.phrases import PhraseMaker, Scope
from ninelives_env.cards.variation.steps import StepMaker
from ninelives_env.engine.constants import MAX_NUMBER
from ninelives_env.engine.verbs import Verb
from ninelives_env.engine.vocabulary import CardClass, CardType, TrapEvent

_TAGS = ("Red", "Tall Hat", "Card 3")  # the last is a card's name
_TYPES = [CardType.MINION, CardType.SPELL, CardType.MINION] * 2 + [CardType.MINION, CardType.TRAP]
_MINION_EFFECTS = ("purrcry", "farewell", "aura", "triggers", "turn_start", "bell", "ally_death")
_MINION_ODDS = (0.6, 0.4, 0.35, 0.5, 0.1, 0.1, 0.1)
_SETTINGS = {
    "lives": (3, 12, 40, 300),
    "hand_size": (1, 3, 5, 7),
    "max_purr": (2, 5, 12, MAX_NUMBER),
    "lanes": (1, 2, 3, 4),
    "deck_size": (4, 12, 64),
    "max_copies": (3, 64),
    "max_turns": (30,),
    "lantern_bonus": (1, MAX_NUMBER),
    "timer_counts": ("all_turns",),
    **{
        name: (not field.default,)
        for name, field in Settings.model_fields.items()
        if field.annotation is bool
    },
}


class _WildSteps(StepMaker):
    def verb_odds(self, verb):
        return 4 if verb in (Verb.DAMAGE, Verb.CANCEL, Verb.CHOOSE_ONE, Verb.GRANT) else 1

    def plain_number(self, verb):
        if self.phrases.chance.random() < 0.85:
            return super().plain_number(verb)
        return self.phrases.any_of(0, -1, 9, 70, MAX_NUMBER, -MAX_NUMBER)


class _WildCards:
    def __init__(self, chooser, count):
        self.chooser = chooser
        self.phrases = PhraseMaker(chooser, _TAGS, ornament=chooser.choice([0.1, 0.25, 0.4]))
        minions = [f"Card {n}" for n in range(count) if _TYPES[n % len(_TYPES)] == CardType.MINION]
        self.steps = _WildSteps(self.phrases, minions)

    def _effect(self, field, is_held):
        scope = Scope(["self"] * is_held, field in ("purrcry", "cast"), is_open=field == "aura")
        when = field
        if field in ("triggers", "fire"):
            when, scope = self.phrases.trigger(is_held, is_trap=field == "fire")
        if field == "fire" and self.chooser.random() < 0.3:
            when = spelled(self.chooser.choice(list(TrapEvent)))
        steps = self.steps.steps(scope, self.chooser.randint(1, 3), when)
        if field == "triggers":
            return {field: [{"when": when, "steps": steps}] * self.chooser.choice([1, 1, 1, 4])}
        return {field: steps} | ({"when": when} if field == "fire" else {})

    def _draft(self, field, kind):
        in_hand = Scope(is_open=True)
        if field == "needs":
            return {field: self.phrases.condition(in_hand)}
        if field == "cheaper_by":
            condition = self.phrases.any_of(None, self.phrases.condition(in_hand))
            return {field: self.phrases.amount(in_hand), "cheaper_if": condition}
        return self._effect(field, is_held=kind == CardType.MINION)

    def card(self, name, kind, **fields):
        chooser = self.chooser
        keywords = [spelled(k) for k in TYPE_FIELDS[kind][2] if chooser.random() < 0.1]
        card = {"name": name, "type": spelled(kind), "cost": chooser.randrange(4)} | fields
        card |= {"keywords": keywords, "tags": chooser.sample(_TAGS[:2], chooser.randrange(3))}
        odds = {"fire" if kind == CardType.TRAP else "cast": 1}
        if kind == CardType.MINION:
            card |= {"attack": chooser.randrange(4), "health": chooser.randint(1, 5)}
            card |= {"spell_damage": chooser.choice([0] * 12 + [1, MAX_NUMBER])}
            odds = dict(zip(_MINION_EFFECTS, _MINION_ODDS, strict=True))
        odds |= {"needs": 0.05, "cheaper_by": 0.1 * (kind <= CardType.TRAP)}
        for field in (field for field in odds if chooser.random() < odds[field]):
            for _ in range(100):
                with suppress(pydantic.ValidationError):
                    draft = card | self._draft(field, kind)
                    Card.model_validate(draft)
                    card = draft
                    break
        return Card.model_validate(card)


@cache
def wild_pool(seed, count=40):
    """Most have other settings, and items of their own."""
    chooser = random.Random(seed)
    maker, heroes = _WildCards(chooser, count), list(map(spelled, CardClass))
    cards = list(load_cards(builtin=False).values())
    for number in range(count):
        fields = {"class": chooser.choice(heroes[:1] * 20 + heroes), "token": number % 13 == 12}
        cards.append(maker.card(f"Card {number}", _TYPES[number % len(_TYPES)], **fields))
    for hero in chooser.sample(heroes[1:], 2):
        cards.append(maker.card(f"{hero} power", CardType.POWER, **{"class": hero}))
    settings = {}
    if seed // 2 % 4:
        for turn, (name, values) in enumerate(_SETTINGS.items(), start=seed // 2):
            if turn % 5 == 0 or chooser.random() < 0.2:  # so that a few pools change them all
                settings[name] = chooser.choice(values)
        settings["start_light"] = chooser.randrange(settings.get("lanes", 5))
        if settings.get("deck_size") == 64:
            settings["max_copies"] = 64
        items = [f"Item {number}" for number in range(chooser.randrange(5))]
        cards += [maker.card(name, CardType.ITEM, cost=0) for name in items]
        settings["items"] = items + chooser.sample(
            ["Magnet", "Candle", "Box"], chooser.randrange(4)
        )
    return CardPool(cards, Settings(**settings))
