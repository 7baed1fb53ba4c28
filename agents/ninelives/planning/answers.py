"""Walking every way to answer a card's questions: an option, a choice and a second choice."""

from typing import Annotated, Any

import numba
import numpy as np

from ninecommon.engine.jit import rule
from ninecommon.engine.move_sets import count_moves, nth_move
from ninecommon.engine.records import Field, Record
from ninelives_env.engine.grammar import Question
from ninelives_env.engine.legal import list_moves
from ninelives_env.engine.memory import copy_game
from ninelives_env.engine.move_sets import MOVE_SET
from ninelives_env.engine.state import GAME, State
from ninelives_env.engine.tables import NO_CARD, Pool

MOST_QUESTIONS = len(Question)

WALK = Record(
    Field("games", "as each question is asked", MOST_QUESTIONS, GAME),
    Field("moves", "its answers", MOST_QUESTIONS, MOVE_SET),
    Field("tried", "how many of them", MOST_QUESTIONS),
    Field("actions", "the answers in hand", MOST_QUESTIONS),
    Field("length", "how many of those"),
    Field("answer", "the last of them"),
)
Walk = Annotated[Any, numba.from_dtype(WALK.dtype)]
Walks = Annotated[np.ndarray, numba.from_dtype(WALK.dtype)[::1]]


@rule
def start_walk(walk: Walk, g: State, asking: State) -> None:
    copy_game(g, asking)
    walk.length = 0


@rule
def next_answer(walk: Walk, pool: Pool, g: State) -> bool:
    """Put `g` back where `walk.answer` is due, for the caller to play. False once all are tried.

    The answers in hand are complete when, after that, `g` is choosing no more.
    """
    if g.choosing != NO_CARD and walk.length < MOST_QUESTIONS:
        copy_game(walk.games[walk.length], g)
        list_moves(g, pool, walk.moves[walk.length])
        walk.tried[walk.length] = 0
        walk.length += 1
    while walk.length > 0:
        last = walk.length - 1
        if walk.tried[last] < count_moves(walk.moves[last]):
            walk.answer = walk.actions[last] = nth_move(walk.moves[last], walk.tried[last])
            walk.tried[last] += 1
            copy_game(g, walk.games[last])
            return True
        walk.length = last
    return False
