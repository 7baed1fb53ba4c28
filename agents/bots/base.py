"""What a bot is, and what ours share."""

from abc import ABC, abstractmethod
from typing import Any, Protocol

import numpy as np

from ninecommon.card_pool import Cards
from ninelives_agents.core.games import game_of, game_package


class Bot(Protocol):
    def move(self, view: dict[str, Any]) -> str:
        """One of `view["legal_moves"]`."""


class CompactBot(ABC):
    """A bot that decides from compact observations, so `move` and `act` cannot disagree."""

    def __init__(
        self, seed: int | None = None, cards: Cards = None, game: str | None = None
    ) -> None:
        self.game = game_of(cards, game)
        self.cards = game_package(self.game).as_pool(cards)
        self.random = np.random.default_rng(seed)

    def reseed(self, seed: int | None) -> None:
        """It then plays as one that was just loaded with that seed."""
        self.random = np.random.default_rng(seed)

    @abstractmethod
    def _decide(self, observations: np.ndarray, legal: np.ndarray) -> np.ndarray:
        """Given contiguous int16 observations and boolean masks, each with a legal action."""

    def act(self, observations: np.ndarray, action_masks: np.ndarray) -> np.ndarray:
        """An action for each row of a compact batch."""
        layout = game_package(self.game).LAYOUT
        observations, legal = np.asarray(observations), np.asarray(action_masks) != 0
        shapes = (len(legal), len(layout.fields)), (len(legal), len(layout.moves))
        if (observations.shape, legal.shape) != shapes or observations.dtype.kind != "i":
            raise ValueError(
                f"expected compact observations and masks of shapes {shapes}, not "
                f"{observations.dtype} {observations.shape} and {legal.shape}"
            )
        if not legal.any(axis=1).all():
            raise ValueError("there is no legal move: the game is over, or it is not this seat's")
        return self._decide(np.ascontiguousarray(observations, np.int16), legal)

    def move(self, view: dict[str, Any]) -> str:
        package = game_package(self.game)
        seen = package.observe_view(view, self.cards, "compact")
        action = self.act(seen["observation"][None], seen["action_mask"][None])[0]
        return package.LAYOUT.moves[action]


class RandomBot(CompactBot):
    """Any legal move, each as likely."""

    def _decide(self, observations: np.ndarray, legal: np.ndarray) -> np.ndarray:
        counts = legal.sum(axis=1)
        skipped = (self.random.random(len(legal)) * counts).astype(np.int64)
        return legal.nonzero()[1][counts.cumsum() - counts + skipped]
