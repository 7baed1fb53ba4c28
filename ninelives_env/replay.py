"""A game of Nine Lives as a small file."""

from ninecommon.replay import MAX_BYTES as MAX_BYTES
from ninecommon.replay import SUFFIX as SUFFIX
from ninecommon.replay import BaseReplay
from ninecommon.replay import ReplayFile as ReplayFile

from .cards.loader import load_cards
from .game import Game
from .network_layout import ENV_VERSION


class Replay(BaseReplay[Game]):
    """A game with its cards. Make one with `Replay.of(game)` or `Replay.load(path)`."""

    game_type = Game
    env_version = ENV_VERSION
    load_cards = staticmethod(load_cards)
    health_key = "lives"
