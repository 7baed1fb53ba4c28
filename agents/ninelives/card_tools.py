"""What `ninelives cards` needs to know of Nine Lives."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from ninecommon.validation import spelled
from ninelives_agents.core.cards import Line, notes_on_decks
from ninelives_agents.ninelives.compiled_pool import compiled_pool
from ninelives_env import STARTER_DECKS, CardPool, load_cards
from ninelives_env.cards.deck_choice import decks_by_seat
from ninelives_env.cards.deck_file import HEROES
from ninelives_env.cards.json_schema import card_file_schema as card_file_schema
from ninelives_env.cards.loader import Loader as Loader
from ninelives_env.cards.schema import Card
from ninelives_env.cards.text import rules_text
from ninelives_env.cards.writer import main_settings
from ninelives_env.cards.writer import pool_as_csv as pool_as_csv
from ninelives_env.cards.writer import pool_as_yaml as pool_as_yaml
from ninelives_env.engine.vocabulary import CardType


def _line(card: Card) -> Line:
    kind = f"{card.attack}/{card.health}" if card.type == CardType.MINION else spelled(card.type)
    return Line(card.cost, card.name, kind, rules_text(card))


def groups_of(pool: CardPool) -> dict[str, list[Line]]:
    groups: dict[str, list[Card]] = defaultdict(list)
    by_cost = sorted(pool.values(), key=lambda card: (card.token, card.card_class, card.cost))
    for card in [*pool.powers, *by_cost]:
        groups["tokens" if card.token else spelled(card.card_class)].append(card)
    listed = {}
    for title in sorted(groups, key=lambda title: (title == "tokens", title != "neutral")):
        count = sum(card.type != CardType.POWER for card in groups[title])
        listed[f"{title.title()} ({count})"] = [*map(_line, groups[title])]
    if pool.own_items or pool.settings.items:
        listed[f"Items ({len(pool.key_items)})"] = [*map(_line, pool.key_items)]
    return listed


def settings_of(pool: CardPool) -> dict[str, Any]:
    """The items have a list of their own."""
    settings = main_settings(pool).items()
    return {k: ("no", "yes")[v] if isinstance(v, bool) else v for k, v in settings if k != "items"}


def client_keys(pool: CardPool) -> dict[str, Any]:
    return {"compiled": compiled_pool(pool)}


def base_cards(builtin: bool) -> Mapping[str, Card]:
    """Those that files are read on top of."""
    return load_cards(builtin=builtin)


def notes_on(pool: CardPool, starters: bool) -> Iterator[str]:
    usual = settings_of(load_cards())
    if changed := [f"{k} {v}" for k, v in settings_of(pool).items() if v != usual.get(k)]:
        yield f"the settings that are not the usual: {', '.join(changed)}"
    if pool.own_items or pool.settings.items:
        yield f"the items in play: {', '.join(item.name for item in pool.key_items)}"
    for card in (*pool.values(), *pool.own_items):
        if card.type != CardType.MINION and not card.on_play:
            yield f"{card.name!r} has no steps, so it does nothing"
    deal = partial(decks_by_seat, pool=pool)
    yield from notes_on_decks(HEROES.members, STARTER_DECKS if starters else (), deal)
