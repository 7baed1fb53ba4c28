"""9Tales, a card game of hidden camps and secret choices, as learning environments."""

from .batch import Batch
from .cards.card_pool import CardPool
from .cards.card_pool import pool_from_json as pool_from_json
from .cards.deck_choice import STARTER_DECKS
from .cards.deck_choice import inline_deck_files as inline_deck_files
from .cards.deck_file import parse_deck as parse_deck
from .cards.loader import as_pool, load_cards
from .game import Game
from .moves import IllegalMove, action_to_move, move_to_action
from .network_layout import LAYOUT
from .sight import features_of, observe_view

__all__ = [
    "LAYOUT",
    "STARTER_DECKS",
    "Batch",
    "CardPool",
    "Game",
    "IllegalMove",
    "action_to_move",
    "as_pool",
    "features_of",
    "load_cards",
    "move_to_action",
    "observe_view",
]
