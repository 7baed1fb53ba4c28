"""Moves as text and as action indices."""

import operator
from collections.abc import Iterable
from typing import SupportsIndex

import numpy as np

from .validation import quote, unknown


class IllegalMove(ValueError):
    """A move that the rules do not allow now. The game is unchanged."""


class MoveList:
    """Every move of a game, in the order of its actions."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.texts = tuple(texts)
        self._actions = {move: action for action, move in enumerate(self.texts)}

    def __len__(self) -> int:
        return len(self.texts)

    def move_to_action(self, move: str) -> int:
        """The fixed index of a move given as text."""
        if type(move) is str and move in self._actions:
            return self._actions[move]
        text = " ".join(move.lower().split()) if isinstance(move, str) else ""
        if text not in self._actions:
            raise IllegalMove(unknown("move", move, self.texts))
        return self._actions[text]

    def checked_action(self, action: SupportsIndex) -> int:
        try:
            index = operator.index(action)
        except TypeError:
            index = -1
        if not 0 <= index < len(self.texts):
            last = len(self.texts) - 1
            raise IllegalMove(f"an action is an integer from 0 to {last}, not {quote(action)}")
        return index

    def action_to_move(self, action: SupportsIndex) -> str:
        """The text of an action index."""
        return self.texts[self.checked_action(action)]

    def moves_in(self, mask: np.ndarray) -> list[str]:
        return [self.texts[action] for action in mask.nonzero()[0].tolist()]
