"""What a `decks=` argument means."""

import os
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from .card_pool import BasePool
from .deck_file import deck_text
from .validation import quote, unknown, word_key

Deck = TypeVar("Deck")
Pool = TypeVar("Pool", bound=BasePool)
Named = dict[str, Callable[[], Sequence[Deck]]]  # a name's decks are made when it is used

HELD_OUT_LISTS = "held_out_lists"  # the suites' `held_out` also brings the suite's cards


class ShippedDecks(Generic[Deck, Pool]):
    """The starter decks and the held-out lists in a game's `cards/` folder."""

    def __init__(self, folder: Path, read: Callable[[Path, Pool], Deck]) -> None:
        self._starters = tuple(sorted(folder.glob("decks/*.txt")))
        self._held_out = tuple(sorted(folder.glob("data/held_out/*.txt")))
        self._read = lru_cache(64)(lambda paths, pool: tuple(read(path, pool) for path in paths))
        self.starter_names = tuple(path.stem for path in self._starters)

    def named(self, pool: Pool, random_decks: Named[Deck]) -> Named[Deck]:
        """Those lists by name, beside the game's names for random decks."""
        return {
            **{path.stem: partial(self._read, (path,), pool) for path in self._starters},
            **random_decks,
            "starter": partial(self._read, self._starters, pool),
            HELD_OUT_LISTS: partial(self._read, self._held_out, pool),
        }


def for_both_seats(decks: Any) -> Any:
    """HELD_OUT_LISTS alone stands for both seats. Anything else is given back."""
    is_for_both = isinstance(decks, str) and word_key(decks) == HELD_OUT_LISTS
    return [HELD_OUT_LISTS] * 2 if is_for_both else decks


def choices_by_seat(
    decks: object,
    named: Named[Deck],
    parse: Callable[[str, str], Deck],
    deck_type: type[Deck],
) -> list[list[Deck]]:
    """For each seat, the decks that a match draws one from.

    `named` gives the decks of each built-in name, and None stands for its `random`. `parse` takes
    a deck's text and the name of its source.
    """

    def decks_of(name: object) -> Sequence[Deck]:
        if isinstance(name, deck_type):
            return [name]
        if name is None:
            return named["random"]()
        if not isinstance(name, str | os.PathLike):
            raise ValueError(f"decks: expected a deck's name or a path, not {quote(name)}")
        if isinstance(name, str) and "\n" in name:
            return [parse(name, "decks")]
        if isinstance(name, str) and word_key(name) in named:
            return named[word_key(name)]()
        if not os.path.exists(name):
            raise ValueError(f"decks: no such file, and {unknown('deck', os.fspath(name), named)}")
        return [parse(deck_text(Path(name)), str(Path(name)))]

    decks = (None, None) if decks is None else for_both_seats(decks)
    if isinstance(decks, str) or not isinstance(decks, Sequence) or len(decks) != 2:
        expected = f"one for each of two seats, or {HELD_OUT_LISTS!r}"
        raise ValueError(f"decks: expected {expected}, not {quote(decks)}")
    choices = []
    for seat in decks:
        names = seat if isinstance(seat, Sequence) and not isinstance(seat, str) else [seat]
        if not names:
            raise ValueError("decks: a seat's list of decks is empty")
        choices.append([deck for name in names for deck in decks_of(name)])
    return choices


def with_files_inlined(decks: Any, names: Collection[str]) -> Any:
    """The same argument with each file's text in place of its path. `names` are built in."""
    if isinstance(decks, list | tuple):
        return [with_files_inlined(entry, names) for entry in decks]
    if isinstance(decks, str) and word_key(decks) not in names and os.path.isfile(decks):
        return deck_text(Path(decks)) + "\n"
    return decks
