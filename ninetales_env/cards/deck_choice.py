"""The names that a `decks=` argument may hold."""

import os
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import combinations, permutations
from pathlib import Path
from typing import Any

from ninecommon.deck_choice import (
    Named,
    ShippedDecks,
    choices_by_seat,
    with_files_inlined,
)

from .card_pool import CardPool
from .deck_file import Deck, parse_deck, read_deck
from .loader import load_cards

_SHIPPED = ShippedDecks(Path(__file__).parent, read_deck)
STARTER_DECKS = _SHIPPED.starter_names

DeckName = str | os.PathLike[str] | Deck | None
SeatDecks = DeckName | Sequence[DeckName]
Decks = Sequence[SeatDecks] | None


def _can_fill_a_deck(races: tuple[str, ...], pool: CardPool) -> bool:
    cards, settings = pool.deck_cards(*races), pool.settings
    legendaries = sum(card.legendary for card in cards)
    room = (len(cards) - legendaries) * settings.max_copies
    room += min(legendaries * settings.max_copies, settings.max_legendaries)
    return room >= settings.deck_size


@lru_cache(maxsize=256)
def _random_decks(wanted: tuple[str, ...], pool: CardPool) -> tuple[Deck, ...]:
    """One for each full set of races that includes those wanted and has cards enough."""
    settings = pool.settings
    if len(wanted) > settings.max_races:
        raise ValueError(f"decks: {len(wanted)} races, and the limit is {settings.max_races}")
    size = len(wanted) if len(wanted) > 1 else min(settings.max_races, len(pool.races))
    sets = (races for races in combinations(pool.races, size) if set(wanted) <= set(races))
    decks = tuple(Deck(races) for races in sets if _can_fill_a_deck(races, pool))
    if not decks:
        raise ValueError(
            f"decks: the pool has too few cards for a {'+'.join(wanted) or 'random'} deck: it "
            f"takes {settings.deck_size} of at most {settings.max_races} races, with at most "
            f"{settings.max_copies} copies of each and {settings.max_legendaries} legendary"
        )
    return decks


@lru_cache(maxsize=16)
def _named_decks(pool: CardPool) -> Named[Deck]:
    race_sets = [*permutations(pool.races, 1), *permutations(pool.races, 2)]
    by_races: Named[Deck] = {"+".join(s): partial(_random_decks, s, pool) for s in race_sets}
    return by_races | _SHIPPED.named(pool, {"random": partial(_random_decks, (), pool)})


def inline_deck_files(decks: Any) -> Any:
    """The same argument with each file's text in place of its path, fit to be stored."""
    return with_files_inlined(decks, _named_decks(load_cards()))


def decks_by_seat(decks: Decks, pool: CardPool) -> list[list[Deck]]:
    """For each seat, the decks that a match draws one from."""
    return choices_by_seat(decks, _named_decks(pool), partial(parse_deck, pool=pool), Deck)
