"""Nine Lives, a five-lane cat card game, as reinforcement-learning environments."""

from .aec import NineLivesEnv as env
from .batch import Batch
from .campaigns.loader import load_campaign
from .cards.card_pool import CardPool
from .cards.card_pool import pool_from_json as pool_from_json
from .cards.deck_choice import STARTER_DECKS
from .cards.deck_choice import inline_deck_files as inline_deck_files
from .cards.deck_file import parse_deck as parse_deck
from .cards.loader import as_pool, load_cards
from .cards.variation import vary_cards as vary_cards
from .features_of import features_of
from .game import Game
from .lenient.reader import read_leniently as read_leniently
from .long_layout import LAYOUTS
from .moves import IllegalMove, action_to_move, move_to_action
from .network_layout import LAYOUT
from .positions.rehearsal import winning_action_in as winning_action_in
from .prompts import parse_reply, text_view
from .registration import register_envs as _register_envs
from .replay import Replay
from .sight import observe_view
from .single_agent import SingleAgentEnv as single_agent_env
from .vector import NineLivesVectorEnv as vector_env
from .winning_blows import winning_actions as winning_actions

raw_env = env
_register_envs()

__all__ = [
    "LAYOUT",
    "LAYOUTS",
    "STARTER_DECKS",
    "Batch",
    "CardPool",
    "Game",
    "IllegalMove",
    "Replay",
    "action_to_move",
    "as_pool",
    "env",
    "features_of",
    "load_campaign",
    "load_cards",
    "move_to_action",
    "observe_view",
    "parse_reply",
    "raw_env",
    "single_agent_env",
    "text_view",
    "vector_env",
]
