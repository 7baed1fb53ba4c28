"""A view's `winning_blow`, for many compact observations at once."""

import numpy as np

from ninecommon.engine.arrays import Flags
from ninecommon.engine.jit import Kernel

from .cards.card_pool import CardPool
from .core import CORE
from .engine.actions import BELL
from .engine.preview import begin_volley_preview
from .engine.redeal import redeal
from .engine.resolve import resolve
from .engine.state import GAME, OBSERVATION, Observations, States
from .engine.tables import Pools
from .engine.vocabulary import Result


@Kernel
def _keep_winning(seen: Observations, pool: Pools, scratch: States, rings: Flags) -> None:
    """A preview rests on public facts, so any redeal gives the same answer."""
    for i in range(len(seen)):
        if rings[i]:
            redeal(scratch[0], pool[0], seen[i], 0)
            begin_volley_preview(scratch[0], pool[0])
            resolve(scratch[0], pool[0])
            rings[i] = scratch[0].result == Result.SEAT_0_WON


def winning_actions(observations: np.ndarray, masks: np.ndarray, cards: CardPool) -> np.ndarray:
    """For each row, the action that the game shows the player to be a win, or -1."""
    rings = masks[:, BELL] != 0
    seen = OBSERVATION.over(CORE.as_version(observations, CORE.latest, cards, masks))
    _keep_winning(seen, cards.table, GAME.zeros(), rings)
    return np.where(rings, BELL, -1)
