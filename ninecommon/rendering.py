"""The render modes. Each draws one seat's view, so none can show more."""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

import gymnasium
import numpy as np

from .core import Json
from .game import BaseGame

RENDER_MODES = ("human", "ansi", "rgb_array")


@dataclass(frozen=True)
class Renderer:
    """Both take a view and a pool. `as_picture` goes by name, as Pillow is slow to import."""

    as_text: Callable[[Json, Any], str]
    as_picture: str

    def __call__(self, game: BaseGame, seat: int, mode: str | None) -> np.ndarray | str | None:
        if mode is None:
            gymnasium.logger.warn("render() does nothing without a render_mode")
            return None
        if mode == "rgb_array":
            return resolve_name(self.as_picture)(game.view(seat), game.cards)
        text = self.as_text(game.view(seat), game.cards)
        if mode == "ansi":
            return text
        print(text, end="\n\n")
        return None
