"""Nine Lives as a PettingZoo AEC environment."""

from os import PathLike

from ninecommon.aec import BaseEnv, metadata_of

from .campaigns.encounter import Encounter
from .campaigns.loader import load_scenario
from .cards.deck_choice import Decks
from .cards.loader import Cards, as_pool
from .game import Game
from .match_setup import YardRules
from .network_layout import ENV_VERSION
from .rendering import render
from .replay import Replay


class NineLivesEnv(BaseEnv[Game]):
    """See `BaseEnv`. `scenario` deals an encounter, such as `night_trek/3`, to seat 0."""

    metadata = metadata_of("nine_lives", ENV_VERSION)
    game_type = Game
    replay_type = Replay
    renderer = render

    encounter: Encounter | None = None  # an env pickled by an earlier release has none

    def __init__(
        self,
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
        pool = as_pool(cards, variant)
        self.encounter = None if scenario is None else load_scenario(scenario, pool)
        super().__init__(
            decks,
            yard_rules,
            pool,
            render_mode,
            encoding,
            illegal,
            first,
            replay_dir=replay_dir,
            version=version,
            events=events,
        )

    def _prepare(self, decks: Decks, yard_rules: YardRules, first: int | None) -> None:
        if not self.encounter:
            super()._prepare(decks, yard_rules, first)
        elif (decks, first, yard_rules or ()) != (None, None, ()):
            raise ValueError("scenario: it sets `decks`, `yard_rules` and `first` itself")

    def _deal(self, seed: int) -> Game:
        return self.encounter.game(seed) if self.encounter else super()._deal(seed)
