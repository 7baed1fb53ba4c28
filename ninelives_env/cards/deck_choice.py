"""The names that a `decks=` argument may hold."""

import os
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from ninecommon.deck_choice import (
    HELD_OUT_LISTS,
    Named,
    ShippedDecks,
    choices_by_seat,
    with_files_inlined,
)

from .card_pool import CardPool
from .deck_file import HEROES, Deck, parse_deck, read_deck

_SHIPPED = ShippedDecks(Path(__file__).parent, read_deck)
STARTER_DECKS = _SHIPPED.starter_names
DECK_NAMES = (*STARTER_DECKS, *HEROES.members, "random", "starter", HELD_OUT_LISTS)

DeckName = str | os.PathLike[str] | Deck | None
SeatDecks = DeckName | Sequence[DeckName]
Decks = Sequence[SeatDecks] | None


@lru_cache(maxsize=64)
def _random_decks(names: tuple[str, ...], pool: CardPool) -> tuple[Deck, ...]:
    """One for each of the named classes that has cards enough."""
    size, copies = pool.settings.deck_size, pool.settings.max_copies
    heroes = [HEROES.parse(name) for name in names]
    decks = tuple(Deck(hero) for hero in heroes if len(pool.deck_cards(hero)) * copies >= size)
    if not decks:
        raise ValueError(
            f"decks: the pool has too few cards for a {' or '.join(names)} deck: "
            f"it takes {size} neutral or class cards, with at most {copies} copies of each"
        )
    return decks


@lru_cache(maxsize=16)
def _named_decks(pool: CardPool) -> Named[Deck]:
    classes = {name: (name,) for name in HEROES.members} | {"random": tuple(HEROES.members)}
    return _SHIPPED.named(pool, {k: partial(_random_decks, v, pool) for k, v in classes.items()})


def inline_deck_files(decks: Any) -> Any:
    """The same argument with each file's text in place of its path, fit to be stored."""
    return with_files_inlined(decks, DECK_NAMES)


def decks_by_seat(decks: Decks, pool: CardPool) -> list[list[Deck]]:
    """For each seat, the decks that a match draws one from."""
    return choices_by_seat(decks, _named_decks(pool), partial(parse_deck, pool=pool), Deck)
