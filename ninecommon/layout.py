"""How a game describes its compact observation and its actions to a network that knows no game."""

from dataclasses import dataclass
from typing import NamedTuple


class Number(NamedTuple):
    """A network input: `column` times `factor`, kept within plus and minus `limit`."""

    column: int
    factor: float
    limit: float = 4.0


class Flag(NamedTuple):
    """A network input that is one bit of `column`. Version 1 has none."""

    column: int
    bit: int

    @property
    def factor(self) -> float:
        return 1 / (1 << self.bit)

    @property
    def limit(self) -> float:
        return 1.0


ZERO = Number(0, 0.0)
Input = Number | Flag


class Place(NamedTuple):
    """A part of the table that actions aim at. All places have as many cards and numbers."""

    cards: tuple[int, ...]
    numbers: tuple[Input, ...]


class Pointer(NamedTuple):
    """What an action is made of. Actions of one `kind` differ only in their card and place."""

    kind: str
    card: int | None  # the column of the card that acts
    numbers: tuple[Input, ...]
    place: int | None
    side: int  # which side of the place, counted from 0


class Count(NamedTuple):
    """A number of the game that some cards grow with: those with a value in `card_column`."""

    card_column: str
    numbers: tuple[Number, ...]  # which add up to it
    usual: float


class EventWords(NamedTuple):
    """A token is a row of `fields`, and names its kind and its places by their index here."""

    fields: tuple[str, ...] = ()
    kinds: tuple[str | None, ...] = ()
    places: tuple[str | None, ...] = ()


@dataclass(frozen=True)
class Layout:
    version: int  # of the observation
    fields: tuple[str, ...]  # the name of each column of the compact observation
    moves: tuple[str, ...]  # the text of each action
    card_columns: dict[str, int]  # the card table's columns, with a typical large value
    numbers: tuple[Input, ...]  # about the whole game
    bags: dict[str, tuple[int, ...]]  # columns of cards whose order does not matter
    places: tuple[Place, ...]
    sides: int  # of each place
    pointers: tuple[Pointer, ...]  # by action
    subsets: range  # action `subsets[n]` does at once all that n's bits do alone
    counts: tuple[Count, ...] = ()
    later_bags: int = 0  # how many of `bags`, from the first, version 1 lacks
    events: EventWords = EventWords()  # noqa: RUF009 (a tuple)
    # What adds up to the damage that would end the enemy, and the mover.
    lives: tuple[tuple[Number, ...], ...] = ((ZERO,), (ZERO,))
