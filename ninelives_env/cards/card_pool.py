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
from .grammar_features import grammar_table
from .kit import POWERS, arrange_items
from .schema import CARD_FORMAT, Card, CardFile, Settings
from .spellings import in_one_spelling
from .text import rules_text

_FIXED_ROWS = ("yarn ball", "ghost")


def _table_order(card: Card) -> tuple[int, int, str]:
    key = name_key(card.name)
    if key in _FIXED_ROWS:
        return 0, _FIXED_ROWS.index(key), key
    return (1, 0, key) if card.token else (2, card.card_class, key)


def _content(card: Card) -> dict[str, Any]:
    return card.model_dump(exclude_defaults=True, mode="json")


class CardPool(BasePool[Card]):
    """Cards by name, in any letter case. It never changes; `load_cards` makes one.

    The engine and the compact observation know a card by its row: 0 is no card, then come the
    powers, the items, the tokens and the collectible cards. File order does not affect rows.

    `powers` holds the power in force for each class, and `key_items` the items in play. They are
    not among the cards by name.
    """

    def __init__(self, cards: Iterable[Card], settings: Settings) -> None:
        given = in_one_spelling(list(cards))
        powers = {c.card_class: c for c in (*POWERS, *given) if c.type == CardType.POWER}
        self.powers = tuple(powers.values())
        self._cards = sorted((c for c in given if c.is_held), key=_table_order)
        self.settings = settings = settings.together()
        own_items = [card for card in given if card.type == CardType.ITEM]
        items, in_play = arrange_items(own_items, settings)
        self.key_items = tuple(items[index] for index in in_play)
        self.own_items = tuple(item for item in self.key_items if any(item is c for c in own_items))
        self._item_rows = {name_key(item.name): FIRST_ITEM + i for i, item in enumerate(items)}
        super().__init__(self._cards, unlisted=[*self.powers, *items])
        self.table = compile_table(self._definitions, settings, in_play, self.row)

    def __repr__(self) -> str:
        return f"<CardPool of {len(self)} cards, {self.hash}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return pool_from_json, (self.json,)

    def text(self, name: str) -> str:
        """A card's rules text."""
        return rules_text(self.at(self.row(name)))

    def is_item(self, name: str) -> bool:
        """Whether an item of this pool has that name."""
        return name_key(name) in self._item_rows

    def item_row(self, name: str) -> int:
        """An item's row in the card table."""
        if not self.is_item(name):
            raise ValueError(unknown("item", name, (item.name for item in self.key_items)))
        return self._item_rows[name_key(name)]

    def deck_cards(self, hero: CardClass) -> list[Card]:
        """The cards that a deck of this class may hold."""
        allowed = (CardClass.NEUTRAL, hero)
        return [card for card in self._cards if not card.token and card.card_class in allowed]

    @cached_property
    def features(self) -> np.ndarray:
        """The card table that bots read: int32, one row of `features.COLUMNS` for each card."""
        return feature_table(self._definitions, self.__getitem__)

    @cached_property
    def all_features(self) -> np.ndarray:
        """`features`, followed by version 2's `GRAMMAR_COLUMNS`."""
        return np.hstack([self.features, grammar_table(self._definitions)])

    @property
    def view_defaults(self) -> dict[str, Any]:
        return {"settings": self.settings.written()}

    @property
    def version_needed(self) -> int:
        return 1 + bool(self.table["extended"][0])

    @cached_property
    def _written(self) -> list[Card]:
        """What a file must hold: the cards, and the powers and items that are not the usual."""
        pairs = zip(self.powers, POWERS, strict=True)
        powers = [new for new, usual in pairs if _content(new) != _content(usual)]
        return [*self._cards, *powers, *self.own_items]

    @cached_property
    def json(self) -> str:
        """The whole pool as a card file."""
        cards = [
            card.model_dump(by_alias=True, exclude_unset=True, mode="json")
            for card in self._written
        ]
        data = {"version": CARD_FORMAT, "settings": self.settings.written(), "cards": cards}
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
