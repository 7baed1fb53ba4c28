"""The names that a `decks=` argument may hold."""

import os
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from ninecommon.deck_choice import HELD_OUT_LISTS, choices_by_seat, with_files_inlined

from .card_pool import CardPool
from .deck_file import HEROES, Deck, parse_deck, read_deck

_STARTER_FILES = {path.stem: path for path in sorted(Path(__file__).parent.glob("decks/*.txt"))}
STARTER_DECKS = tuple(_STARTER_FILES)
_HELD_OUT_FILES = tuple(sorted(Path(__file__).parent.glob("data/held_out/*.txt")))
_NAMES = (*STARTER_DECKS, *HEROES.members, "random", "starter", HELD_OUT_LISTS)

DeckName = str | os.PathLike[str] | Deck | None
SeatDecks = DeckName | Sequence[DeckName]
Decks = Sequence[SeatDecks] | None


@lru_cache(maxsize=64)
def _listed_decks(paths: tuple[Path, ...], pool: CardPool) -> tuple[Deck, ...]:
    return tuple(read_deck(path, pool) for path in paths)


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
def _named_decks(pool: CardPool) -> dict[str, Callable[[], Sequence[Deck]]]:
    return {
        **{name: partial(_listed_decks, (path,), pool) for name, path in _STARTER_FILES.items()},
        **{name: partial(_random_decks, (name,), pool) for name in HEROES.members},
        "random": partial(_random_decks, tuple(HEROES.members), pool),
        "starter": partial(_listed_decks, tuple(_STARTER_FILES.values()), pool),
        HELD_OUT_LISTS: partial(_listed_decks, _HELD_OUT_FILES, pool),
    }


def inline_deck_files(decks: Any) -> Any:
    """The same argument with each file's text in place of its path, fit to be stored."""
    return with_files_inlined(decks, _NAMES)


def decks_by_seat(decks: Decks, pool: CardPool) -> list[list[Deck]]:
    """For each seat, the decks that a match draws one from."""
    return choices_by_seat(decks, _named_decks(pool), partial(parse_deck, pool=pool), Deck)
