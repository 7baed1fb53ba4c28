"""Copying games, and keeping numbers within bounds."""

from ninecommon.engine.jit import inline_rule

from .constants import MAX_NUMBER
from .state import LASTING_WORDS, State


@inline_rule
def copy_game(target: State, source: State) -> None:
    """Copy a game that stands between moves."""
    for word in range(LASTING_WORDS):
        target.words[word] = source.words[word]


@inline_rule
def clear_game(g: State) -> None:
    """Empty a game, keeping its random state."""
    random = g.random[0]
    for word in range(LASTING_WORDS):
        g.words[word] = 0
    g.random[0] = random


@inline_rule
def bounded(number: int) -> int:
    return max(0, min(number, MAX_NUMBER))


@inline_rule
def bounded_change(number: int) -> int:
    return max(-MAX_NUMBER, min(number, MAX_NUMBER))
