"""What each recorded move should have been worth, and how much better it was than expected."""

from typing import Annotated

import numba
import numpy as np

from ninecommon.engine.jit import Kernel
from ninelives_agents.ninelives.lookahead.training.selfplay import Steps

Floats = Annotated[np.ndarray, numba.float32[::1]]
BySeat = Annotated[np.ndarray, numba.float32[:, ::1]]


@Kernel
def _walk_back(
    steps: Steps,
    ahead: BySeat,
    turn_ends: BySeat,
    trace: float,
    discount: float,
    targets: Floats,
    advantages: Floats,
) -> None:
    for index in range(len(steps) - 1, -1, -1):
        step = steps[index]
        game, seat = step.game, step.seat
        if step.settles:
            later = targets[index] = 0.5 + discount * (ahead[game, seat] - 0.5)
            turn_ends[game, seat] = later if step.ends else step.chance
            ahead[game, seat] = trace * later + (1 - trace) * turn_ends[game, seat]
        else:
            targets[index] = turn_ends[game, seat]
        advantages[index] = turn_ends[game, seat] - step.expected
        turn_ends[game, seat] += step.regret
        ahead[game, seat] += step.regret
        ahead[game, 1 - seat] -= step.regret


def targets_and_advantages(
    steps: np.ndarray, scores: np.ndarray, trace: float, discount: float
) -> tuple[np.ndarray, np.ndarray]:
    """In chances of winning. `scores` is by game and seat, and a game's steps are in order.

    A bell's target is the TD(`trace`) return along the seat's own bells. Any other move's is the
    evaluation at the bell of its turn. What later moves gave up by exploring is paid back, so the
    targets are for a policy that does not explore.
    """
    targets, advantages = np.empty((2, len(steps)), np.float32)
    ahead, turn_ends = scores.astype(np.float32), scores.astype(np.float32)
    _walk_back(steps, ahead, turn_ends, trace, discount, targets, advantages)
    return targets.clip(0, 1), advantages
