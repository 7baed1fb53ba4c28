"""Random legal play, with the observation and the mask fetched at every decision."""

import random
from typing import Any

from ninecommon.batch import BaseBatch
from ninelives_agents.apps.bench.timing import Work

_STEPS_TO_MIX = 100  # all games start together, and openings are not typical


def batch_loop(batch: BaseBatch) -> Work:
    def work() -> int:
        batch.step(batch.random_actions())
        return len(batch)

    for _ in range(_STEPS_TO_MIX):
        work()
    return work


def aec_loop(env: Any) -> Work:
    """PettingZoo's usual loop. A finished agent's `step(None)` is no decision."""
    chooser = random.Random(0)
    env.reset(seed=0)

    def work() -> int:
        decisions = 0
        env.reset()
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(chooser.choice(seen["action_mask"].nonzero()[0]))
                decisions += 1
        return decisions

    return work
