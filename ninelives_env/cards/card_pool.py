"""A checked, compiled set of cards."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any, Self

import numpy as np

from ninecommon.validation import name_key, unknown

from ..engine.tables import FIRST_CARD, FIRST_ITEM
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


class CardPool(Mapping[str, Card]):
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
        self._rows = {name_key(c.name): row for row, c in enumerate(self._cards, FIRST_CARD)}
        self._exact_rows = {c.name: row for row, c in enumerate(self._cards, FIRST_CARD)}
        self._definitions = [*self.powers, *KEY_ITEMS, *self._cards]
        self.settings = settings
        self.names = ["", *(card.name for card in self._definitions)]
        self.table = compile_table(self._definitions, settings, self.row)

    def __getitem__(self, name: str) -> Card:
        if name_key(name) not in self._rows:
            raise KeyError(name)
        return self.at(self.row(name))

    def __iter__(self) -> Iterator[str]:
        return iter(self.names[FIRST_CARD:])

    def __len__(self) -> int:
        return len(self._cards)

    def __repr__(self) -> str:
        return f"<CardPool of {len(self)} cards, {self.hash}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CardPool) and self.hash == other.hash

    def __hash__(self) -> int:
        return hash(self.hash)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return pool_from_json, (self.json,)

    def row(self, name: str) -> int:
        row = self._exact_rows.get(name) or self._rows.get(name_key(name))
        if row is None:
            raise ValueError(unknown("card", name, self))
        return row

    def at(self, row: int) -> Card:
        """The card, item or power in a row of the card table."""
        return self._definitions[row - 1]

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
