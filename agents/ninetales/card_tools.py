"""What `ninelives cards` needs to know of 9Tales."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from ninecommon.validation import spelled
from ninelives_agents.core.cards import Line, notes_on_decks
from ninelives_agents.core.files import cards_text
from ninetales_env import STARTER_DECKS, CardPool, load_cards
from ninetales_env.cards.deck_choice import decks_by_seat
from ninetales_env.cards.loader import Loader as Loader
from ninetales_env.cards.schema import Card
from ninetales_env.cards.text import rules_text
from ninetales_env.engine.vocabulary import CardType

pool_as_yaml = cards_text


def _line(card: Card) -> Line:
    is_creature = card.type == CardType.CREATURE
    kind = f"{card.attack}/{card.health}" if is_creature else spelled(card.type).split("_")[0]
    return Line(
        card.preparation, card.name, kind, "Legendary. " * card.legendary + rules_text(card)
    )


def groups_of(pool: CardPool) -> dict[str, list[Line]]:
    groups = [(race, pool.deck_cards(race)) for race in pool.races]
    groups.append(("tokens", [card for card in pool.values() if card.token]))
    return {
        f"{title.title()} ({len(cards)})": sorted(map(_line, cards))
        for title, cards in groups
        if cards
    }


def settings_of(pool: CardPool) -> dict[str, Any]:
    return pool.settings.model_dump()


def client_keys(pool: CardPool) -> dict[str, Any]:
    """None, as no client runs this game's rules."""
    return {}


def base_cards(builtin: bool) -> Mapping[str, Card]:
    return load_cards() if builtin else {}


def notes_on(pool: CardPool, starters: bool) -> Iterator[str]:
    deal = partial(decks_by_seat, pool=pool)
    return notes_on_decks(pool.races, STARTER_DECKS if starters else (), deal)
