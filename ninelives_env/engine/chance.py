"""A game's own random numbers."""

from ninecommon.engine.chance import stream_below
from ninecommon.engine.jit import inline_rule

from .state import State


@inline_rule
def below(g: State, bound: int) -> int:
    return stream_below(g.random, 0, bound)
