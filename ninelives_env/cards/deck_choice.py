"""What a `decks=` argument means."""

import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..validation import quote, read_text, unknown, word_key
from .card_pool import CardPool
from .deck_file import HEROES, MAX_BYTES, Deck, parse_deck, read_deck

_STARTER_FILES = {path.stem: path for path in sorted(Path(__file__).parent.glob("decks/*.txt"))}
STARTER_DECKS = tuple(_STARTER_FILES)
_NAMES = (*STARTER_DECKS, *HEROES.members, "random", "starter")

DeckName = str | os.PathLike[str] | Deck | None
SeatDecks = DeckName | Sequence[DeckName]
Decks = Sequence[SeatDecks] | None


@lru_cache(maxsize=64)
def _starter_deck(name: str, pool: CardPool) -> Deck:
    return read_deck(_STARTER_FILES[name], pool)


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


def _decks_named(name: DeckName, pool: CardPool) -> Sequence[Deck]:
    if isinstance(name, Deck):
        return [name]
    if name is not None and not isinstance(name, str | os.PathLike):
        raise ValueError(f"decks: expected a deck's name, a class or a path, not {quote(name)}")
    if isinstance(name, str) and "\n" in name:
        return [parse_deck(name, "decks", pool)]
    key = word_key(name) if isinstance(name, str) else None
    if name is None or key == "random":
        return _random_decks(tuple(HEROES.members), pool)
    if key in HEROES.members:
        return _random_decks((key,), pool)
    if key == "starter":
        return [_starter_deck(starter, pool) for starter in STARTER_DECKS]
    if key in _STARTER_FILES:
        return [_starter_deck(key, pool)]
    if not os.path.exists(name):
        raise ValueError(f"decks: no such file, and {unknown('deck', os.fspath(name), _NAMES)}")
    return [read_deck(Path(name), pool)]


def inline_deck_files(decks: Any) -> Any:
    """The same argument with each file's text in place of its path, fit to be stored."""
    if isinstance(decks, list | tuple):
        return [inline_deck_files(entry) for entry in decks]
    if isinstance(decks, str) and word_key(decks) not in _NAMES and os.path.isfile(decks):
        return read_text(Path(decks), MAX_BYTES) + "\n"
    return decks


def decks_by_seat(decks: Decks, pool: CardPool) -> list[list[Deck]]:
    """For each seat, the decks that a match draws one from."""
    if decks is None:
        decks = (None, None)
    if isinstance(decks, str) or not isinstance(decks, Sequence) or len(decks) != 2:
        raise ValueError(f"decks: expected one for each of two seats, not {quote(decks)}")
    choices = []
    for seat in decks:
        names = seat if isinstance(seat, Sequence) and not isinstance(seat, str) else [seat]
        if not names:
            raise ValueError("decks: a seat's list of decks is empty")
        choices.append([deck for name in names for deck in _decks_named(name, pool)])
    return choices
