"""Random legal play, with the observation and the mask fetched at every decision."""

import random
from typing import Any

import numpy as np
from gymnasium.vector import VectorEnv

from ninecommon.batch import BaseBatch
from ninelives_agents.apps.bench.timing import Work, untimed

_STEPS_TO_MIX = 100  # all games start together, and openings are not typical
_VECTOR_STEPS_TO_MIX = 20  # each has the opponent's moves too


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


def vector_loop(envs: VectorEnv) -> Work:
    """Counts the learner's steps. Choosing its actions is not timed."""
    chooser, (_, infos) = np.random.default_rng(0), envs.reset(seed=0)

    def work() -> int:
        nonlocal infos
        with untimed:
            masks = infos["action_mask"]
            actions = (masks * (1 + chooser.random(masks.shape))).argmax(axis=1)
        infos = envs.step(actions)[4]
        return envs.num_envs

    for _ in range(_VECTOR_STEPS_TO_MIX):
        work()
    return work


def view_loop(bot: Any, views: list[dict[str, Any]]) -> Work:
    """A CompactBot's `move`, less its thinking. That still runs, as it empties the caches."""
    think = bot._decide

    def decide(*arguments: Any) -> np.ndarray:
        with untimed:
            return think(*arguments)

    def work() -> int:
        for view in views:
            bot.move(view)
        return len(views)

    bot._decide = decide
    return work
