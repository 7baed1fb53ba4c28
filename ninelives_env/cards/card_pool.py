"""A checked, compiled set of cards."""

import hashlib
import json
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ninecommon.card_pool import BasePool
from ninecommon.validation import name_key, unknown

from ..engine.tables import FIRST_ITEM
from ..engine.vocabulary import CardClass, CardType
from .compiler import compile_table
from .features import feature_table
from .kit import KEY_ITEMS, POWERS
from .schema import CARD_FORMAT, Card, CardFile, Settings
from .text import rules_text

_FIXED_ROWS = ("yarn ball", "ghost")
_ITEM_ROWS = {name_key(item.name): row for row, item in enumerate(KEY_ITEMS, start=FIRST_ITEM)}


def _table_order(card: Card) -> tuple[int, int, str]:
    key = name_key(card.name)
    if key in _FIXED_ROWS:
        return 0, _FIXED_ROWS.index(key), key
    return (1, 0, key) if card.token else (2, card.card_class, key)


def _content(card: Card) -> dict[str, Any]:
    return card.model_dump(exclude_defaults=True, mode="json")


def item_row(name: str) -> int:
    if name_key(name) not in _ITEM_ROWS:
        raise ValueError(unknown("item", name, (item.name for item in KEY_ITEMS)))
    return _ITEM_ROWS[name_key(name)]


def is_item(name: str) -> bool:
    return name_key(name) in _ITEM_ROWS


class CardPool(BasePool[Card]):
    """Cards by name, in any letter case. It never changes; `load_cards` makes one.

    The engine and the compact observation know a card by its row: 0 is no card, then come the
    powers, the items, the tokens and the collectible cards. File order does not affect rows.

    `powers` holds the power in force for each class. They are not among the cards by name.
    """

    def __init__(self, cards: Iterable[Card], settings: Settings) -> None:
        given = list(cards)
        powers = {c.card_class: c for c in (*POWERS, *given) if c.type == CardType.POWER}
        self.powers = tuple(powers.values())
        self._cards = sorted((c for c in given if c.type != CardType.POWER), key=_table_order)
        super().__init__(self._cards, unlisted=[*self.powers, *KEY_ITEMS])
        self.settings = settings
        self.table = compile_table(self._definitions, settings, self.row)

    def __repr__(self) -> str:
        return f"<CardPool of {len(self)} cards, {self.hash}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return pool_from_json, (self.json,)

    def text(self, name: str) -> str:
        """A card's rules text."""
        return rules_text(self.at(self.row(name)))

    def deck_cards(self, hero: CardClass) -> list[Card]:
        """The cards that a deck of this class may hold."""
        allowed = (CardClass.NEUTRAL, hero)
        return [card for card in self._cards if not card.token and card.card_class in allowed]

    @cached_property
    def features(self) -> np.ndarray:
        """The card table that bots read: int32, one row of `features.COLUMNS` for each card."""
        return feature_table(self._definitions, self.__getitem__)

    @cached_property
    def _written(self) -> list[Card]:
        """What a file must hold to give this pool: the cards, and the powers that it replaces."""
        pairs = zip(self.powers, POWERS, strict=True)
        return self._cards + [new for new, usual in pairs if _content(new) != _content(usual)]

    @cached_property
    def json(self) -> str:
        """The whole pool as a card file."""
        cards = [
            card.model_dump(by_alias=True, exclude_unset=True, mode="json")
            for card in self._written
        ]
        data = {"version": CARD_FORMAT, "settings": self.settings.model_dump(), "cards": cards}
        return json.dumps(data, ensure_ascii=False)

    @cached_property
    def hash(self) -> str:
        """Changes with anything that affects play, and not with how a file was typed."""
        cards = [_content(card) for card in self._written]
        content = json.dumps([self.settings.model_dump(exclude_defaults=True), cards])
        return hashlib.sha256(content.encode()).hexdigest()[:16]


@lru_cache(maxsize=4)
def pool_from_json(text: str) -> CardPool:
    """The inverse of `CardPool.json`."""
    file = CardFile.model_validate(json.loads(text))
    return CardPool(map(Card.model_validate, file.cards), file.settings)
