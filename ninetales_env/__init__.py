"""9Tales, a card game of hidden camps and secret choices, as learning environments."""

from ninecommon.registration import register_envs as _register_envs

from .batch import Batch
from .cards.card_pool import CardPool
from .cards.card_pool import pool_from_json as pool_from_json
from .cards.deck_choice import STARTER_DECKS
from .cards.deck_choice import inline_deck_files as inline_deck_files
from .cards.deck_file import parse_deck as parse_deck
from .cards.loader import as_pool, load_cards
from .envs import GYMNASIUM_ID as _GYMNASIUM_ID
from .envs import PETTINGZOO_ID as _PETTINGZOO_ID
from .envs import NineTalesEnv as env
from .envs import SingleAgentEnv as single_agent_env
from .game import Game
from .moves import IllegalMove, action_to_move, move_to_action
from .network_layout import LAYOUT
from .prompts import parse_reply, text_view
from .replay import Replay
from .sight import features_of, observe_view

LAYOUTS = (LAYOUT,)
raw_env = env
_register_envs(__name__, _GYMNASIUM_ID, _PETTINGZOO_ID, vector=False)

__all__ = [
    "LAYOUT",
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
    "load_cards",
    "move_to_action",
    "observe_view",
    "parse_reply",
    "raw_env",
    "single_agent_env",
    "text_view",
]
