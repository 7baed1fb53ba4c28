"""From `decks` and `first` to the tables that start a match."""

from typing import Self

from ninecommon.match_setup import BaseMatchSetup, YardRules
from ninecommon.validation import one_of, quote

from .cards.card_pool import CardPool
from .cards.deck_choice import Decks, decks_by_seat
from .engine import kernels
from .engine.state import GAME
from .engine.tables import RECIPE, SETUP


class MatchSetup(BaseMatchSetup[CardPool]):
    game_record, setup_record, recipe_record = GAME, SETUP, RECIPE
    start = kernels.start

    @classmethod
    def of(cls, decks: Decks, yard_rules: YardRules, first: int | None, pool: CardPool) -> Self:
        if yard_rules:
            raise ValueError(f"yard_rules: 9Tales has none, and was given {quote(yard_rules)}")
        one_of("first", first, (None, 0, 1))
        near, far = decks_by_seat(decks, pool)
        recipes = RECIPE.zeros(len(near) + len(far))
        recipes["races"] = [
            0 if deck.rows else sum(1 << pool.races.index(race) for race in deck.races)
            for deck in near + far
        ]
        for cards, deck in zip(recipes["cards"], near + far, strict=True):
            if deck.rows:
                cards[: len(deck.rows)] = deck.rows
        setup = SETUP.zeros()
        setup["first"] = -1 if first is None else first
        setup["recipe_start"] = 0, len(near), len(recipes)
        return cls(setup, recipes)
