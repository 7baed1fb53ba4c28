"""Copying games, and keeping numbers within bounds."""

from ninecommon.engine.instructions import WORDS_AT_ONCE, copy_words, rarely
from ninecommon.engine.jit import inline_rule, rule

from .constants import MAX_NUMBER
from .state import BASIC_WORDS, LASTING_WORDS, State
from .vocabulary import EXTENDED

_BEFORE_EXTRAS = BASIC_WORDS - BASIC_WORDS % WORDS_AT_ONCE  # from where a copy's stores are aligned


@inline_rule
def is_extended(g: State) -> bool:
    """False for a game of the basic words alone, which then pays for nothing else."""
    return rarely((g.standing >> EXTENDED) & 1 != 0)


@rule
def copy_game(target: State, source: State) -> None:
    """Copy a game that stands between moves."""
    if is_extended(target) | is_extended(source):
        copy_words(target, source, _BEFORE_EXTRAS, LASTING_WORDS)
    copy_words(target, source, 0, BASIC_WORDS)


@inline_rule
def clear_game(g: State) -> None:
    """Empty a game, keeping its random state."""
    random = g.random[0]
    if is_extended(g):
        for word in range(BASIC_WORDS, LASTING_WORDS):
            g.words[word] = 0
    for word in range(BASIC_WORDS):
        g.words[word] = 0
    g.random[0] = random


@inline_rule
def bounded(number: int) -> int:
    return max(0, min(number, MAX_NUMBER))


@inline_rule
def bounded_change(number: int) -> int:
    return max(-MAX_NUMBER, min(number, MAX_NUMBER))
