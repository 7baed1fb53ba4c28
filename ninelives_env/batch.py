"""Many games of Nine Lives stepped by one call."""

from typing import Any

from ninecommon.batch import BaseBatch
from ninecommon.validation import quote

from .cards.card_pool import CardPool
from .core import CORE
from .game import Game
from .state_check import upgraded_games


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

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        games = {name: upgraded_games(attributes[name]) for name in ("_words", "_position_words")}
        super().__setstate__(attributes | games)

    def set_state(self, state: dict[str, Any]) -> None:
        if state.get("version") in (1, 2):
            upgraded = {"version": self.state_format, "games": upgraded_games(state.get("games"))}
            state = state | upgraded
        super().set_state(state)
