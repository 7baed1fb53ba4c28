"""What a bot is, and what ours share."""

from abc import ABC, abstractmethod
from typing import Any, Protocol

import numpy as np

from ninecommon.card_pool import Cards
from ninelives_agents.core.games import game_of, game_package


class Bot(Protocol):
    def move(self, view: dict[str, Any]) -> str:
        """One of `view["legal_moves"]`."""


def require_moves(masks: np.ndarray) -> None:
    if not masks.any(axis=-1).all():
        raise ValueError("there is no legal move: the game is over, or it is not this seat's")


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
        package = game_package(self.game)
        layout = package.LAYOUT
        observations, legal = np.asarray(observations), np.asarray(action_masks) != 0
        if observations.shape[:1] == legal.shape[:1] == (0,):
            return np.empty(0, np.int64)
        count = len(np.atleast_2d(legal))
        shapes = (count, len(layout.fields)), (count, len(layout.moves))
        if (observations.shape, legal.shape) != shapes or observations.dtype.kind != "i":
            raise ValueError(
                f"expected compact observations and masks of shapes {shapes}, not "
                f"{observations.dtype} {observations.shape} and {legal.shape}"
            )
        require_moves(legal)
        package.Game.core.check_observations(observations, self.cards)
        return self._decide(
            np.ascontiguousarray(observations, np.int16), np.ascontiguousarray(legal)
        )

    def _observe(self, view: dict[str, Any]) -> tuple[np.ndarray, np.ndarray]:
        seen = game_package(self.game).observe_view(view, self.cards, "compact")
        return seen["observation"], seen["action_mask"]

    def move(self, view: dict[str, Any]) -> str:
        """One of `view["legal_moves"]`."""
        observation, mask = self._observe(view)
        return game_package(self.game).LAYOUT.moves[self.act(observation[None], mask[None])[0]]


class RandomBot(CompactBot):
    """Any legal move, each as likely."""

    def _decide(self, observations: np.ndarray, legal: np.ndarray) -> np.ndarray:
        counts = legal.sum(axis=1)
        skipped = (self.random.random(len(legal)) * counts).astype(np.int64)
        return legal.nonzero()[1][counts.cumsum() - counts + skipped]
