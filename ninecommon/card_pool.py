"""What every game's pool of cards does."""

import os
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Protocol, Self, TypeVar

import numpy as np

from .validation import name_key, unknown


class _Named(Protocol):
    @property
    def name(self) -> str: ...


Card = TypeVar("Card", bound=_Named)


class BasePool(Mapping[str, Card]):
    """Cards by name, in any letter case. Pools of one game are equal if their `hash` is.

    Row 0 of the card table is no card. Then come `unlisted`, which are not among the cards by
    name, and `cards`.
    """

    table: np.ndarray  # the one record that the rules read

    def __init__(self, cards: Sequence[Card], unlisted: Sequence[Card] = ()) -> None:
        self._definitions = [*unlisted, *cards]
        self._exact_rows = {card.name: row for row, card in enumerate(cards, 1 + len(unlisted))}
        self._rows = {name_key(name): row for name, row in self._exact_rows.items()}
        self.names = ["", *(card.name for card in self._definitions)]

    @property
    @abstractmethod
    def hash(self) -> str: ...

    @property
    @abstractmethod
    def json(self) -> str:
        """The whole pool as a card file."""

    @property
    @abstractmethod
    def features(self) -> np.ndarray:
        """The card table that bots read, in version 1."""

    @property
    def all_features(self) -> np.ndarray:
        """`features`, followed by the columns of any later versions."""
        return self.features

    @property
    def view_defaults(self) -> dict[str, Any]:
        """What a client needs beside the card table, for the keys that a view leaves out."""
        return {}

    @property
    def version_needed(self) -> int:
        """The earliest version of the observation that shows all that these cards can do."""
        return 1

    @abstractmethod
    def text(self, name: str) -> str:
        """A card's rules text."""

    def __getitem__(self, name: str) -> Card:
        if name not in self._exact_rows and name_key(name) not in self._rows:
            raise KeyError(name)
        return self.at(self.row(name))

    def __iter__(self) -> Iterator[str]:
        return iter(self._exact_rows)

    def __len__(self) -> int:
        return len(self._exact_rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.hash == other.hash

    def __hash__(self) -> int:
        return hash(self.hash)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def row(self, name: str) -> int:
        """A card's row in the card table."""
        row = self._exact_rows.get(name) or self._rows.get(name_key(name))
        if row is None:
            raise ValueError(unknown("card", name, self))
        return row

    def at(self, row: int) -> Card:
        """What a row of the card table holds."""
        return self._definitions[row - 1]


Cards = BasePool | str | os.PathLike[str] | None  # what a `cards=` argument takes
