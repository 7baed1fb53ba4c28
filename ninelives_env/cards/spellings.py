"""One spelling for all that a card can say in several ways, once its pool is known.

`Beasts` becomes the tag `Beast`, so that neither the rules text nor the hash tells them apart.
A card that short names can say keeps its spelling, and with it the hash of its pool.
"""

from collections.abc import Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any

from ninecommon.validation import Model, name_key

from .phrase_reader import trigger_named
from .phrases import Label, Selector, Trigger, labels_in
from .row_sets import label_keys
from .schema import Card
from .steps import Ability, Step

_IT, _THAT = Selector(anchor="it"), Selector(anchor="that")


def _about_subject(when: Any, steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """With no earlier step and no second party, `it` can only be what the event is about."""
    trigger = trigger_named(when) if isinstance(when, int) else when
    if not (steps and isinstance(trigger, Trigger)) or trigger.other:
        return steps
    changes = {field: _THAT for field in ("to", "origin") if getattr(steps[0], field) == _IT}
    return (steps[0].model_copy(update=changes), *steps[1:]) if changes else steps


class _Speller:
    def __init__(self, cards: Sequence[Card]) -> None:
        self.names = {name_key(card.name): card.name for card in cards if card.is_held}
        tags = sorted({tag for card in cards for tag in card.tags}, reverse=True)
        self.labels = self.names | {name_key(tag): tag for tag in tags}

    def _spelt(self, word: str, known: dict[str, str]) -> str:
        return next((known[key] for key in label_keys(word) if key in known), word)

    def _changes(self, model: Model) -> dict[str, Any]:
        new = {name: self.respelt(getattr(model, name)) for name in model.model_fields_set}
        if isinstance(model, Step) and model.card:
            new["card"] = self._spelt(model.card, self.names)
        elif isinstance(model, Ability):
            new["steps"] = _about_subject(model.when, new["steps"])
        elif isinstance(model, Card):
            new |= {"fire": _about_subject(model.when, new["fire"])} if model.fire else {}
            new |= {"keywords": tuple(sorted({*model.keywords}))} if model.keywords else {}
        return new

    def respelt(self, value: Any) -> Any:
        if isinstance(value, Label):
            return Label(self._spelt(value, self.labels))
        if isinstance(value, tuple):
            return tuple(map(self.respelt, value))
        if isinstance(value, Model):
            return value.model_copy(update=self._changes(value))
        if is_dataclass(value) and not isinstance(value, type):
            if hasattr(value, "parts") and not any(any(labels_in(p)) for p in value.parts()):
                return value
            return replace(
                value, **{f.name: self.respelt(getattr(value, f.name)) for f in fields(value)}
            )
        return value

    def card(self, card: Card) -> Card:
        steps = [step for _, step in card.placed_steps()]
        has_plural = any(step.card and name_key(step.card) not in self.names for step in steps)
        return self.respelt(card) if has_plural or not card.is_basic else card


def in_one_spelling(cards: Sequence[Card]) -> list[Card]:
    return list(map(_Speller(cards).card, cards))
