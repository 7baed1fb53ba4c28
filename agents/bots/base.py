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
    is_one_row = masks.size == masks.shape[-1]
    if not (np.count_nonzero(masks) if is_one_row else masks.any(axis=-1).all()):
        raise ValueError("there is no legal move: the game is over, or it is not this seat's")


class CompactBot(ABC):
    """A bot that decides from compact observations, so `move` and `act` cannot disagree.

    `_decide` gets rows of `observation_version`, whichever version `act` was given.
    """

    observation_version = 1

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
        """An action for each row of a compact batch, of any version."""
        package = game_package(self.game)
        core = package.Game.core
        observations, legal = np.asarray(observations), np.asarray(action_masks) != 0
        if observations.shape[:1] == legal.shape[:1] == (0,):
            return np.empty(0, np.int64)
        count = len(legal) if legal.ndim > 1 else 1
        shapes = [((count, each.record.words), (count, len(core.moves))) for each in core.versions]
        if (observations.shape, legal.shape) not in shapes or observations.dtype.kind != "i":
            expected = " or ".join(map(str, shapes))
            raise ValueError(
                f"expected compact observations and masks of shapes {expected}, not "
                f"{observations.dtype} {observations.shape} and {legal.shape}"
            )
        require_moves(legal)
        core.check_observations(observations, self.cards)
        rows = core.as_version(observations, core.version_for(self), self.cards, legal)
        return self._decide(rows, np.ascontiguousarray(legal))

    def _observe(self, view: dict[str, Any]) -> tuple[np.ndarray, np.ndarray]:
        package = game_package(self.game)
        seen = package.observe_view(view, self.cards, "compact", self.observation_version)
        return seen["observation"], seen["action_mask"]

    def move(self, view: dict[str, Any]) -> str:
        """One of `view["legal_moves"]`."""
        observation, mask = self._observe(view)
        return game_package(self.game).LAYOUT.moves[self.act(observation[None], mask[None])[0]]


class RandomBot(CompactBot):
    """Any legal move, each as likely."""

    def _decide(self, observations: np.ndarray, legal: np.ndarray) -> np.ndarray:
        rows, actions = legal.shape
        places = legal.ravel().nonzero()[0]  # many times quicker than by row
        starts = places.searchsorted(np.arange(0, legal.size + 1, actions))
        skipped = (self.random.random(rows) * (starts[1:] - starts[:-1])).astype(np.int64)
        return places[starts[:-1] + skipped] % actions

    def action_probabilities(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        """The chance that `act` gives each action."""
        return masks / masks.sum(axis=1, keepdims=True)
