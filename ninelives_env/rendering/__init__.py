"""Drawing one seat's view."""

import gymnasium
import numpy as np

from ..game import Game
from .text import as_text

RENDER_MODES = ("human", "ansi", "rgb_array")


def render(game: Game, seat: int, mode: str | None) -> np.ndarray | str | None:
    if mode is None:
        gymnasium.logger.warn("render() does nothing without a render_mode")
        return None
    if mode == "rgb_array":
        from .picture import as_picture  # Pillow is slow to import

        return as_picture(game.view(seat), game.cards)
    text = as_text(game.view(seat), game.cards)
    if mode == "ansi":
        return text
    print(text, end="\n\n")
    return None
