"""Many games of Nine Lives stepped by one call."""

from typing import Any

import numpy as np

from ninecommon.batch import BaseBatch
from ninecommon.validation import quote

from .cards.card_pool import CardPool
from .core import CORE
from .engine.state import BASIC_WORDS, GAME, LASTING_WORDS
from .engine.vocabulary import EXTENDED
from .game import Game
from .state_check import upgraded_games

_ALIGNMENT = 16  # words, which the copies move at once


def _any_extended(words: np.ndarray) -> bool:
    return bool((words[:, GAME.offset("standing")] >> EXTENDED & 1).any())


class Batch(BaseBatch[Game]):
    """Many games at once. With `device="cuda"`, the arrays are torch tensors on that GPU."""

    core = CORE
    state_format = 3
    game_type = Game
    cards: CardPool

    def __new__(cls, *arguments: Any, device: object = "cpu", **options: Any) -> Any:
        if str(device) == "cpu":
            return super().__new__(cls)
        if not str(device).startswith("cuda"):
            raise ValueError(f"device: expected 'cpu' or 'cuda', not {quote(device)}")
        from .cuda_batch import CudaBatch  # imports torch

        return CudaBatch(Batch(*arguments, **options), str(device))

    def _kept_words(self) -> int:
        is_extended = self.cards.table["extended"][0] or _any_extended(self._position_words)
        words = LASTING_WORDS if is_extended else BASIC_WORDS
        return words + -words % _ALIGNMENT

    def _games(self) -> np.ndarray:
        return self._words

    def _adopt(self, state: dict[str, Any]) -> None:
        if self._words.shape[1] < LASTING_WORDS and _any_extended(state["games"]):
            raise ValueError("state: games: one has extras that this batch's cards never give")
        super()._adopt(state)

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        games = {name: upgraded_games(attributes[name]) for name in ("_words", "_position_words")}
        super().__setstate__(attributes | games)

    def set_state(self, state: dict[str, Any]) -> None:
        if state.get("version") in (1, 2):
            upgraded = {"version": self.state_format, "games": upgraded_games(state.get("games"))}
            state = state | upgraded
        super().set_state(state)
