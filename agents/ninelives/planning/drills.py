"""Positions in which a win is a few moves away, or just out of reach.

A game has one finish, which is too few to learn finishing from.
"""

import numpy as np

from ninecommon.engine.arrays import Streams
from ninecommon.engine.jit import Kernel
from ninelives_agents.ninelives.planning.rows import records_of
from ninelives_agents.ninelives.planning.workspace import Works, play, workspace
from ninelives_env import CardPool
from ninelives_env.engine.actions import BELL
from ninelives_env.engine.redeal import redeal
from ninelives_env.engine.state import Observations
from ninelives_env.engine.tables import NO_CARD, Pools
from ninelives_env.engine.vocabulary import Phase

_MOST_SHORT = 6  # lives that the bell alone leaves the enemy


@Kernel
def _cut_lives(works: Works, pools: Pools, seen: Observations, streams: Streams) -> None:
    work, pool = works[0], pools[0]
    g = work.world
    for row in range(len(seen)):
        g.random[0] = streams[row]
        redeal(g, pool, seen[row], 0)
        if g.phase != Phase.PLAY or g.choosing != NO_CARD:
            continue
        play(work, g, pool, BELL)
        spare = g.sides[1].lives - 1 - np.int64(streams[row] % np.uint64(_MOST_SHORT))
        seen[row].theirs.lives = max(1, seen[row].theirs.lives - max(0, spare))


def near_wins(cards: CardPool, observations: np.ndarray, streams: np.ndarray) -> np.ndarray:
    """Copies with the same legal moves, in which ringing falls a few lives short of a win."""
    copies = records_of(observations.copy(), cards)
    _cut_lives(workspace(), cards.table, copies, streams)
    return np.ascontiguousarray(copies["words"][:, : observations.shape[1]])
