"""Many games stepped by one call."""

from ninecommon.batch import BaseBatch

from .cards.card_pool import CardPool
from .core import CORE
from .game import Game


class Batch(BaseBatch[Game]):
    """Games of 9Tales, on the CPU. `BaseBatch` describes the arguments and the arrays."""

    core = CORE
    game_type = Game
    cards: CardPool
