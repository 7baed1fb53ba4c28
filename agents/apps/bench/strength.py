"""Time to strength: how long a user trains from random weights before the bot is of some use."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from ninelives_agents.core.options import Options

if TYPE_CHECKING:
    from ninelives_agents.training.ppo import PPO

OPPONENT = "greedy"
_GROWTH = 1.25  # in decisions, from one match to the next


class Goal(Options):
    score: Annotated[float, Field(gt=0, lt=1)]
    games: Annotated[int, Field(ge=2, multiple_of=2)]
    most_seconds: Annotated[float, Field(gt=0)]


def time_to_strength(new_trainer: Callable[[], "PPO"], goal: Goal) -> dict[str, Any]:
    """Until the first match that reaches the goal. Compiling and the matches are not timed."""
    from ninelives_agents.training.baselines import baseline_scores  # imports torch

    new_trainer().update()  # compiles
    ppo = new_trainer()
    learner, seconds, cpu_seconds, due = ppo.learner, 0.0, 0.0, 0.0
    while True:
        started, cpu_started = time.perf_counter(), time.process_time()
        ppo.update()
        seconds += time.perf_counter() - started
        cpu_seconds += time.process_time() - cpu_started
        is_last = seconds >= goal.most_seconds or learner.progress >= 1
        if learner.decisions >= due or is_last:
            score, due = baseline_scores(learner)[OPPONENT], learner.decisions * _GROWTH
            if score >= goal.score or is_last:
                return {
                    "reached": score >= goal.score,
                    "score": score,
                    "decisions": learner.decisions,
                    "seconds": round(seconds, 1),
                    "cpu_seconds": round(cpu_seconds, 1),
                }
