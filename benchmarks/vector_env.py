"""The vector env beside Gymnasium's SyncVectorEnv over the one-seat env, in CPU time."""

import argparse
import time
from statistics import median

import gymnasium
import numpy as np

from ninelives_env.registration import GYMNASIUM_ID

WARM_UP_STEPS = 20  # until games are ending


def rates(mode, given):
    """Endless rounds, each giving learner steps a second. Choosing actions is not timed."""
    options = {"opponent": given.opponent, "encoding": given.encoding}
    envs = gymnasium.make_vec(GYMNASIUM_ID, given.games, mode, **options)
    random, (_, infos) = np.random.default_rng(0), envs.reset(seed=0)
    steps = WARM_UP_STEPS
    while True:
        seconds = 0.0
        for _ in range(steps):
            mask = infos["action_mask"]
            actions = (mask * (1 + random.random(mask.shape))).argmax(1)
            start = time.process_time()
            infos = envs.step(actions)[4]
            seconds += time.process_time() - start
        yield steps * given.games / seconds
        steps = given.steps


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1024)
    parser.add_argument("--opponent", default="random")
    parser.add_argument("--encoding", default="features")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--steps", type=int, default=6, help="in a round")
    given = parser.parse_args()
    both = rates("vector_entry_point", given), rates("sync", given)
    rounds = [[next(each) for each in both] for _ in range(1 + given.rounds)][1:]
    ours, sync = map(median, zip(*rounds, strict=True))
    print(f"steps/s: vector_env {ours:,.0f}, SyncVectorEnv {sync:,.0f}: {ours / sync:.1f} times")


if __name__ == "__main__":
    main()
