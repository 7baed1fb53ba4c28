"""Nine Lives, a five-lane cat card game, as reinforcement-learning environments."""

from .batch import Batch
from .cards.card_pool import CardPool
from .cards.deck_choice import STARTER_DECKS
from .cards.loader import load_cards
from .game import Game
from .moves import IllegalMove, action_to_move, move_to_action
from .sight import observe_view
