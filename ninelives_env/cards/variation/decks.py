"""A pool with varied cards added, and decks that mix the two."""

import json
import random
from contextlib import suppress
from typing import Literal

from ninecommon.validation import unknown

from ...engine.constants import MAX_CARDS
from ...engine.vocabulary import CardClass
from ..card_pool import CardPool
from ..deck_choice import STARTER_DECKS, decks_by_seat
from ..deck_file import Deck
from ..schema import Card
from .generator import CardMaker
from .whole_grammar import WholeGrammarMaker

_MAKERS = {"basic": CardMaker, "whole": WholeGrammarMaker}
_DECKS_A_CARD = 4
_STARTER_SHARE = 0.1  # of the decks with no varied card

Rows = dict[CardClass, list[int]]


def _rows_by_class(cards: list[Card], pool: CardPool) -> Rows:
    rows: Rows = {hero: [] for hero in CardClass}
    for card in cards:
        if not card.token:
            rows[card.card_class].append(pool.row(card.name))
    return rows


def _draw_deck(
    chance: random.Random, hero: CardClass, own: Rows, varied: Rows, share: float, pool: CardPool
) -> Deck:
    """Half of all decks take their cards in full sets, as built decks do."""
    size, limit = pool.settings.deck_size, pool.settings.max_copies
    copies = chance.choice([1, min(limit, 3)])
    rows: list[int] = []
    while len(rows) < size:
        source = varied if chance.random() < share else own
        if group := source[chance.choice([CardClass.NEUTRAL, hero])]:
            row = chance.choice(group)
            rows += [row] * min(copies, limit - rows.count(row))
    return Deck(hero, tuple(sorted(rows[:size])))


def _starters(base: CardPool, pool: CardPool) -> list[Deck]:
    """Those that the base pool can build."""
    decks = []
    for name in STARTER_DECKS:
        with suppress(ValueError):
            (deck,), _ = decks_by_seat((name, name), base)
            decks.append(Deck(deck.hero, tuple(pool.row(base.names[row]) for row in deck.rows)))
    return decks


def vary_cards(
    base: CardPool,
    count: int,
    share: float,
    seed: int,
    grammar: Literal["basic", "whole"] | None = None,
) -> tuple[CardPool, list[list[Deck]]]:
    """`base` with `count` more cards, and a `decks` argument in which `share` of decks use them.

    New cards are in the short names (`basic`) or the `whole` grammar: by default, as `base` is.
    """
    grammar = grammar or ("whole" if base.table["extended"] else "basic")
    if grammar not in _MAKERS:
        raise ValueError(unknown("grammar", grammar, _MAKERS))
    chance = random.Random(seed)
    heroes = [deck.hero for deck in decks_by_seat(None, base)[0]]
    added = _MAKERS[grammar](base, chance).cards(min(count, MAX_CARDS - len(base)))
    given = [Card.model_validate(card) for card in json.loads(base.json)["cards"]]
    pool = CardPool(given + added, base.settings)
    own, varied = _rows_by_class(list(base.values()), pool), _rows_by_class(added, pool)
    starters, decks = _starters(base, pool), []
    for _ in range(_DECKS_A_CARD * (count + len(base))):
        part = chance.uniform(0.6, 0.999) if chance.random() < share else 0.0
        if not part and starters and chance.random() < _STARTER_SHARE:
            decks.append(chance.choice(starters))
        else:
            decks.append(_draw_deck(chance, chance.choice(heroes), own, varied, part, pool))
    return pool, [decks, decks]
