"""Nine Lives as a Gymnasium environment: one seat, with a bot in the other."""

from os import PathLike

from ninecommon.single_agent import BaseSingleAgentEnv, Opponent

from .aec import NineLivesEnv
from .cards.deck_choice import Decks
from .cards.loader import Cards
from .game import Game
from .match_setup import YardRules


class SingleAgentEnv(BaseSingleAgentEnv[Game]):
    """`opponent` defaults to the scenario's bot, or else to `greedy`. The other arguments are
    those of the AEC env.
    """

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
        scenario: str | PathLike[str] | None = None,
        replay_dir: str | PathLike[str] | None = None,
        *,
        version: int = 1,
        events: int = 0,
        variant: str | None = None,
    ) -> None:
        table = NineLivesEnv(
            decks,
            yard_rules,
            cards,
            None,
            encoding,
            illegal,
            first,
            scenario,
            replay_dir,
            version=version,
            events=events,
            variant=variant,
        )
        if opponent is None:
            opponent = table.encounter.bot if table.encounter else "greedy"
        super().__init__(table, opponent, render_mode)
