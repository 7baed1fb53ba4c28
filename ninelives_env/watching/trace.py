"""A move in slow motion: the engine's own loop, with a copy of the game after each turn of it."""

from copy import copy
from typing import NamedTuple

import numpy as np

from ninecommon.engine.jit import Kernel

from ..engine.auras import refresh_auras
from ..engine.grammar import SELF
from ..engine.moves import begin_move
from ..engine.resolve import Progress, proceed
from ..engine.state import GAME, States
from ..engine.tables import Pools
from ..engine.verbs import Verb
from ..engine.vocabulary import AURA
from ..game import Game
from ..moves import move_to_action

_GO_ON, _REFRESH = -1, -2


class Effect(NamedTuple):
    """One step of a card, item or power. By the time it runs, both seats have seen the card."""

    seat: int
    row: int
    minion_id: int
    verb: Verb
    is_cast: bool  # of the Purrcry or cast, and not of an ability


class Beat(NamedTuple):
    state: np.ndarray  # a GAME record in the middle of a move: fit to look at, not to play on
    effect: Effect | None


@Kernel
def _proceed(game: States, pool: Pools, action: int) -> int:
    if action == _GO_ON:
        return proceed(game[0], pool[0], True)
    if action == _REFRESH:
        refresh_auras(game[0], pool[0])
    else:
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
            printed = table[0]["cards"][frame["card"]]
            is_cast = bool(printed["first_step"] <= ran < printed["first_farewell"])
            effect = Effect(int(frame["seat"]), int(frame["card"]), minion_id, verb, is_cast)
        elif len(beats) > 1 and not beats[-1].effect and beats[-1].state[0]["unsettled"]:
            beats.pop()  # a strike is one beat with the deaths that it brings
        beats.append(Beat(GAME.over(words.copy()), effect))
        if state[0]["standing"] >> AURA & 1 and not state[0]["unsettled"]:
            # The next turn of the loop starts with this, but its step has no part in it.
            beats.append(Beat(GAME.over(words.copy()), None))
            _proceed(beats[-1].state, table, _REFRESH)
    return [*beats, Beat(state, None)]
