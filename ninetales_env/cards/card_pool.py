"""A checked, compiled set of cards."""

import hashlib
import json
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ninecommon.card_pool import BasePool
from ninecommon.validation import name_key

from .compiler import compile_table
from .features import feature_table
from .schema import CARD_FORMAT, Card, CardFile, Settings
from .text import rules_text


class CardPool(BasePool[Card]):
    """Cards by name, in any letter case. It never changes; `load_cards` makes one.

    The engine and the compact observation know a card by its row: 0 is no card, then come the
    tokens and each race's cards. The order of the cards in their files does not affect rows.
    """

    def __init__(self, cards: Iterable[Card], races: Iterable[str], settings: Settings) -> None:
        self.races = tuple(races)
        self.settings = settings
        self._cards = sorted(
            cards, key=lambda c: (-1 if c.token else self.races.index(c.race), name_key(c.name))
        )
        super().__init__(self._cards)
        self.table = compile_table(self._cards, self.races, settings, self.row)

    def __repr__(self) -> str:
        return f"<9Tales CardPool of {len(self)} cards, {self.hash}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return pool_from_json, (self.json,)

    def text(self, name: str) -> str:
        """A card's rules text."""
        return rules_text(self.at(self.row(name)))

    def deck_cards(self, *races: str) -> list[Card]:
        """The cards that a deck of these races may hold."""
        return [card for card in self._cards if not card.token and card.race in races]

    @cached_property
    def features(self) -> np.ndarray:
        """The card table that bots read: int32, one row of `features.COLUMNS` for each card."""
        return feature_table(self._cards, self.races, self.__getitem__)

    @cached_property
    def json(self) -> str:
        """The whole pool as a card file."""
        data = {
            "version": CARD_FORMAT,
            "game": "ninetales",
            "settings": self.settings.model_dump(),
            "races": self.races,
            "cards": [card.model_dump(exclude_unset=True, mode="json") for card in self._cards],
        }
        return json.dumps(data, ensure_ascii=False)

    @cached_property
    def hash(self) -> str:
        """Changes with anything that affects play, and not with how a file was typed."""
        cards = [card.model_dump(exclude_defaults=True, mode="json") for card in self._cards]
        content = json.dumps([self.settings.model_dump(exclude_defaults=True), self.races, cards])
        return hashlib.sha256(content.encode()).hexdigest()[:16]


@lru_cache(maxsize=4)
def pool_from_json(text: str) -> CardPool:
    """The inverse of `CardPool.json`."""
    file = CardFile.model_validate(json.loads(text))
    return CardPool(map(Card.model_validate, file.cards), file.races, file.settings)
