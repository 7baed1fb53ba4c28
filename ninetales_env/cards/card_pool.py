"""A checked, compiled set of cards."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any, Self

import numpy as np

from ninecommon.validation import name_key, unknown

from .compiler import compile_table
from .features import feature_table
from .schema import CARD_FORMAT, Card, CardFile, Settings
from .text import rules_text


class CardPool(Mapping[str, Card]):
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
        self.names = ["", *(card.name for card in self._cards)]
        self._rows = {name_key(card.name): row for row, card in enumerate(self._cards, 1)}
        self._exact_rows = {card.name: row for row, card in enumerate(self._cards, 1)}
        self.table = compile_table(self._cards, self.races, settings, self.row)

    def __getitem__(self, name: str) -> Card:
        if name_key(name) not in self._rows:
            raise KeyError(name)
        return self.at(self.row(name))

    def __iter__(self) -> Iterator[str]:
        return iter(self.names[1:])

    def __len__(self) -> int:
        return len(self._cards)

    def __repr__(self) -> str:
        return f"<9Tales CardPool of {len(self)} cards, {self.hash}>"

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
        return self._cards[row - 1]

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
