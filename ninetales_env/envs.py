"""9Tales as a PettingZoo AEC environment, and as a Gymnasium one with a bot in the other seat."""

from os import PathLike

from ninecommon.aec import BaseEnv, metadata_of
from ninecommon.match_setup import Decks, YardRules
from ninecommon.single_agent import BaseSingleAgentEnv, Opponent

from .cards.loader import Cards
from .game import Game
from .network_layout import ENV_VERSION
from .rendering import render
from .replay import Replay

GYMNASIUM_ID = f"NineTales-v{ENV_VERSION}"
PETTINGZOO_ID = f"ninelives/nine_tales-v{ENV_VERSION}"


class NineTalesEnv(BaseEnv[Game]):
    """See `BaseEnv`. A choice that both seats make at once is made in turn, and stays hidden."""

    metadata = metadata_of("nine_tales", ENV_VERSION)
    game_type = Game
    replay_type = Replay
    renderer = render


class SingleAgentEnv(BaseSingleAgentEnv[Game]):
    """`opponent` defaults to `greedy`. The other arguments are those of the AEC env."""

    def __init__(
        self,
        opponent: Opponent | None = None,
        decks: Decks = None,
        yard_rules: YardRules = (),
        cards: Cards = None,
        render_mode: str | None = None,
        encoding: str = "features",
        illegal: str = "raise",
        first: int | None = None,
        *,
        replay_dir: str | PathLike[str] | None = None,
        version: int = 1,
        events: int = 0,
        variant: str | None = None,
    ) -> None:
        table = NineTalesEnv(
            decks,
            yard_rules,
            cards,
            None,
            encoding,
            illegal,
            first,
            replay_dir=replay_dir,
            version=version,
            events=events,
            variant=variant,
        )
        super().__init__(table, "greedy" if opponent is None else opponent, render_mode)
