"""One supervised course, in which a trained policy learns every weakness from a look-ahead bot.

At weakness 0 it stays close to what it was, and cuts what its moves lose by that bot's advice. At
weakness `w`, a share `w` of its target is a novice's advice.
"""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import torch
from tqdm import trange

from ninecommon.card_pool import BasePool
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.tiers.examples import Miner
from ninelives_agents.tiers.losses import course_gradient
from ninelives_agents.tiers.options import CourseOptions
from ninelives_agents.tiers.progress import saved_state
from ninelives_agents.tiers.student import Line, Student
from ninelives_agents.training.checkpoint import save_state

_WARM_UP_MOVES = 32  # so that the first minibatches hold every stage of a game
_WARM_UP_SHARE = 0.03
_UPDATES_A_POOL = 1000  # after which the generated cards are new
_LEAST_SHARE = 256  # of rows a thread; with fewer, threads only wait for Python
_STRONG_SHARE = 0.7  # of the updates, which are at weakness 0
_MOVES_A_WEAKNESS = 16
_GOLDEN_RATIO = (5**0.5 - 1) / 2  # its multiples cover 0 to 1 evenly
_SAVE_SECONDS = 20


@dataclass(frozen=True)
class Course:
    options: CourseOptions
    teacher: Path  # a look-ahead policy's folder
    pool: BasePool
    seed: int
    threads: int


def _weakness(turn: int) -> float:
    even = turn * _GOLDEN_RATIO % 1
    return max(0.0, (even - _STRONG_SHARE) / (1 - _STRONG_SHARE))


def _miners(policy: StoredPolicy, course: Course, update: int) -> list[Miner]:
    """One for each two threads, with a share of the games and of each minibatch."""
    options = course.options
    count = max(1, min(course.threads // 2, min(options.games, options.minibatch) // _LEAST_SHARE))
    shares = {"games": options.games // count, "minibatch": options.minibatch // count}
    own, seed = options.model_copy(update=shares), (course.seed << 32 | update) << 16
    return [Miner(policy, course.teacher, course.pool, own, seed | n) for n in range(count)]


def teach(policy: StoredPolicy, course: Course, path: Path) -> Line:
    """Goes on from what `path` holds, on new games, and saves there as it goes."""
    student, updates = Student(policy), course.options.updates
    if state := saved_state(path):
        student.load_state_dict(state)
    first, saved = student.updates, time.monotonic()
    playing, learning = policy.network(), policy.network()
    with ThreadPoolExecutor(course.threads) as threads:

        def start_moves(miners: list[Miner], turn: int) -> Iterator[None]:
            student.copy_to(playing, _weakness(turn // _MOVES_A_WEAKNESS))
            return threads.map(lambda miner: miner.play(playing), miners)

        for update in trange(first, updates, initial=first, total=updates, unit=" updates"):
            if update == first or (course.options.varied_share and update % _UPDATES_A_POOL == 0):
                miners = _miners(policy, course, update)
                for turn in range(update - _WARM_UP_MOVES, update):
                    list(start_moves(miners, turn))
            # Games are played beside the update, as their compiled code leaves Python free for it.
            tables, minibatches = [m.table for m in miners], [m.minibatch() for m in miners]
            moves = start_moves(miners, update)
            student.copy_to(learning, weakness := _weakness(update))
            gradients = threads.map(
                partial(course_gradient, learning, weakness), tables, minibatches
            )
            pace = np.interp((update + 0.5) / updates, [0, _WARM_UP_SHARE, 1], [0, 1, 0])
            rate = float(course.options.learning_rate * pace)
            student.step(torch.stack(list(gradients)).mean(0), weakness, rate)
            list(moves)
            if time.monotonic() - saved > _SAVE_SECONDS or student.updates == updates:
                save_state(path, student.state_dict())
                saved = time.monotonic()
    return student.line()
