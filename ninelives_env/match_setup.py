"""From `decks`, `yard_rules` and `first` to the tables that start a match."""

from collections.abc import Iterable
from typing import Self

from ninecommon.match_setup import BaseMatchSetup
from ninecommon.validation import Words, one_of

from .cards.card_pool import CardPool
from .cards.deck_choice import Decks, decks_by_seat
from .engine import kernels
from .engine.state import GAME
from .engine.tables import RECIPE, SETUP
from .engine.vocabulary import YardRule

YARD_RULES = Words("yard rule", YardRule)
YardRules = Iterable[str] | None


class MatchSetup(BaseMatchSetup[CardPool]):
    game_record, setup_record, recipe_record = GAME, SETUP, RECIPE
    start = kernels.start

    @classmethod
    def of(cls, decks: Decks, yard_rules: YardRules, first: int | None, pool: CardPool) -> Self:
        one_of("first", first, (None, 0, 1))
        near, far = decks_by_seat(decks, pool)
        recipes = RECIPE.zeros(len(near) + len(far))
        for recipe, deck in zip(recipes, near + far, strict=True):
            recipe["hero"] = deck.hero
            recipe["cards"][: len(deck.rows)] = deck.rows
        setup = SETUP.zeros()
        setup["first"] = -1 if first is None else first
        setup["recipe_start"] = 0, len(near), len(recipes)
        setup["random_yard_rules"] = yard_rules is None
        for name in [yard_rules] if isinstance(yard_rules, str) else yard_rules or ():
            setup["yard_rules"][0, YARD_RULES.parse(name)] = 1
        return cls(setup, recipes)
