"""What the tools ask of a game's package, and of each module that its description names."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
import pydantic
from numpy.typing import ArrayLike

from ninecommon.batch import BaseBatch
from ninecommon.card_loader import BaseLoader
from ninecommon.card_pool import BasePool, Cards
from ninecommon.core import Json
from ninecommon.game import BaseGame
from ninecommon.layout import Layout
from ninecommon.match_setup import Decks
from ninecommon.reading import Reading
from ninecommon.replay import BaseReplay
from ninelives_agents.core.cards import Line


class GamePackage(Protocol):
    LAYOUT: Layout
    LAYOUTS: tuple[Layout, ...]  # by the version of the observation, from 1
    STARTER_DECKS: tuple[str, ...]
    Batch: type[BaseBatch[BaseGame]]
    Game: type[BaseGame]
    Replay: type[BaseReplay[BaseGame]]

    def load_cards(
        self, *files: str | os.PathLike[str], builtin: bool = ..., most_problems: int = ...
    ) -> BasePool: ...

    def as_pool(self, cards: Cards, variant: str | None = ...) -> BasePool: ...

    def pool_from_json(self, text: str) -> BasePool: ...

    def parse_deck(self, text: str, source: str, pool: BasePool) -> object: ...

    def inline_deck_files(self, decks: Any) -> Any: ...

    def observe_view(
        self, view: Json, cards: Cards = ..., encoding: str = ..., version: int = ...
    ) -> dict[str, np.ndarray]: ...

    def move_to_action(self, move: str) -> int: ...

    def features_of(
        self, compact: ArrayLike, cards: Cards = ..., version: int = ...
    ) -> np.ndarray: ...

    def vary_cards(
        self, base: BasePool, count: int, share: float, seed: int, grammar: str | None = ...
    ) -> tuple[BasePool, Decks]:
        """Only with Ability.VARIED_CARDS."""

    def winning_actions(
        self, observations: np.ndarray, masks: np.ndarray, cards: BasePool
    ) -> np.ndarray:
        """Only with Ability.WINNING_BLOWS."""

    def winning_action_in(self, view: Json, mask: np.ndarray, cards: BasePool) -> int:
        """Only with Ability.WINNING_BLOWS."""

    def read_leniently(self, view: Json, pool: BasePool) -> Reading:
        """Only with Ability.LENIENT_VIEWS."""


class CardTools(Protocol):
    Loader: type[BaseLoader]

    def groups_of(self, pool: BasePool) -> dict[str, list[Line]]: ...

    def settings_of(self, pool: BasePool) -> dict[str, Any]: ...

    def base_cards(self, builtin: bool) -> Mapping[str, pydantic.BaseModel]: ...

    def notes_on(self, pool: BasePool, starters: bool) -> Iterator[str]: ...

    def client_keys(self, pool: BasePool) -> dict[str, Any]:
        """What a .json card table holds beyond the columns that policies read."""

    def pool_as_yaml(self, pool: BasePool) -> str: ...

    def pool_as_csv(self, pool: BasePool, delimiter: str) -> str:
        """Only with Ability.CARD_TABLES."""

    def card_file_schema(self) -> str:
        """Only with Ability.CARD_SCHEMA."""


class Encounter(Protocol):
    name: str
    number: int
    bot: str

    @classmethod
    def from_data(cls, data: Json, cards: BasePool) -> "Encounter": ...

    def data(self) -> Json: ...

    def position(self, seed: int) -> Json: ...


class Campaigns(Protocol):
    def is_campaign(self, source: str) -> bool: ...

    def load_encounters(self, source: str, cards: Cards) -> Sequence[Encounter]: ...

    Encounter: type[Encounter]


class Verdicts(NamedTuple):
    """Each is (rows, actions), and 0 for an illegal move."""

    absurd: np.ndarray  # its kind, from 1; 0 throughout a row in which no move is any better
    wins: np.ndarray  # by itself or with the bell next, whatever is hidden
    damage: np.ndarray  # lives that the enemy loses to the move and the bell, traps aside
    spare: np.ndarray  # lives that the enemy's Threat would then leave the mover; safe if above 0


class Judging(Protocol):
    ABSURDITIES: tuple[str, ...]  # the name of each kind
    BELL: int  # the action that ends a turn

    def judge(
        self,
        observations: np.ndarray,
        legal: np.ndarray,
        cards: BasePool,
        random: np.random.Generator,
    ) -> Verdicts: ...

    def drills(
        self,
        observations: np.ndarray,
        legal: np.ndarray,
        verdicts: Verdicts,
        random: np.random.Generator,
    ) -> tuple[np.ndarray, np.ndarray]:
        """Rows, and copies of them with the same legal moves, in which a win or a loss is near."""


class Teaching(Protocol):
    def advisers(self, folder: Path, cards: BasePool) -> list[Callable[..., np.ndarray]]: ...

    def write_ratings(
        self,
        folder: Path,
        cards: BasePool,
        tiers: Mapping[str, float],
        games: int,
        lead: Callable[[str, Callable[[int], Any], str], float],
    ) -> dict[str, list[float]]: ...
