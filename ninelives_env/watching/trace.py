"""A move in slow motion: the engine's own loop, with a copy of the game after each turn of it."""

from copy import copy
from typing import NamedTuple

import numpy as np

from ninecommon.engine.jit import Kernel

from ..engine.grammar import SELF
from ..engine.moves import begin_move
from ..engine.resolve import Progress, proceed
from ..engine.state import GAME, States
from ..engine.tables import Pools
from ..engine.verbs import Verb
from ..game import Game
from ..moves import move_to_action

_GO_ON = -1


class Effect(NamedTuple):
    """One step of a card, item or power. By the time it runs, both seats have seen the card."""

    seat: int
    row: int
    minion_id: int
    verb: Verb


class Beat(NamedTuple):
    state: np.ndarray  # a GAME record in the middle of a move: fit to look at, not to play on
    effect: Effect | None


@Kernel
def _proceed(game: States, pool: Pools, action: int) -> int:
    if action == _GO_ON:
        return proceed(game[0], pool[0])
    begin_move(game[0], pool[0], action)
    return Progress.OTHER.value


def trace(game: Game, move: str) -> list[Beat]:
    """The game after each thing that the move does. `game` itself is left as it is."""
    copy(game).play(move)  # the rules below take it for granted that the move is legal
    words, table = game._words.copy(), game.cards.table
    state, action = GAME.over(words), move_to_action(move)
    beats: list[Beat] = []
    while (progress := _proceed(state, table, _GO_ON if beats else action)) != Progress.DONE:
        effect = None
        if progress == Progress.RAN_STEP:
            frame = state[0]["stack"][state[0]["depth"] - 1]
            ran = beats[-1].state[0]["stack"][state[0]["depth"] - 1]["step"]
            verb = Verb(table[0]["steps"][ran]["verb"])
            minion_id = max(int(frame["anchors"][SELF]) >> 32, 0)
            effect = Effect(int(frame["seat"]), int(frame["card"]), minion_id, verb)
        beats.append(Beat(GAME.over(words.copy()), effect))
    return [*beats, Beat(state, None)]
